#include "stats/compare/summaries.h"

#include <math.h>

#include "stats/compare/estimate.h"
#include "stats/compare/report.h"
#include "stats/compare/student.h"
#include "util/order.h"
#include "util/text.h"

/* Steps of this share of the noise add at most 1/96 to the variance of a difference. */
#define STEP_OF_NOISE (1.0 / 4)
/* So that even a very noisy sample keeps its size. */
#define STEP_OF_SMALLEST (1.0 / 16)
/* Of its width: how far rounding may move either end of a 95% interval. */
#define MOST_SHIFT (1.0 / 20)
#define ATTEMPTS 3
/* Doubles with so many bits of fraction end after four bytes, and after six. */
#define ESTIMATE_BITS 20
#define INTERVAL_BITS 36

void pw_summaries_add_to_run(struct pw_run *run)
{
    PW_EACH(result, run->results, run->count)
        PW_EACH(series, result->series, result->series_count) {
            series->summary = pw_estimate_summary(series);
            /* As loading will, so that a report now and one later agree to the last digit. */
            pw_series_set_level(series, series->summary.mean);
        }
}

static void add_contrasts(const struct pw_match *match)
{
    struct pw_arena *scratch = pw_arena_new();
    PW_EACH(head, match->side[PW_HEAD]->series, match->side[PW_HEAD]->series_count) {
        const struct pw_series *base = pw_result_find(match->side[PW_BASE], head->metric.name);
        if (base && base->count && head->count &&
            !pw_metric_mismatch(scratch, &base->metric, &head->metric))
            head->contrast = pw_estimate_contrast(base, head);
    }
    pw_arena_free(scratch);
}

static void add_all_contrasts(const struct pw_comparison *comparison)
{
    PW_EACH(match, comparison->matches, comparison->count)
        if (!comparison->run[PW_HEAD].id && pw_match_is_paired(match))
            add_contrasts(match);
}

/* Regions add up to their benchmark, and a formula's result follows from its inputs. */
static bool must_add_up(const struct pw_run *run, const struct pw_result *result)
{
    bool derived = false;
    PW_EACH(series, result->series, result->series_count)
        derived |= pw_text_equal(series->metric.source, "derived");
    /* A benchmark's regions follow it. */
    return derived || result->region.parent ||
           (result + 1 < run->results + run->count && result[1].region.parent);
}

/*
 * The standard deviation that the median deviation implies, which outliers do not inflate. Where
 * there is a `partner`, it is of the ratios within pairs, in the series' own unit. 0 if most tie.
 */
static double usual_scatter(const struct pw_series *series, const struct pw_series *partner)
{
    struct pw_arena *scratch = pw_arena_new();
    double *values = pw_arena_alloc(scratch, series->count, sizeof *values);
    size_t count = 0;
    size_t at = 0;
    double least = partner ? HUGE_VAL : 1;
    PW_EACH(sample, series->samples, series->count) {
        while (partner && at < partner->count && partner->samples[at].pair < sample->pair)
            at++;
        if (!partner) {
            values[count++] = sample->value;
        } else if (at < partner->count && partner->samples[at].pair == sample->pair &&
                   partner->samples[at].value > 0) {
            values[count++] = sample->value / partner->samples[at].value;
            least = fmin(least, partner->samples[at].value);
        }
    }
    const double median = count ? pw_order_median(values, count) : 0;
    PW_EACH(value, values, count)
        *value = fabs(*value - median);
    const double scatter = count ? PW_SD_OF_MEDIAN * pw_order_median(values, count) * least : 0;
    pw_arena_free(scratch);
    return scatter;
}

/* The scatter of one sample, as the verdict sees it: that within pairs, where there are any. */
static double noise_of(const struct pw_series *series, const struct pw_match *match,
                       enum pw_side side)
{
    const struct pw_summary summary = pw_estimate_summary(series);
    const struct pw_series *head = pw_result_find(match->side[PW_HEAD], series->metric.name);
    const bool paired = head && head->contrast.df > 0 && !match->side[PW_HEAD]->identical;
    const double error =
        paired ? fmin(summary.error, head->contrast.error * fabs(summary.mean)) : summary.error;
    const double noise = error * sqrt((double)summary.count) / pw_series_scale(series);
    const double usual = usual_scatter(
        series, paired ? pw_result_find(match->side[!side], series->metric.name) : NULL);
    return usual > 0 && usual < noise ? usual : noise;
}

/* A power of two, so that the database stores a sample in a byte or two. 0 is for no rounding. */
static double step_for(const struct pw_series *series, double noise)
{
    double step = STEP_OF_NOISE * noise;
    PW_EACH(sample, series->samples, isnormal(step) ? series->count : 0)
        if (sample->value != 0)
            step = fmin(step, STEP_OF_SMALLEST * fabs(sample->value));
    return isnormal(step) ? ldexp(1, ilogb(step)) : 0;
}

struct rounding {
    size_t match;
    struct pw_series *series;
    double *exact;
    double step;
};

struct roundings {
    struct rounding *items;
    size_t count;
};

static bool is_noisy(const struct pw_series *series)
{
    const struct pw_metric *metric = &series->metric;
    return series->count >= PW_FEWEST_PAIRS && !pw_text_equal(metric->source, "user") &&
           (pw_metric_is_timed(metric) || pw_metric_is_counted(metric) ||
            pw_text_equal(metric->source, "kernel"));
}

static void plan_match(struct pw_arena *arena, struct roundings *plan,
                       const struct pw_comparison *comparison, size_t number)
{
    const struct pw_match *match = &comparison->matches[number];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_run *run = &comparison->run[side];
        const struct pw_result *result = match->side[side];
        if (!result || run->id || pw_text_equal(comparison->mode, "files") ||
            must_add_up(run, result))
            continue;
        PW_EACH(series, result->series, result->series_count) {
            if (!is_noisy(series))
                continue;
            double *exact = pw_arena_alloc(arena, series->count, sizeof *exact);
            for (size_t i = 0; i < series->count; i++)
                exact[i] = series->samples[i].value;
            *PW_APPEND(arena, plan->items, plan->count) = (struct rounding){
                number, series, exact, step_for(series, noise_of(series, match, side))};
        }
    }
}

static void round_samples(const struct rounding *rounding)
{
    for (size_t i = 0; i < rounding->series->count; i++)
        rounding->series->samples[i].value =
            rounding->exact[i] -
            (rounding->step > 0 ? remainder(rounding->exact[i], rounding->step) : 0);
}

/* As the report will, and in the order of the matches. Regions' are left empty. */
static const struct pw_judgement *judge_all(struct pw_arena *arena,
                                            const struct pw_comparison *comparison,
                                            const struct pw_settings *settings)
{
    struct pw_judgement *judgements = pw_arena_alloc(arena, comparison->count, sizeof *judgements);
    const struct pw_report report = pw_report_build(arena, comparison, settings);
    PW_EACH(benchmark, report.benchmarks, report.count)
        judgements[benchmark->match - comparison->matches] = *benchmark;
    return judgements;
}

static bool differ(const struct pw_finding *exact, const struct pw_finding *rounded)
{
    if (!exact || !rounded)
        return false;
    const double most = MOST_SHIFT * (exact->interval[1] - exact->interval[0]);
    return exact->verdict != rounded->verdict ||
           fabs(exact->interval[0] - rounded->interval[0]) > most ||
           fabs(exact->interval[1] - rounded->interval[1]) > most;
}

/*
 * Measuring stops as soon as a verdict is settled, so many are close. Where rounding would change
 * one, or move its interval, that metric gets smaller steps, and in the end none.
 */
static void round_comparison(const struct pw_comparison *comparison,
                             const struct pw_settings *settings)
{
    struct pw_arena *scratch = pw_arena_new();
    struct roundings plan = {0};
    for (size_t i = 0; i < comparison->count; i++)
        plan_match(scratch, &plan, comparison, i);
    const struct pw_judgement *exact = plan.count ? judge_all(scratch, comparison, settings) : NULL;
    PW_EACH(rounding, plan.items, plan.count)
        round_samples(rounding);
    bool again = plan.count > 0;
    for (int attempt = 1; again && attempt <= ATTEMPTS; attempt++) {
        const struct pw_judgement *rounded = judge_all(scratch, comparison, settings);
        again = false;
        PW_EACH(rounding, plan.items, plan.count) {
            const char *metric = rounding->series->metric.name;
            if (!differ(pw_judgement_find(&exact[rounding->match], metric),
                        pw_judgement_find(&rounded[rounding->match], metric)))
                continue;
            rounding->step = attempt < ATTEMPTS ? rounding->step / 4 : 0;
            round_samples(rounding);
            again = true;
        }
    }
    pw_arena_free(scratch);
}

static double shorten(double value, int bits)
{
    return isnormal(value) ? value - remainder(value, ldexp(1, ilogb(value) - bits)) : value;
}

/* A pruned comparison takes its intervals from the contrast's error, so that keeps more. */
static void shorten_estimates(struct pw_series *series)
{
    if (series->count == 0)
        return;
    series->summary.error = shorten(series->summary.error, ESTIMATE_BITS);
    series->contrast.error = shorten(series->contrast.error, INTERVAL_BITS);
    if (series->contrast.error > 0)
        series->contrast.effect = shorten(series->contrast.effect, ESTIMATE_BITS);
}

void pw_summaries_add(struct pw_comparison *comparison, const struct pw_settings *settings)
{
    if (comparison->baseline)
        pw_summaries_add(comparison->baseline, settings);
    add_all_contrasts(comparison);
    round_comparison(comparison, settings);
    /* Again, so that what is stored follows from the samples that are. */
    add_all_contrasts(comparison);
    PW_EACH(run, comparison->run, PW_SIDES) {
        if (run->id)
            continue;
        pw_summaries_add_to_run(run);
        PW_EACH(result, run->results, run->count)
            PW_EACH(series, result->series, result->series_count)
                shorten_estimates(series);
    }
}
