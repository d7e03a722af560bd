#include "reports/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* How far the deciding metric moved toward worse. */
static double harm(const struct pw_judgement *benchmark)
{
    const struct pw_finding *finding = benchmark->primary;
    if (!finding || benchmark->verdict == PW_VERDICT_FAILED ||
        benchmark->verdict >= PW_VERDICT_UNCHANGED)
        return 0;
    double size = isnan(finding->change) ? HUGE_VAL : fabs(finding->change);
    bool rose = finding->value[PW_HEAD] > finding->value[PW_BASE];
    return rose != finding->metric.higher_is_better ? size : -size;
}

static int worst_first(const void *one, const void *other)
{
    const struct pw_judgement *a = one;
    const struct pw_judgement *b = other;
    if (a->verdict != b->verdict)
        return a->verdict < b->verdict ? -1 : 1;
    if (harm(a) != harm(b))
        return (harm(a) > harm(b)) != (a->verdict == PW_VERDICT_IMPROVED) ? -1 : 1;
    return (a->match > b->match) - (a->match < b->match);
}

/* With one side, nothing is "added": it is measured, unless a gated metric is missing. */
static void see_alone(struct pw_arena *arena, struct pw_judgement *benchmark)
{
    if (benchmark->verdict != PW_VERDICT_ADDED)
        return;
    benchmark->verdict = PW_VERDICT_MEASURED;
    benchmark->reason = NULL;
    for (size_t i = 0; i < benchmark->count; i++) {
        struct pw_finding *finding = &benchmark->findings[i];
        if (!finding->unavailable) {
            finding->verdict = PW_VERDICT_MEASURED;
            finding->reason = NULL;
        } else if (finding->gates) {
            benchmark->verdict = PW_VERDICT_FAILED;
            benchmark->reason = pw_judge_gate_failure(arena, finding);
        }
    }
}

/* Gathers names under each distinct reason, so that a reason is given once. */
struct topic {
    const char *reason;
    struct pw_strings names;
};

struct topics {
    struct topic *items;
    size_t count;
};

static void mention(struct pw_arena *arena, struct topics *topics, const char *reason,
                    const char *name)
{
    size_t i = 0;
    while (i < topics->count && strcmp(topics->items[i].reason, reason) != 0)
        i++;
    if (i == topics->count)
        PW_APPEND(arena, topics->items, topics->count)->reason = reason;
    pw_strings_add_once(arena, &topics->items[i].names, name);
}

static const char *name_some(struct pw_arena *arena, const struct pw_strings *names)
{
    struct pw_strings first = {names->items, names->count > 5 ? 4 : names->count};
    const char *text = pw_strings_join(arena, &first, ", ");
    return first.count == names->count
               ? text
               : pw_arena_printf(arena, "%s and %zu more", text, names->count - first.count);
}

#define NOTE(...) pw_strings_add_once(arena, &report->notes, pw_arena_printf(arena, __VA_ARGS__))

static void note_metrics(struct pw_arena *arena, struct pw_report *report)
{
    struct topics unavailable = {0};
    struct pw_strings simulated = {0};
    for (size_t i = 0; i < report->count; i++) {
        for (size_t j = 0; j < report->benchmarks[i].count; j++) {
            const struct pw_finding *finding = &report->benchmarks[i].findings[j];
            if (finding->unavailable)
                mention(arena, &unavailable, finding->unavailable, finding->metric.name);
            else if (pw_metric_is_simulated(&finding->metric))
                pw_strings_add_once(arena, &simulated, finding->metric.name);
        }
    }
    for (size_t i = 0; i < unavailable.count; i++)
        NOTE("Not measured: %s, because %s.", name_some(arena, &unavailable.items[i].names),
             unavailable.items[i].reason);
    if (unavailable.count)
        NOTE("`perfward doctor` says what this machine can count, and how to get more.");
    if (simulated.count)
        NOTE("Simulated by Valgrind's callgrind, not counted by hardware: %s.",
             name_some(arena, &simulated));
}

static void note_method(struct pw_arena *arena, struct pw_report *report)
{
    struct topics unvaried = {0};
    struct pw_strings disturbed = {0};
    size_t compared = 0;
    for (size_t i = 0; i < report->count; i++) {
        const struct pw_judgement *benchmark = &report->benchmarks[i];
        if (benchmark->verdict == PW_VERDICT_FAILED || benchmark->verdict > PW_VERDICT_MEASURED)
            continue;
        const struct pw_result *head = benchmark->match->side[PW_HEAD];
        const struct pw_result *base = benchmark->match->side[PW_BASE];
        compared++;
        const char *note = head->layout_note || !base ? head->layout_note : base->layout_note;
        if (note)
            mention(arena, &unvaried, note, benchmark->name);
        if (10 * (head->discarded + (base ? base->discarded : 0)) > head->slices)
            pw_strings_add(
                arena, &disturbed,
                base ? pw_arena_printf(arena, "%s (base %.0f%%, head %.0f%%)", benchmark->name,
                                       100.0 * (double)base->discarded / (double)base->slices,
                                       100.0 * (double)head->discarded / (double)head->slices)
                     : benchmark->name);
        if (base && !pw_match_is_paired(benchmark->match))
            NOTE("The sides were measured at different moments, so times allow for drift %s. "
                 "`perfward compare` measures them side by side.",
                 benchmark->match->drift_sd > 0
                     ? "as this machine's history shows it"
                     : "by the stated allowance (--drift), until this machine has a history");
    }
    for (size_t i = 0; i < unvaried.count; i++) {
        const struct topic *topic = &unvaried.items[i];
        NOTE("Link layout was not varied%s%s, because %s. Layout alone can move a time by a few "
             "percent.",
             topic->names.count == compared ? "" : " for ",
             topic->names.count == compared ? "" : name_some(arena, &topic->names), topic->reason);
    }
    if (disturbed.count)
        NOTE("Other programs disturbed many slices of %s.", name_some(arena, &disturbed));
}

/* A gate that no benchmark has is most likely a typing mistake, and must not pass. */
static const char *missing_gate(struct pw_arena *arena, const struct pw_report *report)
{
    struct pw_strings metrics = {0};
    for (size_t i = 0; i < report->count; i++)
        for (size_t j = 0; j < report->benchmarks[i].count; j++)
            pw_strings_add_once(arena, &metrics, report->benchmarks[i].findings[j].metric.name);
    for (size_t i = 0; metrics.count && i < report->rules.gate_count; i++) {
        const char *gate = report->rules.gates[i].metric;
        if (!pw_strings_contain(&metrics, gate))
            return pw_arena_printf(arena,
                                   "the gated metric \"%s\" is unavailable: no benchmark has it. "
                                   "The nearest is \"%s\"",
                                   gate, pw_text_nearest(gate, metrics.items));
    }
    return NULL;
}

static void conclude(struct pw_arena *arena, struct pw_report *report)
{
    struct pw_strings parts = {0};
    for (enum pw_verdict verdict = 0; verdict < PW_VERDICTS; verdict++) {
        const char *name = report->one_sided && verdict == PW_VERDICT_INCOMPARABLE
                               ? "skipped"
                               : pw_verdict_name(verdict);
        if (report->tally[verdict])
            pw_strings_add(arena, &parts,
                           pw_arena_printf(arena, "%zu %s", report->tally[verdict], name));
    }
    report->summary = pw_strings_join(arena, &parts, ", ");
    report->verdict = report->count ? report->benchmarks[0].verdict : PW_VERDICT_INCOMPARABLE;
    report->reason = report->comparison->interrupted
                         ? "it was interrupted before the end of the suite"
                         : missing_gate(arena, report);
    if (!report->reason && report->verdict > PW_VERDICT_MEASURED) {
        report->reason = report->one_sided ? "nothing was measured" : "nothing was compared";
        if (report->tally[PW_VERDICT_ADDED] == report->count &&
            pw_text_equal(report->comparison->mode, "revisions"))
            report->reason =
                "nothing was compared, because the base has none of these benchmarks. List "
                "their sources under \"carry\" in the config to build them there too";
    }
    if (report->reason)
        report->verdict = PW_VERDICT_FAILED;
}

struct pw_report pw_report_failure(struct pw_arena *arena, const struct pw_comparison *comparison,
                                   const struct pw_settings *settings, const char *reason)
{
    return (struct pw_report){
        .comparison = comparison,
        .one_sided = pw_text_equal(comparison->mode, "run"),
        .rules = pw_settings_resolve(arena, settings, NULL),
        .verdict = PW_VERDICT_FAILED,
        .reason = reason,
        .summary = "",
    };
}

struct pw_report pw_report_build(struct pw_arena *arena, const struct pw_comparison *comparison,
                                 const struct pw_settings *settings)
{
    struct pw_report report = pw_report_failure(arena, comparison, settings, NULL);
    struct pw_rules *rules = pw_arena_alloc(arena, comparison->count, sizeof *rules);
    size_t tests = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        const struct pw_match *match = &comparison->matches[i];
        rules[i] = pw_settings_resolve(arena, settings, pw_match_either(match)->name);
        tests += match->side[PW_BASE] && match->side[PW_HEAD] ? rules[i].gate_count : 0;
    }
    /* More gates than when it was measured share the same error rate. Fewer get no more of it. */
    report.tests = tests > comparison->tests ? tests : comparison->tests;

    report.benchmarks = pw_arena_alloc(arena, comparison->count, sizeof *report.benchmarks);
    for (; report.count < comparison->count; report.count++) {
        struct pw_judgement *benchmark = &report.benchmarks[report.count];
        *benchmark =
            pw_judge(arena, &comparison->matches[report.count], &rules[report.count], report.tests);
        if (report.one_sided)
            see_alone(arena, benchmark);
        report.tally[benchmark->verdict]++;
    }
    qsort(report.benchmarks, report.count, sizeof *report.benchmarks, worst_first);
    pw_strings_extend(arena, &report.notes, comparison->notes.items);
    note_method(arena, &report);
    note_metrics(arena, &report);
    conclude(arena, &report);
    return report;
}

bool pw_report_moved(const struct pw_judgement *benchmark, const struct pw_finding *finding)
{
    if (finding == benchmark->primary ||
        (finding->verdict != PW_VERDICT_REGRESSED && finding->verdict != PW_VERDICT_IMPROVED))
        return false;
    const struct pw_finding *primary = benchmark->primary;
    if (finding->gates || !primary || !pw_text_equal(primary->metric.name, "time"))
        return true;
    /* Leave out what only repeats the time: rates, and what accrues with every passing moment. */
    if (pw_text_equal(finding->metric.source, "clock"))
        return fabs((1 + finding->change) * (1 + primary->change) - 1) > finding->threshold;
    if (pw_text_equal(finding->metric.name, "cpu_time") ||
        pw_text_equal(finding->metric.name, "context_switches"))
        return !(fabs((1 + finding->change) / (1 + primary->change) - 1) <= finding->threshold) &&
               (pw_metric_is_timed(&finding->metric) ||
                fabs(finding->value[PW_HEAD] - finding->value[PW_BASE]) * 1e6 >
                    primary->value[PW_HEAD]);
    return true;
}

const char *pw_match_output(const struct pw_match *match)
{
    const struct pw_result *head = match->side[PW_HEAD];
    if (head && head->state == PW_FAILED)
        return head->output;
    return match->side[PW_BASE] ? match->side[PW_BASE]->output : NULL;
}

struct pw_strings pw_match_warnings(struct pw_arena *arena, const struct pw_match *match)
{
    struct pw_strings all = {0};
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_result *other = match->side[!side];
        for (size_t i = 0; match->side[side] && i < match->side[side]->warnings.count; i++) {
            const char *warning = match->side[side]->warnings.items[i];
            bool general = !other || pw_strings_contain(&other->warnings, warning);
            pw_strings_add_once(
                arena, &all,
                general ? warning
                        : pw_arena_printf(arena, "in the %s, %s", pw_side_name(side), warning));
        }
    }
    return all;
}
