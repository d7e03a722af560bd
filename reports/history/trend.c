#include "reports/history/trend.h"

#include <math.h>

#include "util/order.h"
#include "util/text.h"
#include "util/units.h"

const char *pw_trend_title(struct pw_arena *arena, const char *benchmark, const char *metric)
{
    return pw_text_equal(metric, "time") ? pw_arena_copy(arena, benchmark)
                                         : pw_arena_printf(arena, "%s: %s", benchmark, metric);
}

static bool starts_level(const struct pw_setup_trend *setup, size_t index)
{
    const size_t after = setup->track.points[index - 1].position;
    const size_t upto = setup->track.points[index].position;
    const struct pw_change *changes = setup->changes.items;
    size_t next = 0;
    PW_COUNT_BEFORE(next, setup->changes.count, at, changes[at].first <= after);
    return (next < setup->changes.count && changes[next].first <= upto) ||
           (setup->standing.parts && setup->standing.cause.first == upto);
}

/*
 * Of the levels in a stretch, the one that lies furthest from the stretch before. The outline
 * starts with the first level and ends with the last.
 */
static double level_among(const struct pw_setup_trend *setup, double *values, size_t begin,
                          size_t end, double previous)
{
    double chosen = NAN;
    for (size_t first = begin, next = begin + 1; first < end; next++) {
        if (next < end && !starts_level(setup, next))
            continue;
        const double level = pw_order_median(values + first, next - first);
        if (first == begin || next == setup->track.count ||
            fabs(level - previous) > fabs(chosen - previous))
            chosen = level;
        first = next;
    }
    return chosen;
}

double *pw_trend_outline(struct pw_arena *arena, size_t *count, const struct pw_trend *trend,
                         size_t most)
{
    const struct pw_track *track = &trend->setups->track;
    const size_t total = track->count;
    double *values = pw_arena_alloc(arena, total, sizeof *values);
    for (size_t i = 0; i < total; i++)
        values[i] = track->points[i].drawn.value;

    *count = total < most ? total : most;
    double *outline = pw_arena_alloc(arena, *count, sizeof *outline);
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (size_t i = 0; i < *count; i++) {
        outline[i] = level_among(trend->setups, values, i * total / *count,
                                 (i + 1) * total / *count, i ? outline[i - 1] : NAN);
        low = fmin(low, outline[i]);
        high = fmax(high, outline[i]);
    }
    double span = fmax(high - low, 3 * trend->threshold * fabs(low));
    PW_EACH(height, outline, *count)
        *height = span > 0 ? (*height - low) / span : 0;
    return outline;
}

const char *pw_trend_whereabouts(struct pw_arena *arena, const struct pw_axis *axis,
                                 const struct pw_change *change)
{
    size_t span = pw_axis_span(axis, change->before, change->last);
    if (pw_change_is_creep(change))
        return pw_arena_printf(arena, "creep over %zu commits, to %s", span,
                               pw_origin_short(arena, &axis->commits[change->last]));
    return span > 1 ? pw_arena_printf(arena, "step in one of %zu commits after %s", span,
                                      pw_origin_short(arena, &axis->commits[change->before]))
                    : "step";
}

const char *pw_trend_when(struct pw_arena *arena, const struct pw_axis *axis,
                          const struct pw_change *change)
{
    const size_t span = pw_axis_span(axis, change->before, change->last);
    const char *last = pw_origin_short(arena, &axis->commits[change->last]);
    if (pw_change_is_creep(change))
        return pw_arena_printf(arena, "%s, by creep over %zu commits up to %s",
                               pw_origin_short(arena, &axis->commits[change->before]), span, last);
    return span > 1 ? pw_arena_printf(arena, "one of %zu commits up to %s", span, last) : last;
}

const char *pw_trend_latest(struct pw_arena *arena, const struct pw_setup_trend *setup)
{
    const struct pw_track *track = &setup->track;
    if (track->count == 0)
        return "-";
    return pw_arena_copy(
        arena,
        pw_units_format(track->points[track->count - 1].drawn.value, track->metric.unit).text);
}

const char *pw_trend_size(struct pw_arena *arena, double change)
{
    return isnan(change) ? "from 0" : pw_arena_copy(arena, pw_units_format_change(change).text);
}

const char *pw_trend_standing_size(struct pw_arena *arena, const struct pw_track_standing *standing)
{
    return standing->parts && !standing->reason ? pw_trend_size(arena, standing->change) : NULL;
}

void pw_trend_describe(cJSON *object, const char *benchmark, const struct pw_metric *metric)
{
    pw_json_text(object, "benchmark", benchmark);
    pw_json_text(object, "metric", metric->name);
    pw_json_text(object, "unit", metric->unit);
    pw_json_text(object, "better", pw_metric_better(metric));
}
