/* Seeded properties of the packing of samples, and of the rounding that makes them small. */
#include "unit.h"

#include "db/sample_codec.h"
#include "stats/compare/estimate.h"
#include "stats/compare/report.h"
#include "stats/compare/summaries.h"

static double any_value(struct pw_random *random, int kind)
{
    const double odd[] = {0, -0.0, 5e-324, 1.7e308, -1, 0x1p62, 0.1};
    switch (kind) {
    case 0:
        return 812.5;
    case 1:
        return 4096 * round(400 + 10 * draw_normal(random));
    case 2:
        return draw_normal(random);
    case 3:
        return exp(100 * draw_normal(random));
    default:
        return odd[pw_random_next(random) % PW_COUNT(odd)];
    }
}

static void any_samples_come_back_bit_for_bit_and_no_shorter_bytes_pass(void **state)
{
    struct pw_random random = {1};
    for (int run = 0; run < 1000; run++) {
        struct pw_sample samples[40];
        size_t count = pw_random_next(&random) % (run % 3 ? 4 : PW_COUNT(samples));
        for (size_t i = 0; i < count; i++) {
            uint64_t dice = run % 2 ? pw_random_next(&random) : i;
            samples[i] = (struct pw_sample){any_value(&random, run % 5), (uint32_t)dice,
                                            (uint8_t)(dice % 16), dice % 7 == 6};
        }
        struct pw_buffer bytes = pw_buffer_new(*state);
        struct pw_series back = {0};
        pw_samples_encode(&bytes, samples, count);
        assert_true(pw_samples_decode(*state, &back, bytes.data, bytes.length));
        assert_int_equal(back.count, count);
        for (size_t i = 0; i < count; i++) {
            assert_memory_equal(&back.samples[i].value, &samples[i].value, sizeof(double));
            assert_true(back.samples[i].pair == samples[i].pair &&
                        back.samples[i].layout == samples[i].layout &&
                        back.samples[i].disturbed == samples[i].disturbed);
        }
        if (count)
            assert_false(pw_samples_decode(*state, &(struct pw_series){0}, bytes.data,
                                           1 + pw_random_next(&random) % (bytes.length - 1)));
    }
}

/* Each side drifts 50 times as much as the two differ. */
static void rounding_keeps_the_precision_of_the_paired_difference(void **state)
{
    const struct pw_metric time = {"time", "ns", .source = "clock"};
    struct pw_random random = {2};
    for (int run = 0; run < 200; run++) {
        struct pw_result results[PW_SIDES] = {{.name = "x", .pairing = "p"},
                                              {.name = "x", .pairing = "p"}};
        struct pw_match match = {.side = {&results[PW_BASE], &results[PW_HEAD]}};
        struct pw_comparison comparison = {.matches = &match, .count = 1};
        for (uint32_t pair = 0; pair < 32; pair++) {
            double drift = 1000 + 50 * draw_normal(&random);
            PW_EACH(result, results, PW_SIDES)
                pw_result_add(*state, result, &time,
                              (struct pw_sample){drift + draw_normal(&random), .pair = pair});
        }
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            comparison.run[side] = (struct pw_run){.results = &results[side], .count = 1};
        const struct pw_series *head = results[PW_HEAD].series;
        const struct pw_contrast exact = pw_estimate_contrast(results->series, head);
        pw_summaries_add(&comparison, &(struct pw_settings){0});
        assert_between((head->contrast.effect - exact.effect) / exact.error, -0.4, 0.4);
        assert_between(head->contrast.error / exact.error, 0.93, 1.07);
        struct pw_buffer bytes = pw_buffer_new(*state);
        pw_samples_encode(&bytes, head->samples, head->count);
        assert_between((double)bytes.length, 32, 80);
    }
}

/* The sides drift by 5% and differ by 0.1%, but one sample is thirty times the others. */
static void an_outlier_does_not_coarsen_the_other_samples(void **state)
{
    const struct pw_metric time = {"time", "ns", .source = "clock"};
    struct pw_random random = {4};
    struct pw_result results[PW_SIDES] = {{.name = "x", .pairing = "p"},
                                          {.name = "x", .pairing = "p"}};
    struct pw_match match = {.side = {&results[PW_BASE], &results[PW_HEAD]}};
    struct pw_comparison comparison = {.matches = &match, .count = 1};
    double exact[PW_SIDES][16];
    for (uint32_t pair = 0; pair < PW_COUNT(*exact); pair++) {
        const double drift = 1000 + 50 * draw_normal(&random);
        for (enum pw_side side = 0; side < PW_SIDES; side++) {
            exact[side][pair] = (side && pair == 3 ? 30 : 1) * (drift + draw_normal(&random));
            pw_result_add(*state, &results[side], &time,
                          (struct pw_sample){exact[side][pair], .pair = pair});
            comparison.run[side] = (struct pw_run){.results = &results[side], .count = 1};
        }
    }
    pw_summaries_add(&comparison, &(struct pw_settings){0});
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        for (size_t pair = 0; pair < PW_COUNT(*exact); pair++)
            assert_near(results[side].series->samples[pair].value, exact[side][pair], 0.25);
}

/* Effects and noise are of the threshold's size, so that many verdicts are close. */
static void rounding_changes_no_verdict_and_hardly_moves_an_interval(void **state)
{
    const struct pw_metric time = {"time", "ns", .source = "clock"};
    const struct pw_settings settings = {0};
    struct pw_random random = {3};
    size_t tally[PW_VERDICTS] = {0};
    size_t bytes = 0;
    size_t samples = 0;
    for (int run = 0; run < 2000; run++) {
        struct pw_result results[PW_SIDES] = {{.name = "x", .pairing = "p"},
                                              {.name = "x", .pairing = "p"}};
        struct pw_match match = {.side = {&results[PW_BASE], &results[PW_HEAD]}};
        struct pw_comparison comparison = {.matches = &match, .count = 1, .tests = 1};
        const double level = exp(20 * pw_random_unit(&random));
        const double effect = 0.02 * draw_normal(&random);
        const double noise = 0.02 * exp(draw_normal(&random));
        for (uint32_t pair = 0; pair < 8U << (run % 3); pair++) {
            for (enum pw_side side = 0; side < PW_SIDES; side++) {
                const bool outlier = run % 5 == 0 && pw_random_next(&random) % 16 == 0;
                const double value =
                    level * exp((side ? effect : 0) + noise * draw_normal(&random));
                pw_result_add(*state, &results[side], &time,
                              (struct pw_sample){outlier ? 3 * value : value, .pair = pair});
                comparison.run[side] = (struct pw_run){.results = &results[side], .count = 1};
            }
        }
        const struct pw_finding *exact =
            pw_report_build(*state, &comparison, &settings).benchmarks->primary;
        pw_summaries_add(&comparison, &settings);
        PW_EACH(result, results, PW_SIDES) {
            struct pw_buffer packed = pw_buffer_new(*state);
            pw_samples_encode(&packed, result->series->samples, result->series->count);
            bytes += packed.length;
            samples += result->series->count;
            *result->series = (struct pw_series){.metric = time};
            assert_true(pw_samples_decode(*state, result->series, packed.data, packed.length));
        }
        const struct pw_finding *stored =
            pw_report_build(*state, &comparison, &settings).benchmarks->primary;
        assert_int_equal(stored->verdict, exact->verdict);
        for (size_t end = 0; end < 2; end++)
            assert_near(stored->interval[end], exact->interval[end],
                        (exact->interval[1] - exact->interval[0]) / 20);
        tally[exact->verdict]++;
    }
    assert_true(tally[PW_VERDICT_REGRESSED] > 50 && tally[PW_VERDICT_UNCHANGED] > 50 &&
                tally[PW_VERDICT_INCONCLUSIVE] > 50);
    assert_between((double)bytes / (double)samples, 1, 2);
}

/* A scale is not stored: it is worked out again from the mean that is. */
static void scaled_samples_give_the_same_figures_after_storing(void **state)
{
    const struct pw_metric time = {"time", "ns", .source = "clock"};
    struct pw_random random = {5};
    for (int run = 0; run < 200; run++) {
        struct pw_result result = {.name = "x"};
        for (uint32_t pair = 0; pair < 16; pair++)
            pw_result_add(*state, &result, &time,
                          (struct pw_sample){1000 + 50 * draw_normal(&random), .pair = pair});
        result.series->scale = 0.2 + pw_random_unit(&random);
        pw_summaries_add_to_run(&(struct pw_run){.results = &result, .count = 1});
        struct pw_series loaded = *result.series;
        pw_series_set_level(&loaded, loaded.summary.mean);
        assert_true(pw_estimate_summary(&loaded).mean == pw_estimate_summary(result.series).mean);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(any_samples_come_back_bit_for_bit_and_no_shorter_bytes_pass),
        TEST(rounding_keeps_the_precision_of_the_paired_difference),
        TEST(an_outlier_does_not_coarsen_the_other_samples),
        TEST(rounding_changes_no_verdict_and_hardly_moves_an_interval),
        TEST(scaled_samples_give_the_same_figures_after_storing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
