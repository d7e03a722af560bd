#include "stats/compare/judge.h"
#include "unit.h"

static const struct pw_metric time_metric = {.name = "time", .unit = "ns", .source = "clock"};

struct court {
    struct pw_arena *arena;
    struct pw_result results[PW_SIDES];
    struct pw_match match;
    struct pw_rules rules;
};

/* Values alternate `wobble` below and above the mean, out of step between the sides. */
static struct court *convene(struct pw_arena *arena, double base, double head, double wobble,
                             uint32_t pairs)
{
    struct court *court = pw_arena_alloc(arena, 1, sizeof *court);
    court->arena = arena;
    court->rules = pw_settings_resolve(arena, &(struct pw_settings){0}, NULL);
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        court->results[side] = (struct pw_result){.name = "x", .pairing = "together"};
        court->match.side[side] = &court->results[side];
        for (uint32_t i = 0; i < pairs; i++)
            pw_result_add(arena, &court->results[side], &time_metric,
                          (struct pw_sample){.value = (side ? head : base) +
                                                      ((i + side) % 2 ? wobble : -wobble),
                                             .pair = i});
    }
    return court;
}

static struct pw_judgement judge(const struct court *court)
{
    return pw_judge(court->arena, &court->match, &court->rules, 1);
}

static void each_verdict_follows_its_rule(void **state)
{
    static const struct {
        double base, head, wobble;
        enum pw_verdict verdict;
        bool settled;
    } cases[] = {
        {100, 110, 1, PW_VERDICT_REGRESSED, true},
        {100, 90, 1, PW_VERDICT_IMPROVED, true},
        {100, 100, 0.5, PW_VERDICT_UNCHANGED, true},
        {100, 101, 0.1, PW_VERDICT_UNCHANGED, true},       /* real, but too small to matter */
        {100, 102.1, 0.5, PW_VERDICT_REGRESSED, false},    /* not yet clear of the threshold */
        {100, 101.9, 0.5, PW_VERDICT_INCONCLUSIVE, false}, /* likewise, from below */
        {100, 105, 20, PW_VERDICT_INCONCLUSIVE, false},
        {100, 100, 0, PW_VERDICT_UNCHANGED, true}, /* ties */
        {100, 102, 0, PW_VERDICT_REGRESSED, true}, /* no variance, and exactly the threshold */
        {0, 0, 0, PW_VERDICT_UNCHANGED, true},
        {0, 0.001, 0, PW_VERDICT_REGRESSED, true},
        {5, 0, 0, PW_VERDICT_IMPROVED, true},
        {-100, -90, 1, PW_VERDICT_REGRESSED, true},
        {-100, -110, 1, PW_VERDICT_IMPROVED, true},
    };
    for (size_t i = 0; i < PW_COUNT(cases); i++) {
        struct pw_judgement judgement =
            judge(convene(*state, cases[i].base, cases[i].head, cases[i].wobble, 16));
        assert_string_equal(pw_verdict_name(judgement.verdict), pw_verdict_name(cases[i].verdict));
        assert_int_equal(judgement.settled, cases[i].settled);
        const struct pw_finding *time = judgement.primary;
        if (cases[i].base == 0) {
            assert_true(isnan(time->change) && isnan(time->interval[0]));
            continue;
        }
        assert_near(time->change, (cases[i].head - cases[i].base) / fabs(cases[i].base), 1e-12);
        assert_between(time->change, time->interval[0] - 1e-12, time->interval[1] + 1e-12);
        assert_true(time->decision[0] <= time->interval[0] &&
                    time->interval[1] <= time->decision[1]);
    }
}

static void a_rate_is_better_when_higher(void **state)
{
    struct court *court = convene(*state, 100, 110, 1, 16);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        court->results[side].series->metric.higher_is_better = true;
    assert_int_equal(judge(court).verdict, PW_VERDICT_IMPROVED);
}

static void a_threshold_of_zero_fails_on_one_more_allocation(void **state)
{
    static const struct {
        double base, head;
        enum pw_verdict verdict;
    } cases[] = {
        {0, 0, PW_VERDICT_UNCHANGED},         {0, 1, PW_VERDICT_REGRESSED},
        {1e9, 1e9 + 1, PW_VERDICT_REGRESSED}, {1e9, 1e9, PW_VERDICT_UNCHANGED},
        {0.3, 0.1 * 3, PW_VERDICT_UNCHANGED}, {1, 0, PW_VERDICT_IMPROVED},
    };
    struct pw_settings settings = {0};
    struct pw_error err;
    const struct pw_setting gate = {.name = "gate", .value = "allocations=0%"};
    assert_int_equal(pw_settings_set(*state, &settings, gate, &err), PW_OK);
    PW_EACH(each, cases, PW_COUNT(cases)) {
        struct court *court = convene(*state, each->base, each->head, 0, 2);
        court->rules = pw_settings_resolve(*state, &settings, NULL);
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            court->results[side].series->metric =
                (struct pw_metric){.name = "allocations", .unit = "count", .source = "heap"};
        assert_string_equal(pw_verdict_name(judge(court).verdict), pw_verdict_name(each->verdict));
        assert_true(judge(court).settled);
    }
}

static void a_precision_settles_the_size_and_not_the_verdict(void **state)
{
    struct court *court = convene(*state, 100, 200, 5, 16);
    assert_true(judge(court).settled);
    court->rules.precision = 0.01;
    assert_false(judge(court).settled);
    court->rules.precision = 0.1;
    assert_true(judge(court).settled);
}

static void too_few_samples_show_the_change_and_no_verdict(void **state)
{
    struct pw_judgement judgement = judge(convene(*state, 100, 200, 0, 3));
    assert_int_equal(judgement.verdict, PW_VERDICT_INCONCLUSIVE);
    assert_near(judgement.primary->change, 1, 1e-12);
    assert_true(isnan(judgement.primary->p));
}

static void a_rare_slow_process_counts_in_full(void **state)
{
    struct court *court = convene(*state, 100, 100, 0, 20);
    court->results[PW_HEAD].series->samples[7].value = 300;
    assert_near(judge(court).primary->change, 0.1, 1e-12);
    assert_int_equal(judge(court).verdict, PW_VERDICT_INCONCLUSIVE);

    court->results[PW_HEAD].series->samples[7].disturbed = true;
    assert_int_equal(judge(court).verdict, PW_VERDICT_UNCHANGED);
    assert_int_equal(judge(court).primary->count[PW_BASE], 19);
}

static void times_measured_apart_allow_for_drift(void **state)
{
    struct court *court = convene(*state, 100, 104, 0.1, 16);
    court->results[PW_HEAD].pairing = "later";
    assert_int_equal(judge(court).verdict, PW_VERDICT_INCONCLUSIVE);
    assert_near(judge(court).primary->drift, 0.05, 1e-9);

    court->match.drift_sd = 0.003;
    court->match.drift_runs = 30;
    assert_int_equal(judge(court).verdict, PW_VERDICT_REGRESSED);
}

static void load_on_unequal_threads_hides_all_but_large_changes(void **state)
{
    static const struct {
        double head;
        bool base_spun;
        enum pw_verdict verdict;
    } cases[] = {
        {84, false, PW_VERDICT_INCONCLUSIVE},  {100, false, PW_VERDICT_INCONCLUSIVE},
        {116, false, PW_VERDICT_INCONCLUSIVE}, {150, false, PW_VERDICT_REGRESSED},
        {50, false, PW_VERDICT_IMPROVED},      {10, true, PW_VERDICT_INCONCLUSIVE},
        {150, true, PW_VERDICT_REGRESSED},
    };
    PW_EACH(each, cases, PW_COUNT(cases)) {
        struct court *court = convene(*state, 100, each->head, 0.1, 16);
        pw_result_warn(*state, &court->results[PW_HEAD], PW_UNEQUAL_THREADS);
        if (each->base_spun)
            pw_result_warn(*state, &court->results[PW_HEAD], PW_BASE_SPUN);
        assert_int_equal(judge(court).verdict, each->verdict);
    }
}

static void counts_from_different_sources_are_never_compared(void **state)
{
    struct court *court = convene(*state, 100, 200, 0, 16);
    court->results[PW_HEAD].series->metric.source = "simulated";
    struct pw_judgement judgement = judge(court);
    assert_int_equal(judgement.findings[0].verdict, PW_VERDICT_INCOMPARABLE);
    assert_true(isnan(judgement.findings[0].change));
    assert_int_equal(judgement.verdict, PW_VERDICT_FAILED);
}

static void a_larger_suite_needs_more_evidence(void **state)
{
    struct court *court = convene(*state, 100, 104, 2, 16);
    assert_int_equal(judge(court).verdict, PW_VERDICT_REGRESSED);
    assert_int_equal(pw_judge(*state, &court->match, &court->rules, 1000).verdict,
                     PW_VERDICT_INCONCLUSIVE);
}

static void swapping_the_sides_inverts_the_interval(void **state)
{
    struct pw_random random = {5};
    for (int trial = 0; trial < 200; trial++) {
        struct court *court = convene(*state, 1, 1, 0, 4 + (uint32_t)trial % 30);
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            for (size_t i = 0; i < court->results[side].series->count; i++)
                court->results[side].series->samples[i].value = exp(draw_normal(&random));
        const struct pw_finding *forth = judge(court).primary;
        court->match =
            (struct pw_match){.side = {&court->results[PW_HEAD], &court->results[PW_BASE]}};
        const struct pw_finding *back = judge(court).primary;
        assert_near((1 + forth->interval[0]) * (1 + back->interval[1]), 1, 1e-9);
        assert_near(forth->p, back->p, 1e-9);
    }
}

static void a_few_disturbed_reports_give_no_verdict(void **state)
{
    for (uint32_t pairs = 4; pairs <= 16; pairs *= 4) {
        struct court *court = convene(*state, 100, 3000, 10, pairs);
        for (enum pw_side side = 0; side < PW_SIDES; side++) {
            court->results[side].series->metric.source = "google-benchmark";
            court->results[side].series->samples[0].disturbed = true;
        }
        assert_int_equal(judge(court).verdict,
                         pairs == 4 ? PW_VERDICT_INCONCLUSIVE : PW_VERDICT_REGRESSED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_verdict_follows_its_rule),
        TEST(a_rate_is_better_when_higher),
        TEST(a_threshold_of_zero_fails_on_one_more_allocation),
        TEST(a_precision_settles_the_size_and_not_the_verdict),
        TEST(too_few_samples_show_the_change_and_no_verdict),
        TEST(a_few_disturbed_reports_give_no_verdict),
        TEST(a_rare_slow_process_counts_in_full),
        TEST(times_measured_apart_allow_for_drift),
        TEST(load_on_unequal_threads_hides_all_but_large_changes),
        TEST(counts_from_different_sources_are_never_compared),
        TEST(a_larger_suite_needs_more_evidence),
        TEST(swapping_the_sides_inverts_the_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
