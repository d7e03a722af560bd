#include "base/files.h"
#include "db/query.h"
#include "embedded/schema.sql.h"

#define APPLICATION_ID 1886872674 /* as in schema.sql */
#define FORMAT_VERSION 1
#define LOCK_WAIT_MS 30000

/* Returns whether the file is still blank. */
static bool identify(struct pw_db *db)
{
    struct pw_query query = pw_query_start(db, "identify");
    if (!pw_query_row(&query))
        return false;
    int64_t application = pw_query_integer(&query);
    int64_t version = pw_query_integer(&query);
    int64_t tables = pw_query_integer(&query);
    pw_query_end(&query);
    if (application == 0 && version == 0 && tables == 0)
        return true;
    if (application != APPLICATION_ID)
        pw_db_damaged(db, "another program made it");
    else if (version > FORMAT_VERSION)
        db->status = pw_fail(
            &db->error, PW_EINPUT,
            "%s has format %d, from a newer perfward; this one reads up to %d. Upgrade perfward",
            db->path, (int)version, FORMAT_VERSION);
    return false;
}

static void create_schema(struct pw_db *db)
{
    pw_db_execute(db, "begin_write");
    /* Another perfward may have got there first. */
    if (identify(db))
        pw_db_check(db, sqlite3_exec(db->handle, (const char *)schema_sql, NULL, NULL, NULL));
    pw_db_execute(db, "commit");
}

enum pw_status pw_db_open(struct pw_arena *arena, struct pw_db **out, const char *path, bool create,
                          struct pw_error *err)
{
    *out = NULL;
    struct pw_db *db = pw_arena_alloc(arena, 1, sizeof *db);
    db->arena = db->loaded = arena;
    db->path = path;
    bool blank = !create && !pw_path_exists(path);
    if (!blank) {
        /* An absolute path, so that SQLite never takes it for a URI or for ":memory:". */
        pw_db_check(db, sqlite3_open_v2(pw_path_absolute(arena, path), &db->handle,
                                        SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0),
                                        NULL));
        sqlite3_busy_timeout(db->handle, LOCK_WAIT_MS);
        blank = identify(db);
    }
    if (blank && create)
        create_schema(db);

    enum pw_status status = pw_db_status(db, err);
    if (status == PW_OK && blank && !create)
        status = pw_fail(err, PW_EMEASURE,
                         "nothing is stored in %s yet. `perfward run` and `perfward compare` store "
                         "their results there",
                         path);
    if (status == PW_OK && create && sqlite3_db_readonly(db->handle, "main"))
        status =
            pw_fail(err, PW_EMEASURE, "the database %s is read-only. Name another with --db", path);
    if (status == PW_OK)
        *out = db;
    else
        pw_db_close(db);
    return status;
}

enum pw_status pw_db_hold(struct pw_db *db, struct pw_error *err)
{
    pw_db_execute(db, "begin_read");
    pw_db_execute(db, "count_runs");
    return pw_db_status(db, err);
}

void pw_db_close(struct pw_db *db)
{
    if (!db)
        return;
    for (size_t i = 0; i < db->prepared_count; i++)
        sqlite3_finalize(db->prepared[i].statement);
    sqlite3_close(db->handle);
}
