#include "reports/common/jsonout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "util/index.h"
#include "util/text.h"

static cJSON *attach(cJSON *parent, const char *key, cJSON *item)
{
    struct pw_arena *scratch = pw_arena_new();
    if (key ? !cJSON_AddItemToObject(parent, pw_text_valid(scratch, key), item)
            : !cJSON_AddItemToArray(parent, item))
        pw_out_of_memory();
    pw_arena_free(scratch);
    return item;
}

cJSON *pw_json_object(cJSON *parent, const char *key)
{
    return attach(parent, key, cJSON_CreateObject());
}

cJSON *pw_json_array(cJSON *parent, const char *key)
{
    return attach(parent, key, cJSON_CreateArray());
}

void pw_json_text(cJSON *parent, const char *key, const char *text)
{
    struct pw_arena *scratch = pw_arena_new();
    attach(parent, key,
           text ? cJSON_CreateString(pw_text_valid(scratch, text)) : cJSON_CreateNull());
    pw_arena_free(scratch);
}

void pw_json_number(cJSON *parent, const char *key, double value)
{
    attach(parent, key, isfinite(value) ? cJSON_CreateNumber(value) : cJSON_CreateNull());
}

void pw_json_flag(cJSON *parent, const char *key, bool value)
{
    attach(parent, key, cJSON_CreateBool(value));
}

void pw_json_texts(cJSON *parent, const char *key, const struct pw_strings *texts)
{
    cJSON *array = pw_json_array(parent, key);
    for (size_t i = 0; i < texts->count; i++)
        pw_json_text(array, NULL, texts->items[i]);
}

void pw_json_pair(cJSON *parent, const char *key, double first, double second)
{
    bool known = isfinite(first) && isfinite(second);
    attach(parent, key,
           known ? cJSON_CreateDoubleArray((const double[]){first, second}, 2)
                 : cJSON_CreateNull());
}

void pw_json_machine(cJSON *parent, const struct pw_machine *machine)
{
    if (!machine->name) {
        pw_json_text(parent, "machine", NULL);
        return;
    }
    cJSON *object = pw_json_object(parent, "machine");
    pw_json_text(object, "name", machine->name);
    pw_json_text(object, "cpu", machine->cpu);
    pw_json_text(object, "arch", machine->arch);
    pw_json_number(object, "cpus", machine->cpus > 0 ? (double)machine->cpus : NAN);
    pw_json_number(object, "memory_bytes", machine->memory_bytes > 0 ? machine->memory_bytes : NAN);
    pw_json_flag(object, "virtual", machine->is_virtual);
    pw_json_text(object, "os", machine->os);
    pw_json_text(object, "kernel", machine->kernel);
    pw_json_text(object, "host", machine->host);
}

static void finish(struct pw_buffer *out, cJSON *root, char *text)
{
    if (!text)
        pw_out_of_memory();
    pw_buffer_add(out, text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(root);
}

void pw_json_finish(struct pw_buffer *out, cJSON *root)
{
    finish(out, root, cJSON_Print(root));
    pw_buffer_printf(out, "\n");
}

void pw_json_finish_compact(struct pw_buffer *out, cJSON *root)
{
    finish(out, root, cJSON_PrintUnformatted(root));
}

void pw_json_origin(cJSON *object, const struct pw_origin *origin)
{
    pw_json_text(object, "commit", origin->commit);
    pw_json_flag(object, "dirty", origin->dirty);
    pw_json_text(object, "label", origin->label);
    pw_json_text(object, "subject", origin->subject);
}

static void add_if_any(cJSON *object, const char *key, const char *text)
{
    if (text)
        pw_json_text(object, key, text);
}

void pw_json_culprits(cJSON *object, const struct pw_explanation *explanation)
{
    if (!pw_explanation_exists(explanation))
        return;
    cJSON *culprits = pw_json_array(object, "culprits");
    PW_EACH(culprit, explanation->culprits, explanation->culprit_count) {
        cJSON *item = pw_json_object(culprits, NULL);
        pw_json_text(item, "function", culprit->function);
        pw_json_text(item, "file", culprit->file);
        pw_json_number(item, "line", culprit->line ? (double)culprit->line : NAN);
        pw_json_number(item, "added_ns", culprit->added_ns);
        if (culprit->metric) {
            pw_json_text(item, "metric", culprit->metric);
            pw_json_number(item, "added", culprit->added);
        }
        pw_json_flag(item, "waiting", culprit->waiting);
        pw_json_flag(item, "touched", culprit->touched);
        if (culprit->path.count)
            pw_json_texts(item, "path", &culprit->path);
        if (culprit->kinds.count)
            pw_json_texts(item, "kinds", &culprit->kinds);
        add_if_any(item, "hunk", culprit->hunk);
        add_if_any(item, "lines", culprit->lines);
        add_if_any(item, "base_code", culprit->code[PW_BASE]);
        add_if_any(item, "head_code", culprit->code[PW_HEAD]);
    }
    add_if_any(object, "same_cause", explanation->same_cause);
    add_if_any(object, "culprits_note", explanation->note);
}

void pw_json_threads(cJSON *parent, const char *key, const struct pw_region_facts *region)
{
    struct pw_arena *scratch = pw_arena_new();
    cJSON *threads = pw_json_array(parent, key);
    struct pw_index seen = {0};
    cJSON **metrics = pw_arena_alloc(scratch, region->figure_count, sizeof(cJSON *));
    PW_EACH(figure, region->figures, region->figure_count) {
        size_t number = pw_index_add(
            scratch, &seen, pw_arena_printf(scratch, "%d %d", figure->rank, figure->thread));
        if (!metrics[number]) {
            cJSON *thread = pw_json_object(threads, NULL);
            pw_json_number(thread, "rank", figure->rank < 0 ? NAN : (double)figure->rank);
            pw_json_number(thread, "thread", figure->thread);
            metrics[number] = pw_json_object(thread, "metrics");
        }
        pw_json_number(metrics[number], figure->metric, figure->value);
    }
    pw_arena_free(scratch);
}
