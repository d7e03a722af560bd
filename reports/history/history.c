#include "reports/history/history.h"

#include <math.h>

#include "stats/history/chain.h"
#include "util/text.h"
#include "util/units.h"

#define OVERVIEW_WIDTH 24
#define FULL_WIDTH 64

static const char *sparkline(struct pw_arena *arena, const struct pw_trend *trend, size_t width)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    size_t count = 0;
    const double *heights = pw_trend_outline(arena, &count, trend, width);
    struct pw_buffer line = pw_buffer_new(arena);
    PW_EACH(height, heights, count)
        pw_buffer_printf(&line, "%s", bars[(size_t)fmin(8 * *height, 7)]);
    return line.data;
}

static const char *value_of(struct pw_arena *arena, const struct pw_track *track,
                            const struct pw_point *point)
{
    return pw_arena_copy(arena, pw_units_format(point->drawn.value, track->metric.unit).text);
}

static struct pw_cell change_cell(struct pw_arena *arena, const struct pw_change *change)
{
    return (struct pw_cell){pw_arena_printf(arena, "%s %s",
                                            pw_change_is_creep(change) ? "creep" : "step",
                                            pw_trend_size(arena, change->change)),
                            change->worse ? PW_RED : PW_GREEN};
}

struct pw_table pw_history_overview(struct pw_arena *arena)
{
    struct pw_table table = {.arena = arena, .alignment = "llrlrlrl"};
    pw_table_heading(&table, PW_WORDS("benchmark", "", "commits", "history", "latest", "status",
                                      "change", "since"));
    return table;
}

static enum pw_tone tone_of(const struct pw_track_standing *standing)
{
    if (standing->health <= PW_HEALTH_REGRESSED)
        return PW_RED;
    if (standing->health == PW_HEALTH_IMPROVED)
        return PW_GREEN;
    return standing->parts ? PW_YELLOW : PW_PLAIN;
}

/* NULL if nothing stands. */
static const char *since(struct pw_arena *arena, const struct pw_axis *axis,
                         const struct pw_track_standing *standing)
{
    if (standing->parts == 0)
        return NULL;
    const char *when = pw_trend_when(arena, axis, &standing->cause);
    if (standing->reason)
        return pw_arena_printf(arena, "%s: %s", when,
                               pw_text_shorten(arena, standing->reason, 100));
    return standing->parts == 1
               ? when
               : pw_arena_printf(arena, "%s (%s, the largest of %zu changes)", when,
                                 pw_trend_size(arena, standing->cause.change), standing->parts);
}

void pw_history_add_row(struct pw_table *overview, const struct pw_trend *trend)
{
    struct pw_arena *arena = overview->arena;
    const struct pw_setup_trend *worst = trend->setups;
    const char *whose = trend->track->setups[worst->setup].label;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_cell *cells = pw_table_row(overview)->cells;
    cells[0].text = pw_trend_title(arena, trend->track->benchmark, trend->track->metric.name);
    if (whose) {
        overview->rows->cells[1].text = "set-up";
        cells[1].text = pw_arena_copy(arena, whose);
    }
    cells[2].text = pw_arena_printf(arena, "%zu", worst->track.count);
    cells[3].text = pw_arena_copy(arena, sparkline(scratch, trend, OVERVIEW_WIDTH));
    cells[4].text = pw_trend_latest(arena, worst);
    cells[5] = (struct pw_cell){pw_health_name(worst->standing.health), tone_of(&worst->standing)};
    cells[6] = (struct pw_cell){pw_trend_standing_size(arena, &worst->standing), cells[5].tone};
    cells[7] = (struct pw_cell){since(arena, trend->axis, &worst->standing), PW_DIM};
    pw_arena_free(scratch);
}

static void write_standings(struct pw_buffer *out, struct pw_arena *arena,
                            const struct pw_trend *trend, bool colour)
{
    struct pw_table table = {.arena = arena, .alignment = "llrll"};
    PW_EACH(each, trend->setups, trend->count) {
        const struct pw_track_standing *standing = &each->standing;
        struct pw_cell *cells = pw_table_row(&table)->cells;
        cells[1] = (struct pw_cell){pw_health_name(standing->health), tone_of(standing)};
        cells[2] = (struct pw_cell){pw_trend_standing_size(arena, standing), tone_of(standing)};
        if (standing->parts)
            cells[3].text = pw_arena_printf(arena, "since %s", since(arena, trend->axis, standing));
        if (trend->count > 1) {
            cells[0].text = pw_arena_printf(arena, "[%zu]", each->setup + 1);
            cells[4] = (struct pw_cell){trend->track->setups[each->setup].name, PW_DIM};
        }
    }
    if (trend->count > 1)
        pw_buffer_printf(out,
                         "Values compare only within one set-up. The sparkline is of the worst.\n");
    pw_table_write(out, &table, colour);
}

static void add_point(struct pw_table *table, const struct pw_trend *trend,
                      const struct pw_point *point)
{
    struct pw_arena *arena = table->arena;
    const struct pw_origin *origin = &trend->axis->commits[point->position];
    struct pw_cell *cells = pw_table_row(table)->cells;
    cells[0].text = pw_origin_short(arena, origin);
    cells[1] = (struct pw_cell){
        origin->commit && origin->date ? pw_arena_slice(arena, origin->date, 10) : NULL, PW_DIM};
    cells[2].text = value_of(arena, trend->track, point);
    const double margin = fabs(point->drawn.margin / point->drawn.value);
    if (isfinite(margin))
        cells[3] = (struct pw_cell){
            pw_arena_printf(arena, "+/- %s", pw_units_format_change(margin).text + 1), PW_DIM};
    if (trend->count > 1)
        cells[4] = (struct pw_cell){pw_arena_printf(arena, "[%zu]", point->setup + 1), PW_DIM};
    if (point->link)
        cells[5] = (struct pw_cell){
            pw_arena_copy(arena, pw_units_format_change(expm1(point->link->contrast.effect)).text),
            PW_DIM};
    for (size_t i = 0; i < trend->changes.count; i++)
        if (trend->changes.items[i].first == point->position &&
            trend->changes.items[i].setup == point->setup)
            cells[5] = change_cell(arena, &trend->changes.items[i]);
    cells[6].text = origin->subject ? pw_text_shorten(arena, origin->subject, 60) : NULL;
}

void pw_history_text(struct pw_buffer *out, const struct pw_trend *trend, size_t most, bool colour)
{
    struct pw_arena *arena = pw_arena_new();
    const struct pw_track *track = trend->track;
    pw_buffer_printf(out, "%s%s%s\n\n",
                     pw_tone_apply(arena,
                                   pw_trend_title(arena, track->benchmark, track->metric.name),
                                   PW_BOLD, colour),
                     trend->setups->track.count ? "  " : "", sparkline(arena, trend, FULL_WIDTH));
    size_t first = track->count > most ? track->count - most : 0;
    if (first)
        pw_buffer_printf(out, "(%zu earlier; --last shows more)\n", first);
    struct pw_table table = {.arena = arena, .alignment = "llrllll"};
    bool *seen = pw_arena_alloc(arena, track->setup_count, sizeof *seen);
    for (size_t i = 0; i < track->count; i++) {
        const struct pw_point *point = &track->points[i];
        if (i > first && !seen[point->setup])
            pw_table_row(&table)->cells[6] = (struct pw_cell){"--- a new set-up ---", PW_BOLD};
        seen[point->setup] = true;
        if (i >= first)
            add_point(&table, trend, point);
    }
    pw_table_write(out, &table, colour);
    if (track->link_count)
        pw_buffer_printf(out, "\nValues follow the ratios of commits that were measured side by "
                              "side. --raw shows them as measured.\n");
    pw_buffer_printf(out, "%s", track->count ? "\n" : "");
    write_standings(out, arena, trend, colour);
    pw_arena_free(arena);
}

static void add_standing(cJSON *object, const struct pw_trend *trend,
                         const struct pw_setup_trend *each)
{
    const struct pw_track_standing *standing = &each->standing;
    pw_json_text(object, "setup", trend->track->setups[each->setup].name);
    pw_json_text(object, "status", pw_health_name(standing->health));
    pw_json_number(object, "change", standing->change);
    pw_json_text(object, "since",
                 standing->parts ? trend->axis->commits[standing->cause.first].commit : NULL);
    pw_json_text(object, "reason", standing->reason);
}

void pw_history_json(struct pw_buffer *out, const struct pw_trend *trend)
{
    const struct pw_track *track = trend->track;
    cJSON *root = cJSON_CreateObject();
    pw_trend_describe(root, track->benchmark, &track->metric);
    add_standing(root, trend, trend->setups);
    cJSON *setups = pw_json_array(root, "setups");
    PW_EACH(each, trend->setups, trend->count)
        add_standing(pw_json_object(setups, NULL), trend, each);
    cJSON *points = pw_json_array(root, "points");
    PW_EACH(point, track->points, track->count) {
        const struct pw_origin *origin = &trend->axis->commits[point->position];
        cJSON *object = pw_json_object(points, NULL);
        pw_json_text(object, "commit", origin->commit);
        pw_json_text(object, "date", origin->date);
        pw_json_text(object, "subject", origin->subject);
        const struct pw_level *level = &point->drawn;
        pw_json_number(object, "value", level->value);
        pw_json_pair(object, "interval", level->value - level->margin,
                     level->value + level->margin);
        pw_json_number(object, "measured", point->measured.value);
        pw_json_text(object, "setup", track->setups[point->setup].name);
        if (!point->link)
            continue;
        double interval[2];
        pw_link_interval(point->link, interval);
        cJSON *paired = pw_json_object(object, "paired");
        pw_json_text(paired, "base", trend->axis->commits[point->link->from].commit);
        pw_json_number(paired, "change", expm1(point->link->contrast.effect));
        pw_json_pair(paired, "interval", interval[0], interval[1]);
    }
    pw_json_finish_compact(out, root);
}
