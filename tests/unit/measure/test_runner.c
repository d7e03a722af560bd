/* The runner, from a request to a report, with a launcher that runs nothing. */
#include <stdlib.h>

#include "unit.h"

#include "fake_launcher.h"
#include "measure/drivers/registry.h"
#include "measure/measure.h"
#include "stats/compare/report.h"

#define TABLE "fake table"
#define COMMAND "fake command"
#define SEEDS 20
/* About as on a noisy virtual machine. */
#define NOISY .noise = 0.02, .drift = 0.1
#define BENCHMARKS(...) ((const struct pw_fake_benchmark[]){__VA_ARGS__, {0}})

static struct pw_report measure_some(struct pw_arena *arena, const char *command,
                                     struct pw_fake_machine machine, unsigned seed,
                                     const char *filter)
{
    struct pw_settings *settings = pw_arena_alloc(arena, 1, sizeof *settings);
    pw_settings_add(arena, settings, "metrics", "time");
    pw_settings_add(arena, settings, "jobs", "1");
    /* So that a machine without seccomp takes the same path. */
    pw_settings_add(arena, settings, "interleave", "slices");
    pw_settings_add(arena, settings, "seed", pw_arena_printf(arena, "%u", seed));
    const struct pw_site site = {".", .entries = &(struct pw_entry){.command = command},
                                 .entry_count = 1};
    const struct pw_driver *drivers[16] = {&pw_fake_table_driver};
    for (size_t i = 0; pw_drivers()[i]; i++)
        drivers[i + 1] = pw_drivers()[i];
    struct pw_request request = {{&site, &site},
                                 settings,
                                 .drivers = drivers,
                                 .clock_ns = pw_fake_clock_ns,
                                 .launch = pw_fake_launch};
    pw_strings_extend(arena, &request.filters, PW_WORDS(filter));
    struct pw_comparison *comparison = pw_arena_alloc(arena, 1, sizeof *comparison);
    struct pw_error err;
    comparison->mode = "cmd";
    pw_fake_machine = machine;
    pw_fake_machine.random.state = seed;
    assert_int_equal(pw_measure(arena, comparison, &request, &err), PW_OK);
    return pw_report_build(arena, comparison, settings);
}

static struct pw_report measure(struct pw_arena *arena, const char *command,
                                struct pw_fake_machine machine, unsigned seed)
{
    return measure_some(arena, command, machine, seed, NULL);
}

static const struct pw_judgement *named(struct pw_report report, const char *name)
{
    PW_EACH(benchmark, report.benchmarks, report.count)
        if (strcmp(benchmark->name, name) == 0)
            return benchmark;
    fail_msg("there is no benchmark %s", name);
    abort();
}

/* The mean change over seeds, of "a" or of the command. */
static double mean_change(struct pw_arena *arena, const char *command,
                          struct pw_fake_machine machine)
{
    double total = 0;
    for (unsigned seed = 1; seed <= SEEDS; seed++)
        total += measure(arena, command, machine, seed).benchmarks->primary->change;
    return total / SEEDS;
}

static void neither_side_is_favoured(void **state)
{
    for (const char *const *command = PW_WORDS(COMMAND, TABLE); *command; command++) {
        struct pw_fake_machine machine = {BENCHMARKS({.name = "a"}), NOISY, .first_tax = 0.01};
        assert_near(mean_change(*state, *command, machine), 0, 0.004);
        machine.benchmarks = BENCHMARKS({"a", .always = {0, 0.05}});
        assert_near(mean_change(*state, *command, machine), 0.05, 0.004);
        machine.benchmarks = BENCHMARKS({"a", .always = {0.05, 0}});
        assert_near(mean_change(*state, *command, machine), -0.0476, 0.004);
    }
}

static void a_quick_clock_leaves_every_figure_at_its_true_size(void **state)
{
    const struct pw_judgement *found =
        measure(*state, TABLE, (struct pw_fake_machine){.benchmarks = BENCHMARKS({.name = "a"})}, 1)
            .benchmarks;
    assert_near(pw_judgement_value(found, "time"), 1e7, 1);
    assert_near(pw_judgement_value(found, "rate"), 100, 1e-6);
    assert_near(pw_judgement_value(found, "size"), 64, 0);
    assert_int_equal(pw_fake_machine.full_runs, 1);
}

static void an_unchanged_suite_costs_little_more_than_its_reference(void **state)
{
    struct pw_fake_benchmark benchmarks[201] = {0};
    for (size_t i = 0; i < 200; i++)
        benchmarks[i].name = pw_arena_printf(*state, "%zu", i);
    struct pw_report report =
        measure(*state, TABLE, (struct pw_fake_machine){benchmarks, NOISY}, 1);
    assert_int_equal(report.exit, 0);
    assert_between((double)report.tally[PW_VERDICT_UNCHANGED], 196, 200);
    assert_between((double)pw_fake_machine.full_runs, 200, 230);
}

static void a_cost_that_only_a_full_run_has_is_never_unchanged(void **state)
{
    double missed = 0;
    for (unsigned seed = 1; seed <= 5 * SEEDS; seed++) {
        const struct pw_fake_machine machine = {BENCHMARKS({.name = "a"},
                                                           {"ten", .at_full_length = {0, 0.1}},
                                                           {"five", .at_full_length = {0, 0.05}}),
                                                NOISY};
        struct pw_report report = measure(*state, TABLE, machine, seed);
        assert_int_equal(named(report, "ten")->verdict, PW_VERDICT_REGRESSED);
        assert_near(named(report, "ten")->primary->change, 0.1, 0.03);
        missed += named(report, "five")->verdict == PW_VERDICT_UNCHANGED;
    }
    assert_between(missed, 0, 3);
}

static void what_a_shortcut_hides_or_makes_up_gives_way_to_the_plain_run(void **state)
{
    static const struct {
        struct pw_fake_benchmark benchmark;
        double base_ns, change;
    } cases[] = {
        /* A table that is built on the first call; and one that only the head builds. */
        {{"b", .always = {0, 9}, .when_short = {1000, 1000}}, 1e7, 9},
        {{"b", .when_short = {0, 0.2}}, 1e7, 0},
        /* What an earlier benchmark leaves behind, at once or only late. */
        {{"b", .after_the_first = {99, 199}}, 1e9, 1},
        {{"b", .after_the_first = {0, 0.15}}, 1e7, 0.15},
        {{"b", .late_after_the_first = {0, 0.5}}, 1e7, 0.5},
        /* A cost that both sides have only moves the level. */
        {{"b", .at_full_length = {0.5, 0.5}}, 1.5e7, 0},
    };
    PW_EACH(each, cases, PW_COUNT(cases)) {
        for (unsigned seed = 1; seed <= SEEDS; seed++) {
            const struct pw_fake_machine machine = {
                BENCHMARKS({.name = "a"}, {.name = "between"}, each->benchmark,
                           /* These keep "a" from being run with it by chance. */
                           {.name = "c"}),
                .noise = 0.01};
            const struct pw_finding *found = named(measure_some(*state, TABLE, machine, seed,
                                                                each == cases + 4 ? NULL : "[bc]*"),
                                                   "b")
                                                 ->primary;
            assert_near(found->value[PW_BASE] / each->base_ns, 1, 0.03);
            assert_near((1 + found->change) / (1 + each->change), 1, 0.025);
        }
    }
}

static void a_cost_that_needs_a_full_run_of_an_earlier_benchmark_is_never_unchanged(void **state)
{
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        const struct pw_fake_machine machine = {
            BENCHMARKS({.name = "a"}, {.name = "between"}, {"b", .late_after_the_first = {0, 0.1}}),
            .noise = 0.01, .drift = 0.1};
        const struct pw_judgement *found = named(measure(*state, TABLE, machine, seed), "b");
        assert_int_equal(found->verdict, PW_VERDICT_REGRESSED);
        assert_near(found->primary->change, 0.1, 0.03);
    }
}

/* Its samples may have the other's company, and then its controls not. */
static void what_a_neighbour_leaves_shows_whoever_shares_a_pair(void **state)
{
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        const struct pw_fake_machine machine = {
            BENCHMARKS({"a", .always = {0, 0.02}}, {"b", .after_the_first = {0, 8}}), NOISY};
        assert_near(named(measure(*state, TABLE, machine, seed), "b")->primary->change, 8, 1.5);
    }
}

static void turns_that_slow_one_side_more_are_given_up(void **state)
{
    for (const char *const *command = PW_WORDS(COMMAND, TABLE); *command; command++) {
        const struct pw_fake_machine machine = {BENCHMARKS({"a", .in_turns = {0.3, 0.1}}),
                                                .noise = 0.005};
        const struct pw_judgement *found = measure(*state, *command, machine, 1).benchmarks;
        assert_int_equal(found->verdict, PW_VERDICT_UNCHANGED);
        assert_contains(found->match->side[PW_HEAD]->interleave_reason, "whole runs show another");
    }
}

static void turns_that_slow_both_sides_leave_the_samples_and_report_the_level_alone(void **state)
{
    const struct pw_fake_machine machine = {BENCHMARKS({"a", .in_turns = {1, 1}}), .noise = 0.005};
    const struct pw_judgement *found = measure(*state, COMMAND, machine, 1).benchmarks;
    assert_string_equal(found->match->side[PW_HEAD]->interleave, "slices");
    assert_near(found->primary->value[PW_HEAD], 1e7, 1e5);
    assert_near(pw_series_mean(pw_result_find(found->match->side[PW_HEAD], "time")), 2e7, 2e5);
}

static void one_crash_fails_wherever_it_comes(void **state)
{
    for (const char *const *command = PW_WORDS(COMMAND, TABLE); *command; command++) {
        struct pw_fake_machine machine = {BENCHMARKS({.name = "a"}), .noise = 0.002};
        measure(*state, *command, machine, 1);
        for (machine.crashing_run = pw_fake_machine.head_runs; machine.crashing_run;
             machine.crashing_run--) {
            struct pw_report report = measure(*state, *command, machine, 1);
            assert_int_equal(report.exit, PW_EXIT_UNMEASURED);
            assert_string_equal(report.benchmarks->reason, "head: it crashed");
            assert_non_null(pw_result_find(report.benchmarks->match->side[PW_BASE], "time"));
        }
    }
}

static void a_shortcut_that_always_crashes_is_given_up(void **state)
{
    for (unsigned shortcuts = 1; shortcuts < 8; shortcuts++) {
        const struct pw_fake_machine machine = {BENCHMARKS({"a", .always = {0, 1}}, {.name = "b"}),
                                                .noise = 0.002, .crashing_with = shortcuts};
        struct pw_report report = measure(*state, TABLE, machine, 1);
        assert_near(named(report, "a")->primary->change, 1, 0.01);
        assert_int_equal(named(report, "b")->verdict, PW_VERDICT_UNCHANGED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(neither_side_is_favoured),
        TEST(a_quick_clock_leaves_every_figure_at_its_true_size),
        TEST(an_unchanged_suite_costs_little_more_than_its_reference),
        TEST(a_cost_that_only_a_full_run_has_is_never_unchanged),
        TEST(what_a_shortcut_hides_or_makes_up_gives_way_to_the_plain_run),
        TEST(a_cost_that_needs_a_full_run_of_an_earlier_benchmark_is_never_unchanged),
        TEST(what_a_neighbour_leaves_shows_whoever_shares_a_pair),
        TEST(turns_that_slow_one_side_more_are_given_up),
        TEST(turns_that_slow_both_sides_leave_the_samples_and_report_the_level_alone),
        TEST(one_crash_fails_wherever_it_comes),
        TEST(a_shortcut_that_always_crashes_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
