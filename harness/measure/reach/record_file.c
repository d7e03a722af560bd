/*
 * It has three lists: digests, manifests that refer to those by number, and records that refer to
 * manifests. A last member is a hash of all before it, so nothing in the lists needs checking.
 */
#include "measure/reach/record_file.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

#include "os/files.h"
#include "util/keys.h"
#include "util/text.h"

#define MOST_BYTES (512U << 20U)
/* A carried result needs only enough to show its spread. */
#define MOST_SAMPLES 8

/* One description serves both ways: `object` is either being filled, or being read. */
struct transfer {
    struct pw_arena *arena;
    cJSON *object;
    bool writes;
};

static cJSON *member(const struct transfer *transfer, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(transfer->object, key);
}

static void text(const struct transfer *transfer, const char *key, const char **value)
{
    if (transfer->writes && *value)
        cJSON_AddStringToObject(transfer->object, key, *value);
    else if (cJSON_IsString(member(transfer, key)))
        *value = pw_arena_copy(transfer->arena, member(transfer, key)->valuestring);
}

static double number(const struct transfer *transfer, const char *key, double value)
{
    if (transfer->writes && value != 0)
        cJSON_AddNumberToObject(transfer->object, key, value);
    return cJSON_IsNumber(member(transfer, key)) ? member(transfer, key)->valuedouble : 0;
}

#define NUMBER(transfer, key, field)                                                               \
    ((field) = (__typeof__(field))number(transfer, key, (double)(field)))

static void bytes(const struct transfer *transfer, const char *key, void *data, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    uint8_t *values = data;
    if (transfer->writes) {
        char *hex = pw_arena_alloc(transfer->arena, 2 * size + 1, 1);
        for (size_t i = 0; i < 2 * size; i++)
            hex[i] = digits[i % 2 ? values[i / 2] % 16 : values[i / 2] / 16];
        cJSON_AddStringToObject(transfer->object, key, hex);
        return;
    }
    const char *hex = cJSON_GetStringValue(member(transfer, key));
    for (size_t i = 0; hex && hex[i] && i < 2 * size; i++)
        values[i / 2] =
            (uint8_t)(values[i / 2] << 4U | (hex[i] <= '9' ? hex[i] - '0' : hex[i] - 'a' + 10));
}

#define HASH(transfer, key, field) bytes(transfer, key, &(field), sizeof(uint64_t))

/* A list that is being gone through. In reading, it makes room for the items. */
struct list {
    struct transfer item;
    cJSON *array;
};

static struct list list_of(const struct transfer *transfer, const char *key, void *items,
                           size_t *count, size_t size)
{
    if (transfer->writes)
        return (struct list){*transfer, cJSON_AddArrayToObject(transfer->object, key)};
    *count = (size_t)cJSON_GetArraySize(member(transfer, key));
    void *room = pw_arena_alloc(transfer->arena, *count + 1, size);
    memcpy(items, &room, sizeof room);
    return (struct list){{transfer->arena, .object = NULL}, member(transfer, key)};
}

#define LIST(transfer, key, items, count)                                                          \
    list_of(transfer, key, (void *)&(items), &(count), sizeof(__typeof__(*(items))))

static const struct transfer *next(struct list *list)
{
    struct transfer *item = &list->item;
    if (item->writes)
        cJSON_AddItemToArray(list->array, item->object = cJSON_CreateObject());
    else
        item->object = item->object ? item->object->next : list->array->child;
    return item;
}

static void strings(const struct transfer *transfer, const char *key, struct pw_strings *values)
{
    struct list list = LIST(transfer, key, values->items, values->count);
    PW_EACH(value, values->items, values->count)
        text(next(&list), "text", value);
}

static void series(const struct transfer *transfer, struct pw_series *each)
{
    text(transfer, "name", &each->metric.name);
    text(transfer, "unit", &each->metric.unit);
    text(transfer, "source", &each->metric.source);
    text(transfer, "event", &each->metric.event);
    text(transfer, "unavailable", &each->unavailable);
    NUMBER(transfer, "higher_is_better", each->metric.higher_is_better);
    NUMBER(transfer, "harmonic", each->harmonic);
    double level =
        transfer->writes && each->count ? pw_series_mean(each) * pw_series_scale(each) : 0;
    NUMBER(transfer, "level", level);
    size_t count = each->count < MOST_SAMPLES ? each->count : MOST_SAMPLES;
    struct list list = LIST(transfer, "samples", each->samples, count);
    PW_EACH(sample, each->samples, count) {
        const struct transfer *item = next(&list);
        NUMBER(item, "value", sample->value);
        NUMBER(item, "pair", sample->pair);
        NUMBER(item, "disturbed", sample->disturbed);
    }
    if (!transfer->writes && (each->count = count) > 0)
        pw_series_set_level(each, level);
}

static void result(const struct transfer *transfer, struct pw_result *each)
{
    text(transfer, "kind", &each->kind);
    text(transfer, "reason", &each->reason);
    NUMBER(transfer, "state", each->state);
    NUMBER(transfer, "look", each->look);
    NUMBER(transfer, "loop_removed", each->loop_removed);
    strings(transfer, "warnings", &each->warnings);
    struct list list = LIST(transfer, "series", each->series, each->series_count);
    PW_EACH(one, each->series, each->series_count)
        series(next(&list), one);
}

/* The lists that others refer to. In writing, each is found by its key. */
struct tables {
    struct pw_image_digest *digests;
    size_t digest_count;
    struct pw_keys fingerprints;
    struct pw_manifest *manifests;
    size_t manifest_count;
    struct pw_keys addresses;
};

static void digest(const struct transfer *transfer, struct pw_image_digest *each)
{
    HASH(transfer, "fingerprint", each->fingerprint);
    HASH(transfer, "frame", each->frame);
    HASH(transfer, "exports", each->exports);
    HASH(transfer, "placement", each->placement);
    NUMBER(transfer, "count", each->count);
    if (!transfer->writes)
        each->hashes = pw_arena_alloc(transfer->arena, each->count, sizeof *each->hashes);
    bytes(transfer, "hashes", each->hashes, each->count * sizeof *each->hashes);
}

static void manifest(const struct transfer *transfer, const struct tables *tables,
                     struct pw_manifest *each)
{
    HASH(transfer, "call", each->call);
    HASH(transfer, "variables", each->variables);
    NUMBER(transfer, "pieces", each->piece_count);
    NUMBER(transfer, "has_threads", each->has_threads);
    NUMBER(transfer, "has_other_programs", each->has_other_programs);
    NUMBER(transfer, "is_covered", each->is_covered);
    each->is_stored = true;
    struct list list = LIST(transfer, "files", each->files, each->file_count);
    PW_EACH(file, each->files, each->file_count) {
        const struct transfer *item = next(&list);
        text(item, "path", &file->path);
        NUMBER(item, "use", file->use);
        HASH(item, "state", file->state);
    }
    list = LIST(transfer, "images", each->images, each->image_count);
    PW_EACH(image, each->images, each->image_count) {
        const struct transfer *item = next(&list);
        size_t which = transfer->writes
                           ? pw_keys_find(&tables->fingerprints, image->digest->fingerprint,
                                          image->digest->count)
                           : 0;
        text(item, "path", &image->path);
        NUMBER(item, "digest", which);
        image->digest = transfer->writes ? image->digest : &tables->digests[which];
    }
}

static void record(const struct transfer *transfer, const struct tables *tables,
                   struct pw_use_record *each)
{
    size_t which = pw_keys_find(&tables->addresses, (uintptr_t)each->use.manifest, 0);
    NUMBER(transfer, "manifest", which);
    if (which >= tables->manifest_count)
        return;
    const size_t size = tables->manifests[which].piece_count / 8 + 1;
    if (!transfer->writes)
        each->use =
            (struct pw_use){&tables->manifests[which], pw_arena_alloc(transfer->arena, size, 1)};
    bytes(transfer, "entered", each->use.entered, size);
    text(transfer, "name", &each->name);
    HASH(transfer, "rules", each->rules);
    strings(transfer, "names", &each->names);
    result(transfer, &each->result);
    NUMBER(transfer, "is_apart", each->is_apart);
    text(transfer, "local_name", &each->local_name);
    NUMBER(transfer, "touch_count", each->touches.count);
    if (!transfer->writes)
        each->touches.items =
            pw_arena_alloc(transfer->arena, each->touches.count, sizeof(uint64_t));
    bytes(transfer, "touches", each->touches.items, each->touches.count * sizeof(uint64_t));
}

static void all(const struct transfer *transfer, struct tables *tables,
                struct pw_use_records *records)
{
    struct list list = LIST(transfer, "digests", tables->digests, tables->digest_count);
    PW_EACH(each, tables->digests, tables->digest_count)
        digest(next(&list), each);
    list = LIST(transfer, "manifests", tables->manifests, tables->manifest_count);
    PW_EACH(each, tables->manifests, tables->manifest_count)
        manifest(next(&list), tables, each);
    list = LIST(transfer, "records", records->items, records->count);
    PW_EACH(each, records->items, records->count)
        record(next(&list), tables, each);
}

static const char *ending_of(struct pw_arena *arena, const char *json, size_t length)
{
    return pw_arena_printf(arena, ",\"hash\":\"%016jx\"}\n",
                           (uintmax_t)pw_hash(PW_HASH_START, json, length));
}

struct pw_use_records pw_record_file_read(struct pw_arena *arena, const char *path)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_buffer json = pw_buffer_new(scratch);
    struct pw_error ignored;
    struct pw_use_records records = {0};
    const size_t ending = strlen(ending_of(scratch, "", 0));
    bool whole = pw_file_read(&json, path, MOST_BYTES, &ignored) == PW_OK && json.length > ending &&
                 pw_text_ends(json.data, ending_of(scratch, json.data, json.length - ending));
    const struct transfer transfer = {arena, .object = whole ? cJSON_Parse(json.data) : NULL};
    all(&transfer, &(struct tables){0}, &records);
    cJSON_Delete(transfer.object);
    pw_arena_free(scratch);
    return records;
}

enum pw_status pw_record_file_write(const char *path, const struct pw_use_records *records,
                                    struct pw_error *err)
{
    struct pw_arena *scratch = pw_arena_new();
    struct tables tables = {0};
    PW_EACH(each, records->items, records->count) {
        const struct pw_manifest *used = each->use.manifest;
        if (pw_keys_add(scratch, &tables.addresses, (uintptr_t)used, 0) == tables.manifest_count)
            *PW_APPEND(scratch, tables.manifests, tables.manifest_count) = *used;
        PW_EACH(image, used->images, used->image_count)
            if (pw_keys_add(scratch, &tables.fingerprints, image->digest->fingerprint,
                            image->digest->count) == tables.digest_count)
                *PW_APPEND(scratch, tables.digests, tables.digest_count) = *image->digest;
    }
    const struct transfer transfer = {scratch, cJSON_CreateObject(), true};
    struct pw_use_records written = *records;
    all(&transfer, &tables, &written);
    char *json = cJSON_PrintUnformatted(transfer.object);
    if (!json)
        pw_out_of_memory();
    json[strlen(json) - 1] = '\0';
    enum pw_status status = pw_file_write_text(
        path, pw_arena_printf(scratch, "%s%s", json, ending_of(scratch, json, strlen(json))), err);
    cJSON_free(json);
    cJSON_Delete(transfer.object);
    pw_arena_free(scratch);
    return status;
}
