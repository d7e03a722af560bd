#include "reports/history/changes.h"

#include <math.h>
#include <string.h>

#include "reports/common/table.h"
#include "util/order.h"
#include "util/text.h"
#include "util/units.h"

static const char *const confirmations[] = {NULL, "confirmed", "refuted", "unclear"};

void pw_change_list_add(struct pw_arena *arena, struct pw_change_list *list,
                        const struct pw_trend *trend)
{
    const struct pw_metric *metric = &trend->track->metric;
    list->axis = trend->axis;
    list->tracks++;
    PW_EACH(change, trend->changes.items, trend->changes.count) {
        const char *whose = trend->track->setups[change->setup].label;
        *PW_APPEND(arena, list->items, list->count) = (struct pw_listed_change){
            .benchmark = trend->track->benchmark,
            .metric = {.name = pw_arena_copy(arena, metric->name),
                       .unit = pw_arena_copy(arena, metric->unit),
                       .higher_is_better = metric->higher_is_better},
            .threshold = trend->threshold,
            .change = *change,
            .setup = pw_arena_copy(arena, trend->track->setups[change->setup].name),
            .whose = whose ? pw_arena_copy(arena, whose) : NULL,
            .measured = NAN,
            .interval = {NAN, NAN},
        };
    }
}

static int oldest_first(const void *one, const void *other)
{
    const struct pw_listed_change *a = one;
    const struct pw_listed_change *b = other;
    if (a->change.first != b->change.first)
        return a->change.first < b->change.first ? -1 : 1;
    int order = strcmp(a->benchmark, b->benchmark);
    order = order ? order : strcmp(a->metric.name, b->metric.name);
    const double excess = pw_change_harm(&a->change) - pw_change_harm(&b->change);
    order = order ? order : (excess < 0) - (excess > 0);
    return order ? order : strcmp(a->setup, b->setup);
}

void pw_change_list_sort(struct pw_change_list *list)
{
    pw_order_items(list->items, list->count, sizeof *list->items, oldest_first);
}

static const char *evidence(struct pw_arena *arena, const struct pw_listed_change *item)
{
    if (item->confirmation == PW_NOT_TRIED)
        return item->change.paired ? "side by side" : "stored values";
    return pw_arena_printf(arena, "%s: %s", confirmations[item->confirmation],
                           item->reason            ? pw_text_shorten(arena, item->reason, 100)
                           : isnan(item->measured) ? "from 0"
                                                   : pw_units_format_change(item->measured).text);
}

void pw_change_list_text(struct pw_buffer *out, const struct pw_change_list *list, bool colour)
{
    struct pw_arena *arena = out->arena;
    struct pw_table table = {.arena = arena, .alignment = "lllrlll"};
    pw_table_heading(&table,
                     PW_WORDS("commit", "benchmark", "", "change", "kind", "evidence", "subject"));
    size_t worse = 0;
    size_t refuted = 0;
    PW_EACH(item, list->items, list->count) {
        const struct pw_origin *origin = &list->axis->commits[item->change.first];
        struct pw_cell *cells = pw_table_row(&table)->cells;
        enum pw_tone tone = item->change.worse ? PW_RED : PW_GREEN;
        cells[0].text = pw_origin_short(arena, origin);
        cells[1].text = pw_trend_title(arena, item->benchmark, item->metric.name);
        cells[2].text = item->whose;
        if (item->whose)
            table.rows->cells[2].text = "set-up";
        cells[3] = (struct pw_cell){pw_trend_size(arena, item->change.change),
                                    item->confirmation == PW_REFUTED ? PW_DIM : tone};
        cells[4].text = pw_trend_whereabouts(arena, list->axis, &item->change);
        cells[5].text = evidence(arena, item);
        cells[6] = (struct pw_cell){
            origin->subject ? pw_text_shorten(arena, origin->subject, 60) : NULL, PW_DIM};
        refuted += item->confirmation == PW_REFUTED;
        worse += item->change.worse && item->confirmation != PW_REFUTED;
    }
    const char *commits = pw_text_count(arena, list->axis->count, "commit");
    if (list->count == 0) {
        pw_buffer_printf(out, "No change in %zu series over %s.\n", list->tracks, commits);
        return;
    }
    pw_table_write(out, &table, colour);
    pw_buffer_printf(out, "\n%zu for the worse and %zu for the better%s, in %zu series over %s.\n",
                     worse, list->count - worse - refuted,
                     refuted ? pw_arena_printf(arena, ", and %zu refuted", refuted) : "",
                     list->tracks, commits);
}

void pw_change_list_json(struct pw_buffer *out, const struct pw_change_list *list)
{
    cJSON *root = cJSON_CreateObject();
    pw_json_text(root, "schema", "perfward.changes/1");
    cJSON *changes = pw_json_array(root, "changes");
    PW_EACH(item, list->items, list->count) {
        const struct pw_change *change = &item->change;
        const struct pw_origin *commits = list->axis->commits;
        cJSON *object = pw_json_object(changes, NULL);
        pw_trend_describe(object, item->benchmark, &item->metric);
        pw_json_text(object, "setup", item->setup);
        pw_json_text(object, "commit", commits[change->first].commit);
        pw_json_number(object, "change", change->change);
        pw_json_text(object, "kind", pw_change_is_creep(change) ? "creep" : "step");
        pw_json_text(object, "verdict", change->worse ? "regressed" : "improved");
        pw_json_text(object, "date", commits[change->first].date);
        pw_json_text(object, "subject", commits[change->first].subject);
        pw_json_text(object, "before", commits[change->before].commit);
        pw_json_text(object, "until", commits[change->last].commit);
        pw_json_number(object, "commits",
                       (double)pw_axis_span(list->axis, change->before, change->last));
        pw_json_flag(object, "paired", change->paired);
        if (item->confirmation == PW_NOT_TRIED)
            continue;
        cJSON *again = pw_json_object(object, "confirmation");
        pw_json_text(again, "outcome", confirmations[item->confirmation]);
        pw_json_number(again, "change", item->measured);
        pw_json_pair(again, "interval", item->interval[0], item->interval[1]);
        pw_json_text(again, "reason", item->reason);
    }
    pw_json_finish(out, root);
}
