/* The scheduler, from a request to a report, with a driver that the product knows nothing of. */
#include <stdlib.h>

#include "unit.h"

#include "measure/drivers/registry.h"
#include "measure/measure.h"
#include "null_driver.h"
#include "stats/compare/report.h"

struct outcome {
    enum pw_status status;
    struct pw_error err;
    struct pw_report report;
};

/* Benchmarks are named a, b, c ... `settings` are names and values, or NULL. */
static struct outcome measure(struct pw_arena *arena, struct pw_null_machine machine,
                              const char *const *commands, const char *const *settings)
{
    struct pw_entry *entries = NULL;
    size_t count = 0;
    for (; *commands; commands++) {
        const char *name = pw_arena_printf(arena, "%c", (int)('a' + count));
        *PW_APPEND(arena, entries, count) = (struct pw_entry){name, .command = *commands};
    }
    struct pw_settings *all = pw_arena_alloc(arena, 1, sizeof *all);
    pw_settings_add(arena, all, "metrics", "time");
    pw_settings_add(arena, all, "seed",
                    pw_arena_printf(arena, "%u", (unsigned)machine.random.state));
    for (; settings && *settings; settings += 2)
        pw_settings_add(arena, all, settings[0], settings[1]);

    const struct pw_site site = {".", .entries = entries, .entry_count = count};
    const struct pw_driver *const drivers[] = {&pw_null_driver, pw_drivers()[0], NULL};
    const struct pw_request request = {{&site, &site},
                                       all,
                                       .drivers = drivers,
                                       .clock_ns = pw_null_clock_ns,
                                       .steal_ns = pw_null_steal_ns};
    struct pw_comparison *comparison = pw_arena_alloc(arena, 1, sizeof *comparison);
    comparison->mode = "cmd";
    pw_null_machine = machine;
    struct outcome outcome = {0};
    outcome.status = pw_measure(arena, comparison, &request, &outcome.err);
    assert_int_equal(pw_null_machine.open, 0);
    outcome.report = pw_report_build(arena, comparison, all);
    return outcome;
}

static const struct pw_judgement *named(const struct outcome *outcome, const char *name)
{
    PW_EACH(benchmark, outcome->report.benchmarks, outcome->report.count)
        if (strcmp(benchmark->name, name) == 0)
            return benchmark;
    fail_msg("there is no benchmark %s", name);
    abort();
}

static size_t pairs(const struct outcome *outcome, const char *name)
{
    return named(outcome, name)->primary->count[PW_HEAD];
}

static double spent_ns(const struct outcome *outcome, const char *name)
{
    return named(outcome, name)->match->side[PW_HEAD]->spent_ns;
}

static void a_new_driver_reaches_the_report(void **state)
{
    struct outcome outcome = measure(*state, (struct pw_null_machine){.noise = 0.002},
                                     PW_WORDS("null 10 10", "null 10 11", "null 10 9"), NULL);
    assert_int_equal(outcome.status, PW_OK);
    assert_int_equal(outcome.report.exit, PW_EXIT_REGRESSION);
    assert_int_equal(named(&outcome, "a")->verdict, PW_VERDICT_UNCHANGED);
    assert_int_equal(named(&outcome, "b")->verdict, PW_VERDICT_REGRESSED);
    assert_int_equal(named(&outcome, "c")->verdict, PW_VERDICT_IMPROVED);
    assert_near(named(&outcome, "b")->primary->change, 0.1, 0.003);
    assert_string_equal(named(&outcome, "b")->match->side[PW_HEAD]->kind, "null");
}

static void a_clear_case_stops_at_the_first_look(void **state)
{
    const struct pw_null_machine machine = {.noise = 0.002};
    struct outcome outcome = measure(*state, machine, PW_WORDS("null 10 10", "null 10 13"), NULL);
    assert_int_equal(pairs(&outcome, "a"), 16);
    assert_int_equal(pairs(&outcome, "b"), 16);
    assert_int_equal(named(&outcome, "a")->match->side[PW_HEAD]->look, 1);

    outcome = measure(*state, machine, PW_WORDS("null 10 10"), PW_WORDS("early_stop", "false"));
    assert_between(spent_ns(&outcome, "a"), PW_DEFAULT_BUDGET_NS - 5e7, PW_DEFAULT_BUDGET_NS + 1e6);
    assert_int_equal(named(&outcome, "a")->match->side[PW_HEAD]->look, 0);
}

static void a_driver_can_put_off_the_early_stop(void **state)
{
    struct outcome outcome =
        measure(*state, (struct pw_null_machine){.noise = 0.002, .stalls_after = 30},
                PW_WORDS("null 10 10"), NULL);
    assert_int_equal(pairs(&outcome, "a"), 40);
}

static void a_given_budget_is_used_and_never_exceeded(void **state)
{
    for (unsigned ms = 110; ms < 2000; ms += 37) {
        const char *budget = pw_arena_printf(*state, "%ums", ms);
        struct outcome outcome =
            measure(*state, (struct pw_null_machine){0}, PW_WORDS("null 10 10"),
                    PW_WORDS("budget", budget, "early_stop", "false"));
        assert_between(pw_null_machine.now_ns, 1e6 * (ms - 40), 1e6 * ms);
        assert_near(spent_ns(&outcome, "a"), pw_null_machine.now_ns, 1);
    }
}

static void a_budget_that_allows_no_test_names_one_that_does(void **state)
{
    const struct pw_null_machine machine = {0};
    struct outcome outcome =
        measure(*state, machine, PW_WORDS("null 100 100"), PW_WORDS("budget", "700ms"));
    assert_int_equal(outcome.report.exit, PW_EXIT_UNMEASURED);
    assert_contains(named(&outcome, "a")->reason, "It needs --budget 3s");
    assert_between(pw_null_machine.now_ns, 1, 7e8);
    outcome = measure(*state, machine, PW_WORDS("null 100 100"), PW_WORDS("budget", "3s"));
    assert_int_equal(named(&outcome, "a")->verdict, PW_VERDICT_UNCHANGED);
}

static void the_default_budget_stretches_for_a_slow_benchmark(void **state)
{
    struct outcome outcome =
        measure(*state, (struct pw_null_machine){.noise = 0.001}, PW_WORDS("null 5000 6000"), NULL);
    assert_int_equal(pairs(&outcome, "a"), PW_USUAL_PAIRS);
    assert_int_equal(named(&outcome, "a")->verdict, PW_VERDICT_REGRESSED);
}

static void the_suites_budget_is_shared_and_never_exceeded(void **state)
{
    struct outcome outcome = measure(*state, (struct pw_null_machine){0},
                                     PW_WORDS("null 10 10", "null 20 20", "null 5 5"),
                                     PW_WORDS("suite_budget", "3s", "early_stop", "false"));
    assert_between(pw_null_machine.now_ns, 2.9e9, 3e9);
    for (const char *const *name = PW_WORDS("a", "b", "c"); *name; name++)
        assert_near(spent_ns(&outcome, *name), 1e9, 1e8);
}

/* A change of just the threshold is never settled. */
static void time_that_is_saved_goes_to_the_open_case(void **state)
{
    const char *commands[21] = {"null 10 10.2"};
    for (size_t i = 1; i < 20; i++)
        commands[i] = "null 10 10";
    struct outcome outcome =
        measure(*state, (struct pw_null_machine){.noise = 0.005}, commands, NULL);
    assert_between(spent_ns(&outcome, "a"), 2 * PW_DEFAULT_BUDGET_NS, 3 * PW_DEFAULT_BUDGET_NS);
    assert_int_equal(pw_null_machine.pilots, 20);
}

static void a_lone_benchmark_gets_what_its_doubt_needs_within_a_minute(void **state)
{
    double unchanged = 0;
    for (unsigned seed = 1; seed <= 40; seed++) {
        const struct pw_null_machine machine = {.noise = 0.04, .random.state = seed};
        struct outcome outcome = measure(*state, machine, PW_WORDS("null 100 100"), NULL);
        unchanged += named(&outcome, "a")->verdict == PW_VERDICT_UNCHANGED;
        assert_between(pw_null_machine.now_ns, 3e9, 60e9);
    }
    assert_between(unchanged, 36, 40);
}

static void one_stall_fails_no_benchmark_under_a_small_budget(void **state)
{
    for (size_t run = 1; run <= 12; run++) {
        const struct pw_null_machine machine = {.noise = 0.002, .stalled_run = run};
        struct outcome outcome =
            measure(*state, machine, PW_WORDS("null 10 10"), PW_WORDS("budget", "1s"));
        assert_int_equal(named(&outcome, "a")->verdict, PW_VERDICT_UNCHANGED);
        assert_near(named(&outcome, "a")->primary->change, 0, 0.005);
    }
}

static void a_stall_that_the_host_did_not_cause_counts(void **state)
{
    const struct pw_null_machine machine = {.noise = 0.002, .stalled_run = 5, .hides_steal = true};
    struct outcome outcome =
        measure(*state, machine, PW_WORDS("null 10 10"), PW_WORDS("budget", "1s"));
    assert_true(fabs(named(&outcome, "a")->primary->change) > 0.5);
}

static void what_cannot_be_gated_gets_an_override_that_settles_it(void **state)
{
    const struct pw_null_machine machine = {.noise = 0.2};
    struct outcome outcome = measure(*state, machine, PW_WORDS("null 500 500"), NULL);
    const char *reason = named(&outcome, "a")->reason;
    assert_contains(reason, "cannot be gated at 2.0% here, since its pairs of runs scatter by 2");
    const char *start = "\"overrides\": {\"a\": {\"threshold\": \"";
    assert_contains(reason, start);
    const char *value = strstr(reason, start) + strlen(start);
    outcome = measure(*state, machine, PW_WORDS("null 500 500"),
                      PW_WORDS("threshold", pw_arena_slice(*state, value, strcspn(value, "\""))));
    assert_int_equal(named(&outcome, "a")->verdict, PW_VERDICT_UNCHANGED);
}

static void the_geometric_mean_is_surer_than_its_parts_and_holds_the_truth(void **state)
{
    const char *commands[21] = {0};
    for (size_t i = 0; i < 20; i++)
        commands[i] = "null 10 10";
    double held = 0;
    for (unsigned seed = 1; seed <= 100; seed++) {
        const struct pw_null_machine machine = {.noise = 0.01, .random.state = seed};
        const struct outcome outcome = measure(*state, machine, commands, NULL);
        const double *mean = outcome.report.geomean.interval;
        held += mean[0] < 0 && mean[1] > 0;
        assert_between(mean[1] - mean[0], 0.001, 0.006);
    }
    assert_between(held, 90, 100);
}

static void a_suite_gets_a_short_pass_before_any_benchmark_gets_more(void **state)
{
    const struct pw_null_machine machine = {
        .noise = 0.1, .failing = "c", .failing_pair = 1, .failure = PW_EINTERRUPTED};
    struct outcome outcome =
        measure(*state, machine, PW_WORDS("null 10 10", "null 10 10", "null 10 10"), NULL);
    assert_int_equal(outcome.report.count, 2);
    assert_between(spent_ns(&outcome, "a"), 0.9e9, 1.1e9);
    assert_between(spent_ns(&outcome, "b"), 0.9e9, 1.1e9);
}

static void a_hopeless_case_gets_no_more(void **state)
{
    struct outcome outcome = measure(*state, (struct pw_null_machine){.noise = 0.25},
                                     PW_WORDS("null 100 100", "null 1 9", "null 1 9"), NULL);
    assert_int_equal(named(&outcome, "a")->verdict, PW_VERDICT_INCONCLUSIVE);
    assert_between(spent_ns(&outcome, "a"), 0, 5 * PW_DEFAULT_BUDGET_NS);
}

static void a_side_that_fails_midway_leaves_the_other_measured_alone(void **state)
{
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_null_machine machine = {.noise = 0.002,
                                                .failing = "a",
                                                .failing_side = side,
                                                .failing_pair = 5,
                                                .failure = PW_EBENCHMARK};
        struct outcome outcome =
            measure(*state, machine, PW_WORDS("null 10 20", "null 10 10"), NULL);
        struct pw_result *const *results = named(&outcome, "a")->match->side;
        assert_int_equal(outcome.status, PW_OK);
        assert_int_equal(outcome.report.exit, PW_EXIT_UNMEASURED);
        assert_int_equal(results[side]->state, PW_FAILED);
        assert_string_equal(results[side]->reason, "it broke");
        assert_int_equal(results[side]->series_count, 0);

        const struct pw_series *times = pw_result_find(results[!side], "time");
        assert_int_equal(times->count, 16);
        assert_int_equal(times->samples[15].pair, 15);
        assert_near(pw_series_mean(times), side == PW_BASE ? 2e7 : 1e7, 1e5);
        assert_int_equal(named(&outcome, "b")->verdict, PW_VERDICT_UNCHANGED);
    }
}

static void a_failure_of_the_machine_is_neither_sides(void **state)
{
    const struct pw_null_machine machine = {.noise = 0.002,
                                            .failing = "a",
                                            .failing_side = PW_BASE,
                                            .failing_pair = 5,
                                            .failure = PW_EMACHINE};
    struct outcome outcome = measure(*state, machine, PW_WORDS("null 10 10", "null 10 10"), NULL);
    assert_int_equal(outcome.status, PW_EMACHINE);
    assert_string_equal(outcome.err.message, "it broke");
    assert_int_equal(named(&outcome, "a")->match->side[PW_HEAD]->state, PW_FAILED);
    assert_int_equal(named(&outcome, "b")->verdict, PW_VERDICT_UNCHANGED);
}

static void an_interruption_keeps_what_was_finished(void **state)
{
    const struct pw_null_machine machine = {
        .noise = 0.002, .failing = "b", .failing_pair = 5, .failure = PW_EINTERRUPTED};
    struct outcome outcome =
        measure(*state, machine, PW_WORDS("null 10 10", "null 10 10", "null 10 10"), NULL);
    assert_int_equal(outcome.status, PW_EINTERRUPTED);
    assert_int_equal(outcome.report.count, 1);
    assert_int_equal(pairs(&outcome, "a"), 16);
}

/* The largest estimate for equal sides, over seeds, and over budgets that end at every point. */
static double worst_bias(struct pw_arena *arena, struct pw_null_machine machine)
{
    double worst = 0;
    for (unsigned seed = 1; seed <= 60; seed++) {
        machine.random.state = seed;
        const char *budget = pw_arena_printf(arena, "%ums", 200 + 13 * seed);
        struct outcome outcome =
            measure(arena, machine, PW_WORDS("null 10 10"), PW_WORDS("budget", budget));
        worst = fmax(worst, fabs(named(&outcome, "a")->primary->change));
    }
    return worst;
}

static void drift_favours_neither_side(void **state)
{
    assert_near(worst_bias(*state, (struct pw_null_machine){.drift = 0.01}), 0, 1e-12);
    assert_near(worst_bias(*state, (struct pw_null_machine){.drift = -0.004}), 0, 1e-12);
}

static void a_tax_on_going_first_favours_neither_side(void **state)
{
    assert_near(worst_bias(*state, (struct pw_null_machine){.first_tax = 0.3}), 0, 1e-12);
    assert_near(worst_bias(*state, (struct pw_null_machine){.first_tax = 0.3, .drift = 0.01}), 0,
                1e-12);
}

static void a_bias_of_a_thousandth_would_show(void **state)
{
    assert_near(worst_bias(*state, (struct pw_null_machine){.head_tax = 0.001}), 0.001, 1e-9);
}

/* The slices of a kernel take their order from this too. */
static void the_order_is_balanced_in_twos_and_has_no_pattern(void **state)
{
    (void)state;
    double heads = 0;
    double repeats = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        for (size_t turn = 0; turn < 200; turn += 2) {
            enum pw_side first = pw_rotation_first(seed, turn);
            assert_int_not_equal(first, pw_rotation_first(seed, turn + 1));
            heads += first == PW_HEAD;
            repeats += first == pw_rotation_first(seed, turn + 2);
        }
    }
    assert_near(heads / 1e4, 0.5, 0.02);
    assert_near(repeats / 1e4, 0.5, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_new_driver_reaches_the_report),
        TEST(a_clear_case_stops_at_the_first_look),
        TEST(a_driver_can_put_off_the_early_stop),
        TEST(a_given_budget_is_used_and_never_exceeded),
        TEST(a_budget_that_allows_no_test_names_one_that_does),
        TEST(the_default_budget_stretches_for_a_slow_benchmark),
        TEST(the_suites_budget_is_shared_and_never_exceeded),
        TEST(time_that_is_saved_goes_to_the_open_case),
        TEST(a_lone_benchmark_gets_what_its_doubt_needs_within_a_minute),
        TEST(one_stall_fails_no_benchmark_under_a_small_budget),
        TEST(a_stall_that_the_host_did_not_cause_counts),
        TEST(what_cannot_be_gated_gets_an_override_that_settles_it),
        TEST(the_geometric_mean_is_surer_than_its_parts_and_holds_the_truth),
        TEST(a_suite_gets_a_short_pass_before_any_benchmark_gets_more),
        TEST(a_hopeless_case_gets_no_more),
        TEST(a_side_that_fails_midway_leaves_the_other_measured_alone),
        TEST(a_failure_of_the_machine_is_neither_sides),
        TEST(an_interruption_keeps_what_was_finished),
        TEST(drift_favours_neither_side),
        TEST(a_tax_on_going_first_favours_neither_side),
        TEST(a_bias_of_a_thousandth_would_show),
        TEST(the_order_is_balanced_in_twos_and_has_no_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
