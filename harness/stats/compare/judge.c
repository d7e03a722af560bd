#include "stats/compare/judge.h"

#include <math.h>

#include "stats/compare/sequential.h"
#include "util/text.h"

/* Time, unless neither side has it; or else the first metric that has a value. */
static const char *main_metric(const struct pw_match *match)
{
    const char *first = NULL;
    for (int side = PW_HEAD; side >= PW_BASE; side--) {
        const struct pw_result *result = match->side[side];
        if (pw_result_find(result, "time"))
            return "time";
        for (size_t i = 0; result && !first && i < result->series_count; i++)
            first = pw_series_has_value(&result->series[i]) ? result->series[i].metric.name : NULL;
    }
    return first ? first : "time";
}

static void find_all(const struct pw_trial *trial, struct pw_judgement *judgement)
{
    const struct pw_result *head = pw_match_measured(trial->match, PW_HEAD);
    const struct pw_result *base = pw_match_measured(trial->match, PW_BASE);
    for (size_t i = 0; head && i < head->series_count; i++)
        *PW_APPEND(trial->arena, judgement->findings, judgement->count) =
            pw_finding_make(trial, &head->series[i].metric);
    for (size_t i = 0; base && i < base->series_count; i++)
        if (!pw_result_find(head, base->series[i].metric.name))
            *PW_APPEND(trial->arena, judgement->findings, judgement->count) =
                pw_finding_make(trial, &base->series[i].metric);
    for (size_t i = 0; i < judgement->count; i++)
        if (pw_text_equal(judgement->findings[i].metric.name, main_metric(trial->match)))
            judgement->primary = &judgement->findings[i];
}

const char *pw_judge_gate_failure(struct pw_arena *arena, const struct pw_finding *finding)
{
    return pw_arena_printf(arena, "the gated metric %s is unavailable: %s", finding->metric.name,
                           finding->reason);
}

/* A gate that cannot be applied to a metric that the base had is a failure, never a pass. */
void pw_judge_gates(struct pw_arena *arena, struct pw_judgement *judgement)
{
    judgement->verdict = PW_VERDICT_INCOMPARABLE;
    judgement->reason = "the two sides share no gated metric";
    for (size_t i = 0; i < judgement->count; i++) {
        const struct pw_finding *finding = &judgement->findings[i];
        if (!finding->gates || finding->verdict == PW_VERDICT_ADDED)
            continue;
        judgement->settled &= finding->settled;
        enum pw_verdict verdict =
            finding->verdict > PW_VERDICT_UNCHANGED ? PW_VERDICT_FAILED : finding->verdict;
        if (verdict >= judgement->verdict)
            continue;
        judgement->verdict = verdict;
        judgement->reason = finding->reason;
        if (verdict == PW_VERDICT_FAILED)
            judgement->reason = pw_judge_gate_failure(arena, finding);
        else
            judgement->primary = finding;
    }
}

/* Names the side, unless both are alike or there is only one. NULL if no side is in that state. */
static const char *state_reason(struct pw_arena *arena, const struct pw_match *match,
                                enum pw_state state)
{
    const char *reasons[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        reasons[side] = match->side[side] && match->side[side]->state == state
                            ? match->side[side]->reason
                            : NULL;
    enum pw_side side = reasons[PW_HEAD] ? PW_HEAD : PW_BASE;
    if (!reasons[side] || !match->side[!side] || pw_text_equal(reasons[side], reasons[!side]))
        return reasons[side];
    if (reasons[!side])
        return pw_arena_printf(arena, "head: %s; base: %s", reasons[PW_HEAD], reasons[PW_BASE]);
    return pw_arena_printf(arena, "%s: %s", pw_side_name(side), reasons[side]);
}

size_t pw_judge_gate_count(const struct pw_rules *rules, bool serves_requests)
{
    return serves_requests && rules->gate_count < 2 ? 2 : rules->gate_count;
}

size_t pw_judge_tests_with_regions(size_t tests, size_t own, size_t regional)
{
    return own ? (tests * (own + regional) + own - 1) / own : tests + regional;
}

/* `defaults` is room for the gates that the user did not choose. */
static struct pw_rules fit_gates(const struct pw_match *match, const struct pw_rules *rules,
                                 struct pw_gate defaults[2])
{
    const struct pw_result *either = pw_match_either(match);
    /* Gates that were chosen for other kinds, such as time, leave these with their own. */
    bool serves = pw_result_serves_requests(either);
    bool applies = !either->region.parent && !serves;
    PW_EACH(gate, rules->gates, rules->gate_count)
        applies |= (serves || rules->gates_as_region) && pw_result_find(either, gate->metric);
    struct pw_rules fitted = *rules;
    if (rules->gates_chosen && applies)
        return fitted;
    const struct pw_gate *chosen = pw_rules_gate(rules, main_metric(match));
    defaults[0] = (struct pw_gate){main_metric(match), chosen ? chosen->threshold : -1};
    defaults[1] = (struct pw_gate){
        pw_result_find(either, PW_MEDIAN_LATENCY) ? PW_MEDIAN_LATENCY : PW_MEAN_LATENCY, -1};
    fitted.gates = defaults;
    fitted.gate_count = serves ? 2 : 1;
    return fitted;
}

/* It keeps the verdict that it would have as a gate, but can fail nothing. */
static void stand_down(struct pw_judgement *region)
{
    PW_EACH(finding, region->findings, region->count)
        finding->gates = false;
    if (region->verdict == PW_VERDICT_FAILED)
        region->verdict = PW_VERDICT_INCOMPARABLE;
}

bool pw_judgement_is_skipped(const struct pw_judgement *judgement)
{
    return judgement->verdict == PW_VERDICT_INCOMPARABLE &&
           pw_text_starts(judgement->reason, "skipped: ");
}

const struct pw_finding *pw_judgement_find(const struct pw_judgement *judgement, const char *metric)
{
    PW_EACH(finding, judgement->findings, judgement->count)
        if (pw_text_equal(finding->metric.name, metric))
            return finding;
    return NULL;
}

double pw_judgement_value(const struct pw_judgement *judgement, const char *metric)
{
    const struct pw_finding *finding = pw_judgement_find(judgement, metric);
    if (!finding)
        return NAN;
    return finding->value[isnan(finding->value[PW_HEAD]) ? PW_BASE : PW_HEAD];
}

/*
 * Each pass of the counters has its own pairs, so a cycle gives a series at least the usual many.
 */
static unsigned looks_before_final(const struct pw_match *match, const struct pw_rules *rules)
{
    if (!rules->early_stop || !pw_match_is_paired(match))
        return 0;
    size_t pairs = 0;
    PW_EACH(series, match->side[PW_HEAD]->series, match->side[PW_HEAD]->series_count) {
        size_t count = series->count ? series->count : series->summary.count;
        pairs = count > pairs ? count : pairs;
    }
    return pw_sequential_looks(pairs, PW_USUAL_PAIRS);
}

/* Where one tool means another thing by time on each side, which its `event` says. Or NULL. */
static const char *redefinition(struct pw_arena *arena, const struct pw_match *match)
{
    const struct pw_series *base = pw_result_find(pw_match_measured(match, PW_BASE), "time");
    const struct pw_series *head = pw_result_find(pw_match_measured(match, PW_HEAD), "time");
    if (!base || !head || !pw_text_equal(base->metric.source, head->metric.source) ||
        pw_text_equal(base->metric.event, head->metric.event))
        return NULL;
    return pw_metric_mismatch(arena, &base->metric, &head->metric);
}

struct pw_judgement pw_judge(struct pw_arena *arena, const struct pw_match *match,
                             const struct pw_rules *rules, size_t tests)
{
    struct pw_gate defaults[2];
    const struct pw_rules fitted = fit_gates(match, rules, defaults);
    const struct pw_result *either = pw_match_either(match);
    unsigned look = pw_match_is_paired(match) ? either->look : PW_FINAL_LOOK;
    const struct pw_trial trial = {
        arena, match, &fitted, pw_sequential_miss(rules->alpha, tests, look),
        pw_sequential_equivalence_miss(look, looks_before_final(match, rules))};
    struct pw_judgement judgement = {.name = either->name, .match = match, .settled = true};
    find_all(&trial, &judgement);

    const char *failure = state_reason(arena, match, PW_FAILED);
    const char *skip = state_reason(arena, match, PW_SKIPPED);
    const char *redefined = redefinition(arena, match);
    if (!match->side[PW_HEAD]) {
        judgement.verdict = PW_VERDICT_REMOVED;
        judgement.reason = "only the base has it";
    } else if (failure) {
        judgement.verdict = PW_VERDICT_FAILED;
        judgement.reason = failure;
    } else if (skip || match->incomparable) {
        judgement.verdict = PW_VERDICT_INCOMPARABLE;
        judgement.reason = skip ? pw_arena_printf(arena, "skipped: %s", skip) : match->incomparable;
        judgement.escapes = skip && pw_match_measured(match, PW_BASE);
    } else if (!match->side[PW_BASE]) {
        judgement.verdict = PW_VERDICT_ADDED;
        judgement.reason = "only the head has it";
    } else if (redefined) {
        judgement.verdict = PW_VERDICT_INCOMPARABLE;
        judgement.reason = redefined;
        judgement.escapes = true;
    } else {
        pw_judge_gates(arena, &judgement);
    }
    judgement.gates = !either->region.parent || rules->gates_as_region;
    if (!judgement.gates)
        stand_down(&judgement);
    return judgement;
}
