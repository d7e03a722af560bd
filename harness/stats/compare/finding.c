#include "stats/compare/finding.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "stats/compare/drift.h"
#include "stats/compare/estimate.h"
#include "stats/compare/sequential.h"
#include "stats/compare/student.h"
#include "util/text.h"
#include "util/units.h"

/* Below this the values are exact, and came from no clock. */
#define ROUNDING_VARIANCE 1e-18

/* Two-sided. A doubling passes only if a test errs on one side, at one of a few looks. */
#define DOUBLING_MISS 0.001

/* Linking snappy's suite another way gave 1.1%, with tails to 5.6%. See docs/accuracy.md. */
#define PLACEMENT_SD 0.015
/* Beside one busy program on two CPUs, equal work in 2 and in 16 threads differed by 13% to 18%. */
#define UNEQUAL_LOAD_SD 0.08

const char *pw_verdict_name(enum pw_verdict verdict)
{
    static const char *const names[PW_VERDICTS] = {
        "failed",    "regressed", "inconclusive", "accepted", "improved",
        "unchanged", "measured",  "incomparable", "added",    "removed"};
    return names[verdict];
}

static void conclude(struct pw_finding *finding, enum pw_verdict verdict, const char *reason)
{
    finding->verdict = verdict;
    finding->reason = reason;
    finding->settled = true;
}

/*
 * The point and the intervals are increases, relative to the base unless that is 0. Alpha is for
 * whether a change is real, so the 95% interval serves for which side of the threshold it is on.
 */
static void decide(struct pw_finding *finding, double point, const double usual[2],
                   const double range[2], const double equivalence[2])
{
    double threshold = finding->value[PW_BASE] == 0 ? 0 : finding->threshold;
    bool worse = (point > 0) != finding->metric.higher_is_better;
    bool real = range[0] > PW_ROUNDING || range[1] < -PW_ROUNDING;
    bool within = fmax(-equivalence[0], equivalence[1]) <= fmax(threshold, PW_ROUNDING);
    if (real && fabs(point) >= threshold - PW_ROUNDING)
        finding->verdict = worse ? PW_VERDICT_REGRESSED : PW_VERDICT_IMPROVED;
    else
        finding->verdict = within ? PW_VERDICT_UNCHANGED : PW_VERDICT_INCONCLUSIVE;
    finding->settled = within || (real && (usual[0] > threshold || usual[1] < -threshold));
}

/* From a base of 0 there is no percentage. */
static void as_change(double base, const double range[2], double out[2])
{
    if (base != 0)
        memcpy(out, range, 2 * sizeof *out);
}

static void allow_for_drift(const struct pw_trial *trial, struct pw_finding *finding,
                            struct pw_estimate *estimate)
{
    const struct pw_match *match = trial->match;
    bool known = match->drift_sd > 0;
    double sd = known ? match->drift_sd : log1p(trial->rules->drift) / PW_NORMAL_95;
    pw_estimate_widen(estimate, sd, known ? pw_drift_df(match->drift_runs) : HUGE_VAL);
    finding->drift = expm1(PW_NORMAL_95 * sd);
}

/* A change is caught if it is both significant and seen to reach the threshold. */
static double detectable(const struct pw_trial *trial, const struct pw_finding *finding,
                         const struct pw_estimate *estimate)
{
    double sd = sqrt(estimate->variance);
    double bar =
        fmax(pw_student_critical(trial->miss, estimate->df) * sd, log1p(finding->threshold));
    return expm1(fmin(bar + pw_student_critical(0.1, estimate->df) * sd, 200));
}

/*
 * Errors fall with the root of the time. The change is taken to be none, unless the 95% interval
 * rules that out; the verdict should then come 9 times in 10.
 */
static double settling_ns(const struct pw_trial *trial, const struct pw_finding *finding,
                          const struct pw_estimate *estimate)
{
    bool none = finding->interval[0] <= 0 && finding->interval[1] >= 0;
    double size = none ? 0 : fabs(estimate->effect);
    double bar = fabs(
        log1p(none || estimate->effect > 0 ? finding->threshold : -fmin(finding->threshold, 0.99)));
    double df = 2 * estimate->df;
    double miss =
        size >= bar ? trial->miss : pw_sequential_equivalence_miss(PW_FINAL_LOOK, UINT_MAX);
    double wanted_sd = (size >= bar ? size : bar - size) /
                       (pw_student_critical(miss, df) + pw_student_critical(0.2, df));
    double times = estimate->variance / (wanted_sd * wanted_sd);
    double budget_ns = trial->rules->budget_ns > 0 ? trial->rules->budget_ns : PW_DEFAULT_BUDGET_NS;
    double spent_ns = trial->match->side[PW_HEAD]->spent_ns;
    /* Two digits of a second, rounded up; and well above what has just failed. */
    double wanted_ns = fmax(times * spent_ns, 1.5 * fmax(spent_ns, budget_ns));
    if (!(wanted_ns <= PW_MOST_ADVISED_NS && times * spent_ns <= wanted_ns))
        return NAN;
    double step_ns = fmax(pow(10, floor(log10(wanted_ns)) - 1), wanted_ns < 1e9 ? 1e6 : 1e9);
    return ceil(wanted_ns / step_ns) * step_ns;
}

/* With a threshold that its equivalence interval would have lain within, with room to spare. */
static const char *override_for(const struct pw_trial *trial, const struct pw_finding *finding)
{
    struct pw_arena *arena = trial->arena;
    const double reach = fmax(-finding->equivalence[0], finding->equivalence[1]);
    const double percent = fmin(ceil(100 * 1.3 * fmax(reach, finding->threshold)), 1000);
    const char *name = pw_match_either(trial->match)->name;
    name = pw_text_replace(arena, pw_text_replace(arena, name, "\\", "\\\\"), "\"", "\\\"");
    return pw_arena_printf(arena,
                           "Pass --threshold %.0f%%, or put \"overrides\": {\"%s\": "
                           "{\"threshold\": \"%.0f%%\"}} in the config",
                           percent, name, percent);
}

static const char *advise(const struct pw_trial *trial, struct pw_finding *finding,
                          const struct pw_estimate *estimate)
{
    if (!pw_match_is_paired(trial->match) || !(trial->match->side[PW_HEAD]->spent_ns > 0) ||
        pw_metric_is_repeatable(&finding->metric))
        return "";
    double budget_ns = finding->settling_ns = settling_ns(trial, finding, estimate);
    const double scatter = sqrt(estimate->variance * (double)estimate->count[PW_HEAD]);
    if (isnan(budget_ns) && finding->interval[0] * finding->interval[1] > 0 &&
        fabs(finding->change) < 2 * finding->threshold)
        return "; it has changed by about the threshold, so more time would not settle it";
    if (isnan(budget_ns))
        return pw_arena_printf(
            trial->arena,
            "; it cannot be gated at %s here, since its pairs of runs scatter by %s. %s",
            pw_units_format_change(finding->threshold).text + 1,
            pw_units_format_change(expm1(fmin(scatter, 20))).text + 1,
            override_for(trial, finding));
    return pw_arena_printf(trial->arena, "; --budget %.0f%s should settle it",
                           budget_ns / (budget_ns < 1e9 ? 1e6 : 1e9), budget_ns < 1e9 ? "ms" : "s");
}

/* A change stands only if the pairs show it too, whatever their noise is like. */
static void check_by_pairs(const struct pw_trial *trial, struct pw_finding *finding,
                           const struct pw_series *const series[PW_SIDES])
{
    bool rose = finding->change > 0;
    if (pw_estimate_paired_p(series[!rose], series[rose], 1) <= trial->miss)
        return;
    finding->verdict = PW_VERDICT_INCONCLUSIVE;
    finding->settled = false;
}

/*
 * A few stalls widen the interval of a mean without end, though nearly every pair shows the change.
 * That test adds at most a quarter to the errors of the other, and far less where they are normal.
 */
static void decide_by_signs(const struct pw_trial *trial, struct pw_finding *finding,
                            const struct pw_series *const series[PW_SIDES])
{
    bool rose = finding->change > 0;
    double factor = rose ? 1 + finding->threshold : 1 / fmax(1 - finding->threshold, 0);
    if (fabs(finding->change) < finding->threshold ||
        pw_estimate_sign_p(series[!rose], series[rose], factor) > trial->miss / 2 / 4)
        return;
    conclude(finding,
             rose != finding->metric.higher_is_better ? PW_VERDICT_REGRESSED : PW_VERDICT_IMPROVED,
             NULL);
}

/*
 * `series` is NULL unless they are paired. Other results cannot be given more samples, and go by
 * their 95% interval. Under a threshold of over 41%, twice that change takes
 * the place of a doubling.
 */
static bool may_have_doubled(const struct pw_finding *finding, const struct pw_estimate *estimate,
                             const struct pw_series *const *series)
{
    double range[2];
    pw_estimate_interval(estimate, series ? DOUBLING_MISS : 0.05, range);
    double factor = fmax(2, pow(1 + finding->threshold, 2));
    bool falls = finding->metric.higher_is_better;
    if (series && pw_estimate_paired_p(series[!falls], series[falls], 1 / factor) > DOUBLING_MISS)
        return true;
    /* A stall of the base widens the interval both ways, and is no sign of harm. */
    if (series && series[PW_HEAD]->count && (finding->change > 0) == falls)
        return false;
    return finding->value[PW_BASE] > 0 &&
           (falls ? 1 + range[0] <= 1 / factor : 1 + range[1] >= factor);
}

/*
 * What differs between the sides in every pair is in no interval over pairs. Two programs that were
 * built elsewhere each have one layout. They are unchanged if they are as quick, but a difference
 * is put down to their code only where layout would not explain it. Load is less likely to cancel.
 */
static void allow_for_bias(const struct pw_trial *trial, struct pw_finding *finding,
                           struct pw_estimate estimate)
{
    const struct pw_result *head = trial->match->side[PW_HEAD];
    const bool is_loaded = pw_strings_contain(&head->warnings, PW_UNEQUAL_THREADS);
    const double sd =
        hypot(pw_text_equal(head->layout_not_varied, PW_PLACED_APART) ? PLACEMENT_SD : 0,
              is_loaded ? UNEQUAL_LOAD_SD : 0);
    if (sd == 0 || !estimate.logarithmic ||
        !(pw_metric_is_timed(&finding->metric) || finding->metric.higher_is_better))
        return;
    finding->allowance = expm1(PW_NORMAL_95 * sd);
    pw_estimate_widen(&estimate, sd, HUGE_VAL);
    pw_estimate_interval(&estimate, 0.05, finding->interval);
    pw_estimate_interval(&estimate, trial->miss, finding->decision);
    const bool is_beyond = finding->decision[0] * finding->decision[1] > 0 ||
                           fabs(estimate.effect) > 5 * sd + log1p(finding->threshold);
    const bool may_be_spinning = finding->verdict == PW_VERDICT_IMPROVED &&
                                 pw_strings_contain(&head->warnings, PW_BASE_SPUN);
    finding->is_biased = pw_finding_changed(finding)
                             ? !is_beyond || may_be_spinning
                             : is_loaded && finding->verdict == PW_VERDICT_UNCHANGED;
    if (finding->is_biased)
        finding->verdict = PW_VERDICT_INCONCLUSIVE;
    else if (!is_loaded || finding->verdict != PW_VERDICT_INCONCLUSIVE)
        return;
    finding->reason = is_loaded ? "other programs' load alone could explain it. Compare them again "
                                  "when the machine is quieter"
                                : "the code's placement alone could explain it. Compare two "
                                  "commits, so that perfward varies that";
}

static void test(const struct pw_trial *trial, struct pw_finding *finding,
                 const struct pw_estimate *estimate, const struct pw_series *const series[PW_SIDES])
{
    double usual[2];
    pw_estimate_interval(estimate, 0.05, usual);
    as_change(finding->value[PW_BASE], usual, finding->interval);
    double range[2];
    pw_estimate_interval(estimate, trial->miss, range);
    as_change(finding->value[PW_BASE], range, finding->decision);
    finding->p = pw_estimate_p(estimate);
    double equivalence[2];
    pw_estimate_interval(estimate, trial->equivalence_miss, equivalence);
    as_change(finding->value[PW_BASE], equivalence, finding->equivalence);
    decide(finding, pw_estimate_point(estimate), usual, range, equivalence);
    bool paired = estimate->logarithmic && pw_match_is_paired(trial->match);
    if (paired && pw_finding_changed(finding) && !pw_metric_is_repeatable(&finding->metric))
        check_by_pairs(trial, finding, series);
    if (paired && finding->verdict == PW_VERDICT_INCONCLUSIVE)
        decide_by_signs(trial, finding, series);
    if (trial->rules->precision > 0 && estimate->logarithmic)
        finding->settled = log1p(finding->interval[1]) - log1p(finding->interval[0]) <=
                           2 * log1p(trial->rules->precision);
    if (estimate->logarithmic)
        finding->detectable = detectable(trial, finding, estimate);
    if (finding->verdict == PW_VERDICT_INCONCLUSIVE) {
        finding->unbounded = may_have_doubled(finding, estimate, paired ? series : NULL);
        finding->reason =
            estimate->logarithmic
                ? pw_arena_printf(trial->arena, "a change of %s would have been detected%s",
                                  pw_units_format_change(finding->detectable).text + 1,
                                  advise(trial, finding, estimate))
                : "too noisy to tell";
    }
    allow_for_bias(trial, finding, *estimate);
}

static const char *source_of(const struct pw_metric *metric)
{
    return metric->event ? metric->event : metric->source;
}

const char *pw_metric_mismatch(struct pw_arena *arena, const struct pw_metric *base,
                               const struct pw_metric *head)
{
    if (!pw_text_equal(base->source, head->source) || !pw_text_equal(base->event, head->event))
        return pw_arena_printf(arena, "the base was counted by %s and the head by %s",
                               source_of(base), source_of(head));
    if (!pw_text_equal(base->unit, head->unit))
        return pw_arena_printf(arena, "the base is in \"%s\" and the head in \"%s\"", base->unit,
                               head->unit);
    return base->higher_is_better != head->higher_is_better
               ? "the sides disagree on which way is better"
               : NULL;
}

/*
 * A program's own clock counts the time that it was kept waiting, so a disturbed value can be
 * many times too large. Among few pairs, those can all fall on one side and seem to agree.
 */
static bool is_tainted(const struct pw_result *result, const struct pw_series *series)
{
    bool disturbed = false;
    PW_EACH(sample, series->samples, series->count)
        disturbed |= sample->disturbed;
    return disturbed && series->count < 2 * (size_t)PW_USUAL_PAIRS &&
           !pw_series_can_discard(series) && pw_result_times_itself(result);
}

static void take_as_equal(struct pw_finding *finding)
{
    finding->change = finding->value[PW_BASE] != 0 ? 0 : NAN;
    for (size_t end = 0; end < 2; end++)
        finding->interval[end] = finding->decision[end] = finding->equivalence[end] =
            finding->change;
    finding->p = 1;
    finding->identical = true;
    conclude(finding, PW_VERDICT_UNCHANGED, NULL);
}

static void compare(const struct pw_trial *trial, struct pw_finding *finding,
                    const struct pw_series *base, const struct pw_series *head)
{
    const struct pw_match *match = trial->match;
    bool paired = pw_match_is_paired(match);
    if (pw_match_is_identical(match)) {
        take_as_equal(finding);
        return;
    }
    struct pw_estimate estimate =
        paired ? pw_estimate_paired(base, head) : pw_estimate_apart(base, head);
    size_t fewest = estimate.count[PW_BASE] < estimate.count[PW_HEAD] ? estimate.count[PW_BASE]
                                                                      : estimate.count[PW_HEAD];
    for (enum pw_side side = 0; fewest && side < PW_SIDES; side++) {
        finding->value[side] = estimate.mean[side];
        finding->count[side] = estimate.count[side];
    }
    if (finding->value[PW_BASE] != 0)
        finding->change = (finding->value[PW_HEAD] / finding->value[PW_BASE] - 1) *
                          copysign(1, finding->value[PW_BASE]);

    bool repeatable = pw_metric_is_repeatable(&finding->metric);
    /*
     * Cycles and misses move with the machine's state too. Instructions, faults and sizes do not.
     */
    bool counted = pw_metric_is_counted(&finding->metric) &&
                   (!repeatable || pw_metric_is_simulated(&finding->metric)) &&
                   !pw_text_equal(finding->metric.name, "instructions");
    if (!paired && (pw_metric_is_timed(&finding->metric) || counted))
        allow_for_drift(trial, finding, &estimate);
    if (match->side[PW_BASE]->loop_removed && match->side[PW_HEAD]->loop_removed)
        conclude(finding, PW_VERDICT_INCONCLUSIVE, "there is no loop to measure");
    else if (fewest < (repeatable ? 2 : PW_FEWEST_PAIRS) || estimate.df == 0)
        finding->reason = "too few samples for a test";
    else if (estimate.variance > ROUNDING_VARIANCE && is_tainted(match->side[PW_HEAD], head))
        finding->reason = "too few runs were left undisturbed by other programs";
    else
        test(trial, finding, &estimate, (const struct pw_series *[]){base, head});
    /* Another tool's single figure is all that there is, but pairs were meant to give a test. */
    finding->unbounded |= paired && !finding->settled && isnan(finding->p);
    /* Such counting is over before the timing starts, so waiting would not help. */
    finding->settled |= repeatable;
}

static void describe_side(struct pw_finding *finding, const struct pw_series *series,
                          enum pw_side side)
{
    struct pw_estimate estimate = pw_estimate_alone(series);
    finding->value[side] = estimate.effect;
    finding->count[side] = estimate.count[PW_HEAD];
    if (estimate.df > 0 && estimate.effect != 0) {
        double range[2];
        pw_estimate_interval(&estimate, 0.05, range);
        finding->margin = (range[1] - range[0]) / 2 / fabs(estimate.effect);
    }
}

/* A side that crashed or skipped has no metrics, but nobody took them away. */
static void conclude_without(struct pw_finding *finding, const struct pw_match *match,
                             enum pw_side side)
{
    const struct pw_result *result = match->side[side];
    if (result && result->state != PW_MEASURED)
        conclude(finding, result->state == PW_FAILED ? PW_VERDICT_FAILED : PW_VERDICT_INCOMPARABLE,
                 result->reason);
    else if (side == PW_BASE)
        conclude(finding, PW_VERDICT_ADDED, "the base has no such measurement");
    else
        conclude(finding, PW_VERDICT_REMOVED, "the head has no such measurement");
}

struct pw_finding pw_finding_make(const struct pw_trial *trial, const struct pw_metric *metric)
{
    struct pw_finding finding = {
        .metric = *metric,
        .gates = pw_rules_gate(trial->rules, metric->name) != NULL,
        .threshold = pw_rules_threshold(trial->rules, metric->name),
        .verdict = PW_VERDICT_INCONCLUSIVE,
        .value = {NAN, NAN},
        .change = NAN,
        .interval = {NAN, NAN},
        .decision = {NAN, NAN},
        .equivalence = {NAN, NAN},
        .settling_ns = NAN,
        .p = NAN,
        .detectable = NAN,
        .margin = NAN,
    };
    const struct pw_series *series[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        series[side] = pw_result_find(pw_match_measured(trial->match, side), metric->name);
        if (series[side] && !pw_series_has_value(series[side]))
            finding.unavailable =
                series[side]->unavailable ? series[side]->unavailable : "it has no samples";
        else if (series[side])
            describe_side(&finding, series[side], side);
    }

    if (finding.unavailable) {
        conclude(&finding, PW_VERDICT_FAILED, finding.unavailable);
    } else if (!series[PW_BASE] || !series[PW_HEAD]) {
        conclude_without(&finding, trial->match, series[PW_BASE] ? PW_HEAD : PW_BASE);
    } else {
        const char *obstacle = trial->match->incomparable;
        if (!obstacle)
            obstacle = pw_metric_mismatch(trial->arena, &series[PW_BASE]->metric,
                                          &series[PW_HEAD]->metric);
        finding.margin = NAN;
        if (obstacle)
            conclude(&finding, PW_VERDICT_INCOMPARABLE, obstacle);
        else
            compare(trial, &finding, series[PW_BASE], series[PW_HEAD]);
    }
    return finding;
}

bool pw_finding_looks_worse(const struct pw_finding *finding)
{
    double sign = finding->metric.higher_is_better ? -1 : 1;
    return finding->verdict == PW_VERDICT_INCONCLUSIVE &&
           sign * finding->change >= finding->threshold &&
           fmin(sign * finding->interval[0], sign * finding->interval[1]) > 0;
}

bool pw_finding_changed(const struct pw_finding *finding)
{
    return finding &&
           (finding->verdict == PW_VERDICT_REGRESSED || finding->verdict == PW_VERDICT_IMPROVED);
}
