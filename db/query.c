#include "db/query.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "embedded/queries.sql.h"
#include "util/text.h"

void pw_db_damaged(struct pw_db *db, const char *what)
{
    if (db->status == PW_OK)
        db->status = pw_fail(&db->error, PW_EINPUT,
                             "%s is damaged, or is not a perfward database (%s). It was left as it "
                             "is%s",
                             db->path, what,
                             db->is_source ? "" : ". Move it away, or name another with --db");
}

void pw_db_check(struct pw_db *db, int code)
{
    if (db->status != PW_OK || code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return;
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) {
        pw_db_damaged(db, sqlite3_errstr(code));
        return;
    }
    const char *advice = "Name another with --db";
    if (code == SQLITE_BUSY)
        advice = "Another program keeps it locked. Try again when that has ended";
    else if (db->copy_folder)
        advice = "It is read through a temporary copy. Free some space, or set TMPDIR";
    else if (code == SQLITE_FULL)
        advice = "Free some space, or name another with --db";
    db->status = pw_fail(&db->error, PW_EMACHINE, "cannot use the database %s: %s. %s", db->path,
                         sqlite3_errmsg(db->handle), advice);
}

enum pw_status pw_db_status(struct pw_db *db, struct pw_error *err)
{
    enum pw_status status = db->status;
    if (status == PW_OK)
        return PW_OK;
    *err = db->error;
    db->status = PW_OK;
    for (size_t i = 0; i < db->prepared_count; i++)
        sqlite3_reset(db->prepared[i].statement);
    if (db->handle && !sqlite3_get_autocommit(db->handle))
        pw_db_execute(db, "rollback");
    db->status = PW_OK;
    return status;
}

const char *pw_sql_format(struct pw_arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = sqlite3_vmprintf(format, args);
    va_end(args);
    if (!text)
        pw_out_of_memory();
    pw_arena_on_free(arena, sqlite3_free, text);
    return text;
}

static const char *text_named(struct pw_db *db, const char *name)
{
    const char *text =
        strstr((const char *)queries_sql, pw_arena_printf(db->arena, "-- name: %s\n", name));
    assert(text);
    return text;
}

/* A statement is prepared once. `key` is its name, or else its text. */
static struct pw_query start(struct pw_db *db, const char *key, bool is_name)
{
    struct pw_query query = {.db = db};
    if (db->status != PW_OK)
        return query;
    for (size_t i = 0; i < db->prepared_count && !query.statement; i++)
        if (strcmp(db->prepared[i].key, key) == 0)
            query.statement = db->prepared[i].statement;
    if (!query.statement) {
        pw_db_check(db, sqlite3_prepare_v2(db->handle, is_name ? text_named(db, key) : key, -1,
                                           &query.statement, NULL));
        if (query.statement)
            *PW_APPEND(db->arena, db->prepared, db->prepared_count) =
                (struct pw_prepared){pw_arena_copy(db->arena, key), query.statement};
    }
    query.gives_rows = sqlite3_column_count(query.statement) > 0;
    return query;
}

struct pw_query pw_query_start(struct pw_db *db, const char *name)
{
    return start(db, name, true);
}

struct pw_query pw_query_of(struct pw_db *db, const char *text)
{
    return start(db, text, false);
}

struct pw_query pw_query_by_id(struct pw_db *db, const char *name, int64_t id)
{
    struct pw_query query = pw_query_start(db, name);
    pw_query_bind_integer(&query, id);
    return query;
}

static bool is_live(const struct pw_query *query)
{
    return query->statement && query->db->status == PW_OK;
}

void pw_query_bind_text(struct pw_query *query, const char *text)
{
    if (query->record)
        pw_buffer_printf(query->record, "%zu:%s", text ? strlen(text) + 1 : 0, text ? text : "");
    if (!is_live(query))
        return;
    /* SQL clients refuse text that is not UTF-8. */
    struct pw_arena *scratch = pw_arena_new();
    pw_db_check(query->db,
                sqlite3_bind_text(query->statement, ++query->parameter,
                                  text ? pw_text_valid(scratch, text) : NULL, -1,
                                  SQLITE_TRANSIENT)); /* NOLINT(performance-no-int-to-ptr) */
    pw_arena_free(scratch);
}

void pw_query_bind_integer(struct pw_query *query, int64_t value)
{
    if (query->record)
        pw_buffer_printf(query->record, "%jd;", (intmax_t)value);
    if (is_live(query))
        pw_db_check(query->db, sqlite3_bind_int64(query->statement, ++query->parameter, value));
}

void pw_query_bind_real(struct pw_query *query, double value)
{
    if (is_live(query))
        pw_db_check(query->db, sqlite3_bind_double(query->statement, ++query->parameter, value));
}

void pw_query_bind_blob(struct pw_query *query, const void *bytes, size_t length)
{
    if (is_live(query))
        pw_db_check(query->db, sqlite3_bind_blob64(query->statement, ++query->parameter, bytes,
                                                   length, SQLITE_STATIC));
}

void pw_query_bind_lines(struct pw_query *query, const struct pw_strings *lines)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_strings single = {0};
    for (size_t i = 0; i < lines->count; i++)
        pw_strings_add(scratch, &single, pw_text_printable(scratch, lines->items[i]));
    pw_query_bind_text(query, pw_strings_join(scratch, &single, "\n"));
    pw_arena_free(scratch);
}

void pw_query_end(struct pw_query *query)
{
    sqlite3_reset(query->statement);
}

bool pw_query_row(struct pw_query *query)
{
    int code = is_live(query) ? sqlite3_step(query->statement) : SQLITE_DONE;
    pw_db_check(query->db, code);
    query->column = 0;
    if (code != SQLITE_ROW)
        pw_query_end(query);
    return code == SQLITE_ROW;
}

int64_t pw_query_run(struct pw_query *query)
{
    while (pw_query_row(query))
        continue;
    return sqlite3_last_insert_rowid(query->db->handle);
}

int64_t pw_query_number(struct pw_query *query)
{
    int64_t number = pw_query_row(query) ? pw_query_integer(query) : 0;
    pw_query_end(query);
    return number;
}

void pw_db_execute(struct pw_db *db, const char *name)
{
    struct pw_query query = pw_query_start(db, name);
    pw_query_run(&query);
}

void pw_db_script(struct pw_db *db, const char *script)
{
    if (db->status == PW_OK)
        pw_db_check(db, sqlite3_exec(db->handle, script, NULL, NULL, NULL));
}

const char *pw_query_borrow(struct pw_query *query)
{
    return (const char *)sqlite3_column_text(query->statement, query->column++);
}

const char *pw_query_text(struct pw_query *query)
{
    const char *text = pw_query_borrow(query);
    return text ? pw_arena_copy(query->db->loaded, text) : NULL;
}

int64_t pw_query_integer(struct pw_query *query)
{
    return sqlite3_column_int64(query->statement, query->column++);
}

double pw_query_real(struct pw_query *query)
{
    sqlite3_value *value = sqlite3_column_value(query->statement, query->column++);
    return sqlite3_value_type(value) == SQLITE_NULL ? NAN : sqlite3_value_double(value);
}

const unsigned char *pw_query_blob(struct pw_query *query, size_t *length)
{
    const unsigned char *bytes = sqlite3_column_blob(query->statement, query->column);
    *length = (size_t)sqlite3_column_bytes(query->statement, query->column++);
    return bytes;
}

struct pw_strings pw_query_lines(struct pw_query *query)
{
    return pw_strings_lines(query->db->loaded, pw_query_borrow(query));
}

int64_t pw_db_count_runs(struct pw_db *db)
{
    struct pw_query query = pw_query_start(db, "count_runs");
    return pw_query_number(&query);
}

void pw_db_add_pulled(struct pw_db *db, const char *blob)
{
    struct pw_query query = pw_query_start(db, "add_pulled");
    pw_query_bind_text(&query, blob);
    pw_query_run(&query);
}
