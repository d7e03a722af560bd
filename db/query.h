/*
 * query.h - running the statements of queries.sql. Private to db/.
 *
 * The first failure sticks to the connection, and makes every later call do nothing, so a
 * sequence of statements is checked once, at its end, with pw_db_status().
 */
#ifndef PW_DB_QUERY_H
#define PW_DB_QUERY_H

#include <sqlite3.h>

#include "db/db.h"
#include "util/buffer.h"

struct pw_prepared {
    const char *key;
    sqlite3_stmt *statement;
};

struct pw_db {
    struct pw_arena *arena;
    struct pw_arena *loaded; /* where results and text go: `arena`, unless a caller lends another */
    const char *path;        /* as the user knows it */
    const char *file;        /* that is open: the same, or a copy in `copy_folder` */
    const char *copy_folder;
    bool is_source;    /* of a merge, and so not the one that --db names */
    const char *steps; /* between versions of the format */
    sqlite3 *handle;
    struct pw_prepared *prepared;
    size_t prepared_count;
    enum pw_status status;
    struct pw_error error;
};

/* Parameters are bound, and columns taken, from left to right. */
struct pw_query {
    struct pw_db *db;
    sqlite3_stmt *statement;
    int parameter;
    int column;
    bool gives_rows;
    struct pw_buffer *record; /* unless NULL, bound text and integers are added to it */
};

struct pw_query pw_query_start(struct pw_db *db, const char *name);
struct pw_query pw_query_by_id(struct pw_db *db, const char *name, int64_t id);
/* For a statement that is not in queries.sql, because it names a table that varies. */
struct pw_query pw_query_of(struct pw_db *db, const char *text);
/* As sqlite3_mprintf(), whose %w quotes a name. */
const char *pw_sql_format(struct pw_arena *arena, const char *format, ...);
void pw_query_bind_text(struct pw_query *query, const char *text);
void pw_query_bind_integer(struct pw_query *query, int64_t value);
/* NaN is stored as NULL. */
void pw_query_bind_real(struct pw_query *query, double value);
void pw_query_bind_blob(struct pw_query *query, const void *bytes, size_t length);
void pw_query_bind_lines(struct pw_query *query, const struct pw_strings *lines);

/* Moves to the next row. The statement holds its lock until this is false, or until it is ended. */
bool pw_query_row(struct pw_query *query);
void pw_query_end(struct pw_query *query);
/* Runs a statement that gives no rows, and returns the id of the last row inserted. */
int64_t pw_query_run(struct pw_query *query);
/* The first column of the first row, or 0 if there is none. */
int64_t pw_query_number(struct pw_query *query);
void pw_db_execute(struct pw_db *db, const char *name);
/* Any number of statements. */
void pw_db_script(struct pw_db *db, const char *script);

const char *pw_query_text(struct pw_query *query);
/* The same without a copy, so valid only until the next row. */
const char *pw_query_borrow(struct pw_query *query);
int64_t pw_query_integer(struct pw_query *query);
/* NULL is NaN. */
double pw_query_real(struct pw_query *query);
/* Valid until the next row. */
const unsigned char *pw_query_blob(struct pw_query *query, size_t *length);
struct pw_strings pw_query_lines(struct pw_query *query);

int64_t pw_db_count_runs(struct pw_db *db);
void pw_db_add_pulled(struct pw_db *db, const char *blob);

/* Records the failure, if `code` is one. */
void pw_db_check(struct pw_db *db, int code);
/* Records that the contents make no sense. */
void pw_db_damaged(struct pw_db *db, const char *what);
/* Gives the first failure, if any, after rolling back, and lets the connection be used again. */
enum pw_status pw_db_status(struct pw_db *db, struct pw_error *err);

#endif
