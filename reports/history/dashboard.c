#include "reports/history/dashboard.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "embedded/chart.js.h"
#include "embedded/dashboard.js.h"
#include "reports/common/page.h"
#include "util/index.h"
#include "util/order.h"
#include "util/random.h"
#include "util/text.h"

#define OUTLINE_POINTS 60
#define OVERVIEW_SETUPS 3
#define PAGE_COMMITS 200

static const char *name_after(struct pw_arena *arena, const char *text)
{
    return pw_arena_printf(arena, "%016" PRIx64, pw_hash(PW_HASH_START, text, strlen(text)));
}

static void add_commit(struct pw_arena *arena, cJSON *parent, const char *key,
                       const struct pw_origin *origin)
{
    cJSON *commit = pw_json_array(parent, key);
    pw_json_text(commit, NULL, pw_origin_short(arena, origin));
    pw_json_text(commit, NULL, origin->commit);
    pw_json_text(commit, NULL, origin->date ? pw_arena_printf(arena, "%.10s", origin->date) : NULL);
    pw_json_text(commit, NULL,
                 origin->subject  ? origin->subject
                 : origin->commit ? ""
                                  : origin->label);
}

static const char *write_file(const struct pw_dashboard *dashboard, struct pw_buffer *script,
                              cJSON *contents)
{
    struct pw_buffer json = pw_buffer_new(script->arena);
    pw_json_finish_compact(&json, contents);
    const char *name = name_after(dashboard->arena, json.data);
    pw_buffer_printf(script, "receive(\"%s\",%s);\n", name, json.data);
    return name;
}

/* An address names commits by these, since a backfill moves their positions. */
static cJSON *keys_of(struct pw_arena *arena, const struct pw_axis *axis)
{
    cJSON *keys = cJSON_CreateArray();
    struct pw_index taken = {0};
    size_t *uses = pw_arena_alloc(arena, axis->count, sizeof *uses);
    PW_EACH(origin, axis->commits, axis->count) {
        const char *key = pw_origin_short(arena, origin);
        const size_t number = ++uses[pw_index_add(arena, &taken, key)];
        pw_json_text(keys, NULL, number > 1 ? pw_arena_printf(arena, "%s #%zu", key, number) : key);
    }
    return keys;
}

const char *pw_dashboard_next_page(struct pw_dashboard *dashboard, struct pw_buffer *script)
{
    if (!dashboard->keys)
        return dashboard->keys =
                   write_file(dashboard, script, keys_of(script->arena, dashboard->axis));
    const size_t first = dashboard->pages.count * PAGE_COMMITS;
    if (first >= dashboard->axis->count)
        return NULL;
    cJSON *commits = cJSON_CreateArray();
    for (size_t i = first; i < dashboard->axis->count && i < first + PAGE_COMMITS; i++)
        add_commit(script->arena, commits, NULL, &dashboard->axis->commits[i]);
    const char *name = write_file(dashboard, script, commits);
    pw_strings_add(dashboard->arena, &dashboard->pages, name);
    return name;
}

/* With a subject only where it is one commit's doing. */
static const char *blame(struct pw_arena *arena, const struct pw_axis *axis,
                         const struct pw_change *change)
{
    const char *when = pw_trend_when(arena, axis, change);
    const char *subject = axis->commits[change->first].subject;
    return subject && pw_axis_span(axis, change->before, change->last) <= 1
               ? pw_arena_printf(arena, "%s %s", when, subject)
               : when;
}

static void add_remarks(struct pw_arena *arena, cJSON *lines, const struct pw_axis *axis,
                        const struct pw_track_standing *standing)
{
    if (standing->parts == 1)
        pw_json_text(lines, NULL,
                     pw_arena_printf(arena, "since %s", blame(arena, axis, &standing->cause)));
    if (standing->parts > 1)
        pw_json_text(lines, NULL,
                     pw_arena_printf(arena, "the largest of %zu changes is %s, since %s",
                                     standing->parts, pw_trend_size(arena, standing->cause.change),
                                     blame(arena, axis, &standing->cause)));
    if (standing->latest.first != standing->cause.first)
        pw_json_text(lines, NULL,
                     pw_arena_printf(arena, "and lately %s, since %s",
                                     pw_trend_size(arena, standing->latest.change),
                                     blame(arena, axis, &standing->latest)));
    if (standing->reason)
        pw_json_text(lines, NULL, pw_text_shorten(arena, standing->reason, 300));
}

static void add_standings(struct pw_arena *arena, cJSON *standings, const struct pw_trend *trend,
                          size_t most)
{
    PW_EACH(each, trend->setups, trend->count < most ? trend->count : most) {
        cJSON *object = pw_json_object(standings, NULL);
        pw_json_number(object, "setup", (double)each->setup);
        pw_json_text(object, "whose", trend->track->setups[each->setup].label);
        pw_json_text(object, "status", pw_health_name(each->standing.health));
        pw_json_text(object, "change", pw_trend_standing_size(arena, &each->standing));
        add_remarks(arena, pw_json_array(object, "remarks"), trend->axis, &each->standing);
    }
}

/* With the standings of its worst set-ups, up to `most`. */
static cJSON *describe(struct pw_arena *arena, const struct pw_trend *trend, const char *file,
                       size_t most)
{
    const struct pw_track *track = trend->track;
    const struct pw_track_standing *worst = &trend->setups->standing;
    cJSON *row = cJSON_CreateObject();
    pw_trend_describe(row, track->benchmark, &track->metric);
    pw_json_text(row, "title", pw_trend_title(arena, track->benchmark, track->metric.name));
    pw_json_text(row, "file", file);
    pw_json_text(row, "latest", pw_trend_latest(arena, trend->setups));
    pw_json_number(row, "harm", worst->reason ? NAN : worst->harm);
    pw_json_number(row, "setupCount", (double)trend->count);
    add_standings(arena, pw_json_array(row, "standings"), trend, most);
    size_t count = 0;
    const double *heights = pw_trend_outline(arena, &count, trend, OUTLINE_POINTS);
    char outline[OUTLINE_POINTS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        outline[i] = (char)('a' + lround(('z' - 'a') * heights[i]));
    pw_json_text(row, "outline", outline);
    return row;
}

static void add_changes(struct pw_arena *arena, cJSON *changes, const struct pw_trend *trend)
{
    PW_EACH(change, trend->changes.items, trend->changes.count) {
        cJSON *object = pw_json_object(changes, NULL);
        pw_json_number(object, "before", (double)change->before);
        pw_json_number(object, "first", (double)change->first);
        pw_json_number(object, "last", (double)change->last);
        add_commit(arena, object, "commit", &trend->axis->commits[change->first]);
        pw_json_text(object, "kind", pw_trend_whereabouts(arena, trend->axis, change));
        pw_json_text(object, "change", pw_trend_size(arena, change->change));
        pw_json_number(object, "setup", (double)change->setup);
        pw_json_text(object, "whose", trend->track->setups[change->setup].label);
        pw_json_flag(object, "worse", change->worse);
        pw_json_flag(object, "paired", change->paired);
    }
}

/* To no more digits than a chart can show. What is not known is left empty. */
static void write_point(struct pw_buffer *script, const struct pw_point *point, bool chained)
{
    char text[160];
    int length = snprintf(text, sizeof text, "[%zu,%zu", point->position, point->setup);
    const struct pw_level levels[] = {point->drawn, point->measured};
    PW_EACH(level, levels, chained ? 2 : 1)
        length += snprintf(text + length, sizeof text - (size_t)length,
                           isfinite(level->margin) ? ",%.6g,%.2g" : ",%.6g,", level->value,
                           level->margin);
    if (point->link)
        length += snprintf(text + length, sizeof text - (size_t)length, ",%.3g",
                           expm1(fmin(point->link->contrast.effect, 200)));
    pw_buffer_add(script, text, (size_t)length);
    pw_buffer_add(script, "],", 2);
}

const char *pw_dashboard_add(struct pw_dashboard *dashboard, struct pw_buffer *script,
                             const struct pw_trend *trend)
{
    struct pw_arena *arena = script->arena;
    const struct pw_track *track = trend->track;
    const struct pw_metric *metric = &track->metric;
    const char *name = name_after(
        dashboard->arena, pw_arena_printf(arena, "%s\n%s\n%s\n%s", track->benchmark, metric->name,
                                          metric->unit, pw_metric_better(metric)));
    const struct pw_track_standing *worst = &trend->setups->standing;
    *PW_APPEND(dashboard->arena, dashboard->rows, dashboard->count) =
        (struct pw_dashboard_row){worst->health, fabs(worst->harm),
                                  pw_trend_title(dashboard->arena, track->benchmark, metric->name),
                                  describe(arena, trend, name, OVERVIEW_SETUPS)};

    cJSON *root = describe(arena, trend, name, SIZE_MAX);
    cJSON *setups = pw_json_array(root, "setups");
    PW_EACH(setup, track->setups, track->setup_count) {
        cJSON *object = pw_json_object(setups, NULL);
        pw_json_text(object, "name", setup->name);
        pw_json_text(object, "key", pw_arena_slice(arena, name_after(arena, setup->name), 8));
    }
    add_changes(arena, pw_json_array(root, "changes"), trend);
    pw_json_flag(root, "chained", track->link_count > 0);
    pw_json_text(root, "keys", dashboard->keys);
    pw_json_texts(root, "pages", &dashboard->pages);
    pw_json_number(root, "pageSize", PAGE_COMMITS);
    pw_buffer_printf(script, "receive(\"%s\",{...", name);
    pw_json_finish_compact(script, root);
    pw_buffer_printf(script, ",points:[");
    PW_EACH(point, track->points, track->count)
        write_point(script, point, track->link_count > 0);
    pw_buffer_printf(script, "]});\n");
    return name;
}

static int by_attention(const void *one, const void *other)
{
    const struct pw_dashboard_row *a = one;
    const struct pw_dashboard_row *b = other;
    if (a->health != b->health)
        return a->health < b->health ? -1 : 1;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size)
                              : strverscmp(a->title, b->title);
}

void pw_dashboard_index(struct pw_buffer *out, struct pw_dashboard *dashboard)
{
    const struct pw_axis *axis = dashboard->axis;
    cJSON *root = cJSON_CreateObject();
    pw_json_text(root, "title", dashboard->title);
    pw_json_text(root, "commitUrl", dashboard->commit_url);
    pw_json_text(root, "date", dashboard->date);
    pw_json_number(root, "commits", (double)axis->count);
    add_commit(out->arena, root, "last", &axis->commits[axis->count - 1]);
    pw_order_items(dashboard->rows, dashboard->count, sizeof *dashboard->rows, by_attention);
    cJSON *rows = pw_json_array(root, "rows");
    PW_EACH(row, dashboard->rows, dashboard->count)
        cJSON_AddItemToArray(rows, row->json);
    pw_page_write(out, pw_arena_printf(out->arena, "%s\n%s", chart_js, dashboard_js), root);
}
