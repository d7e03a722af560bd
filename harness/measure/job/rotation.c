#include "measure/job/rotation.h"

#include "protocol/stack_offset.h"
#include "util/random.h"

enum pw_side pw_rotation_first(uint64_t seed, size_t number)
{
    struct pw_random random = {pw_random_next(&(struct pw_random){seed}) + number / 2};
    return (pw_random_next(&random) >> 63U) == number % 2 ? PW_BASE : PW_HEAD;
}

const char *pw_rotation_stack_offset(struct pw_arena *arena, const struct pw_rotation *rotation)
{
    struct pw_random random = {pw_random_next(&(struct pw_random){~rotation->seed}) +
                               rotation->pairs};
    unsigned step = (unsigned)(pw_random_next(&random) % (PW_STACK_OFFSETS / PW_STACK_ALIGNMENT));
    return pw_arena_printf(arena, PW_STACK_OFFSET_VARIABLE "=%04u", step * PW_STACK_ALIGNMENT);
}

static size_t passes(const struct pw_rotation *rotation)
{
    size_t count = rotation->counters->pass_count;
    if (count == 0)
        return 1;
    return rotation->has_regions && !rotation->counted_inside ? 2 * count : count;
}

unsigned pw_rotation_layout(const struct pw_rotation *rotation)
{
    return rotation->layouts ? (unsigned)(rotation->pairs / passes(rotation) % rotation->layouts)
                             : 0;
}

size_t pw_rotation_pass(const struct pw_rotation *rotation)
{
    return rotation->pairs % passes(rotation);
}

size_t pw_rotation_region_pass(const struct pw_rotation *rotation)
{
    size_t count = rotation->counters->pass_count;
    size_t pass = pw_rotation_pass(rotation);
    if (rotation->counted_inside)
        return pass;
    return pass >= count ? pass - count : count;
}

struct pw_strings pw_rotation_events(const struct pw_rotation *rotation, size_t pass)
{
    const struct pw_counter_plan *plan = rotation->counters;
    return pass < plan->pass_count ? plan->passes[pass] : (struct pw_strings){0};
}

size_t pw_rotation_cycle(const struct pw_rotation *rotation)
{
    return PW_USUAL_PAIRS * passes(rotation);
}

unsigned pw_rotation_layouts_used(const struct pw_rotation *rotation, size_t pairs)
{
    size_t begun = (pairs + passes(rotation) - 1) / passes(rotation);
    return begun < rotation->layouts ? (unsigned)begun : rotation->layouts;
}
