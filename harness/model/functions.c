#include "model/functions.h"

#include <string.h>

#include "util/order.h"

struct tally {
    struct pw_function function;
    double most;   /* that one of its frames has */
    uint32_t mark; /* the last call that it was counted for, so that recursion counts once */
};

uint32_t pw_functions_waiter(const struct pw_profile *profile, uint32_t call)
{
    const uint32_t own = pw_profile_own_call(profile, call);
    return own ? own : call;
}

/* Equals go by their lines, so that the choice does not depend on the order of the calls. */
static bool is_dearest(const struct tally *tally, const struct pw_frame *frame, double amount)
{
    const struct pw_frame *best = tally->function.frame;
    if (!best || amount != tally->most || amount <= 0)
        return !best || amount > tally->most;
    return frame->line != best->line ? frame->line < best->line
                                     : best->is_inlined && !frame->is_inlined;
}

static void add_kind(struct pw_arena *arena, struct pw_functions *out,
                     const struct pw_profile *profile, enum pw_doing doing)
{
    struct pw_arena *scratch = pw_arena_new();
    double *by_call = pw_arena_alloc(scratch, profile->call_count, sizeof *by_call);
    PW_EACH(cost, profile->costs, profile->cost_count) {
        if (cost->doing != doing)
            continue;
        by_call[doing == PW_DOING_CPU ? cost->call : pw_functions_waiter(profile, cost->call)] +=
            cost->amount;
        out->total += cost->amount;
    }
    struct pw_index names = {0};
    size_t *numbers = pw_arena_alloc(scratch, profile->frame_count, sizeof *numbers);
    for (size_t i = 0; i < profile->frame_count; i++)
        numbers[i] = pw_index_add(scratch, &names, profile->frames[i].function);

    struct tally *tallies = pw_arena_alloc(scratch, names.keys.count, sizeof *tallies);
    double *by_frame = pw_arena_alloc(scratch, profile->frame_count, sizeof *by_frame);
    for (uint32_t leaf = 1; leaf < profile->call_count; leaf++)
        for (uint32_t call = by_call[leaf] > 0 ? leaf : 0; call;
             call = profile->calls[call].caller) {
            const uint32_t frame = profile->calls[call].frame;
            struct tally *tally = &tallies[numbers[frame]];
            tally->function.total += tally->mark == leaf ? 0 : by_call[leaf];
            tally->function.self += call == leaf ? by_call[leaf] : 0;
            by_frame[frame] += call == leaf ? by_call[leaf] : 0;
            tally->mark = leaf;
            if (is_dearest(tally, &profile->frames[frame], by_frame[frame])) {
                tally->function.frame = &profile->frames[frame];
                tally->most = by_frame[frame];
            }
        }
    PW_EACH(tally, tallies, names.keys.count) {
        tally->function.doing = doing;
        if ((doing == PW_DOING_CPU ? tally->function.total : tally->function.self) > 0)
            *PW_APPEND(arena, out->items, out->count) = tally->function;
    }
    pw_arena_free(scratch);
}

static int by_cost(const void *first, const void *second)
{
    const struct pw_function *a = first;
    const struct pw_function *b = second;
    if (a->self != b->self)
        return a->self > b->self ? -1 : 1;
    if (a->total != b->total)
        return a->total > b->total ? -1 : 1;
    return strcmp(a->frame->function, b->frame->function);
}

static struct pw_functions sum(struct pw_arena *arena, const struct pw_profile *profile,
                               enum pw_doing first, enum pw_doing end)
{
    struct pw_functions functions = {0};
    for (enum pw_doing doing = first; doing < end; doing++)
        add_kind(arena, &functions, profile, doing);
    pw_order_items(functions.items, functions.count, sizeof *functions.items, by_cost);
    return functions;
}

struct pw_functions pw_functions_running(struct pw_arena *arena, const struct pw_profile *profile)
{
    return sum(arena, profile, PW_DOING_CPU, PW_DOING_CPU + 1);
}

struct pw_functions pw_functions_waiting(struct pw_arena *arena, const struct pw_profile *profile)
{
    return sum(arena, profile, PW_DOING_CPU + 1, PW_DOINGS);
}
