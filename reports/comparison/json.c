/* The JSON report. docs/report.schema.json describes every field; none may be renamed. */
#include "reports/comparison/json.h"

#include <math.h>

#include "reports/comparison/diagnosis.h"
#include "reports/comparison/format.h"
#include "reports/comparison/phrases.h"
#include "reports/profile/flame.h"
#include "reports/profile/frame_words.h"
#include "stats/compare/sequential.h"
#include "util/order.h"
#include "util/units.h"

#define MOST_DRAWN 500

static void add_side(cJSON *root, enum pw_side side, const struct pw_run *run)
{
    if (!run->origin.label) {
        pw_json_text(root, pw_side_name(side), NULL);
        return;
    }
    cJSON *object = pw_json_object(root, pw_side_name(side));
    pw_json_origin(object, &run->origin);
    pw_json_text(object, "machine", run->machine.name);
    pw_json_text(object, "compiler", run->compiler);
    pw_json_text(object, "measured_at", run->measured_at);
}

static void add_settings(cJSON *root, const struct pw_report *report)
{
    const struct pw_rules *rules = &report->rules;
    cJSON *object = pw_json_object(root, "settings");
    pw_json_number(object, "threshold", rules->threshold);
    pw_json_number(object, "alpha", rules->alpha);
    pw_json_number(object, "tests", (double)report->tests);
    cJSON *gates = pw_json_object(object, "gate");
    for (size_t i = 0; i < rules->gate_count; i++)
        pw_json_number(gates, rules->gates[i].metric,
                       pw_rules_threshold(rules, rules->gates[i].metric));
    pw_json_texts(object, "metrics", &rules->metrics);
    pw_json_texts(object, "group", &rules->groups);
    pw_json_texts(object, "regions", &rules->regions);
    pw_json_texts(object, "gate_regions", &rules->gated_regions);
    pw_json_text(object, "cpus", rules->cpus);
    pw_json_number(object, "budget_ns", rules->budget_ns > 0 ? rules->budget_ns : NAN);
    pw_json_number(object, "suite_budget_ns",
                   rules->suite_budget_ns > 0 ? rules->suite_budget_ns : NAN);
    pw_json_number(object, "drift", rules->drift);
    pw_json_number(object, "layouts", rules->layouts);
    pw_json_flag(object, "early_stop", rules->early_stop);
    pw_json_flag(object, "strict", rules->strict);
}

/* Enough to draw a distribution from: evenly spaced ranks, with the least and the greatest. */
static void add_samples(struct pw_arena *arena, cJSON *sides, const struct pw_series *series)
{
    cJSON *drawn = pw_json_array(sides, NULL);
    if (!series)
        return;
    const bool discard = pw_series_can_discard(series);
    double *values = pw_arena_alloc(arena, series->count, sizeof *values);
    size_t count = 0;
    PW_EACH(sample, series->samples, series->count)
        if (!discard || !sample->disturbed)
            values[count++] = sample->value * pw_series_scale(series);
    pw_order_sort(values, count);
    for (size_t i = 0; i < count && i < MOST_DRAWN; i++)
        pw_json_number(drawn, NULL,
                       values[count > MOST_DRAWN ? i * (count - 1) / (MOST_DRAWN - 1) : i]);
}

static void add_size(cJSON *object, const char *key, double fraction)
{
    pw_json_text(object, key, isnan(fraction) ? NULL : pw_units_format_change(fraction).text + 1);
}

static void add_shown(struct pw_arena *arena, cJSON *rows, const struct pw_finding *finding)
{
    cJSON *row = pw_json_object(rows, NULL);
    pw_json_text(row, "metric", finding->metric.name);
    pw_json_text(row, "title", pw_phrase_metric(arena, &finding->metric));
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        pw_json_text(row, pw_side_name(side), pw_phrase_value(arena, finding, side));
    pw_json_text(row, "change", pw_phrase_change(arena, finding));
    pw_json_text(row, "interval", pw_phrase_interval(arena, finding));
    add_size(row, "margin", finding->margin);
    add_size(row, "threshold", finding->threshold);
    pw_json_text(row, "verdict", pw_verdict_name(finding->verdict));
}

/* The page shows these words, which are the terminal's, and uses numbers only to draw and sort. */
static void add_for_page(struct pw_arena *arena, cJSON *object,
                         const struct pw_judgement *benchmark)
{
    const struct pw_match *match = benchmark->match;
    const struct pw_explanation *explanation = pw_diagnosis_explanation(benchmark);
    pw_json_number(object, "depth", benchmark->depth);
    pw_json_text(object, "title", pw_phrase_title(arena, benchmark));
    pw_json_text(object, "remarks",
                 benchmark->verdict == PW_VERDICT_INCOMPARABLE ||
                         benchmark->verdict == PW_VERDICT_FAILED
                     ? benchmark->reason
                     : pw_phrase_remarks(arena, benchmark, false));
    cJSON *shown = pw_json_array(object, "shown");
    PW_EACH(finding, benchmark->findings, benchmark->count)
        if (!finding->unavailable)
            add_shown(arena, shown, finding);
    cJSON *blamed = pw_json_array(object, "blamed");
    PW_EACH(culprit, explanation->culprits, explanation->culprit_count) {
        const struct pw_culprit_words words = pw_diagnosis_culprit(arena, explanation, culprit);
        cJSON *row = pw_json_object(blamed, NULL);
        pw_json_text(row, "cost", words.cost);
        pw_json_text(row, "name", pw_frame_short_name(arena, culprit->function));
        pw_json_text(row, "place", words.place);
        pw_json_text(row, "remarks", words.remarks);
        pw_json_text(row, "kinds", words.kinds);
        pw_json_text(row, "path", words.path);
    }
    if (explanation->profile)
        pw_flame_embed(object, "flames", match->side[PW_BASE]->explanation.profile,
                       explanation->profile);
    if (!benchmark->primary)
        return;
    const char *metric = benchmark->primary->metric.name;
    pw_json_text(object, "primary", metric);
    cJSON *samples = pw_json_array(object, "samples");
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        add_samples(arena, samples, pw_result_find(match->side[side], metric));
}

static void add_finding(cJSON *metrics, const struct pw_finding *finding)
{
    cJSON *object = pw_json_object(metrics, finding->metric.name);
    if (finding->unavailable) {
        pw_json_text(object, "unavailable", finding->unavailable);
        if (finding->gates)
            pw_json_flag(object, "gates", true);
        return;
    }
    pw_json_text(object, "unit", finding->metric.unit);
    pw_json_text(object, "better", pw_metric_better(&finding->metric));
    pw_json_text(object, "source", finding->metric.source);
    if (finding->metric.event)
        pw_json_text(object, "event", finding->metric.event);
    pw_json_flag(object, "gates", finding->gates);
    pw_json_number(object, "threshold", finding->threshold);
    pw_json_number(object, "base", finding->value[PW_BASE]);
    pw_json_number(object, "head", finding->value[PW_HEAD]);
    pw_json_number(object, "change", finding->change);
    pw_json_pair(object, "interval", finding->interval[0], finding->interval[1]);
    pw_json_pair(object, "decision_interval", finding->decision[0], finding->decision[1]);
    pw_json_pair(object, "equivalence_interval", finding->equivalence[0], finding->equivalence[1]);
    pw_json_number(object, "p", finding->p);
    pw_json_pair(object, "n", (double)finding->count[PW_BASE], (double)finding->count[PW_HEAD]);
    if (!isnan(finding->detectable))
        pw_json_number(object, "detectable", finding->detectable);
    if (!isnan(finding->settling_ns))
        pw_json_number(object, "settling_budget_ns", finding->settling_ns);
    if (!isnan(finding->margin))
        pw_json_number(object, "margin", finding->margin);
    if (finding->allowance > 0)
        pw_json_number(object, "allowance", finding->allowance);
    if (finding->drift > 0)
        pw_json_number(object, "drift", finding->drift);
    pw_json_text(object, "verdict", pw_verdict_name(finding->verdict));
    if (finding->reason)
        pw_json_text(object, "reason", finding->reason);
}

static void add_method(cJSON *benchmark, const struct pw_match *match)
{
    static const struct pw_result absent;
    const struct pw_result *either = pw_match_either(match);
    const struct pw_result *base = match->side[PW_BASE] ? match->side[PW_BASE] : &absent;
    const struct pw_result *head = match->side[PW_HEAD] ? match->side[PW_HEAD] : &absent;
    cJSON *object = pw_json_object(benchmark, "method");
    pw_json_flag(object, "paired", pw_match_is_paired(match));
    pw_json_flag(object, "stopped_early", pw_sequential_number(either->look) != PW_FINAL_LOOK);
    pw_json_number(object, "spent_ns", either->spent_ns);
    pw_json_number(object, "layouts", either->layouts);
    if (either->layout_not_varied)
        pw_json_text(object, "layout_not_varied", either->layout_not_varied);
    if (match->drift_sd > 0)
        pw_json_number(object, "drift_runs", match->drift_runs);
    pw_json_pair(object, "iterations", (double)base->iterations, (double)head->iterations);
    pw_json_pair(object, "slices", (double)base->slices, (double)head->slices);
    pw_json_pair(object, "discarded", (double)base->discarded, (double)head->discarded);
    pw_json_pair(object, "lost_ns", base->lost_ns, head->lost_ns);
}

static void add_region(cJSON *object, const struct pw_match *match)
{
    static const struct pw_region_facts absent = {.overhead_ns = NAN, .counted_share = NAN};
    const struct pw_region_facts *sides[PW_SIDES];
    pw_json_text(object, "benchmark", pw_match_either(match)->region.benchmark);
    pw_json_text(object, "parent", pw_match_either(match)->region.parent);
    cJSON *threads = pw_json_array(object, "threads");
    cJSON *overhead = pw_json_array(object, "overhead_ns");
    cJSON *counted = pw_json_array(object, "counted_share");
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        sides[side] = match->side[side] && match->side[side]->state == PW_MEASURED
                          ? &match->side[side]->region
                          : &absent;
        pw_json_threads(threads, NULL, sides[side]);
        pw_json_number(overhead, NULL, sides[side]->overhead_ns);
        pw_json_number(counted, NULL, sides[side]->counted_share);
    }
}

static void add_functions(cJSON *object, const char *key,
                          const struct pw_changed_functions *functions)
{
    cJSON *array = pw_json_array(object, key);
    PW_EACH(each, functions->items, functions->count) {
        cJSON *item = pw_json_object(array, NULL);
        pw_json_text(item, "function", each->function);
        pw_json_text(item, "file", each->file);
        pw_json_number(item, "line", each->line ? (double)each->line : NAN);
    }
}

static void add_benchmark(struct pw_arena *arena, cJSON *benchmarks,
                          const struct pw_judgement *benchmark, bool for_page)
{
    cJSON *object = pw_json_object(benchmarks, NULL);
    pw_json_text(object, "name", benchmark->name);
    pw_json_text(object, "kind", pw_match_either(benchmark->match)->kind);
    pw_json_text(object, "verdict", pw_verdict_name(benchmark->verdict));
    if (benchmark->reason)
        pw_json_text(object, "reason", benchmark->reason);
    if (pw_match_output(benchmark->match))
        pw_json_text(object, "output", pw_match_output(benchmark->match));
    struct pw_strings warnings = pw_match_warnings(arena, benchmark->match);
    if (warnings.count)
        pw_json_texts(object, "warnings", &warnings);
    cJSON *metrics = pw_json_object(object, "metrics");
    for (size_t i = 0; i < benchmark->count; i++)
        add_finding(metrics, &benchmark->findings[i]);
    pw_json_flag(object, "identical", pw_match_is_identical(benchmark->match));
    if (!for_page)
        add_functions(object, "changed_functions", &benchmark->match->changed);
    pw_json_text(object, "interleave", pw_match_either(benchmark->match)->interleave);
    pw_json_text(object, "interleave_reason", pw_match_either(benchmark->match)->interleave_reason);
    add_method(object, benchmark->match);
    if (pw_match_either(benchmark->match)->region.parent)
        add_region(object, benchmark->match);
    if (pw_diagnosis_line(arena, benchmark))
        pw_json_text(object, "diagnosis", pw_diagnosis_line(arena, benchmark));
    pw_json_culprits(object, pw_diagnosis_explanation(benchmark));
    if (for_page)
        add_for_page(arena, object, benchmark);
}

static void add_acceptances(cJSON *root, const struct pw_report *report)
{
    cJSON *array = pw_json_array(root, "acceptances");
    for (size_t i = 0; i < report->acceptance_count; i++) {
        cJSON *object = pw_json_object(array, NULL);
        pw_json_text(object, "benchmark", report->acceptances[i].glob);
        pw_json_text(object, "metric", report->acceptances[i].metric);
        pw_json_number(object, "size", report->acceptances[i].size);
        pw_json_text(object, "reason", report->acceptances[i].reason);
    }
}

static void add_time_spent(struct pw_arena *arena, cJSON *root, const struct pw_report *report,
                           bool for_page)
{
    const char *text = pw_phrase_time_spent(arena, report);
    if (!text || for_page) {
        pw_json_text(root, "time_spent", text);
        return;
    }
    cJSON *object = pw_json_object(root, "time_spent");
    for (enum pw_stage stage = 0; stage < PW_STAGES; stage++)
        pw_json_number(object, pw_arena_printf(arena, "%s_ns", pw_stage_name(stage)),
                       round(report->spent_ns[stage]));
}

void pw_json_fill_report(struct pw_arena *arena, cJSON *root, const struct pw_report *report,
                         bool for_page)
{
    const struct pw_comparison *comparison = report->comparison;
    pw_json_text(root, "schema", "perfward.report/1");
    pw_json_text(root, "verdict", pw_verdict_name(report->verdict));
    if (report->reason)
        pw_json_text(root, "reason", report->reason);
    pw_json_text(root, "mode", comparison->mode);
    pw_json_number(root, "id", comparison->id ? (double)comparison->id : NAN);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        add_side(root, side, &comparison->run[side]);
    pw_json_machine(root, &comparison->run[PW_HEAD].machine);
    pw_json_text(root, "compiler", comparison->run[PW_HEAD].compiler);
    add_settings(root, report);
    pw_json_number(root, "seed", (double)report->rules.seed);
    if (comparison->shard.count)
        pw_json_pair(root, "shard", comparison->shard.number, comparison->shard.count);
    cJSON *summary = pw_json_object(root, "summary");
    pw_json_number(summary, "change", report->geomean.change);
    pw_json_pair(summary, "interval", report->geomean.interval[0], report->geomean.interval[1]);
    pw_json_number(summary, "count", (double)report->geomean.count);
    if (for_page)
        pw_json_text(summary, "text", pw_phrase_geomean(arena, report));
    pw_json_flag(root, "post_comment", pw_report_deserves_comment(report));
    add_time_spent(arena, root, report, for_page);
    pw_json_texts(root, "notes", &report->notes);
    pw_json_texts(root, "warnings", &report->warnings);
    if (!for_page)
        add_functions(root, "not_run", &comparison->not_run);
    add_acceptances(root, report);
    cJSON *benchmarks = pw_json_array(root, "benchmarks");
    PW_EACH(benchmark, report->benchmarks, report->count) {
        /* A region that gates is listed once, in its tree. */
        if (benchmark->depth == 0)
            add_benchmark(arena, benchmarks, benchmark, for_page);
        PW_EACH(region, benchmark->regions, benchmark->region_count)
            add_benchmark(arena, benchmarks, region, for_page);
    }
    if (report->baseline)
        pw_json_fill_report(arena, pw_json_object(root, "baseline"), report->baseline, for_page);
}

pw_report_writer pw_json_report;

void pw_json_report(struct pw_buffer *out, const struct pw_report *report, struct pw_style style)
{
    (void)style;
    cJSON *root = cJSON_CreateObject();
    pw_json_fill_report(out->arena, root, report, false);
    pw_json_finish(out, root);
}
