/*
 * How often the scheduler, the judge and the gate together pass a doubling, or fail equal sides, by
 * simulation. An argument multiplies the number of suites.
 */
#include <stdio.h>
#include <stdlib.h>

#include "unit.h"

#include "measure/measure.h"
#include "null_driver.h"
#include "stats/compare/report.h"
#include "stats/compare/sequential.h"

static unsigned times = 1;

static const struct {
    const char *name;
    struct pw_null_machine machine;
} noises[] = {
    {"normal", {.noise = 0.05}},
    {"heavy-tailed", {.noise = 0.1, .kind = PW_NULL_HEAVY_TAILED}},
    {"two-speed", {.noise = 0.02, .kind = PW_NULL_TWO_SPEEDS}},
    {"disturbed", {.noise = 0.02, .kind = PW_NULL_DISTURBED}},
};

static const struct {
    size_t benchmarks;
    unsigned suites;
} sizes[] = {{1, 600}, {20, 60}, {200, 3}, {2000, 0}};

/* A run takes from 10 ms to 0.6 s. The first benchmark's head takes `factor` times as long. */
static struct pw_report measure(struct pw_arena *arena, struct pw_null_machine machine,
                                size_t count, double factor, unsigned seed)
{
    struct pw_entry *entries = pw_arena_alloc(arena, count, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        double run_ms = 10 * pow(4, (double)((i + seed) % 4));
        entries[i] = (struct pw_entry){
            pw_arena_printf(arena, "%zu", i),
            .command = pw_arena_printf(arena, "null %f %f", run_ms, run_ms * (i ? 1 : factor))};
    }
    struct pw_settings settings = {0};
    pw_settings_add(arena, &settings, "metrics", "time");
    pw_settings_add(arena, &settings, "jobs", "1");
    pw_settings_add(arena, &settings, "seed", pw_arena_printf(arena, "%u", seed));
    const struct pw_site site = {".", .entries = entries, .entry_count = count};
    const struct pw_driver *const drivers[] = {&pw_null_driver, NULL};
    const struct pw_request request = {
        {&site, &site}, &settings, .drivers = drivers, .clock_ns = pw_null_clock_ns};
    struct pw_comparison *comparison = pw_arena_alloc(arena, 1, sizeof *comparison);
    struct pw_error err;
    comparison->mode = "cmd";
    pw_null_machine = machine;
    pw_null_machine.random.state = seed;
    assert_int_equal(pw_measure(arena, comparison, &request, &err), PW_OK);
    return pw_report_build(arena, comparison, &settings);
}

/* The share of all suites in which that is so. Failures count apart, since they decide the status.
 */
static double share_of(double factor, bool (*counts)(const struct pw_report *report))
{
    double total = 0;
    double all = 0;
    PW_EACH(noise, noises, PW_COUNT(noises)) {
        PW_EACH(size, sizes, PW_COUNT(sizes)) {
            unsigned suites = size->suites ? size->suites * times : times / 2;
            unsigned found = 0;
            unsigned unmeasured = 0;
            for (unsigned seed = 1; seed <= suites; seed++) {
                struct pw_arena *arena = pw_arena_new();
                struct pw_report report =
                    measure(arena, noise->machine, size->benchmarks, factor, seed);
                found += counts(&report);
                unmeasured += report.exit == PW_EXIT_UNMEASURED;
                pw_arena_free(arena);
            }
            printf("%s, %zu benchmarks: %u of %u; %u exit 3\n", noise->name, size->benchmarks,
                   found, suites, unmeasured);
            total += found;
            all += suites;
        }
    }
    return total / all;
}

static bool passes_the_first(const struct pw_report *report)
{
    PW_EACH(benchmark, report->benchmarks, report->count)
        if (strcmp(benchmark->name, "0") == 0)
            return pw_gate_exit_of_verdict(benchmark->verdict, false) == PW_EXIT_OK;
    return true;
}

static bool has_regression(const struct pw_report *report)
{
    return report->tally[PW_VERDICT_REGRESSED] > 0;
}

static void a_doubling_hardly_ever_passes(void **state)
{
    (void)state;
    assert_between(share_of(2, passes_the_first), 0, 0.001);
}

static void equal_sides_seldom_regress(void **state)
{
    (void)state;
    assert_between(share_of(1, has_regression), 0, 0.005);
}

/* Eight pairs of a slow benchmark are too few for a test that two hundred share. */
static void what_looks_worse_in_a_large_suite_is_confirmed_on_fresh_samples(void **state)
{
    unsigned confirmed = 0;
    for (unsigned seed = 3; seed < 40; seed += 4) {
        struct pw_report report =
            measure(*state, (struct pw_null_machine){.noise = 0.03}, 200, 1.08, seed);
        const struct pw_judgement *worst = report.benchmarks;
        unsigned look = worst->match->side[PW_HEAD]->look;
        assert_string_equal(worst->name, "0");
        assert_int_equal(worst->verdict, PW_VERDICT_REGRESSED);
        confirmed += look != pw_sequential_number(look);
    }
    assert_between(confirmed, 5, 10);
}

int main(int argc, char **argv)
{
    times = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        TEST(a_doubling_hardly_ever_passes),
        TEST(equal_sides_seldom_regress),
        TEST(what_looks_worse_in_a_large_suite_is_confirmed_on_fresh_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
