#include "model/samples.h"

#include <math.h>
#include <string.h>

#include "util/index.h"
#include "util/text.h"

const char *pw_origin_short(struct pw_arena *arena, const struct pw_origin *origin)
{
    const char *commit = origin->commit;
    if (!commit)
        return origin->date ? origin->date : origin->label;
    bool is_id = strlen(commit) >= 40 && !commit[strspn(commit, "0123456789abcdef")];
    return is_id ? pw_arena_slice(arena, commit, 10) : commit;
}

const char *pw_side_name(enum pw_side side)
{
    return side == PW_BASE ? "base" : "head";
}

const char *pw_state_name(enum pw_state state)
{
    static const char *const names[] = {"measured", "failed", "skipped"};
    return names[state];
}

const char *pw_stage_name(enum pw_stage stage)
{
    static const char *const names[PW_STAGES] = {"checkout", "build", "link", "measure", "explain"};
    return names[stage];
}

const char *pw_metric_better(const struct pw_metric *metric)
{
    return metric->higher_is_better ? "higher" : "lower";
}

bool pw_metric_is_timed(const struct pw_metric *metric)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    for (size_t i = 0; i < PW_COUNT(units); i++)
        if (strcmp(metric->unit, units[i]) == 0)
            return true;
    return pw_text_ends(metric->unit, "/s");
}

bool pw_metric_is_simulated(const struct pw_metric *metric)
{
    return pw_text_equal(metric->source, "simulated");
}

bool pw_metric_is_repeatable(const struct pw_metric *metric)
{
    return pw_metric_is_simulated(metric) || pw_text_equal(metric->source, "heap") ||
           pw_text_equal(metric->source, "elf");
}

bool pw_metric_is_counted(const struct pw_metric *metric)
{
    const char *event = metric->event;
    return pw_text_equal(metric->source, "papi") ||
           (event && metric->source && pw_text_starts(event, metric->source) &&
            event[strlen(metric->source)] == ':');
}

struct pw_series *pw_result_find(const struct pw_result *result, const char *metric)
{
    for (size_t i = 0; result && i < result->series_count; i++)
        if (strcmp(result->series[i].metric.name, metric) == 0)
            return &result->series[i];
    return NULL;
}

/* As against a load that runs for a fixed time, or a rate of events that come as they will. */
static bool is_rate_of_fixed_work(const struct pw_metric *metric)
{
    for (const char *const *source = PW_WORDS("clock", "derived", "google-benchmark", "go");
         *source; source++)
        if (pw_text_equal(metric->source, *source))
            return metric->higher_is_better && pw_text_ends(metric->unit, "/s");
    return false;
}

struct pw_series *pw_result_series(struct pw_arena *arena, struct pw_result *result,
                                   const struct pw_metric *metric)
{
    struct pw_series *series = pw_result_find(result, metric->name);
    if (!series) {
        series = PW_APPEND(arena, result->series, result->series_count);
        series->metric = *metric;
        series->harmonic = is_rate_of_fixed_work(metric);
    }
    return series;
}

void pw_result_add(struct pw_arena *arena, struct pw_result *result, const struct pw_metric *metric,
                   struct pw_sample sample)
{
    struct pw_series *series = pw_result_series(arena, result, metric);
    if (!series->unavailable)
        *PW_APPEND(arena, series->samples, series->count) = sample;
}

void pw_result_unavailable(struct pw_arena *arena, struct pw_result *result,
                           const struct pw_metric *metric, const char *reason)
{
    struct pw_series *series = pw_result_series(arena, result, metric);
    if (!series->unavailable)
        *series = (struct pw_series){.metric = series->metric,
                                     .unavailable = pw_arena_copy(arena, reason)};
}

void pw_result_warn(struct pw_arena *arena, struct pw_result *result, const char *warning)
{
    if (!pw_strings_contain(&result->warnings, warning))
        pw_strings_add(arena, &result->warnings, pw_arena_copy(arena, warning));
}

bool pw_result_times_itself(const struct pw_result *result)
{
    const struct pw_series *time = pw_result_find(result, "time");
    return result->region.parent || !time || !pw_text_equal(time->metric.source, "clock");
}

bool pw_benchmark_is_selected(const struct pw_strings *globs, const char *name)
{
    struct pw_arena *scratch = pw_arena_new();
    bool selected = pw_text_selected(globs, name);
    /*
     * With only stars before the mark, it says nothing of the benchmark, and may mean a C++ name.
     */
    PW_EACH(glob, globs->items, globs->count)
        for (const char *mark = *glob; (mark = strstr(mark + 1, PW_REGION_MARK)) != NULL;)
            selected |=
                mark > *glob + strspn(*glob, "*") &&
                pw_text_matches(pw_arena_slice(scratch, *glob, (size_t)(mark - *glob)), name);
    pw_arena_free(scratch);
    return selected;
}

const char *pw_result_benchmark(const struct pw_result *result)
{
    return result->region.benchmark ? result->region.benchmark : result->name;
}

const char *pw_result_region(const struct pw_result *result)
{
    const char *benchmark = result->region.benchmark;
    if (!benchmark || !pw_text_starts(result->name, benchmark) ||
        !pw_text_starts(result->name + strlen(benchmark), PW_REGION_MARK))
        return NULL;
    return result->name + strlen(benchmark) + strlen(PW_REGION_MARK);
}

bool pw_result_is_blank(const struct pw_result *result)
{
    PW_EACH(series, result->series, result->series_count)
        if (pw_series_has_value(series))
            return false;
    return result->state == PW_MEASURED;
}

bool pw_series_has_value(const struct pw_series *series)
{
    return series && (series->count || series->summary.count);
}

bool pw_series_can_discard(const struct pw_series *series)
{
    size_t clean = 0;
    for (size_t i = 0; i < series->count; i++)
        clean += !series->samples[i].disturbed;
    return clean >= PW_USUAL_PAIRS;
}

bool pw_series_is_harmonic(const struct pw_series *series)
{
    bool harmonic = series->harmonic && series->count;
    for (size_t i = 0; harmonic && i < series->count; i++)
        harmonic = series->samples[i].value > 0;
    return harmonic;
}

double pw_series_mean(const struct pw_series *series)
{
    if (series->count == 0 && series->summary.count)
        return series->summary.mean;
    const bool harmonic = pw_series_is_harmonic(series);
    double sums[UINT8_MAX + 1] = {0};
    size_t counts[UINT8_MAX + 1] = {0};
    bool discard = pw_series_can_discard(series);
    for (size_t i = 0; i < series->count; i++) {
        const struct pw_sample *sample = &series->samples[i];
        if (discard && sample->disturbed)
            continue;
        sums[sample->layout] += harmonic ? 1 / sample->value : sample->value;
        counts[sample->layout]++;
    }
    double total = 0;
    double layouts = 0;
    for (size_t i = 0; i < PW_COUNT(sums); i++) {
        total += counts[i] ? sums[i] / (double)counts[i] : 0;
        layouts += counts[i] > 0;
    }
    return harmonic ? layouts / total : total / layouts;
}

double pw_series_scale(const struct pw_series *series)
{
    return series->scale > 0 ? series->scale : 1;
}

void pw_series_set_level(struct pw_series *series, double level)
{
    /* Stored values are rounded, by far less than this. */
    const double rounding = 1e-3;
    double scale = series->count ? level / pw_series_mean(series) : 1;
    series->scale = isfinite(scale) && fabs(scale - 1) > rounding ? scale : 0;
}

struct pw_strings pw_comparison_gaps(struct pw_arena *arena, const struct pw_comparison *comparison)
{
    struct pw_strings reasons = {0};
    PW_EACH(match, comparison->matches, comparison->count)
        PW_EACH(series, pw_match_either(match)->series, pw_match_either(match)->series_count)
            if (series->unavailable)
                pw_strings_add_once(arena, &reasons, series->unavailable);
    return reasons;
}

bool pw_match_is_identical(const struct pw_match *match)
{
    return pw_match_is_paired(match) && match->side[PW_HEAD]->identical;
}

bool pw_match_is_paired(const struct pw_match *match)
{
    const struct pw_result *base = match->side[PW_BASE];
    const struct pw_result *head = match->side[PW_HEAD];
    return base && head && base->pairing && pw_text_equal(base->pairing, head->pairing);
}

const struct pw_result *pw_match_either(const struct pw_match *match)
{
    return match->side[PW_HEAD] ? match->side[PW_HEAD] : match->side[PW_BASE];
}

bool pw_result_serves_requests(const struct pw_result *result)
{
    const struct pw_series *cpu_time = pw_result_find(result, "cpu_time");
    return cpu_time && pw_text_equal(cpu_time->metric.source, "kernel") &&
           pw_result_find(result, PW_MEAN_LATENCY) && !pw_result_find(result, "time");
}

const struct pw_result *pw_match_measured(const struct pw_match *match, enum pw_side side)
{
    const struct pw_result *result = match->side[side];
    return result && result->state == PW_MEASURED ? result : NULL;
}

void pw_matches_mark_uneven_repeats(struct pw_arena *arena, struct pw_match *matches, size_t count)
{
    struct pw_index uneven = {0};
    PW_EACH(match, matches, count) {
        const char *name = pw_match_either(match)->name;
        if (pw_text_unnumbered(arena, name) != name &&
            !(match->side[PW_BASE] && match->side[PW_HEAD]))
            pw_index_add(arena, &uneven, pw_text_unnumbered(arena, name));
    }
    /* "run #1" and "run #2" are names of their own, so the first must have no number. */
    struct pw_index repeated = {0};
    PW_EACH(match, matches, count)
        if (pw_index_find(&uneven, pw_match_either(match)->name) != PW_INDEX_NONE)
            pw_index_add(arena, &repeated, pw_match_either(match)->name);
    PW_EACH(match, matches, repeated.keys.count ? count : 0)
        if (match->side[PW_BASE] && match->side[PW_HEAD] &&
            pw_index_find(&repeated, pw_text_unnumbered(arena, match->side[PW_HEAD]->name)) !=
                PW_INDEX_NONE)
            match->incomparable = PW_UNEVEN_REPEATS;
}
