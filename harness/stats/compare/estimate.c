/*
 * Layouts are strata: each gets equal weight, and a difference between layouts is not noise, since
 * it cancels over a whole set. What does not cancel shows as a difference between layouts of the
 * same alignment, and is added to the error.
 */
#include "stats/compare/estimate.h"

#include <math.h>

#include "model/settings.h"
#include "stats/compare/student.h"
#include "util/running_stats.h"

/*
 * What layouts leave is known to few degrees of freedom, and only where it rises above the noise.
 * Taken at face value, 95% intervals covered 92% with eight layouts in simulation.
 */
#define LAYOUT_CAUTION 1.5

/* A variance, and the degrees of freedom that it is known to. */
struct error {
    double variance;
    double df;
};

/* Welch and Satterthwaite's rule. */
static struct error add_errors(struct error a, struct error b)
{
    double variance = a.variance + b.variance;
    if (a.df == 0 || b.df == 0 || variance == 0)
        return (struct error){variance, fmin(a.df, b.df)};
    double share = a.variance / variance;
    return (struct error){variance, 1 / (share * share / a.df + (1 - share) * (1 - share) / b.df)};
}

/* The variance of one layout's mean about the mean of the layouts that share its alignment. */
static struct error between_layouts(const struct pw_running_stats *strata)
{
    struct pw_running_stats alignments[PW_ALIGNMENTS] = {0};
    for (size_t k = 0; k < PW_MOST_LAYOUTS; k++)
        if (strata[k].count > 0)
            pw_running_stats_add(&alignments[k % PW_ALIGNMENTS], strata[k].mean);
    struct error error = {0};
    for (size_t i = 0; i < PW_ALIGNMENTS; i++) {
        error.variance += alignments[i].squares;
        error.df += fmax(alignments[i].count - 1, 0);
    }
    error.variance /= fmax(error.df, 1);
    return error;
}

/* The error of pw_series_mean() of samples that are all to be used. */
static struct error error_of_mean(const struct pw_sample *samples, size_t count)
{
    struct pw_running_stats strata[PW_MOST_LAYOUTS] = {0};
    struct pw_running_stats all = {0};
    for (size_t i = 0; i < count; i++) {
        pw_running_stats_add(&strata[samples[i].layout % PW_MOST_LAYOUTS], samples[i].value);
        pw_running_stats_add(&all, samples[i].value);
    }
    if (count < 2)
        return (struct error){0};

    double layouts = 0;
    double inverse_counts = 0;
    double squares = 0;
    bool replicated = true;
    for (size_t k = 0; k < PW_MOST_LAYOUTS; k++) {
        if (strata[k].count == 0)
            continue;
        layouts++;
        inverse_counts += 1 / strata[k].count;
        squares += strata[k].squares;
        replicated &= strata[k].count >= 2;
    }
    double squared_weights = inverse_counts / (layouts * layouts);
    /* With too few samples to tell layouts from noise, count all of it as noise. */
    if (!replicated)
        return (struct error){pw_running_stats_variance(&all) * squared_weights, all.count - 1};

    double df = all.count - layouts;
    struct error sampling = {squares / df * squared_weights, df};
    struct error left = between_layouts(strata);
    left.variance = LAYOUT_CAUTION * (left.variance / layouts - sampling.variance);
    return left.df > 0 && left.variance > 0 ? add_errors(sampling, left) : sampling;
}

static struct error error_of_series(const struct pw_series *series)
{
    const struct pw_summary *summary = &series->summary;
    if (series->count || !summary->count)
        return error_of_mean(series->samples, series->count);
    return isnan(summary->error)
               ? (struct error){0}
               : (struct error){summary->error * summary->error, (double)summary->count - 1};
}

static size_t size_of(const struct pw_series *series)
{
    return series->count ? series->count : series->summary.count;
}

/* The samples that count, at the level that is reported. */
static struct pw_series usable(struct pw_arena *arena, const struct pw_series *series)
{
    if (series->count == 0)
        return *series;
    struct pw_series kept = {.samples = pw_arena_alloc(arena, series->count, sizeof *kept.samples),
                             .harmonic = series->harmonic};
    bool discard = pw_series_can_discard(series);
    for (size_t i = 0; i < series->count; i++) {
        if (discard && series->samples[i].disturbed)
            continue;
        kept.samples[kept.count] = series->samples[i];
        kept.samples[kept.count].value *= pw_series_scale(series);
        kept.samples[kept.count++].disturbed = false;
    }
    return kept;
}

/*
 * Replaces rates by values whose plain mean is their harmonic mean, and whose scatter gives its
 * error (the delta method). A rate then has the same relative error as the time that it came from.
 */
static void linearise(struct pw_series *series)
{
    if (!pw_series_is_harmonic(series))
        return;
    double mean = pw_series_mean(series);
    PW_EACH(sample, series->samples, series->count)
        sample->value = mean * (2 - mean / sample->value);
    series->harmonic = false;
}

static struct pw_estimate from_means(struct pw_series sides[PW_SIDES])
{
    linearise(&sides[PW_BASE]);
    linearise(&sides[PW_HEAD]);
    struct pw_estimate estimate = {.count = {size_of(&sides[PW_BASE]), size_of(&sides[PW_HEAD])}};
    double base = estimate.mean[PW_BASE] = pw_series_mean(&sides[PW_BASE]);
    double head = estimate.mean[PW_HEAD] = pw_series_mean(&sides[PW_HEAD]);
    estimate.logarithmic = base > 0 && head > 0;
    estimate.effect = estimate.logarithmic ? log(head / base) : head - base;
    return estimate;
}

static double scale(const struct pw_estimate *estimate, enum pw_side side)
{
    return estimate->logarithmic ? estimate->mean[side] : 1;
}

static void set_error(struct pw_estimate *estimate, struct error error)
{
    estimate->variance = error.variance;
    estimate->df = error.df;
}

/* Keeps the pairs that both sides have. Pair numbers only ever rise. */
static void align(struct pw_series sides[PW_SIDES])
{
    struct pw_series *base = &sides[PW_BASE];
    struct pw_series *head = &sides[PW_HEAD];
    size_t kept = 0;
    for (size_t i = 0, j = 0; i < base->count && j < head->count;) {
        if (base->samples[i].pair < head->samples[j].pair) {
            i++;
        } else if (base->samples[i].pair > head->samples[j].pair) {
            j++;
        } else {
            base->samples[kept] = base->samples[i++];
            head->samples[kept++] = head->samples[j++];
        }
    }
    base->count = head->count = kept;
}

/* Either series may have been the head when they were measured. */
static struct pw_estimate from_contrast(const struct pw_series *base, const struct pw_series *head)
{
    struct pw_estimate estimate = pw_estimate_apart(base, head);
    const struct pw_contrast *contrast = head->contrast.df > 0 ? &head->contrast : &base->contrast;
    if (estimate.logarithmic && contrast->df > 0)
        set_error(&estimate, (struct error){contrast->error * contrast->error, contrast->df});
    return estimate;
}

struct pw_estimate pw_estimate_paired(const struct pw_series *base, const struct pw_series *head)
{
    if (!base->count || !head->count)
        return from_contrast(base, head);
    struct pw_arena *scratch = pw_arena_new();
    struct pw_series sides[PW_SIDES] = {usable(scratch, base), usable(scratch, head)};
    align(sides);
    struct pw_estimate estimate = from_means(sides);
    struct pw_sample *differences = sides[PW_HEAD].samples;
    for (size_t i = 0; i < sides[PW_HEAD].count; i++)
        differences[i].value = differences[i].value / scale(&estimate, PW_HEAD) -
                               sides[PW_BASE].samples[i].value / scale(&estimate, PW_BASE);
    set_error(&estimate, error_of_mean(differences, sides[PW_HEAD].count));
    pw_arena_free(scratch);
    return estimate;
}

bool pw_estimate_add_influence(const struct pw_series *base, const struct pw_series *head,
                               double clusters[PW_PAIR_CLUSTERS])
{
    if (!base->count || !head->count)
        return false;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_series sides[PW_SIDES] = {usable(scratch, base), usable(scratch, head)};
    align(sides);
    const struct pw_estimate estimate = from_means(sides);
    const size_t count = estimate.logarithmic ? sides[PW_HEAD].count : 0;
    for (size_t i = 0; count >= PW_USUAL_PAIRS && i < count; i++)
        clusters[sides[PW_HEAD].samples[i].pair % PW_PAIR_CLUSTERS] +=
            (sides[PW_HEAD].samples[i].value / estimate.mean[PW_HEAD] -
             sides[PW_BASE].samples[i].value / estimate.mean[PW_BASE]) /
            (double)count;
    pw_arena_free(scratch);
    return count >= PW_USUAL_PAIRS;
}

double pw_estimate_sign_p(const struct pw_series *low, const struct pw_series *high, double factor)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_series sides[PW_SIDES] = {usable(scratch, low), usable(scratch, high)};
    align(sides);
    const size_t count = sides[0].count;
    size_t over = 0;
    for (size_t i = 0; i < count; i++)
        over += sides[1].samples[i].value > factor * sides[0].samples[i].value;
    pw_arena_free(scratch);
    /* The binomial terms, from that for all of them downward. */
    double log_term = -(double)count * M_LN2;
    double p = 0;
    for (size_t k = count; k >= over && k > 0; k--) {
        p += exp(log_term);
        log_term += log((double)k / (double)(count - k + 1));
    }
    return over ? p : 1;
}

static double p_above_zero(const struct pw_series *differences)
{
    double mean = pw_series_mean(differences);
    struct error error = error_of_mean(differences->samples, differences->count);
    if (!(mean > 0) || error.df == 0)
        return 1;
    return error.variance > 0 ? pw_student_p(mean / sqrt(error.variance), error.df) : 0;
}

double pw_estimate_paired_p(const struct pw_series *low, const struct pw_series *high,
                            double factor)
{
    if (!low->count || !high->count)
        return 0;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_series sides[PW_SIDES] = {usable(scratch, low), usable(scratch, high)};
    align(sides);
    for (size_t i = 0; i < sides[0].count; i++) {
        double expected = factor * sides[0].samples[i].value;
        sides[0].samples[i].value = log(sides[1].samples[i].value / expected);
        sides[1].samples[i].value -= expected;
    }
    sides[0].harmonic = sides[1].harmonic = false;
    double of_logs = isfinite(pw_series_mean(&sides[0])) ? p_above_zero(&sides[0]) : 1;
    double p = fmin(of_logs, p_above_zero(&sides[1]));
    pw_arena_free(scratch);
    return p;
}

struct pw_estimate pw_estimate_apart(const struct pw_series *base, const struct pw_series *head)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_series sides[PW_SIDES] = {usable(scratch, base), usable(scratch, head)};
    struct pw_estimate estimate = from_means(sides);
    struct error errors[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        errors[side] = error_of_series(&sides[side]);
        errors[side].variance /= scale(&estimate, side) * scale(&estimate, side);
    }
    set_error(&estimate, add_errors(errors[PW_BASE], errors[PW_HEAD]));
    pw_arena_free(scratch);
    return estimate;
}

struct pw_estimate pw_estimate_alone(const struct pw_series *series)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_series kept = usable(scratch, series);
    linearise(&kept);
    double mean = pw_series_mean(&kept);
    struct pw_estimate estimate = {.mean = {0, mean}, .count = {0, size_of(&kept)}, .effect = mean};
    set_error(&estimate, error_of_series(&kept));
    pw_arena_free(scratch);
    return estimate;
}

struct pw_summary pw_estimate_summary(const struct pw_series *series)
{
    if (series->count == 0)
        return series->summary;
    struct pw_estimate estimate = pw_estimate_alone(series);
    return (struct pw_summary){.count = estimate.count[PW_HEAD],
                               .mean = estimate.effect,
                               .error = estimate.df > 0 ? sqrt(estimate.variance) : NAN};
}

struct pw_contrast pw_estimate_contrast(const struct pw_series *base, const struct pw_series *head)
{
    struct pw_estimate estimate = pw_estimate_paired(base, head);
    if (!estimate.logarithmic)
        return (struct pw_contrast){0};
    return (struct pw_contrast){estimate.effect, sqrt(estimate.variance), estimate.df};
}

void pw_estimate_widen(struct pw_estimate *estimate, double relative_sd, double df)
{
    double sd = estimate->logarithmic ? relative_sd : relative_sd * estimate->mean[PW_BASE];
    set_error(estimate, add_errors((struct error){estimate->variance, estimate->df},
                                   (struct error){sd * sd, df}));
}

static double relative(const struct pw_estimate *estimate, double effect)
{
    /* The cap keeps a hopeless interval finite, and so a number in every report. */
    if (estimate->logarithmic)
        return expm1(fmin(effect, 200));
    return estimate->mean[PW_BASE] == 0 ? effect : effect / fabs(estimate->mean[PW_BASE]);
}

void pw_estimate_interval(const struct pw_estimate *estimate, double miss, double out[2])
{
    double margin = pw_student_critical(miss, estimate->df) * sqrt(estimate->variance);
    out[0] = relative(estimate, estimate->effect - margin);
    out[1] = relative(estimate, estimate->effect + margin);
}

double pw_estimate_point(const struct pw_estimate *estimate)
{
    return relative(estimate, estimate->effect);
}

double pw_estimate_p(const struct pw_estimate *estimate)
{
    if (estimate->variance == 0)
        return estimate->effect == 0;
    return pw_student_p(estimate->effect / sqrt(estimate->variance), estimate->df);
}
