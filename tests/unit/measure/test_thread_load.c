/* What is taken off a threaded command's time for other programs' load, and when that is doubted.
 */
#include "unit.h"

#include "measure/runner/unequal_load.h"

/* Two threads were ready in all of 100 ms, and had 60 ms of CPU time between them. */
static double own_ms(double busiest_ms, bool is_parallel)
{
    static struct pw_sliced side;
    side = (struct pw_sliced){.group.busiest_ns = (uint64_t)(busiest_ms * 1e6),
                              .wanted_ns = 200e6,
                              .contended_wanted_ns = 200e6,
                              .contended_ns = 100e6};
    return 100 - pw_sliced_denied_ns(&side, 100e6, 60e6, is_parallel) / 1e6;
}

static void no_run_is_made_shorter_than_its_threads_allow(void **state)
{
    (void)state;
    assert_float_equal(own_ms(30, true), 30, 1e-6);
    assert_float_equal(own_ms(55, true), 55, 1e-6);
    assert_float_equal(own_ms(30, false), 60, 1e-6);
}

struct run {
    double own_ms, cpu_ms, threads;
};

static bool is_doubted(struct pw_arena *arena, struct run head, double denied_ms)
{
    struct pw_row_facts facts = {.plan.parallel = true};
    struct pw_job_row row = {.name = "job", .rules.threshold = 0.02, .state = &facts};
    const struct run sides[PW_SIDES] = {{100, 150, 2}, head};
    for (int pair = 0; pair < 16; pair++) {
        struct pw_program_runs runs = {.sides = pw_side_list_of(true, true), .turn_ns = 1e6};
        for (int side = 0; side < PW_SIDES; side++) {
            struct pw_program_run *run = &runs.of[side];
            const double noise_ms = pair % 2 == side ? 3 : 0;
            run->launched.tally.field[PW_TALLY_ELAPSED_NS] =
                (uint64_t)(1e6 * (sides[side].own_ms + denied_ms + noise_ms));
            run->launched.tally.field[PW_TALLY_CPU_NS] = (uint64_t)(1e6 * sides[side].cpu_ms);
            run->denied_ns = 1e6 * denied_ms;
            run->crowding = sides[side].threads - 1;
        }
        pw_unequal_load_note(arena, &row, &runs);
    }
    return pw_strings_contain(&row.result[PW_HEAD].warnings, PW_UNEQUAL_THREADS);
}

static void a_time_under_load_needs_like_threads_and_the_cpu_time_behind_it(void **state)
{
    static const struct {
        struct run head;
        bool is_doubted;
    } cases[] = {
        {{100, 150, 2}, false}, {{120, 180, 2}, false}, {{110, 180, 2}, false},
        {{100, 180, 2}, true},  {{88, 150, 2}, true},   {{100, 150, 8}, true},
    };
    PW_EACH(each, cases, PW_COUNT(cases)) {
        assert_int_equal(is_doubted(*state, each->head, 40), each->is_doubted);
        assert_false(is_doubted(*state, each->head, 0));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_run_is_made_shorter_than_its_threads_allow),
        TEST(a_time_under_load_needs_like_threads_and_the_cpu_time_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
