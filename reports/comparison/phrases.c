#include "reports/comparison/phrases.h"

#include <math.h>
#include <string.h>

#include "reports/profile/frame_words.h"
#include "util/text.h"
#include "util/units.h"

#define LONGEST_FUNCTION 80
/* Values are shown to three digits, and so look alike after a smaller change. */
#define HIDDEN_BY_ROUNDING 0.005

const char *pw_phrase_value(struct pw_arena *arena, const struct pw_finding *finding,
                            enum pw_side side)
{
    if (!finding || isnan(finding->value[side]))
        return "-";
    return pw_arena_copy(arena, pw_units_format(finding->value[side], finding->metric.unit).text);
}

const char *pw_phrase_change(struct pw_arena *arena, const struct pw_finding *finding)
{
    if (finding->identical)
        return "identical";
    if (!isnan(finding->change))
        return pw_arena_copy(arena, pw_units_format_change(finding->change).text);
    return finding->value[PW_BASE] == 0 && fabs(finding->value[PW_HEAD]) > 0 ? "from 0" : NULL;
}

const char *pw_phrase_interval(struct pw_arena *arena, const struct pw_finding *finding)
{
    if (isnan(finding->interval[0]) || finding->identical)
        return NULL;
    return pw_arena_printf(arena, "[%s, %s]", pw_units_format_change(finding->interval[0]).text,
                           pw_units_format_change(finding->interval[1]).text);
}

const char *pw_phrase_metric(struct pw_arena *arena, const struct pw_metric *metric)
{
    return pw_metric_is_simulated(metric) ? pw_arena_printf(arena, "%s (simulated)", metric->name)
                                          : metric->name;
}

static void add_change(struct pw_arena *arena, struct pw_strings *parts,
                       const struct pw_finding *finding, const char *worse, const char *better)
{
    if (pw_finding_changed(finding) && pw_phrase_change(arena, finding))
        pw_strings_add(arena, parts,
                       pw_arena_printf(arena, "%s (%s)",
                                       finding->verdict == PW_VERDICT_REGRESSED ? worse : better,
                                       pw_phrase_change(arena, finding)));
}

static void describe_change(struct pw_arena *arena, struct pw_strings *parts,
                            const struct pw_judgement *region)
{
    add_change(arena, parts, pw_judgement_find(region, "calls"), "more calls", "fewer calls");
    add_change(arena, parts, pw_judgement_find(region, "time_per_call"), "slower calls",
               "faster calls");
    const struct pw_finding *all = pw_judgement_find(region, "time");
    const struct pw_finding *own = pw_judgement_find(region, "exclusive_time");
    if (pw_finding_changed(all) && own &&
        (own->value[PW_HEAD] - own->value[PW_BASE]) / (all->value[PW_HEAD] - all->value[PW_BASE]) <
            0.5)
        pw_strings_add(arena, parts, "mostly in regions inside it");
    add_change(arena, parts, pw_judgement_find(region, "thread_imbalance"), "threads less even",
               "threads more even");
    add_change(arena, parts, pw_judgement_find(region, "rank_imbalance"), "ranks less even",
               "ranks more even");
}

static struct pw_label time_of(const struct pw_judgement *region, const char *metric)
{
    return pw_units_format(pw_judgement_value(region, metric), "ns");
}

/* Whether calls became more or slower, and how the time is spread. May be empty. */
static const char *region_remarks(struct pw_arena *arena, const struct pw_judgement *region)
{
    struct pw_strings parts = {0};
    double calls = pw_judgement_value(region, "calls");
    if (region->verdict == PW_VERDICT_MEASURED && !isnan(calls)) {
        pw_strings_add(
            arena, &parts,
            calls == floor(calls) && calls < 1e6
                ? pw_arena_printf(arena, "%.0f call%s", calls, calls == 1 ? "" : "s")
                : pw_arena_printf(arena, "%s calls", pw_units_format(calls, "count").text));
        if (pw_judgement_value(region, "exclusive_time") <
            0.999 * pw_judgement_value(region, "time"))
            pw_strings_add(
                arena, &parts,
                pw_arena_printf(arena, "%s exclusive", time_of(region, "exclusive_time").text));
        if (!isnan(pw_judgement_value(region, "thread_imbalance")))
            pw_strings_add(arena, &parts,
                           pw_arena_printf(arena, "slowest thread %s (%.2f x the mean)",
                                           time_of(region, "thread_time_max").text,
                                           pw_judgement_value(region, "thread_imbalance")));
    }
    describe_change(arena, &parts, region);
    if (!isnan(pw_judgement_value(region, "rank_time_mean")))
        pw_strings_add(arena, &parts,
                       pw_arena_printf(arena, "ranks min %s, mean %s, max %s",
                                       time_of(region, "rank_time_min").text,
                                       time_of(region, "rank_time_mean").text,
                                       time_of(region, "rank_time_max").text));
    return pw_strings_join(arena, &parts, ", ");
}

const char *pw_phrase_remarks(struct pw_arena *arena, const struct pw_judgement *benchmark,
                              bool reason_only)
{
    if (pw_judgement_is_skipped(benchmark))
        return benchmark->reason + sizeof "skipped:";
    struct pw_strings parts = {0};
    if (benchmark->reason && benchmark->verdict != PW_VERDICT_FAILED &&
        benchmark->verdict <= PW_VERDICT_INCOMPARABLE)
        pw_strings_add(arena, &parts, benchmark->reason);
    const struct pw_finding *primary = benchmark->primary;
    if (primary && pw_finding_changed(primary) && fabs(primary->change) < HIDDEN_BY_ROUNDING) {
        double rise = primary->value[PW_HEAD] - primary->value[PW_BASE];
        pw_strings_add(arena, &parts,
                       pw_arena_printf(arena, "%s %s",
                                       pw_units_format(fabs(rise), primary->metric.unit).text,
                                       rise > 0 ? "more" : "less"));
    }
    bool is_region = pw_match_either(benchmark->match)->region.parent != NULL;
    if (is_region && *region_remarks(arena, benchmark))
        pw_strings_add(arena, &parts, region_remarks(arena, benchmark));
    for (size_t i = 0; !reason_only && !is_region && i < benchmark->count; i++) {
        const struct pw_finding *finding = &benchmark->findings[i];
        const char *name = pw_phrase_metric(arena, &finding->metric);
        const char *head = pw_phrase_value(arena, finding, PW_HEAD);
        if (pw_report_moved(benchmark, finding))
            pw_strings_add(
                arena, &parts,
                fabs(finding->change) < 10
                    ? pw_arena_printf(arena, "%s %s", name, pw_phrase_change(arena, finding))
                    : pw_arena_printf(arena, "%s %s -> %s", name,
                                      pw_phrase_value(arena, finding, PW_BASE), head));
        else if (finding->verdict == PW_VERDICT_MEASURED && finding != benchmark->primary &&
                 !pw_text_equal(finding->metric.source, "kernel"))
            pw_strings_add(arena, &parts,
                           pw_text_equal(finding->metric.source, "clock")
                               ? head
                               : pw_arena_printf(arena, "%s %s", name, head));
    }
    return pw_strings_join(arena, &parts, ", ");
}

bool pw_phrase_has_own_row(const struct pw_judgement *benchmark, const struct pw_finding *finding)
{
    const struct pw_result *either = pw_match_either(benchmark->match);
    return finding->gates && finding != benchmark->primary && !finding->unavailable &&
           !either->region.parent && pw_result_serves_requests(either);
}

const char *pw_phrase_title(struct pw_arena *arena, const struct pw_judgement *benchmark)
{
    const struct pw_finding *primary = benchmark->primary;
    if (!primary || pw_text_equal(primary->metric.name, "time"))
        return benchmark->name;
    return pw_arena_printf(arena, "%s: %s", benchmark->name,
                           pw_phrase_metric(arena, &primary->metric));
}

const char *pw_phrase_region_title(struct pw_arena *arena, const struct pw_judgement *benchmark,
                                   const struct pw_judgement *region)
{
    const char *title = pw_phrase_title(arena, region);
    size_t length = strlen(benchmark->name);
    return pw_text_starts(title, benchmark->name) && pw_text_starts(title + length, PW_REGION_MARK)
               ? title + length + strlen(PW_REGION_MARK)
               : title;
}

const char *pw_phrase_verdict(const struct pw_judgement *benchmark)
{
    return pw_judgement_is_skipped(benchmark) ? "skipped" : pw_verdict_name(benchmark->verdict);
}

const char *pw_phrase_outcome(struct pw_arena *arena, const struct pw_judgement *benchmark)
{
    const struct pw_finding *finding = benchmark->primary;
    struct pw_buffer text = pw_buffer_new(arena);
    pw_buffer_printf(&text, "%s", pw_phrase_verdict(benchmark));
    if (benchmark->verdict == PW_VERDICT_FAILED)
        return pw_arena_printf(arena, "%s: %s", text.data, benchmark->reason);
    if (finding && pw_phrase_change(arena, finding))
        pw_buffer_printf(&text, ": %s %s, from %s to %s", pw_phrase_metric(arena, &finding->metric),
                         pw_phrase_change(arena, finding), pw_phrase_value(arena, finding, PW_BASE),
                         pw_phrase_value(arena, finding, PW_HEAD));
    else if (finding)
        pw_buffer_printf(
            &text, ": %s %s", pw_phrase_metric(arena, &finding->metric),
            pw_phrase_value(arena, finding, isnan(finding->value[PW_HEAD]) ? PW_BASE : PW_HEAD));
    if (finding && pw_phrase_interval(arena, finding))
        pw_buffer_printf(&text, ", 95%% interval %s", pw_phrase_interval(arena, finding));
    if (*pw_phrase_remarks(arena, benchmark, false))
        pw_buffer_printf(&text, "; %s", pw_phrase_remarks(arena, benchmark, false));
    return text.data;
}

/* How many changed functions any benchmark ran. */
static size_t count_run(const struct pw_comparison *comparison)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_index names = {0};
    PW_EACH(match, comparison->matches, comparison->count)
        PW_EACH(each, match->changed.items, match->changed.count)
            pw_index_add(scratch, &names, each->function);
    pw_arena_free(scratch);
    return names.keys.count;
}

bool pw_phrase_is_untested(const struct pw_report *report)
{
    const struct pw_comparison *comparison = report->comparison;
    return report->verdict == PW_VERDICT_UNCHANGED && comparison->not_run.count &&
           !comparison->shard.count && !count_run(comparison);
}

const char *pw_phrase_not_run(struct pw_arena *arena, const struct pw_report *report,
                              const char *(*quote)(struct pw_arena *arena, const char *name))
{
    const struct pw_changed_functions *functions = &report->comparison->not_run;
    if (!functions->count || report->comparison->shard.count || report->comparison->incomplete)
        return NULL;
    struct pw_strings names = {0};
    PW_EACH(each, functions->items, functions->count) {
        const char *name =
            pw_text_shorten(arena, pw_frame_short_name(arena, each->function), LONGEST_FUNCTION);
        pw_strings_add_once(arena, &names, quote ? quote(arena, name) : name);
    }
    const size_t run = count_run(report->comparison);
    const char *which =
        run ? pw_arena_printf(arena, "%zu of the %zu changed functions", functions->count,
                              functions->count + run)
        : functions->count > 1
            ? pw_arena_printf(arena, "any of the %zu changed functions", functions->count)
            : "the changed function";
    return pw_arena_printf(arena, "No %sbenchmark runs %s: %s.",
                           report->comparison->selection ? "selected " : "", which,
                           pw_strings_some(arena, &names));
}

const char *pw_phrase_headline(const struct pw_report *report)
{
    static const char *const headlines[PW_VERDICTS] = {
        [PW_VERDICT_FAILED] = "Could not measure",  [PW_VERDICT_REGRESSED] = "Regression",
        [PW_VERDICT_INCONCLUSIVE] = "Inconclusive", [PW_VERDICT_IMPROVED] = "Improved",
        [PW_VERDICT_UNCHANGED] = "No regression",   [PW_VERDICT_MEASURED] = "Done",
    };
    if (pw_phrase_is_untested(report))
        return "No benchmark runs the change";
    bool excused = report->verdict == PW_VERDICT_MEASURED && report->comparison->excuses_base;
    return excused ? "Nothing compared" : headlines[report->verdict];
}

const char *pw_phrase_detail(struct pw_arena *arena, const struct pw_report *report)
{
    if (!report->reason || !*report->summary)
        return report->reason ? report->reason : report->summary;
    return pw_arena_printf(arena, "%s (%s)", report->reason, report->summary);
}

const char *pw_phrase_geomean(struct pw_arena *arena, const struct pw_report *report)
{
    const struct pw_geomean *mean = &report->geomean;
    if (mean->count < 2)
        return NULL;
    const char *interval = pw_phrase_interval(
        arena, &(struct pw_finding){.interval = {mean->interval[0], mean->interval[1]}});
    return pw_arena_printf(arena, "The geometric mean of %zu gated times is %s%s%s.", mean->count,
                           pw_units_format_change(mean->change).text,
                           interval ? ", 95% interval " : "", interval ? interval : "");
}

const char *pw_phrase_time_spent(struct pw_arena *arena, const struct pw_report *report)
{
    struct pw_strings parts = {0};
    for (enum pw_stage stage = 0; stage < PW_STAGES; stage++)
        if (report->spent_ns[stage] > 0)
            pw_strings_add(arena, &parts,
                           pw_arena_printf(arena, "%s %s", pw_stage_name(stage),
                                           pw_units_format(report->spent_ns[stage], "ns").text));
    return parts.count
               ? pw_arena_printf(arena, "Time spent: %s.", pw_strings_join(arena, &parts, ", "))
               : NULL;
}

const char *pw_phrase_commit(struct pw_arena *arena, const struct pw_origin *origin)
{
    return origin->commit ? pw_arena_printf(arena, "%s%s", pw_origin_short(arena, origin),
                                            origin->dirty ? "+" : "")
                          : NULL;
}

const char *pw_phrase_label(const struct pw_origin *origin)
{
    return origin->commit && pw_text_starts(origin->commit, origin->label) ? NULL : origin->label;
}
