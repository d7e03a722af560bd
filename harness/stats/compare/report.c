#include "stats/compare/report.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "stats/compare/accept.h"
#include "stats/compare/notes.h"
#include "stats/compare/region_tree.h"
#include "util/index.h"
#include "util/text.h"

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
static void judge_alone(struct pw_arena *arena, struct pw_judgement *benchmark)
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

/* A gate that no benchmark has is most likely a typing mistake, and must not pass. */
static const char *missing_gate(struct pw_arena *arena, const struct pw_report *report)
{
    struct pw_strings metrics = {0};
    bool times_itself = false;
    PW_EACH(benchmark, report->benchmarks, report->count) {
        PW_EACH(finding, benchmark->findings, benchmark->count)
            pw_strings_add_once(arena, &metrics, finding->metric.name);
        times_itself |= pw_result_times_itself(pw_match_either(benchmark->match));
        /* A service's own gates stand for that. */
        if (pw_result_serves_requests(pw_match_either(benchmark->match)))
            pw_strings_add_once(arena, &metrics, "time");
    }
    for (size_t i = 0; metrics.count && report->rules.gates_chosen && i < report->rules.gate_count;
         i++) {
        const char *gate = report->rules.gates[i].metric;
        if (!pw_strings_contain(&metrics, gate))
            return pw_arena_printf(arena,
                                   "the gated metric \"%s\" is unavailable: no benchmark has it. "
                                   "The nearest is \"%s\"%s",
                                   gate, pw_text_nearest(gate, metrics.items),
                                   times_itself ? ". For the memory or page faults of a program "
                                                  "that times itself, run it as a command"
                                                : "");
    }
    return NULL;
}

/* Such as "1 regressed, 11 unchanged", of the benchmarks or else of the regions that gate. */
static const char *list_verdicts(struct pw_arena *arena, const struct pw_report *report,
                                 bool regions)
{
    size_t tally[PW_VERDICTS] = {0};
    size_t skipped = 0;
    PW_EACH(each, report->benchmarks, report->count)
        if ((each->depth > 0) == regions)
            ++*(pw_judgement_is_skipped(each) ? &skipped : &tally[each->verdict]);
    struct pw_strings parts = {0};
    for (enum pw_verdict verdict = 0; verdict < PW_VERDICTS; verdict++)
        if (tally[verdict])
            pw_strings_add(
                arena, &parts,
                pw_arena_printf(arena, "%zu %s", tally[verdict], pw_verdict_name(verdict)));
    if (skipped)
        pw_strings_add(arena, &parts, pw_arena_printf(arena, "%zu skipped", skipped));
    return pw_strings_join(arena, &parts, ", ");
}

static const char *summarise(struct pw_arena *arena, const struct pw_report *report)
{
    const char *regions = list_verdicts(arena, report, true);
    if (report->count == 0)
        return "no benchmarks";
    return pw_arena_printf(arena, "%s%s%s", list_verdicts(arena, report, false),
                           *regions ? "; gated regions: " : "", regions);
}

/* Why there is nothing to judge, where the gate finds that the head is not to blame. */
static const char *describe_excuse(const struct pw_comparison *comparison)
{
    if (comparison->no_base)
        return comparison->no_base;
    return pw_text_equal(comparison->mode, "baseline")
               ? "the baseline has none of these benchmarks, or cannot run them"
               : "the base has none of these benchmarks, or cannot run them";
}

static const char *describe_nothing_compared(const struct pw_report *report)
{
    if (report->tally[PW_VERDICT_ADDED] == report->count &&
        pw_text_equal(report->comparison->mode, "revisions"))
        return "nothing was compared, because the base has none of these benchmarks. List their "
               "sources under \"carry\" in the config to build them there too";
    return report->one_sided ? "nothing was measured" : "nothing was compared";
}

static bool was_tested(const struct pw_judgement *benchmark)
{
    bool tested = benchmark->verdict != PW_VERDICT_INCONCLUSIVE;
    PW_EACH(finding, benchmark->findings, benchmark->count)
        tested |= finding->gates && (finding->settled || !isnan(finding->p));
    return tested;
}

/* Asks the gate, and puts its decision into words. `baseline` goes with the report's. */
static struct pw_gate_decision conclude(struct pw_arena *arena, struct pw_report *report,
                                        const struct pw_settings *settings,
                                        const struct pw_gate_decision *baseline)
{
    const struct pw_comparison *comparison = report->comparison;
    const char *metric_missing = missing_gate(arena, report);
    const char *region_missing =
        pw_region_tree_missing_gate(arena, comparison, report->benchmarks, report->count, settings);
    const char *escapes = pw_notes_escapes(arena, report->benchmarks, report->count);
    const char *removal = pw_notes_removal(arena, comparison, report->benchmarks, report->count);
    struct pw_gate_facts facts = {
        .strict = report->rules.strict,
        .interrupted = comparison->interrupted,
        .incomplete = comparison->incomplete != NULL,
        .is_shard = comparison->shard.count > 0,
        .metric_missing = metric_missing != NULL,
        .region_missing = region_missing != NULL,
        .escaped = escapes != NULL,
        .removed = removal != NULL,
        .excuses_base = comparison->excuses_base,
        .no_base = comparison->no_base != NULL,
        .untested = true,
        .baseline = baseline,
    };
    memcpy(facts.tally, report->tally, sizeof facts.tally);
    PW_EACH(benchmark, report->benchmarks, report->count) {
        const struct pw_result *head = benchmark->match->side[PW_HEAD];
        facts.untested &= benchmark->verdict >= PW_VERDICT_MEASURED || !was_tested(benchmark);
        facts.head_measured |= head && head->state == PW_MEASURED;
    }

    struct pw_gate_decision decision = pw_gate_decide(&facts);
    report->verdict = decision.verdict;
    report->exit = decision.exit;
    switch (decision.reason) {
    case PW_GATE_NO_REASON:
        break;
    case PW_GATE_INTERRUPTED:
        report->reason = "it was interrupted before the end of the suite";
        break;
    case PW_GATE_INCOMPLETE:
        report->reason = comparison->incomplete;
        break;
    case PW_GATE_METRIC_MISSING:
        report->reason = metric_missing;
        break;
    case PW_GATE_REGION_MISSING:
        report->reason = region_missing;
        break;
    case PW_GATE_NOTHING_COMPARED:
        report->reason = describe_nothing_compared(report);
        break;
    case PW_GATE_NOTHING_TESTED:
        report->reason =
            "no benchmark has enough samples for a test, which takes four a side. Have "
            "the tool repeat each, as Google Benchmark's --benchmark_repetitions does";
        break;
    case PW_GATE_EXCUSE_REFUSED:
        report->reason =
            pw_arena_printf(arena, "nothing was compared, because %s", describe_excuse(comparison));
        break;
    case PW_GATE_ESCAPE_REFUSED:
        report->reason = pw_arena_printf(arena, "%s. Only --strict refuses that", escapes);
        break;
    case PW_GATE_REMOVAL_REFUSED:
        report->reason = pw_arena_printf(arena, "--strict refuses a benchmark that is gone. %.*s",
                                         removal ? (int)strlen(removal) - 1 : 0, removal);
        break;
    case PW_GATE_BASELINE:
        assert(report->baseline);
        report->reason =
            pw_arena_printf(arena, "against the baseline, %s", report->baseline->reason);
        break;
    }
    if (decision.excused)
        pw_strings_add(
            arena, &report->warnings,
            pw_arena_printf(arena,
                            "Nothing was compared%s, because %s. The head's results are stored.",
                            pw_text_equal(comparison->mode, "baseline") ? " with the baseline" : "",
                            describe_excuse(comparison)));
    return decision;
}

/* So that a pull request can mend a broken main. A gate that the head cannot meet still fails. */
static void excuse_base(struct pw_judgement *benchmark)
{
    struct pw_result *const *sides = benchmark->match->side;
    bool excused = benchmark->verdict == PW_VERDICT_FAILED && sides[PW_BASE] &&
                   sides[PW_BASE]->state == PW_FAILED && sides[PW_HEAD]->state != PW_FAILED;
    for (size_t i = 0; i < benchmark->count; i++)
        excused &= !(benchmark->findings[i].gates && benchmark->findings[i].unavailable);
    if (!excused)
        return;
    benchmark->verdict = PW_VERDICT_INCOMPARABLE;
    PW_EACH(finding, benchmark->findings, benchmark->count)
        if (!finding->unavailable)
            finding->verdict = PW_VERDICT_INCOMPARABLE;
}

/* A gate that could have let a doubling through has measured nothing. */
static void fail_if_unbounded(struct pw_arena *arena, struct pw_judgement *benchmark)
{
    PW_EACH(finding, benchmark->findings, benchmark->count) {
        if (!finding->gates || !finding->unbounded || benchmark->verdict != PW_VERDICT_INCONCLUSIVE)
            continue;
        benchmark->verdict = PW_VERDICT_FAILED;
        benchmark->primary = finding;
        benchmark->reason = pw_arena_printf(
            arena,
            "its %s is too uncertain to rule out a doubling for sure (%s). Measure it for longer; "
            "or to stop gating it, give it a \"threshold\" of 1000%% under \"overrides\" in the "
            "config",
            finding->metric.name, finding->reason);
    }
}

static void describe_baseline(struct pw_arena *arena, struct pw_report *report)
{
    const struct pw_report *baseline = report->baseline;
    report->summary =
        pw_arena_printf(arena, "%s; since the baseline %s, %s", report->summary,
                        baseline->comparison->run[PW_BASE].origin.label,
                        baseline->comparison->no_base ? "nothing was compared" : baseline->summary);
    for (size_t i = 0; i < baseline->warnings.count; i++)
        pw_strings_add_once(arena, &report->warnings, baseline->warnings.items[i]);
    for (size_t i = 0; i < baseline->notes.count; i++)
        pw_strings_add_once(arena, &report->notes, baseline->notes.items[i]);
    for (enum pw_stage stage = 0; stage < PW_STAGES; stage++)
        report->spent_ns[stage] += baseline->spent_ns[stage];
}

struct pw_report pw_report_failure(struct pw_arena *arena, const struct pw_comparison *comparison,
                                   const struct pw_settings *settings, const char *reason)
{
    return (struct pw_report){
        .comparison = comparison,
        .one_sided = pw_text_equal(comparison->mode, "run"),
        .rules = pw_settings_resolve(arena, settings, NULL),
        .verdict = PW_VERDICT_FAILED,
        .exit = PW_EXIT_UNMEASURED,
        .reason = reason,
        .summary = "",
        .geomean = pw_geomean_of(NULL, 0),
    };
}

/* The gates of one benchmark, and of its regions. */
struct family {
    size_t own;
    size_t regional;
};

/* Returns, for each match, the number of tests among which the error rate is split. */
static size_t *count_tests(struct pw_arena *arena, struct pw_report *report,
                           const struct pw_rules *rules)
{
    const struct pw_comparison *comparison = report->comparison;
    struct pw_index names = {0};
    struct family *families = pw_arena_alloc(arena, comparison->count, sizeof *families);
    struct family all = {0};
    size_t untested = 0;
    size_t ungated = 0; /* regions that do not gate, whose verdicts must hold up all together */
    for (size_t i = 0; i < comparison->count; i++) {
        const struct pw_match *match = &comparison->matches[i];
        const struct pw_result *either = pw_match_either(match);
        struct family *family = &families[pw_index_add(arena, &names, pw_result_benchmark(either))];
        if (!match->side[PW_BASE] || !match->side[PW_HEAD])
            continue;
        size_t gates = either->region.parent && !rules[i].gates_as_region
                           ? 0
                           : pw_judge_gate_count(&rules[i], pw_result_serves_requests(either));
        *(either->region.parent ? &family->regional : &family->own) += gates;
        *(either->region.parent ? &all.regional : &all.own) += gates;
        ungated += gates == 0;
        untested += !either->region.parent && pw_match_is_identical(match) ? gates : 0;
    }
    /* Identical benchmarks count only as far as they did when it was measured. */
    if (all.own > comparison->tests)
        all.own -= untested < all.own - comparison->tests ? untested : all.own - comparison->tests;
    /* More gates than when it was measured share the same error rate. Fewer get no more of it. */
    size_t of_benchmarks = all.own > comparison->tests ? all.own : comparison->tests;
    report->tests =
        all.own + all.regional > comparison->tests ? all.own + all.regional : comparison->tests;

    size_t *tests = pw_arena_alloc(arena, comparison->count, sizeof *tests);
    for (size_t i = 0; i < comparison->count; i++) {
        const struct pw_result *either = pw_match_either(&comparison->matches[i]);
        const struct family *family = &families[pw_index_find(&names, pw_result_benchmark(either))];
        if (either->region.parent && !rules[i].gates_as_region)
            tests[i] = report->tests + ungated;
        else
            tests[i] = pw_judge_tests_with_regions(of_benchmarks, family->own, family->regional);
    }
    return tests;
}

/* All of a report but what the gate decides. */
static struct pw_report judge_suite(struct pw_arena *arena, const struct pw_comparison *comparison,
                                    const struct pw_settings *settings)
{
    struct pw_report report = pw_report_failure(arena, comparison, settings, NULL);
    struct pw_rules *rules = pw_arena_alloc(arena, comparison->count, sizeof *rules);
    for (size_t i = 0; i < comparison->count; i++) {
        const struct pw_result *either = pw_match_either(&comparison->matches[i]);
        rules[i] = pw_settings_resolve_region(arena, settings, pw_result_benchmark(either),
                                              pw_result_region(either));
    }
    const size_t *tests = count_tests(arena, &report, rules);

    report.acceptances =
        pw_arena_alloc(arena, comparison->acceptances.count, sizeof *report.acceptances);
    for (size_t i = 0; i < comparison->acceptances.count; i++)
        report.acceptance_count += pw_acceptance_parse(
            arena, &report.acceptances[report.acceptance_count], comparison->acceptances.items[i]);

    pw_matches_mark_uneven_repeats(arena, comparison->matches, comparison->count);
    report.benchmarks = pw_arena_alloc(arena, comparison->count, sizeof *report.benchmarks);
    for (; report.count < comparison->count; report.count++) {
        const struct pw_match *match = &comparison->matches[report.count];
        struct pw_judgement *benchmark = &report.benchmarks[report.count];
        *benchmark = pw_judge(arena, match, &rules[report.count], tests[report.count]);
        if (report.one_sided)
            judge_alone(arena, benchmark);
        if (comparison->excuses_base && !report.rules.strict)
            excuse_base(benchmark);
        fail_if_unbounded(arena, benchmark);
        pw_accept_apply(arena, benchmark, report.acceptances, report.acceptance_count,
                        pw_text_equal(comparison->mode, "baseline"));
    }
    report.count = pw_region_tree_build(arena, report.benchmarks, report.count);
    PW_EACH(benchmark, report.benchmarks, report.count)
        report.tally[benchmark->verdict]++;
    qsort(report.benchmarks, report.count, sizeof *report.benchmarks, worst_first);
    report.geomean = pw_geomean_of(report.benchmarks, report.count);
    struct pw_notes notes =
        pw_notes_gather(arena, comparison, &report.rules, report.benchmarks, report.count);
    report.notes = notes.notes;
    report.old_notes = notes.old_notes;
    memcpy(report.spent_ns, comparison->spent_ns, sizeof report.spent_ns);
    report.warnings = notes.warnings;
    report.summary = summarise(arena, &report);
    return report;
}

struct pw_report pw_report_build(struct pw_arena *arena, const struct pw_comparison *comparison,
                                 const struct pw_settings *settings)
{
    struct pw_report report = judge_suite(arena, comparison, settings);
    if (!comparison->baseline) {
        conclude(arena, &report, settings, NULL);
        return report;
    }
    struct pw_report *baseline = pw_arena_alloc(arena, 1, sizeof *baseline);
    *baseline = judge_suite(arena, comparison->baseline, settings);
    struct pw_gate_decision since_baseline = conclude(arena, baseline, settings, NULL);
    report.baseline = baseline;
    conclude(arena, &report, settings, &since_baseline);
    describe_baseline(arena, &report);
    return report;
}

struct pw_judgement *pw_report_trees(struct pw_arena *arena, const struct pw_report *report,
                                     size_t *count)
{
    struct pw_index names = {0};
    PW_EACH(each, report->benchmarks, report->count)
        pw_index_add(arena, &names,
                     each->depth ? pw_result_benchmark(pw_match_either(each->match)) : each->name);
    struct pw_judgement *trees = pw_arena_alloc(arena, names.keys.count, sizeof *trees);
    PW_EACH(each, report->benchmarks, report->count)
        if (each->depth == 0)
            trees[pw_index_find(&names, each->name)] = *each;
    *count = 0;
    PW_EACH(tree, trees, names.keys.count)
        if (tree->name)
            trees[(*count)++] = *tree;
    return trees;
}

bool pw_report_moved(const struct pw_judgement *benchmark, const struct pw_finding *finding)
{
    if (finding == benchmark->primary || !pw_finding_changed(finding))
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

bool pw_report_deserves_comment(const struct pw_report *report)
{
    const size_t *tally = report->tally;
    return !report->rules.comment_on_changes || report->exit != PW_EXIT_OK ||
           report->warnings.count || tally[PW_VERDICT_ACCEPTED] || tally[PW_VERDICT_IMPROVED] ||
           tally[PW_VERDICT_ADDED];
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
