/* Every figure here is a natural logarithm, so 0.05 is about 5%. */
#include "measure/plan/check.h"

#include <math.h>
#include <string.h>

#include "import/printed/timings.h"
#include "stats/compare/estimate.h"
#include "stats/compare/student.h"
#include "util/order.h"
#include "util/running_stats.h"
#include "util/text.h"

/* By then a benchmark has cost as much as measuring it without the shortcut would. */
#define MOST_CONTROLS PW_USUAL_PAIRS
/* Where turns seem to move a level, this many whole pairs give the level alone. */
#define LEVEL_CONTROLS 4
/* By chance, so many lie far to one side of the samples' median less than once in a thousand. */
#define OTHER_WORK_CONTROLS 6

/* A shared machine moves a value by up to half from one moment to another, and not threefold. */
#define GROSS 1.1
/* Beyond the threshold, what a shortcut must be shown not to hide. With the default, that is 5%. */
#define MOST_MARGIN 0.03
/* For a metric that does not gate, which is checked only for the sake of counts that do. */
#define UNGATED_THRESHOLD 0.25
/* A level that is off by less is not worth a correction. */
#define LEAST_LEVEL_GAP 0.03

/*
 * On 27 of snappy's benchmarks against themselves, a short pair's ratio had a standard deviation of
 * 3% to 5%, and a full pair's 0.6% to 1.2%. Where the sides alternate whole, the machine's drift
 * does not average out in the same way.
 */
#define STEADIER_IN_TURNS 3
#define STEADIER_WHOLE 1.5

/* What one metric's samples say. */
struct figures {
    const struct pw_check_evidence *evidence;
    const char *metric;
    struct pw_side_list sides;
    double threshold;
    bool higher_is_better;
    double level[PW_SIDES];
    double median_level[PW_SIDES];
    double level_sd; /* of one sample */
    double ratio;
    double ratio_error;
    double ratio_sd; /* of one pair, about what its layout gives */
    double widest;   /* the furthest that any pair is from their median */
    /* How far each layout's ratio is taken to be from the whole's, and the variance of that. */
    double layout_offset[PW_MOST_LAYOUTS];
    double layout_doubt[PW_MOST_LAYOUTS];
    double layout_variance; /* of one that has no samples */
};

/* How far some controls are from those. */
struct gap {
    size_t tries;
    size_t count; /* of those, that have the metric */
    double ratio; /* their median */
    double error;
    double least_ratio; /* the smallest of any, without its sign; 0 if they differ in that */
    double level;       /* the median, over both sides */
    bool gross;         /* in each, a side's level is */
};

enum outcome {
    AGREE,
    DOUBT,
    DIFFER,
};

/* So that 0 is far from any other value, and equal to itself. */
static double log_of(double value)
{
    return log(fabs(value) + 1e-12);
}

/* It replaces the values by their distances from the median, in any order. */
static double robust_sd(double *values, size_t count)
{
    double median = pw_order_median(values, count);
    PW_EACH(value, values, count)
        *value = fabs(*value - median);
    return PW_SD_OF_MEDIAN * pw_order_median(values, count);
}

static const struct pw_series *samples_of(const struct pw_result *result, const char *metric)
{
    const struct pw_series *series = pw_result_find(result, metric);
    return series && series->count ? series : NULL;
}

/*
 * A layout moves a control as it does a sample, however long either is. Each layout's mean is
 * shrunk toward the whole's by how much of their spread is noise, and is then taken out of its
 * ratios.
 */
static void take_out_layouts(struct figures *out, const struct pw_sample *samples, double *ratios,
                             size_t count)
{
    struct pw_running_stats layouts[PW_MOST_LAYOUTS] = {0};
    struct pw_running_stats means = {0};
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        pw_running_stats_add(&layouts[samples[i].layout % PW_MOST_LAYOUTS], ratios[i]);
    PW_EACH(layout, layouts, PW_MOST_LAYOUTS) {
        if (layout->count > 0)
            pw_running_stats_add(&means, layout->mean);
        squares += layout->squares;
    }
    if (means.count < 2 || (double)count - means.count < PW_USUAL_PAIRS)
        return;
    const double noise = squares / ((double)count - means.count);
    const double variance = pw_running_stats_variance(&means) - noise * means.count / (double)count;
    out->layout_variance = fmax(variance, 0);
    for (size_t k = 0; variance > 0 && k < PW_MOST_LAYOUTS; k++) {
        double weight = layouts[k].count > 0 ? variance / (variance + noise / layouts[k].count) : 0;
        out->layout_offset[k] = weight * (layouts[k].mean - means.mean);
        out->layout_doubt[k] = (1 - weight) * variance;
    }
    for (size_t i = 0; variance > 0 && i < count; i++) {
        const struct pw_running_stats *own = &layouts[samples[i].layout % PW_MOST_LAYOUTS];
        ratios[i] = (ratios[i] - own->mean) * sqrt((double)count / ((double)count - means.count));
    }
}

static double median_level_of(struct pw_arena *scratch, const struct pw_series *series)
{
    double *levels = pw_arena_alloc(scratch, series->count, sizeof *levels);
    for (size_t i = 0; i < series->count; i++)
        levels[i] = log_of(series->samples[i].value);
    return pw_order_median(levels, series->count);
}

/* Identical sides are one, and only the head has a control. Returns whether there are samples. */
static bool describe(struct figures *out, const struct pw_check_evidence *evidence,
                     const char *metric, double threshold)
{
    const struct pw_job_row *row = evidence->row;
    *out = (struct figures){evidence, metric,
                            row->identical ? pw_side_list_of(false, true) : pw_row_sides(row),
                            .threshold = log1p(threshold)};
    const struct pw_series *one = samples_of(&row->result[out->sides.items[0]], metric);
    const struct pw_series *other = samples_of(&row->result[out->sides.items[1]], metric);
    if (!one || !other || one->count != other->count || pw_row_counted_apart(row, one))
        return false;
    struct pw_arena *scratch = pw_arena_new();
    double *ratios = pw_arena_alloc(scratch, one->count, sizeof *ratios);
    struct pw_running_stats levels[2] = {0};
    for (size_t i = 0; i < one->count; i++) {
        ratios[i] = log_of(other->samples[i].value) - log_of(one->samples[i].value);
        pw_running_stats_add(&levels[0], log_of(one->samples[i].value));
        pw_running_stats_add(&levels[1], log_of(other->samples[i].value));
    }
    out->higher_is_better = one->metric.higher_is_better;
    out->level[out->sides.items[0]] = log_of(pw_series_mean(one));
    out->level[out->sides.items[1]] = log_of(pw_series_mean(other));
    out->median_level[out->sides.items[0]] = median_level_of(scratch, one);
    out->median_level[out->sides.items[1]] = median_level_of(scratch, other);
    out->level_sd =
        sqrt((levels[0].squares + levels[1].squares) / 2 / fmax(levels[0].count - 1, 1));
    out->ratio = out->level[out->sides.items[1]] - out->level[out->sides.items[0]];
    take_out_layouts(out, one->samples, ratios, one->count);
    out->ratio_sd = robust_sd(ratios, one->count);
    PW_EACH(deviation, ratios, one->count)
        out->widest = fmax(out->widest, *deviation);
    const struct pw_estimate estimate = pw_estimate_paired(one, other);
    out->ratio_error = estimate.logarithmic ? sqrt(estimate.variance) : 0;
    pw_arena_free(scratch);
    return true;
}

/* What the ratio of a control with these shortcuts should scatter by. */
static double expected_sd(const struct figures *figures, unsigned shortcuts)
{
    unsigned without = figures->evidence->shortcuts & ~shortcuts;
    double sd = without & PW_IN_TURNS ? fmax(M_SQRT2 * figures->level_sd, figures->ratio_sd)
                                      : figures->ratio_sd;
    if (figures->sides.count < PW_SIDES || !(without & PW_SHORTENED))
        return sd;
    return sd / (shortcuts & PW_IN_TURNS ? STEADIER_IN_TURNS : STEADIER_WHOLE);
}

/* Of the controls that lack all of `without`, and have all of `with`. */
static struct gap gap_of(const struct figures *figures, unsigned without, unsigned with)
{
    const struct pw_check_evidence *evidence = figures->evidence;
    struct pw_arena *scratch = pw_arena_new();
    double *ratios = pw_arena_alloc(scratch, evidence->count, sizeof *ratios);
    double *levels = pw_arena_alloc(scratch, evidence->count, sizeof *levels);
    struct gap gap = {.least_ratio = HUGE_VAL, .gross = true};
    double sd = HUGE_VAL;
    PW_EACH(control, evidence->controls, evidence->count) {
        if (control->shortcuts & without || (control->shortcuts & with) != with)
            continue;
        gap.tries++;
        double off[2];
        for (size_t i = 0; i < 2; i++) {
            enum pw_side side = figures->sides.items[i];
            const struct pw_series *series = samples_of(&control->result[side], figures->metric);
            off[i] = series ? log_of(series->samples->value) - figures->level[side] : NAN;
        }
        if (isnan(off[0] + off[1]))
            continue;
        const size_t layout = samples_of(&control->result[figures->sides.items[1]], figures->metric)
                                  ->samples->layout %
                              PW_MOST_LAYOUTS;
        const double ratio = ratios[gap.count] =
            off[1] - off[0] - (control->is_as_built ? 0 : figures->layout_offset[layout]);
        levels[gap.count++] = (off[0] + off[1]) / 2;
        gap.least_ratio = fmin(gap.least_ratio, ratio * ratios[0] > 0 ? fabs(ratio) : 0);
        gap.gross &= fmax(fabs(off[0]), fabs(off[1])) > GROSS;
        sd = fmin(sd, hypot(expected_sd(figures, control->shortcuts),
                            sqrt(control->is_as_built ? figures->layout_variance
                                                      : figures->layout_doubt[layout])));
    }
    if (gap.count) {
        gap.ratio = pw_order_median(ratios, gap.count);
        gap.level = pw_order_median(levels, gap.count);
        sd = fmax(sd, robust_sd(ratios, gap.count));
        gap.error = hypot(sd / sqrt((double)gap.count), figures->ratio_error);
    }
    pw_arena_free(scratch);
    return gap;
}

/* The gap that would matter. A large change need not be known as closely as a small one. */
static double bound_of(const struct figures *figures)
{
    return fmax(figures->threshold + fmin(1.5 * figures->threshold, MOST_MARGIN),
                fabs(figures->ratio) / 2);
}

/*
 * Controls agree once they rule out a gap of `bound`, and differ once they show one beyond `least`.
 * One alone may have met a stall, so it takes two to differ.
 */
static enum outcome weigh(const struct gap *gap, double least, double bound)
{
    if (gap->count == 0)
        return gap->tries ? AGREE : DOUBT;
    double size = fabs(gap->ratio);
    if (gap->gross || size > fmax(least, 3 * gap->error))
        return gap->tries > 1 ? DIFFER : DOUBT;
    if (size + 2 * gap->error <= bound)
        return AGREE;
    if (gap->tries < MOST_CONTROLS)
        return DOUBT;
    return size < bound / 2 ? AGREE : DIFFER;
}

/* Whether each of the controls is that far off, and by more than chance. */
static bool is_far(const struct gap *gap, double bound)
{
    return gap->count && (gap->gross || gap->least_ratio > fmax(bound, 3 * gap->error));
}

/* Narrowed samples have whichever benchmarks want a pair too, so each plan's are checked anew. */
static struct gap gap_of_former(struct figures figures)
{
    struct pw_check_evidence evidence = *figures.evidence;
    evidence.controls = evidence.former;
    evidence.count = 1;
    figures.evidence = &evidence;
    return gap_of(&figures, 0, 0);
}

/* What earlier benchmarks leave behind would show in the reference, and in short runs of them all.
 */
static enum outcome check_narrowing(const struct figures *figures, struct gap *gap)
{
    double far = 1.5 * bound_of(figures);
    struct gap reference = gap_of(figures, PW_NARROWED | PW_SHORTENED, 0);
    if (!reference.tries && figures->evidence->former)
        reference = gap_of_former(*figures);
    if (reference.tries && !is_far(&reference, far))
        return AGREE;
    *gap = gap_of(figures, PW_NARROWED, figures->evidence->shortcuts & PW_SHORTENED);
    return weigh(gap, far / 2, reference.least_ratio > far ? reference.least_ratio : HUGE_VAL);
}

/*
 * Full runs must rule out that short ones hide a cost, or make up a change. An unseen gain matters
 * half as much. Samples that settle nothing need no support, and are only open to contradiction.
 */
static enum outcome check_length(const struct figures *figures, struct gap *gap)
{
    *gap = gap_of(figures, PW_SHORTENED, 0);
    double size = fabs(figures->ratio);
    bool changed = size >= fmax(figures->threshold, 3 * figures->ratio_error);
    double bound = bound_of(figures);
    if (changed && gap->ratio * figures->ratio < 0)
        bound = fmin(bound, size);
    double least = fmin(fmax(0.75 * figures->threshold, size / 4), bound / 2);
    if (!changed && (gap->ratio > 0) == figures->higher_is_better)
        bound *= 2;
    if (!changed && size + 2 * figures->ratio_error > figures->threshold)
        bound = HUGE_VAL;
    return weigh(gap, least, figures->sides.count == PW_SIDES ? bound : HUGE_VAL);
}

/*
 * A cost may need both the full length and the other benchmarks. Only the reference then shows it,
 * and another takes as long as the whole suite. So a gain, or a gap that some short pair has too,
 * is put down to chance unless it is large. Among 330 unchanged benchmarks of snappy and zlib-ng,
 * the largest gap that no short pair had was 6.7%, which is 1.35 times the default bound.
 */
static enum outcome check_both(const struct figures *figures, struct gap *gap)
{
    *gap = gap_of(figures, PW_NARROWED | PW_SHORTENED, 0);
    const double bound = bound_of(figures);
    const bool is_worse = (gap->ratio > 0) != figures->higher_is_better;
    /* Identical sides take their level from the reference, and have no change to hide. */
    if (figures->evidence->row->identical ||
        !is_far(gap, is_worse ? fmin(fmax(1.5 * bound, figures->widest), 4 * bound) : 4 * bound))
        return AGREE;
    return gap->tries > 1 ? DIFFER : DOUBT;
}

static bool level_differs(const struct figures *figures, const struct gap *gap)
{
    return gap->count && fabs(gap->level) > fmax(LEAST_LEVEL_GAP, 2.5 * figures->level_sd /
                                                                      sqrt((double)gap->count));
}

/* Turns only ever slow a program. Where whole runs are the slower, other programs slowed those. */
static bool is_inflated(const struct figures *figures, const struct gap *whole)
{
    return level_differs(figures, whole) && (whole->level > 0) == figures->higher_is_better;
}

/*
 * Whole runs are too noisy to rule much out, so turns stand unless every one contradicts them. By
 * chance, eight do that less than once in a hundred times, whatever their noise is like.
 */
static enum outcome check_turns(const struct figures *figures, struct gap *gap)
{
    if (figures->sides.count < PW_SIDES)
        return AGREE;
    *gap = gap_of(figures, PW_IN_TURNS, figures->evidence->shortcuts & PW_SHORTENED);
    gap->gross = false;
    if (gap->count && gap->least_ratio > bound_of(figures) / 2 && fabs(gap->ratio) > 2 * gap->error)
        return gap->tries < MOST_CONTROLS ? DOUBT : DIFFER;
    return !gap->tries || (gap->tries < LEVEL_CONTROLS && is_inflated(figures, gap)) ? DOUBT
                                                                                     : AGREE;
}

typedef enum outcome shortcut_check(const struct figures *figures, struct gap *gap);

static bool has_counts(const struct pw_job_row *row)
{
    PW_EACH(result, row->result, PW_SIDES)
        PW_EACH(series, result->series, result->series_count)
            if (series->count && pw_row_counted_apart(row, series))
                return true;
    return false;
}

/*
 * For shortcuts that the controls contradict. Stalls can make them do that, which costs only time.
 * Counts are lost for good, so they go by the samples' medians, and by more controls.
 */
static struct pw_check_step forgo(struct figures figures, unsigned shortcuts, shortcut_check *check)
{
    struct gap gap = {0};
    memcpy(figures.level, figures.median_level, sizeof figures.level);
    const bool gross = shortcuts != PW_IN_TURNS && has_counts(figures.evidence->row) &&
                       check(&figures, &gap) == DIFFER &&
                       (gap.gross || gap.least_ratio > UNGATED_THRESHOLD);
    return gross && gap.tries < OTHER_WORK_CONTROLS
               ? (struct pw_check_step){.action = PW_RUN_CONTROL, shortcuts}
               : (struct pw_check_step){PW_FORGO, shortcuts, gross};
}

static struct pw_check_step check_metric(const struct figures *figures)
{
    static const struct {
        unsigned shortcuts;
        shortcut_check *check;
    } checks[] = {
        {PW_NARROWED, check_narrowing},
        {PW_SHORTENED, check_length},
        {PW_NARROWED | PW_SHORTENED, check_both},
        {PW_IN_TURNS, check_turns},
    };
    PW_EACH(each, checks, PW_COUNT(checks)) {
        struct gap gap = {0};
        if ((figures->evidence->shortcuts & each->shortcuts) != each->shortcuts)
            continue;
        enum outcome outcome = each->check(figures, &gap);
        if (outcome == DOUBT)
            return (struct pw_check_step){.action = PW_RUN_CONTROL, each->shortcuts};
        if (outcome == DIFFER)
            return forgo(*figures, each->shortcuts, each->check);
    }
    return (struct pw_check_step){.action = PW_SAMPLES_STAND};
}

struct pw_check_step pw_check_next(const struct pw_check_evidence *evidence)
{
    const struct pw_job_row *row = evidence->row;
    const struct pw_rules *rules = &row->rules;
    struct pw_check_step step = {.action = PW_SAMPLES_STAND};
    struct figures figures;
    bool checked = false;
    PW_EACH(gate, rules->gates, rules->gate_count) {
        if (step.action != PW_SAMPLES_STAND ||
            !describe(&figures, evidence, gate->metric, pw_rules_threshold(rules, gate->metric)))
            continue;
        checked = true;
        step = check_metric(&figures);
    }
    /* Its first metric is its time, if it has one, and gates where none was chosen. */
    const struct pw_result *result = &row->result[pw_row_sides(row).items[0]];
    PW_EACH(series, result->series, result->series_count) {
        if (checked || !describe(&figures, evidence, series->metric.name,
                                 rules->gates_chosen ? UNGATED_THRESHOLD : rules->threshold))
            continue;
        checked = true;
        step = check_metric(&figures);
    }
    return step;
}

static double scale_of(const struct pw_check_evidence *evidence, const char *metric)
{
    struct figures figures;
    if (!describe(&figures, evidence, metric, 0))
        return 1;
    const struct gap full = gap_of(&figures, PW_SHORTENED, 0);
    if (evidence->shortcuts & PW_SHORTENED && level_differs(&figures, &full))
        return exp(full.level);
    const struct gap whole = gap_of(&figures, PW_IN_TURNS, evidence->shortcuts & PW_SHORTENED);
    return evidence->shortcuts & PW_IN_TURNS && is_inflated(&figures, &whole) ? exp(whole.level)
                                                                              : 1;
}

void pw_check_let_stand(const struct pw_check_evidence *evidence)
{
    PW_EACH(result, evidence->row->result, PW_SIDES)
        PW_EACH(series, result->series, result->series_count)
            series->scale = pw_metric_is_timed(&series->metric) ||
                                    pw_text_equal(series->metric.source, PW_PRINTED_SOURCE)
                                ? scale_of(evidence, series->metric.name)
                                : 0;
    evidence->row->unchecked = false;
}
