#include "measure/reach/records.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "os/files.h"
#include "os/machine.h"
#include "util/text.h"

/* Changes with the file's form, or with what counts as a use. */
#define RECORDS_VERSION 2
/* For each benchmark: enough for the main branch and a few others. */
#define MOST_KEPT 4
#define UNUSED_SECONDS (30L * 24 * 3600)

static uint64_t hash_all(uint64_t hash, const struct pw_strings *texts)
{
    PW_EACH(text, texts->items, texts->count)
        hash = pw_hash_text(hash, *text);
    return pw_hash_number(hash, texts->count);
}

/* A program may choose its code by what the processor can do. */
static uint64_t hash_machine(struct pw_arena *scratch)
{
    uint64_t hash = pw_hash_text(PW_HASH_START, pw_machine_describe(scratch).name);
    const struct pw_strings lines =
        pw_strings_lines(scratch, pw_file_text(scratch, "/proc/cpuinfo"));
    PW_EACH(line, lines.items, lines.count)
        if (pw_text_starts(*line, "flags") || pw_text_starts(*line, "Features"))
            return pw_hash_text(hash, *line);
    return hash;
}

struct pw_entry_records *pw_entry_records_open(const struct pw_job *job)
{
    struct pw_session *session = job->session;
    const struct pw_request *request = session->request;
    const char *folder = request->sites[PW_HEAD]->records;
    if (!folder || request->pairing_count || session->profiling || session->listing)
        return NULL;
    struct pw_arena *scratch = pw_arena_new();
    uint64_t key = pw_hash_text(hash_machine(scratch) + RECORDS_VERSION, PW_VERSION);
    key = pw_hash_text(pw_hash_number(key, pw_manifest_call(job, PW_HEAD)),
                       job->entries[PW_HEAD]->name);
    key = hash_all(hash_all(key, &request->renames.from), &request->renames.to);
    pw_arena_free(scratch);
    struct pw_entry_records *records = pw_arena_alloc(session->arena, 1, sizeof *records);
    records->job = job;
    records->path = pw_arena_printf(session->arena, "%s/%016" PRIx64 ".json", folder, key);
    records->stored = pw_record_file_read(session->arena, records->path);
    return records;
}

static uint64_t hash_rules(const struct pw_rules *rules)
{
    uint64_t hash = hash_all(hash_all(PW_HASH_START, &rules->metrics), &rules->groups);
    PW_EACH(gate, rules->gates, rules->gate_count)
        hash = pw_hash_text(hash, gate->metric);
    return pw_hash_text(hash_all(hash, &rules->regions), rules->cpus);
}

static const struct pw_use_record *find(const struct pw_entry_records *records, const char *name,
                                        uint64_t rules, bool piloted)
{
    const struct pw_job *job = records->job;
    if (!pw_job_site(job, PW_BASE) || job->session->observer)
        return NULL;
    PW_EACH(record, records->stored.items, records->stored.count)
        if (record->rules == rules && pw_text_equal(record->name, name) &&
            pw_use_holds(job, &record->use, PW_HEAD, piloted) &&
            pw_use_holds(job, &record->use, PW_BASE, piloted))
            return record;
    return NULL;
}

const struct pw_use_record *pw_entry_records_find(const struct pw_entry_records *records,
                                                  const struct pw_job_row *row, bool piloted)
{
    return row->rules.measure_identical
               ? NULL
               : find(records, row->name, hash_rules(&row->rules), piloted);
}

const struct pw_use_record *pw_entry_records_find_listing(const struct pw_entry_records *records)
{
    return find(records, NULL, 0, false);
}

const struct pw_use_record *pw_entry_records_latest(const struct pw_entry_records *records,
                                                    const char *name)
{
    PW_EACH(record, records->stored.items, records->stored.count)
        if (pw_text_equal(record->name, name))
            return record;
    return NULL;
}

void pw_entry_records_add(struct pw_entry_records *records, const struct pw_job_row *row,
                          struct pw_use_record record)
{
    record.name = row->name;
    record.rules = hash_rules(&row->rules);
    *PW_APPEND(records->job->session->arena, records->fresh.items, records->fresh.count) = record;
}

static void remove_unused(struct pw_arena *scratch, const char *folder)
{
    const struct pw_strings names = pw_folder_list(scratch, folder);
    PW_EACH(name, names.items, names.count) {
        const char *path = pw_path_join(scratch, folder, *name);
        struct stat info;
        if (pw_text_ends(*name, ".json") && stat(path, &info) == 0 &&
            info.st_mtime < time(NULL) - UNUSED_SECONDS)
            unlink(path);
    }
}

/* The choice of records to keep. */
struct keeping {
    struct pw_arena *arena;
    struct pw_use_records kept;
    struct pw_keys names;
    unsigned *counts;
    struct pw_keys uses;
};

static void keep(struct keeping *keeping, const struct pw_use_record *record)
{
    const uint64_t name = pw_hash_text(PW_HASH_START, record->name);
    const size_t known = keeping->uses.count;
    if (record->use.manifest && !record->use.manifest->is_partial &&
        pw_keys_add(keeping->arena, &keeping->uses, name, (uintptr_t)record->use.entered) ==
            known &&
        keeping->counts[pw_keys_add(keeping->arena, &keeping->names, name, 0)]++ < MOST_KEPT)
        *PW_APPEND(keeping->arena, keeping->kept.items, keeping->kept.count) = *record;
}

void pw_entry_records_save(struct pw_entry_records *records)
{
    const struct pw_request *request = records->job->session->request;
    struct keeping keeping = {.arena = pw_arena_new()};
    keeping.counts = pw_arena_alloc(
        keeping.arena, records->fresh.count + records->stored.count + PW_SIDES, sizeof(unsigned));
    for (int side = PW_HEAD; side >= PW_BASE && !request->filters.count && !request->shard.count;
         side--)
        if (records->listings[side].names.count)
            keep(&keeping, &records->listings[side]);
    PW_EACH(record, records->fresh.items, records->fresh.count)
        keep(&keeping, record);
    PW_EACH(record, records->stored.items, records->stored.count)
        keep(&keeping, record);
    struct pw_error ignored;
    const char *folder = pw_path_parent(keeping.arena, records->path);
    if (keeping.kept.count && pw_folder_make_ignored(folder, &ignored) == PW_OK &&
        pw_record_file_write(records->path, &keeping.kept, &ignored) == PW_OK)
        remove_unused(keeping.arena, folder);
    pw_arena_free(keeping.arena);
}
