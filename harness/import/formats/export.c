/* perfward's own JSON export. Its units and names are already perfward's, and stay as they are. */
#include <math.h>

#include "import/common/dates.h"
#include "import/formats/format.h"
#include "util/text.h"

static bool takes(const cJSON *document)
{
    const char *schema = pw_input_text(document, "schema");
    return schema && pw_text_starts(schema, "perfward.");
}

static const char *text_of(struct pw_result_builder *builder, const cJSON *object, const char *key)
{
    return pw_result_builder_intern(builder, pw_input_text(object, key));
}

static const char *required_text(struct pw_result_builder *builder, const cJSON *object,
                                 const char *key)
{
    const char *text = text_of(builder, object, key);
    builder->at = object;
    if (!text)
        pw_result_builder_refuse(builder, "\"%s\" is missing. Export the results again", key);
    return text ? text : "";
}

/* 0 where it is absent. */
static double bounded(struct pw_result_builder *builder, const cJSON *value, double most)
{
    double number = value && !cJSON_IsNull(value) ? pw_input_value(value) : 0;
    if (number >= 0 && number <= most)
        return number;
    builder->at = value;
    pw_result_builder_refuse(builder, "a number is out of its range. Export the results again");
    return 0;
}

static double count_of(struct pw_result_builder *builder, const cJSON *object, const char *key)
{
    return bounded(builder, pw_input_member(object, key), 1e18);
}

/* NaN where it is absent. */
static double amount_of(struct pw_result_builder *builder, const cJSON *object, const char *key)
{
    const cJSON *value = pw_input_member(object, key);
    return value && !cJSON_IsNull(value) ? bounded(builder, value, 1e150) : NAN;
}

static double real_of(struct pw_result_builder *builder, const cJSON *value)
{
    double number = pw_input_value(value);
    if (fabs(number) < 1e150)
        return number;
    builder->at = value ? value : builder->at;
    pw_result_builder_refuse(builder, "a value is not a finite number. Export the results again");
    return 0;
}

/* Exactly enough for the container's items, or NULL if it has none. */
static void *room_for(struct pw_result_builder *builder, const cJSON *container, size_t size)
{
    size_t count = 0;
    PW_EACH_ITEM(builder, item, container)
        count++;
    return count ? pw_arena_alloc(builder->arena, count, size) : NULL;
}

static void read_series(struct pw_result_builder *builder, struct pw_series *series,
                        const cJSON *object)
{
    series->metric = (struct pw_metric){
        pw_result_builder_intern(builder, object->string), required_text(builder, object, "unit"),
        pw_text_equal(pw_input_text(object, "better"), "higher"),
        required_text(builder, object, "source"), text_of(builder, object, "event")};
    series->harmonic = cJSON_IsTrue(pw_input_member(object, "harmonic"));
    series->unavailable = text_of(builder, object, "unavailable");
    if (series->unavailable)
        return;
    const cJSON *samples = pw_input_member(object, "samples");
    series->samples = room_for(builder, samples, sizeof *series->samples);
    PW_EACH_ITEM(builder, item, samples)
        series->samples[series->count++] = (struct pw_sample){
            .value = real_of(builder, pw_input_first(item)),
            .pair = (uint32_t)bounded(builder, cJSON_GetArrayItem(item, 1), UINT32_MAX),
            .layout = (uint8_t)bounded(builder, cJSON_GetArrayItem(item, 2), UINT8_MAX),
            .disturbed = bounded(builder, cJSON_GetArrayItem(item, 3), 1) != 0,
        };
    pw_series_set_level(series, pw_input_number(object, "value"));
    if (!series->count)
        series->summary =
            (struct pw_summary){(size_t)fmax(count_of(builder, object, "sample_count"), 1),
                                real_of(builder, pw_input_member(object, "value")),
                                amount_of(builder, object, "standard_error")};
    const cJSON *effect = pw_input_member(object, "effect");
    if (effect)
        series->contrast = (struct pw_contrast){real_of(builder, effect),
                                                count_of(builder, object, "effect_error"),
                                                count_of(builder, object, "effect_df")};
}

static void read_region(struct pw_result_builder *builder, struct pw_region_facts *region,
                        const cJSON *object)
{
    region->parent = text_of(builder, object, "parent");
    region->benchmark = region->parent ? required_text(builder, object, "benchmark") : NULL;
    region->overhead_ns = amount_of(builder, object, "overhead_ns");
    region->counted_share = amount_of(builder, object, "counted_share");
    PW_EACH_ITEM(builder, thread, pw_input_member(object, "threads")) {
        const cJSON *rank = pw_input_member(thread, "rank");
        for (const cJSON *item = pw_input_all(pw_input_member(thread, "metrics"));
             item && item->string; item = item->next)
            *PW_APPEND(builder->arena, region->figures, region->figure_count) =
                (struct pw_thread_figure){
                    cJSON_IsNumber(rank) ? (int)bounded(builder, rank, 1e9) : -1,
                    (int)bounded(builder, pw_input_member(thread, "thread"), 1e9),
                    pw_result_builder_intern(builder, item->string), real_of(builder, item)};
    }
}

static struct pw_strings texts_of(struct pw_result_builder *builder, const cJSON *object,
                                  const char *key)
{
    struct pw_strings texts = {0};
    PW_EACH_ITEM(builder, item, pw_input_member(object, key))
        if (cJSON_IsString(item))
            pw_strings_add(builder->arena, &texts,
                           pw_result_builder_intern(builder, item->valuestring));
    return texts;
}

static void read_explanation(struct pw_result_builder *builder, struct pw_explanation *explanation,
                             const cJSON *object)
{
    explanation->profile = text_of(builder, object, "profile");
    explanation->note = text_of(builder, object, "culprits_note");
    explanation->same_cause = text_of(builder, object, "same_cause");
    PW_EACH_ITEM(builder, item, pw_input_member(object, "culprits"))
        *PW_APPEND(builder->arena, explanation->culprits, explanation->culprit_count) =
            (struct pw_culprit){
                required_text(builder, item, "function"),
                text_of(builder, item, "file"),
                (unsigned)bounded(builder, pw_input_member(item, "line"), 1e9),
                real_of(builder, pw_input_member(item, "added_ns")),
                cJSON_IsTrue(pw_input_member(item, "waiting")),
                .touched = cJSON_IsTrue(pw_input_member(item, "touched")),
                .metric = text_of(builder, item, "metric"),
                .added = pw_input_text(item, "metric")
                             ? real_of(builder, pw_input_member(item, "added"))
                             : 0,
                .path = texts_of(builder, item, "path"),
                .kinds = texts_of(builder, item, "kinds"),
                .hunk = text_of(builder, item, "hunk"),
                .lines = text_of(builder, item, "lines"),
                .code = {text_of(builder, item, "base_code"), text_of(builder, item, "head_code")}};
}

static void read_result(struct pw_result_builder *builder, const cJSON *object)
{
    builder->at = object;
    struct pw_result *result = pw_arena_alloc(builder->arena, 1, sizeof *result);
    *result = (struct pw_result){
        .name = text_of(builder, object, "name"),
        .kind = required_text(builder, object, "kind"),
        .reason = text_of(builder, object, "reason"),
        .output = text_of(builder, object, "output"),
        .pairing = text_of(builder, object, "pairing"),
        .look = (unsigned)bounded(builder, pw_input_member(object, "look"), UINT32_MAX),
        .layouts = (unsigned)bounded(builder, pw_input_member(object, "layouts"), 1000),
        .layout_not_varied = text_of(builder, object, "layout_not_varied"),
        .interleave = text_of(builder, object, "interleave"),
        .interleave_reason = text_of(builder, object, "interleave_reason"),
        .loop_removed = cJSON_IsTrue(pw_input_member(object, "loop_removed")),
        .identical = cJSON_IsTrue(pw_input_member(object, "identical")),
        .iterations = (uint64_t)count_of(builder, object, "iterations"),
        .slices = (uint64_t)count_of(builder, object, "slices"),
        .discarded = (uint64_t)count_of(builder, object, "discarded"),
        .lost_ns = fmax(pw_input_number(object, "lost_ns"), 0),
        .spent_ns = count_of(builder, object, "spent_ns"),
    };
    read_region(builder, &result->region, object);
    read_explanation(builder, &result->explanation, object);
    const char *state = required_text(builder, object, "state");
    if (!pw_text_equal(state, pw_state_name(PW_MEASURED))) {
        result->state = pw_text_equal(state, pw_state_name(PW_SKIPPED)) ? PW_SKIPPED : PW_FAILED;
        result->reason =
            result->reason && *result->reason ? result->reason : "the file gives no reason";
    }
    PW_EACH_ITEM(builder, item, pw_input_member(object, "warnings"))
        if (cJSON_IsString(item))
            pw_strings_add(builder->arena, &result->warnings,
                           pw_result_builder_intern(builder, item->valuestring));
    const cJSON *metrics = pw_input_member(object, "metrics");
    result->series = room_for(builder, metrics, sizeof *result->series);
    PW_EACH_ITEM(builder, item, metrics) {
        if (!item->string || pw_result_find(result, item->string) ||
            result->series_count == PW_IMPORT_MOST_METRICS)
            pw_result_builder_refuse(
                builder,
                "\"metrics\" must be an object, with each name once and at most %d of them",
                PW_IMPORT_MOST_METRICS);
        else
            read_series(builder, &result->series[result->series_count++], item);
    }
    builder->at = object;
    pw_result_builder_whole(builder, result);
}

static void read_run(struct pw_result_builder *builder, const cJSON *object)
{
    const char *uid = required_text(builder, object, "uid");
    struct pw_run *run = pw_result_builder_run(builder, uid);
    const cJSON *machine = pw_input_member(object, "machine");
    run->uid = uid;
    run->origin = (struct pw_origin){
        .label = required_text(builder, object, "label"),
        .commit = text_of(builder, object, "commit"),
        .subject = text_of(builder, object, "subject"),
        .dirty = cJSON_IsTrue(pw_input_member(object, "dirty")),
    };
    pw_input_date(builder, pw_input_text(object, "date"));
    run->measured_at =
        pw_date_read(builder->arena, required_text(builder, object, "measured_at"), 0);
    run->against = text_of(builder, object, "against");
    run->imported = cJSON_IsTrue(pw_input_member(object, "imported"));
    run->compiler = text_of(builder, object, "compiler");
    run->build_flags = text_of(builder, object, "build_flags");
    run->machine = (struct pw_machine){
        .name = required_text(builder, machine ? machine : object, "name"),
        .cpu = text_of(builder, machine, "cpu"),
        .arch = text_of(builder, machine, "arch"),
        .cpus = (int)bounded(builder, pw_input_member(machine, "cpus"), 1e9),
        .memory_bytes = count_of(builder, machine, "memory_bytes"),
        .os = text_of(builder, machine, "os"),
        .kernel = text_of(builder, machine, "kernel"),
        .host = text_of(builder, machine, "host"),
        .is_virtual = cJSON_IsTrue(pw_input_member(machine, "virtual")),
    };
    PW_EACH_ITEM(builder, item, pw_input_member(object, "benchmarks"))
        read_result(builder, item);
}

static void read_document(struct pw_result_builder *builder, const cJSON *root)
{
    const char *schema = pw_input_text(root, "schema");
    builder->at = root;
    if (pw_text_starts(schema, "perfward.export/") && !pw_text_equal(schema, "perfward.export/1"))
        pw_result_builder_refuse(builder, "it is from a newer perfward (%s). Upgrade perfward",
                                 schema);
    else if (!pw_text_equal(schema, "perfward.export/1"))
        pw_result_builder_refuse(builder,
                                 "it is a report (%s), which holds no samples. `perfward export` "
                                 "writes what can be imported",
                                 schema);
    PW_EACH_ITEM(builder, item, pw_input_member(root, "runs"))
        read_run(builder, item);
}

const struct pw_importer pw_export_importer = {
    .name = "perfward",
    .title = "its own export",
    .family = PW_IMPORT_JSON,
    .takes = takes,
    .read = read_document,
};
