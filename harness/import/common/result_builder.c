#include "import/common/result_builder.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "util/text.h"

/* Larger values would overflow when squared. */
#define MOST_VALUE 1e150
#define NAMED_GAPS 5

void pw_result_builder_refuse(struct pw_result_builder *builder, const char *format, ...)
{
    if (builder->status != PW_OK)
        return;
    size_t line = builder->line;
    for (const struct pw_json_piece *piece = builder->pieces; piece && builder->at && !line;
         piece = piece->older) {
        /* Its neighbours are pieces of their own. */
        cJSON *root = piece->document.root;
        cJSON *next = root->next;
        root->next = NULL;
        line = (size_t)pw_jsonc_line(&piece->document, builder->at);
        root->next = next;
        line += line ? pw_text_line_of(piece->text, piece->start) - 1 : 0;
    }
    va_list args;
    va_start(args, format);
    const char *problem =
        pw_text_shorten(builder->scratch, pw_arena_vprintf(builder->scratch, format, args), 2000);
    va_end(args);
    builder->status =
        line ? pw_fail(builder->err, PW_EINPUT, "%s:%zu: %s", builder->name, line, problem)
             : pw_fail(builder->err, PW_EINPUT, "%s: %s", builder->name, problem);
}

void pw_result_builder_note(struct pw_result_builder *builder, const char *format, ...)
{
    if (builder->notes.count >= 20)
        return;
    va_list args;
    va_start(args, format);
    pw_strings_add_once(
        builder->arena, &builder->notes,
        pw_result_builder_keep(builder,
                               pw_arena_printf(builder->scratch, "%s: %s.", builder->name,
                                               pw_arena_vprintf(builder->scratch, format, args))));
    va_end(args);
}

const char *pw_result_builder_intern(struct pw_result_builder *builder, const char *text)
{
    return text ? pw_pool_text(&builder->texts, pw_pool_add(builder->arena, &builder->texts, text))
                : NULL;
}

const char *pw_result_builder_keep(struct pw_result_builder *builder, const char *text)
{
    return text && *text ? pw_result_builder_intern(builder, text) : NULL;
}

static uint32_t *tag_of(struct pw_result_builder *builder, struct pw_pool *pool, const char *key)
{
    return pw_pool_tag(pool, pw_pool_add(builder->arena, pool, key));
}

struct pw_run *pw_result_builder_run(struct pw_result_builder *builder, const char *key)
{
    uint32_t *number = tag_of(builder, &builder->run_keys, key);
    if (!*number) {
        *PW_APPEND(builder->arena, builder->runs, builder->run_count) =
            (struct pw_run){.origin.label = builder->name,
                            .machine.name = PW_IMPORT_UNKNOWN_MACHINE,
                            .imported = true};
        *number = (uint32_t)builder->run_count;
    }
    builder->current = *number - 1;
    return &builder->runs[builder->current];
}

static struct pw_run *current_run(struct pw_result_builder *builder)
{
    return builder->run_count ? &builder->runs[builder->current]
                              : pw_result_builder_run(builder, "");
}

void pw_result_builder_machine(struct pw_result_builder *builder, const char *processor,
                               double cpus)
{
    struct pw_machine *machine = &current_run(builder)->machine;
    machine->cpu = pw_result_builder_keep(builder, processor);
    machine->cpus = cpus >= 1 && cpus < 1e9 ? (int)cpus : 0;
    machine->name = machine->cpu ? machine->cpu : PW_IMPORT_UNKNOWN_MACHINE;
    if (machine->cpus)
        machine->name = pw_result_builder_keep(
            builder, pw_arena_printf(builder->scratch, "%s, %d CPU%s", machine->name, machine->cpus,
                                     machine->cpus == 1 ? "" : "s"));
}

static bool check_name(struct pw_result_builder *builder, const char *name, const char *what)
{
    if (!name || !*name)
        pw_result_builder_refuse(builder, "a %s has no name. Give it one", what);
    else if (strlen(name) > PW_IMPORT_MOST_NAME_BYTES)
        pw_result_builder_refuse(builder, "a %s's name is longer than the limit of %d bytes", what,
                                 PW_IMPORT_MOST_NAME_BYTES);
    return name && builder->status == PW_OK;
}

static void append(struct pw_result_builder *builder, const char *benchmark,
                   struct pw_import_record record)
{
    if (!check_name(builder, benchmark, "benchmark"))
        return;
    current_run(builder)->count = 1;
    record.run = (uint32_t)builder->current;
    record.benchmark = pw_pool_add(builder->arena, &builder->records->names, benchmark);
    pw_records_add(builder->records, record);
}

static bool is_higher_better(struct pw_result_builder *builder, const struct pw_measure *measure,
                             const struct pw_metric *metric)
{
    enum pw_stated_direction direction =
        measure->direction ? measure->direction : pw_unit_direction(metric->name, metric->unit);
    /* More free memory is better, so only a time or a rate is beyond what the user says. */
    if (!measure->direction && builder->hints.better && !pw_metric_is_timed(metric))
        return pw_text_equal(builder->hints.better, "higher");
    if (!direction && builder->guessed.count < 100)
        pw_strings_add_once(builder->arena, &builder->guessed, metric->name);
    return direction == PW_DIRECTION_HIGHER;
}

/* Where the records' number, from 1, of the benchmark's first metric of that name is kept. */
static uint32_t *first_of(struct pw_result_builder *builder, const char *benchmark,
                          const char *name)
{
    struct pw_records *records = builder->records;
    uint32_t id = pw_pool_add(builder->arena, &records->names, benchmark);
    uint32_t *first = pw_pool_tag(&records->names, id);
    if (!*first || strcmp(records->metrics[*first - 1].metric.name, name) == 0)
        return first;
    char key[32];
    snprintf(key, sizeof key, "%x %x", id, pw_pool_add(builder->arena, &builder->texts, name));
    first = tag_of(builder, &builder->settled, key);
    key[strcspn(key, " ")] = '\0';
    if (!*first && ++*tag_of(builder, &builder->settled, key) >= PW_IMPORT_MOST_METRICS)
        pw_result_builder_refuse(builder, "%s has more than the limit of %d metrics", benchmark,
                                 PW_IMPORT_MOST_METRICS);
    return first;
}

/* The metric's number in the records. Its text is interned. */
static uint32_t enter(struct pw_result_builder *builder, const struct pw_series *blank)
{
    struct pw_records *records = builder->records;
    const struct pw_metric *metric = &blank->metric;
    char key[128];
    snprintf(key, sizeof key, "%p%p%p%p%d%d", (const void *)metric->name,
             (const void *)metric->unit, (const void *)metric->source, (const void *)metric->event,
             metric->higher_is_better, blank->harmonic);
    uint32_t *number = tag_of(builder, &builder->metric_keys, key);
    if (!*number) {
        *PW_APPEND(builder->arena, records->metrics, records->metric_count) = *blank;
        *number = (uint32_t)records->metric_count;
    }
    return *number - 1;
}

/* One metric of one benchmark has one unit and one direction throughout the file. */
static uint32_t settle(struct pw_result_builder *builder, const struct pw_measure *measure,
                       const char *name, const char *unit)
{
    uint32_t *first = first_of(builder, measure->benchmark, name);
    struct pw_metric metric = {pw_result_builder_intern(builder, name),
                               .unit = pw_result_builder_intern(builder, unit)};
    if (*first)
        metric = builder->records->metrics[*first - 1].metric;
    else
        metric.higher_is_better = is_higher_better(builder, measure, &metric);
    if (!pw_text_equal(metric.unit, unit))
        pw_result_builder_refuse(builder,
                                 "%s of %s is in \"%s\" here and in \"%s\" before, which cannot be "
                                 "converted. Give the two different metrics",
                                 name, measure->benchmark, measure->unit ? measure->unit : "",
                                 metric.unit);
    if (measure->direction &&
        metric.higher_is_better != (measure->direction == PW_DIRECTION_HIGHER))
        pw_result_builder_refuse(
            builder,
            "%s of %s is better when higher in one place and when lower in another. "
            "Make them agree",
            name, measure->benchmark);
    metric.source = measure->source && *measure->source
                        ? pw_result_builder_keep(builder, measure->source)
                        : builder->source;
    metric.event = pw_result_builder_keep(builder, measure->event);
    uint32_t number =
        enter(builder, &(struct pw_series){.metric = metric, .harmonic = measure->harmonic});
    *first = *first ? *first : number + 1;
    return number;
}

/*
 * Sets the record's metric. Returns what turns the file's unit into that metric's, or 0 if refused.
 */
static double identify(struct pw_result_builder *builder, struct pw_measure measure,
                       struct pw_import_record *record)
{
    struct pw_unit unit = pw_unit_convert(measure.unit);
    const char *name = measure.metric ? pw_unit_metric_name(measure.metric) : unit.metric;
    if (!check_name(builder, measure.benchmark, "benchmark") ||
        !check_name(builder, name, "metric"))
        return 0;
    const char *required = pw_unit_required(name);
    if (required && !*unit.name) {
        if (strcmp(required, "count") != 0)
            pw_result_builder_note(builder, "%s has no unit, and was taken to be in %s", name,
                                   required);
        unit.name = required;
    }
    if (required && strcmp(required, "ns") == 0 && strcmp(unit.name, required) != 0)
        pw_result_builder_refuse(
            builder,
            "%s of %s is in \"%s\", which is no unit of time. Use ns, us, ms or s, or "
            "name another metric",
            name, measure.benchmark, measure.unit);

    record->metric = settle(builder, &measure, name, unit.name) & 0xFFFFFFFU;
    return builder->status == PW_OK ? unit.factor : 0;
}

void pw_result_builder_missing(struct pw_result_builder *builder, struct pw_measure measure,
                               const char *reason)
{
    struct pw_import_record record = {.reason = pw_result_builder_keep(builder, reason),
                                      .kind = PW_RECORD_MISSING};
    if (identify(builder, measure, &record) != 0)
        append(builder, measure.benchmark, record);
}

void pw_result_builder_gap(struct pw_result_builder *builder, const char *benchmark,
                           const char *text)
{
    if (builder->gap_count++ >= NAMED_GAPS)
        return;
    const char *line =
        builder->line ? pw_arena_printf(builder->scratch, " on line %zu", builder->line) : "";
    pw_strings_add(builder->arena, &builder->gaps,
                   pw_arena_printf(builder->arena, "\"%s\" for %s%s", text,
                                   pw_text_shorten(builder->scratch, benchmark, 80), line));
}

/* Converts the record's value. Returns the factor, or 0 if the record is not to be recorded. */
static double admit(struct pw_result_builder *builder, struct pw_measure measure,
                    struct pw_import_record *record)
{
    double factor = identify(builder, measure, record);
    if (factor == 0)
        return 0;
    const char *name = builder->records->metrics[record->metric].metric.name;
    record->value *= factor;
    if (!(fabs(record->value) < MOST_VALUE)) {
        pw_result_builder_gap(builder, measure.benchmark,
                              pw_arena_printf(builder->scratch, "%g", record->value / factor));
        pw_result_builder_missing(builder, measure, "the file gives no finite number");
        return 0;
    }
    if (record->value < 0 && pw_text_equal(pw_unit_required(name), "ns"))
        pw_result_builder_refuse(builder, "%s of %s is negative. Correct it, or leave the row out",
                                 name, measure.benchmark);
    return factor;
}

void pw_result_builder_sample(struct pw_result_builder *builder, struct pw_measure measure,
                              double value)
{
    struct pw_import_record record = {.value = value, .kind = PW_RECORD_SAMPLE};
    if (admit(builder, measure, &record) != 0)
        append(builder, measure.benchmark, record);
}

void pw_result_builder_summary(struct pw_result_builder *builder, struct pw_measure measure,
                               double mean, double sd, double count)
{
    struct pw_import_record record = {.value = mean, .kind = PW_RECORD_MEAN};
    double factor = admit(builder, measure, &record);
    if (factor == 0)
        return;
    if (count >= 2 && count < 1e12) {
        struct pw_summary *summary = pw_arena_alloc(builder->arena, 1, sizeof *summary);
        sd *= factor;
        *summary =
            (struct pw_summary){(size_t)count, record.value,
                                sd >= 0 && sd < MOST_VALUE / 1e20 ? sd / sqrt(floor(count)) : NAN};
        record.summary = summary;
        record.kind = PW_RECORD_SUMMARY;
    }
    append(builder, measure.benchmark, record);
}

void pw_result_builder_end(struct pw_result_builder *builder, const char *benchmark,
                           enum pw_state state, const char *reason)
{
    reason =
        reason && *reason ? pw_result_builder_keep(builder, reason) : "the file gives no reason";
    append(builder, benchmark,
           (struct pw_import_record){.reason = reason,
                                     .kind = state == PW_FAILED ? PW_RECORD_FAILED
                                                                : PW_RECORD_SKIPPED});
}

void pw_result_builder_region(struct pw_result_builder *builder, const char *region,
                              const char *parent)
{
    struct pw_region_facts *facts = pw_arena_alloc(builder->arena, 1, sizeof *facts);
    *facts = (struct pw_region_facts){.parent = pw_result_builder_intern(builder, parent),
                                      .overhead_ns = NAN,
                                      .counted_share = NAN};
    append(builder, region, (struct pw_import_record){.region = facts, .kind = PW_RECORD_REGION});
}

void pw_result_builder_iterations(struct pw_result_builder *builder, const char *benchmark,
                                  double iterations)
{
    append(builder, benchmark,
           (struct pw_import_record){.value = iterations, .kind = PW_RECORD_ITERATIONS});
}

void pw_result_builder_whole(struct pw_result_builder *builder, const struct pw_result *result)
{
    append(builder, result->name,
           (struct pw_import_record){.result = result, .kind = PW_RECORD_RESULT});
}

enum pw_status pw_result_builder_finish(struct pw_result_builder *builder, struct pw_imported *out)
{
    struct pw_strings orphans = pw_records_close(builder->records, builder->runs);
    for (size_t i = 0; i < orphans.count; i++)
        pw_result_builder_note(
            builder, "the region \"%s\" came without its benchmark, and was taken for one",
            orphans.items[i]);
    out->records = builder->records;
    out->runs = builder->runs;
    out->firsts = pw_arena_alloc(builder->arena, builder->run_count + 1, sizeof *out->firsts);
    PW_EACH(run, builder->runs, builder->run_count) {
        if (!run->count)
            continue;
        out->firsts[out->count + 1] = out->firsts[out->count] + run->count;
        out->runs[out->count++] = *run;
    }
    builder->line = 0;
    builder->at = NULL;
    if (out->count == 0)
        pw_result_builder_refuse(builder, "it is in the format of %s, but holds no results",
                                 builder->source);
    if (builder->gap_count)
        pw_result_builder_note(builder, "left out, for want of a usable number: %s%s",
                               pw_strings_join(builder->scratch, &builder->gaps, ", "),
                               builder->gap_count > NAMED_GAPS
                                   ? pw_arena_printf(builder->scratch, ", and %zu more",
                                                     builder->gap_count - NAMED_GAPS)
                                   : "");
    if (builder->guessed.count)
        pw_result_builder_note(
            builder,
            "it does not say which way is better for %s, so lower was taken to be. "
            "--better can say",
            pw_strings_some(builder->scratch, &builder->guessed));
    out->notes = builder->notes;
    return builder->status;
}
