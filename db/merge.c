/* Putting together what was measured in different places, and pruning, which merging passes on. */
#include <string.h>

#include "db/query.h"
#include "embedded/merge.sql.h"
#include "embedded/prune.sql.h"
#include "os/files.h"
#include "util/index.h"
#include "util/text.h"

/* Or SQLite would lock it, and keep a journal of both files that a kill leaves behind. */
static const char *read_only_uri(struct pw_arena *arena, const char *path)
{
    struct pw_buffer uri = pw_buffer_new(arena);
    pw_buffer_printf(&uri, "file:");
    for (; *path; path++)
        pw_buffer_printf(&uri, "%%%02X", (unsigned char)*path);
    pw_buffer_printf(&uri, "?mode=ro");
    return uri.data;
}

enum pw_status pw_db_prune(struct pw_db *db, const char *before, size_t *pruned,
                           struct pw_error *err)
{
    pw_db_execute(db, "begin_write");
    pw_db_execute(db, "start_pruning");
    struct pw_query query = pw_query_start(db, "choose_old_runs");
    pw_query_bind_text(&query, before);
    pw_query_run(&query);
    *pruned = (size_t)sqlite3_changes(db->handle);
    pw_db_script(db, (const char *)prune_sql);
    pw_db_execute(db, "commit");
    pw_db_execute(db, "vacuum");
    return pw_db_status(db, err);
}

enum pw_status pw_db_mark_pulled(struct pw_db *db, const char *blob, struct pw_error *err)
{
    pw_db_add_pulled(db, blob);
    return pw_db_status(db, err);
}

enum pw_status pw_db_merge(struct pw_db *db, const struct pw_db *source, const char *blob,
                           size_t *added, struct pw_error *err)
{
    const char *path = source->path;
    *added = 0;
    if (pw_text_equal(pw_path_resolve(db->arena, path), pw_path_resolve(db->arena, db->path)))
        return PW_OK;

    struct pw_query query = pw_query_start(db, "attach");
    pw_query_bind_text(&query, read_only_uri(db->arena, source->file));
    pw_query_run(&query);

    pw_db_execute(db, "begin_write");
    int64_t before = pw_db_count_runs(db);
    pw_db_execute(db, "start_pruning");
    pw_db_script(db, (const char *)merge_sql);
    pw_db_script(db, (const char *)prune_sql);
    int64_t after = pw_db_count_runs(db);
    if (blob)
        pw_db_add_pulled(db, blob);
    pw_db_execute(db, "commit");
    enum pw_status status = pw_db_status(db, err);

    struct pw_error ignored; /* it fails only where attaching did */
    pw_db_execute(db, "detach");
    pw_db_status(db, &ignored);
    *added = status == PW_OK ? (size_t)(after - before) : 0;
    return status == PW_OK
               ? PW_OK
               : pw_fail(err, status,
                         "nothing of %s was merged, because it or the target is at fault: %s", path,
                         err->message);
}

enum pw_status pw_db_is_pulled(struct pw_db *db, bool *out, const char *blob, struct pw_error *err)
{
    struct pw_query query = pw_query_start(db, "is_pulled");
    pw_query_bind_text(&query, blob);
    *out = pw_query_number(&query) != 0;
    return pw_db_status(db, err);
}

static void add_all(struct pw_arena *arena, struct pw_strings *list, const struct pw_strings *more)
{
    for (size_t i = 0; i < more->count; i++)
        pw_strings_add_once(arena, list, more->items[i]);
}

static void keep_common(struct pw_arena *arena, struct pw_changed_functions *functions,
                        const struct pw_changed_functions *others)
{
    struct pw_index names = {0};
    size_t kept = 0;
    PW_EACH(other, others->items, others->count)
        pw_index_add(arena, &names, other->function);
    PW_EACH(each, functions->items, functions->count)
        if (pw_index_find(&names, each->function) != PW_INDEX_NONE)
            functions->items[kept++] = *each;
    functions->count = kept;
}

static void absorb(struct pw_arena *arena, struct pw_comparison *whole,
                   const struct pw_comparison *part)
{
    for (size_t i = 0; i < part->count; i++)
        *PW_APPEND(arena, whole->matches, whole->count) = part->matches[i];
    keep_common(arena, &whole->not_run, &part->not_run);
    add_all(arena, &whole->notes, &part->notes);
    add_all(arena, &whole->warnings, &part->warnings);
    for (size_t stage = 0; stage < PW_STAGES; stage++)
        whole->spent_ns[stage] += part->spent_ns[stage];
    whole->interrupted |= part->interrupted;
    const char *machine = part->run[PW_HEAD].machine.name;
    if (!pw_text_equal(machine, whole->run[PW_HEAD].machine.name))
        pw_strings_add_once(
            arena, &whole->notes,
            pw_arena_printf(arena,
                            "Some shards ran on %s. Both sides of a benchmark ran on one machine.",
                            machine));
    if (whole->baseline && part->baseline)
        absorb(arena, whole->baseline, part->baseline);
}

enum pw_status pw_db_join_shards(struct pw_db *db, struct pw_comparison *comparison,
                                 struct pw_error *err)
{
    struct pw_arena *arena = db->arena;
    const unsigned count = comparison->shard.count;
    if (count == 0)
        return PW_OK;
    int64_t *ids = pw_arena_alloc(arena, (size_t)count + 1, sizeof *ids);
    struct pw_query query = pw_query_start(db, "shards");
    pw_query_bind_text(&query, comparison->suite);
    while (pw_query_row(&query)) {
        int64_t number = pw_query_integer(&query);
        if (number >= 1 && number <= count && !ids[number])
            ids[number] = pw_query_integer(&query);
    }

    struct pw_strings missing = {0};
    enum pw_status status = pw_db_status(db, err);
    for (unsigned number = 1; status == PW_OK && number <= count; number++) {
        struct pw_comparison part;
        bool first = missing.count + 1 == number;
        if (!ids[number])
            pw_strings_add(arena, &missing, pw_arena_printf(arena, "%u", number));
        else if ((status = pw_db_load(db, first ? comparison : &part, NULL, ids[number], err)) ==
                     PW_OK &&
                 !first)
            absorb(arena, comparison, &part);
    }
    for (struct pw_comparison *each = comparison; each; each = each->baseline)
        each->shard = (struct pw_shard){0};
    if (missing.count)
        comparison->incomplete =
            pw_arena_printf(arena,
                            "of %u shards, %s %s missing. Run %s with the same commits and "
                            "settings, and `perfward merge` the results",
                            count, pw_strings_some(arena, &missing),
                            missing.count == 1 ? "is" : "are", missing.count == 1 ? "it" : "them");
    return status;
}
