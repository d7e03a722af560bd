#include <string.h>

#include "db/archive.h"
#include "db/format.h"
#include "db/sample_codec.h"
#include "embedded/migrations.sql.h"
#include "embedded/schema.sql.h"
#include "os/files.h"
#include "util/random.h"

#define APPLICATION_ID 1886872674 /* as in schema.sql */
#define LOCK_WAIT_MS 30000

/* The statements that lead to a version, or NULL if there is no such version. */
static const char *step_to(struct pw_db *db, int version)
{
    if (version == 1)
        return (const char *)schema_sql;
    const char *start =
        strstr(db->steps, pw_arena_printf(db->arena, "\n-- version: %d\n", version));
    const char *end = start ? strstr(start + 1, "\n-- version: ") : NULL;
    return end ? pw_arena_slice(db->arena, start, (size_t)(end - start)) : start;
}

static int latest_version(struct pw_db *db)
{
    int version = 1;
    while (step_to(db, version + 1))
        version++;
    return version;
}

/* The file's version, which is 0 while it is blank. */
static int identify(struct pw_db *db, bool *is_archive)
{
    struct pw_query query = pw_query_start(db, "identify");
    if (!pw_query_row(&query))
        return 0;
    int64_t application = pw_query_integer(&query);
    int version = (int)pw_query_integer(&query);
    int64_t tables = pw_query_integer(&query);
    *is_archive = pw_query_integer(&query) != 0;
    pw_query_end(&query);
    if (application == 0 && version == 0 && tables == 0)
        return 0;
    if (application != APPLICATION_ID || version < 1)
        pw_db_damaged(db, "another program made it");
    else if (version > latest_version(db))
        db->status = pw_fail(
            &db->error, PW_EINPUT,
            "%s has format %d, from a newer perfward; this one reads up to %d. Upgrade perfward",
            db->path, version, latest_version(db));
    return version;
}

static void digest(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    const void *bytes = sqlite3_value_blob(*values);
    sqlite3_result_int64(
        call, (int64_t)pw_hash(PW_HASH_START, bytes, (size_t)sqlite3_value_bytes(*values)));
}

static void repacked(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    struct pw_buffer packed = pw_buffer_new(pw_arena_new());
    struct pw_series series = {0};
    const void *bytes = sqlite3_value_blob(*values);
    bool sound = pw_samples_decode_first_format(packed.arena, &series, bytes,
                                                (size_t)sqlite3_value_bytes(*values));
    pw_samples_encode(&packed, series.samples, series.count);
    if (sound)
        sqlite3_result_blob64(call, packed.data, packed.length,
                              SQLITE_TRANSIENT); /* NOLINT(performance-no-int-to-ptr) */
    else
        sqlite3_result_error_code(call, SQLITE_CORRUPT);
    pw_arena_free(packed.arena);
}

static void migrate(struct pw_db *db, int last)
{
    bool is_archive = false;
    pw_db_execute(db, "begin_write");
    /* Another perfward may have got there first. */
    for (int version = identify(db, &is_archive) + 1; version <= last; version++)
        pw_db_script(db, pw_arena_printf(db->arena, "%s\nPRAGMA user_version = %d;",
                                         step_to(db, version), version));
    pw_db_execute(db, "commit");
}

static void close_file(struct pw_db *db)
{
    for (size_t i = 0; i < db->prepared_count; i++)
        sqlite3_finalize(db->prepared[i].statement);
    db->prepared = NULL;
    db->prepared_count = 0;
    sqlite3_close(db->handle);
}

/* `db->file` is absolute, so that SQLite never takes it for a URI or for ":memory:". */
static void open_file(struct pw_db *db, enum pw_db_access access)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    bool create = access == PW_DB_CREATE || access == PW_DB_SCRATCH;
    int code =
        sqlite3_open_v2(db->file, &db->handle, flags | (create ? SQLITE_OPEN_CREATE : 0), NULL);
    pw_db_check(db, code);
    if (code != SQLITE_OK)
        return;
    sqlite3_busy_timeout(db->handle, LOCK_WAIT_MS);
    sqlite3_create_function(db->handle, "digest", 1, SQLITE_UTF8, NULL, digest, NULL, NULL);
    sqlite3_create_function(db->handle, "repacked", 1, SQLITE_UTF8, NULL, repacked, NULL, NULL);
    if (access == PW_DB_SCRATCH)
        pw_db_execute(db, "skip_syncing");
}

static void copy_pages(struct pw_db *db, const struct pw_db *original)
{
    sqlite3_backup *backup = db->status == PW_OK
                                 ? sqlite3_backup_init(db->handle, "main", original->handle, "main")
                                 : NULL;
    const int result = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    if (result != SQLITE_DONE && db->status == PW_OK)
        db->status = pw_fail(&db->error, PW_EMACHINE, "cannot copy %s to %s: %s", db->path,
                             db->file, sqlite3_errstr(result));
}

/* For an archive, and for an old file that is not ours to change. */
static void switch_to_copy(struct pw_db *db, int version, bool is_archive)
{
    db->status = pw_folder_make_temporary(db->arena, &db->copy_folder, &db->error);
    if (db->status != PW_OK)
        return;
    const char *copy = pw_path_join(db->arena, db->copy_folder, "copy.db");
    struct pw_db original = *db;
    db->prepared = NULL;
    db->prepared_count = 0;
    db->file = copy;
    open_file(db, PW_DB_SCRATCH);
    if (!is_archive)
        copy_pages(db, &original);
    pw_db_execute(db, "skip_journal");
    if (is_archive) {
        migrate(db, version);
        pw_db_execute(db, "begin_write");
        pw_archive_unpack(db, &original, (struct pw_numberings){0});
        pw_db_execute(db, "commit");
    }
    if (original.status != PW_OK)
        db->status = pw_db_status(&original, &db->error);
    close_file(&original);
}

static void check_pages(struct pw_db *db)
{
    struct pw_query query = pw_query_start(db, "quick_check");
    if (pw_query_row(&query) && strcmp(pw_query_borrow(&query), "ok") != 0)
        pw_db_damaged(db, "some of its pages make no sense");
    pw_query_end(&query);
}

static void bring_up_to_date(struct pw_db *db, int version, bool is_archive,
                             enum pw_db_access access)
{
    bool read_only = is_archive || sqlite3_db_readonly(db->handle, "main") == 1;
    if (access == PW_DB_CREATE && read_only)
        db->status = pw_fail(&db->error, PW_EMACHINE,
                             "the database %s is read-only. Name another with --db", db->path);
    if (access == PW_DB_SOURCE)
        check_pages(db);
    if (db->status != PW_OK || (version == latest_version(db) && !is_archive))
        return;
    if (access == PW_DB_SOURCE || read_only)
        switch_to_copy(db, version, is_archive);
    migrate(db, latest_version(db));
    if (db->copy_folder) {
        /* What was written to a copy would be lost. */
        pw_db_execute(db, "forbid_writing");
    } else if (version > 0 && db->status == PW_OK) {
        /* Without room for this the file only stays large, and later runs fill it. */
        pw_db_execute(db, "vacuum");
        db->status = PW_OK;
    }
}

enum pw_status pw_db_open_with(struct pw_arena *arena, struct pw_db **out, const char *path,
                               enum pw_db_access access, const char *steps, struct pw_error *err)
{
    *out = NULL;
    struct pw_db *db = pw_arena_alloc(arena, 1, sizeof *db);
    *db = (struct pw_db){.arena = arena,
                         .loaded = arena,
                         .path = path,
                         .file = pw_path_absolute(arena, path),
                         .is_source = access == PW_DB_SOURCE,
                         .steps = steps};
    int version = 0;
    bool is_archive = false;
    bool may_be_new = access == PW_DB_CREATE || access == PW_DB_SCRATCH;
    if (may_be_new || pw_path_exists(path)) {
        open_file(db, access);
        version = identify(db, &is_archive);
    }
    if (db->status == PW_OK && version == 0 && !may_be_new)
        db->status = pw_fail(&db->error, PW_EMISSING,
                             "nothing is stored in %s yet. `perfward run` and `perfward compare` "
                             "store their results there, and `perfward pull` fetches those of CI",
                             path);
    if (db->status == PW_OK)
        bring_up_to_date(db, version, is_archive, access);

    enum pw_status status = pw_db_status(db, err);
    if (status == PW_OK)
        *out = db;
    else
        pw_db_close(db);
    return status;
}

enum pw_status pw_db_open(struct pw_arena *arena, struct pw_db **out, const char *path,
                          enum pw_db_access access, struct pw_error *err)
{
    return pw_db_open_with(arena, out, path, access, (const char *)migrations_sql, err);
}

enum pw_status pw_db_pack(struct pw_db *db, const char *path, struct pw_error *err)
{
    struct pw_db archive = {.arena = db->arena,
                            .path = path,
                            .file = pw_path_absolute(db->arena, path),
                            .copy_folder = pw_path_parent(db->arena, path)};
    open_file(&archive, PW_DB_SCRATCH);
    pw_db_script(&archive,
                 pw_arena_printf(db->arena, "PRAGMA application_id = %d; PRAGMA user_version = %d;",
                                 APPLICATION_ID, latest_version(db)));
    pw_archive_pack(&archive, db);
    enum pw_status packed = pw_db_status(&archive, err);
    close_file(&archive);
    enum pw_status status = pw_db_status(db, err);
    return status == PW_OK ? packed : status;
}

static bool append(struct pw_db *db, const char *path, struct pw_numberings numberings)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_db archive = {scratch, .path = path, .file = path, .steps = db->steps};
    bool is_archive = false;
    open_file(&archive, PW_DB_SOURCE);
    bool fits = identify(&archive, &is_archive) == latest_version(&archive) && is_archive;
    if (fits)
        pw_archive_unpack(db, &archive, numberings);
    close_file(&archive);
    pw_arena_free(scratch);
    return fits && archive.status == PW_OK && db->status == PW_OK;
}

bool pw_db_append(struct pw_db *db, const struct pw_strings *paths, const char *const *blobs,
                  size_t *added)
{
    struct pw_error ignored;
    pw_db_execute(db, "begin_write");
    const struct pw_numberings numberings = pw_archive_numberings(db);
    const int64_t before = pw_db_count_runs(db);
    bool whole = true;
    for (size_t i = 0; whole && i < paths->count; i++) {
        whole = append(db, paths->items[i], numberings);
        pw_db_add_pulled(db, blobs[i]);
    }
    *added = (size_t)(pw_db_count_runs(db) - before);
    pw_db_execute(db, whole ? "commit" : "rollback");
    return pw_db_status(db, &ignored) == PW_OK && whole;
}

void pw_db_close(struct pw_db *db)
{
    if (!db)
        return;
    close_file(db);
    if (db->copy_folder)
        pw_path_remove(db->copy_folder);
}
