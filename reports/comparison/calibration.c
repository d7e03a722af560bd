#include "reports/comparison/calibration.h"

#include <math.h>
#include <string.h>

#include "reports/common/jsonout.h"
#include "reports/common/table.h"
#include "util/text.h"
#include "util/units.h"

static bool is_noisy(const struct pw_resolution *item)
{
    return pw_resolution_threshold(item) > item->threshold;
}

/* The config's "overrides". They are gates, since a gate may have a threshold of its own. */
static void add_overrides(struct pw_arena *arena, cJSON *parent,
                          const struct pw_calibration *calibration)
{
    cJSON *overrides = pw_json_object(parent, "overrides");
    for (size_t i = 0; i < calibration->count; i++) {
        const char *name = calibration->items[i].benchmark;
        if (!is_noisy(&calibration->items[i]) || cJSON_GetObjectItemCaseSensitive(overrides, name))
            continue;
        struct pw_strings gates = {0};
        for (size_t j = 0; j < calibration->count; j++)
            if (strcmp(calibration->items[j].benchmark, name) == 0)
                pw_strings_add(
                    arena, &gates,
                    pw_arena_printf(arena, "%s=%g%%", calibration->items[j].metric,
                                    100 * pw_resolution_threshold(&calibration->items[j])));
        pw_json_texts(pw_json_object(overrides, name), "gate", &gates);
    }
}

static const char *percent(struct pw_arena *arena, double fraction)
{
    return pw_arena_copy(arena, pw_units_format_change(fraction).text + 1);
}

static struct pw_cell advice(struct pw_arena *arena, const struct pw_resolution *item)
{
    if (!is_noisy(item))
        return (struct pw_cell){pw_arena_printf(arena, "keep %g%%", 100 * item->threshold),
                                PW_GREEN};
    double budget_ns = pw_resolution_budget_ns(item);
    const char *instead = budget_ns < PW_MOST_ADVISED_NS
                              ? pw_arena_printf(arena, ", or budget %.0fs", ceil(budget_ns / 1e9))
                              : "";
    return (struct pw_cell){
        pw_arena_printf(arena, "threshold %g%%%s", 100 * pw_resolution_threshold(item), instead),
        PW_YELLOW};
}

void pw_calibration_text(struct pw_buffer *out, const struct pw_calibration *calibration,
                         bool colour)
{
    struct pw_arena *arena = out->arena;
    struct pw_table table = {.arena = arena, .alignment = "lrrrrl"};
    pw_table_heading(&table, PW_WORDS("benchmark", "error", "detects", "false alarms",
                                      "inconclusive", "advice"));
    bool noisy = false;
    for (size_t i = 0; i < calibration->count; i++) {
        const struct pw_resolution *item = &calibration->items[i];
        struct pw_cell *cells = pw_table_row(&table)->cells;
        cells[0].text = pw_text_equal(item->metric, "time")
                            ? item->benchmark
                            : pw_arena_printf(arena, "%s: %s", item->benchmark, item->metric);
        cells[1].text = percent(arena, pw_resolution_error(item));
        cells[2].text = percent(arena, pw_resolution_detectable(item));
        cells[3] =
            (struct pw_cell){pw_arena_printf(arena, "%u of %u", item->false_alarms, item->runs),
                             item->false_alarms ? PW_RED : PW_PLAIN};
        cells[4].text = pw_arena_printf(arena, "%u of %u", item->inconclusive, item->runs);
        cells[5] = advice(arena, item);
        noisy |= is_noisy(item);
    }
    pw_table_write(out, &table, colour);
    pw_buffer_printf(out, "\n\"detects\" is the smallest change that is told from none 19 times in "
                          "20, within the budget.\n");
    for (size_t i = 0; i < calibration->notes.count; i++)
        pw_buffer_printf(out, "%s\n", pw_text_printable(arena, calibration->notes.items[i]));
    pw_buffer_printf(out, "%u of %u runs of the unchanged suite would have failed.\n",
                     calibration->failed_runs, calibration->runs);
    if (!noisy) {
        pw_buffer_printf(out, "The settings suit this machine.\n");
        return;
    }
    cJSON *config = cJSON_CreateObject();
    struct pw_buffer text = pw_buffer_new(arena);
    add_overrides(arena, config, calibration);
    pw_json_finish(&text, config);
    pw_buffer_printf(out, "\nFor perfward.json:\n%s", pw_text_block(arena, text.data, "  "));
}

void pw_calibration_json(struct pw_buffer *out, const struct pw_calibration *calibration)
{
    cJSON *root = cJSON_CreateObject();
    pw_json_text(root, "schema", "perfward.calibration/1");
    pw_json_machine(root, &calibration->machine);
    pw_json_number(root, "runs", calibration->runs);
    pw_json_number(root, "failed_runs", calibration->failed_runs);
    cJSON *benchmarks = pw_json_array(root, "benchmarks");
    for (size_t i = 0; i < calibration->count; i++) {
        const struct pw_resolution *item = &calibration->items[i];
        cJSON *object = pw_json_object(benchmarks, NULL);
        pw_json_text(object, "name", item->benchmark);
        pw_json_text(object, "metric", item->metric);
        pw_json_number(object, "runs", item->runs);
        pw_json_number(object, "error", pw_resolution_error(item));
        pw_json_number(object, "detectable", pw_resolution_detectable(item));
        pw_json_number(object, "false_alarms", item->false_alarms);
        pw_json_number(object, "inconclusive", item->inconclusive);
        pw_json_number(object, "interval_misses", item->misses);
        pw_json_number(object, "threshold", item->threshold);
        pw_json_number(object, "suggested_threshold", pw_resolution_threshold(item));
        pw_json_number(object, "suggested_budget_ns",
                       is_noisy(item) ? pw_resolution_budget_ns(item) : NAN);
    }
    add_overrides(out->arena, root, calibration);
    pw_json_texts(root, "notes", &calibration->notes);
    pw_json_finish(out, root);
}
