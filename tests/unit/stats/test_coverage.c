/* Seeded simulations: intervals cover as they claim, and a suite fails as seldom as it claims. */
#include "stats/compare/drift.h"
#include "stats/compare/estimate.h"
#include "stats/compare/sequential.h"
#include "unit.h"

enum {
    TRIALS = 3000,
    MOST_PAIRS = 216,
    LAYOUTS = 8
};

/* Each has a mean of 1. */
typedef double noise(struct pw_random *random);

static double normal(struct pw_random *random)
{
    return 1 + 0.02 * draw_normal(random);
}

static double lognormal(struct pw_random *random)
{
    return exp(0.5 * draw_normal(random) - 0.125);
}

static double spiky(struct pw_random *random)
{
    return (normal(random) +
            (pw_random_unit(random) < 0.1 ? -0.5 * log(1 - pw_random_unit(random)) : 0)) /
           1.05;
}

struct world {
    noise *noise;
    size_t pairs;
    double change;
    bool apart;
    double alignment_sd; /* an effect that a whole set of layouts cancels */
    double layout_sd;    /* and one that it does not */
};

struct draw {
    struct pw_sample samples[PW_SIDES][MOST_PAIRS];
};

static void draw_world(struct draw *out, const struct world *world, struct pw_random *random)
{
    double effects[PW_SIDES][LAYOUTS];
    double alignments[PW_ALIGNMENTS];
    for (size_t i = 0; i < PW_ALIGNMENTS; i++)
        alignments[i] = world->alignment_sd * draw_normal(random);
    /* An unrelated edit has moved the head's code by 16 bytes. */
    for (size_t side = 0; side < PW_SIDES; side++)
        for (size_t k = 0; k < LAYOUTS; k++)
            effects[side][k] = exp(alignments[(k + side) % PW_ALIGNMENTS] +
                                   world->layout_sd * draw_normal(random));
    for (uint32_t i = 0; i < world->pairs; i++) {
        double drift = world->apart ? 1 : exp(0.2 * draw_normal(random));
        uint8_t layout = world->alignment_sd > 0 ? i % LAYOUTS : 0;
        for (size_t side = 0; side < PW_SIDES; side++)
            out->samples[side][i] =
                (struct pw_sample){drift * effects[side][layout] * (side ? 1 + world->change : 1) *
                                       world->noise(random),
                                   i, layout, false};
    }
}

static void interval_of(struct draw *draw, size_t pairs, bool apart, double miss, double out[2])
{
    const struct pw_series base = {.samples = draw->samples[PW_BASE], .count = pairs};
    const struct pw_series head = {.samples = draw->samples[PW_HEAD], .count = pairs};
    struct pw_estimate estimate =
        apart ? pw_estimate_apart(&base, &head) : pw_estimate_paired(&base, &head);
    pw_estimate_interval(&estimate, miss, out);
}

static double coverage(struct world world)
{
    struct pw_random random = {world.pairs};
    double covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct draw draw;
        double interval[2];
        draw_world(&draw, &world, &random);
        interval_of(&draw, world.pairs, world.apart, 0.05, interval);
        covered += interval[0] <= world.change && world.change <= interval[1];
    }
    return covered / TRIALS;
}

static void intervals_cover_normal_and_skewed_data(void **state)
{
    (void)state;
    for (size_t pairs = 8; pairs <= 72; pairs *= 3) {
        for (int apart = 0; apart < 2; apart++) {
            assert_between(coverage((struct world){
                               .noise = normal, .pairs = pairs, .change = 0.03, .apart = apart}),
                           0.935, 0.965);
            assert_between(coverage((struct world){
                               .noise = lognormal, .pairs = pairs, .change = 0.5, .apart = apart}),
                           0.93, 0.965);
            assert_between(coverage((struct world){
                               .noise = spiky, .pairs = pairs, .change = -0.2, .apart = apart}),
                           0.935, 0.99);
        }
    }
}

static void intervals_cover_what_layouts_leave(void **state)
{
    (void)state;
    for (size_t pairs = 12; pairs <= 200; pairs *= 4) {
        assert_between(coverage((struct world){normal, pairs, 0, false, 0.05, 0}), 0.94, 1);
        assert_between(coverage((struct world){normal, pairs, 0, false, 0.05, 0.02}), 0.93, 1);
    }
}

static void balanced_layouts_add_little_width(void **state)
{
    (void)state;
    struct pw_random random = {1};
    struct draw draw;
    double interval[2];
    draw_world(&draw, &(struct world){normal, 200, 0, false, 0.05, 0}, &random);
    interval_of(&draw, 200, false, 0.05, interval);
    assert_between(interval[1] - interval[0], 0.004, 0.014);
}

/* The worst case: a threshold of 0, and a stop at the first look that excludes it. */
static void looking_often_keeps_the_error_rate_of_the_suite(void **state)
{
    (void)state;
    enum {
        SUITES = 500,
        BENCHMARKS = 4
    };
    const double alpha = 0.1;
    struct pw_random random = {7};
    double failed = 0;
    double naive = 0;
    for (int suite = 0; suite < SUITES; suite++) {
        bool fails = false;
        bool fails_naively = false;
        for (int benchmark = 0; benchmark < BENCHMARKS; benchmark++) {
            struct draw draw;
            double interval[2];
            draw_world(&draw, &(struct world){.noise = lognormal, .pairs = MOST_PAIRS}, &random);
            for (unsigned look = 1; pw_sequential_pairs(look, 8) <= MOST_PAIRS; look++) {
                size_t pairs = pw_sequential_pairs(look, 8);
                interval_of(&draw, pairs, false,
                            pw_sequential_miss(alpha, BENCHMARKS,
                                               pairs == MOST_PAIRS ? PW_FINAL_LOOK : look),
                            interval);
                fails |= interval[0] > 0;
                interval_of(&draw, pairs, false, 0.05, interval);
                fails_naively |= interval[0] > 0;
            }
        }
        failed += fails;
        naive += fails_naively;
    }
    assert_between(failed / SUITES, 0.02, alpha);
    assert_between(naive / SUITES, 2 * alpha, 1);
}

static void the_shares_of_all_looks_add_up_to_alpha(void **state)
{
    (void)state;
    double total = 0;
    for (unsigned look = 0; look < 1000; look++)
        total += 20 * pw_sequential_miss(0.005, 20, look) / 2 +
                 3 * pw_sequential_miss(0.005, 20, pw_sequential_look(look, 3)) / 2;
    assert_between(total, 0.00499, 0.005);
}

static void drift_is_found_despite_real_steps(void **state)
{
    (void)state;
    struct pw_random random = {3};
    struct pw_past_run runs[60];
    for (size_t i = 0; i < PW_COUNT(runs); i++)
        runs[i] = (struct pw_past_run){(i < 30 ? 100 : 300) * normal(&random), false};
    assert_between(pw_drift_sd(runs, PW_COUNT(runs)), 0.02, 0.04);
    runs[30].same_code = true;
    assert_between(pw_drift_sd(runs, PW_COUNT(runs)), 0.1, 0.2);
    assert_true(pw_drift_sd(runs, PW_DRIFT_FEWEST_RUNS - 1) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(intervals_cover_normal_and_skewed_data),
        TEST(intervals_cover_what_layouts_leave),
        TEST(balanced_layouts_add_little_width),
        TEST(looking_often_keeps_the_error_rate_of_the_suite),
        TEST(the_shares_of_all_looks_add_up_to_alpha),
        TEST(drift_is_found_despite_real_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
