/*
 * db.h - the results database: one SQLite file.
 *
 * It uses a rollback journal, because WAL fails on network file systems and leaves the latest
 * commits outside the main file. Each store is one transaction, and every wait is bounded.
 */
#ifndef PW_DB_DB_H
#define PW_DB_DB_H

#include "base/samples.h"
#include "base/settings.h"

struct pw_db;

/*
 * What is loaded lives in `arena`. With `create`, the file is made if need be, and must be
 * writable. The caller releases *out with pw_db_close(). On failure *out is NULL.
 */
enum pw_status pw_db_open(struct pw_arena *arena, struct pw_db **out, const char *path, bool create,
                          struct pw_error *err);
void pw_db_close(struct pw_db *db);

/* Stores the comparison, and its runs unless they are stored already. Sets their ids. */
enum pw_status pw_db_store(struct pw_db *db, struct pw_comparison *comparison,
                           const struct pw_settings *settings, struct pw_error *err);

/* The latest comparison, or else run, of the given commits, each of which may be NULL. 0 if none.
 */
enum pw_status pw_db_latest(struct pw_db *db, int64_t *id, const char *base, const char *head,
                            struct pw_error *err);
enum pw_status pw_db_load(struct pw_db *db, struct pw_comparison *out, struct pw_settings *settings,
                          int64_t id, struct pw_error *err);

/* The one stored commit whose id starts with `prefix`, or NULL. */
enum pw_status pw_db_find_commit(struct pw_db *db, const char **out, const char *prefix,
                                 struct pw_error *err);

/* Every run of a commit, newest first. A dirty tree's are never among them. */
enum pw_status pw_db_runs(struct pw_db *db, struct pw_run **out, size_t *count, const char *commit,
                          struct pw_error *err);

struct pw_past_time {
    double time_ns;
    const char *commit; /* NULL for a dirty tree */
};

/*
 * The benchmark's latest times on the run's machine and compiler, newest first, one for each
 * invocation, and without the match's own.
 */
enum pw_status pw_db_past_times(struct pw_db *db, struct pw_past_time **out, size_t *count,
                                const struct pw_run *run, const struct pw_match *match,
                                struct pw_error *err);

#endif
