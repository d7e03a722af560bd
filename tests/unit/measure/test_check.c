/* When controls that contradict the samples also cost a benchmark its counts. */
#include "unit.h"

#include "measure/plan/check.h"

static const struct pw_metric timed = {"time", "ns", .source = "google-benchmark"};
static const struct pw_metric counted = {"allocations", "count", .source = "heap"};

/*
 * The first sample of the head takes `stall` times as long. The head's controls take these times,
 * and then always the last. Returns the step that ends the check.
 */
static struct pw_check_step check(struct pw_arena *arena, double stall, const double controls[3])
{
    struct pw_job_row row = {"a", .present = {true, true}, .rules.threshold = 0.02};
    struct pw_control taken[16];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        for (uint32_t pair = 0; pair < 16; pair++)
            pw_result_add(arena, &row.result[side], &timed,
                          (struct pw_sample){.value = side == PW_HEAD && !pair ? stall : 1, pair});
        pw_result_add(arena, &row.result[side], &counted, (struct pw_sample){.value = 2});
    }
    struct pw_check_evidence evidence = {&row, PW_SHORTENED, .controls = taken};
    struct pw_check_step step;
    while ((step = pw_check_next(&evidence)).action == PW_RUN_CONTROL) {
        assert_true(evidence.count < PW_COUNT(taken));
        const double values[] = {1, controls[evidence.count < 2 ? evidence.count : 2]};
        struct pw_control *control = &taken[evidence.count++];
        *control = (struct pw_control){0};
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            pw_result_add(arena, &control->result[side], &timed,
                          (struct pw_sample){.value = values[side]});
    }
    return step;
}

static void other_work_costs_the_counts(void **state)
{
    assert_true(check(*state, 1, (double[]){2, 2, 2}).gross);
}

static void stalls_do_not(void **state)
{
    assert_false(check(*state, 300, (double[]){1, 1, 1}).gross);
    assert_false(check(*state, 1, (double[]){5, 6, 1}).gross);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(other_work_costs_the_counts), TEST(stalls_do_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
