/*
 * db.h - the results database: one SQLite file.
 *
 * It uses a rollback journal, because WAL fails on network file systems and leaves the latest
 * commits outside the main file. Each store is one transaction, and every wait is bounded.
 */
#ifndef PW_DB_DB_H
#define PW_DB_DB_H

#include "model/samples.h"
#include "model/settings.h"

struct pw_db;

enum pw_db_access {
    PW_DB_CREATE,  /* it is made if need be, and must be writable */
    PW_DB_OPEN,    /* it must hold something */
    PW_DB_SOURCE,  /* likewise, and it is checked, and never changed */
    PW_DB_SCRATCH, /* a new file, which need not survive a crash */
};

/*
 * What is loaded lives in `arena`. A file of an older format is migrated, or else a temporary copy
 * is. An archive is unpacked into such a copy. The caller releases *out with pw_db_close(). On
 * failure *out is NULL.
 */
enum pw_status pw_db_open(struct pw_arena *arena, struct pw_db **out, const char *path,
                          enum pw_db_access access, struct pw_error *err);
void pw_db_close(struct pw_db *db);

/* Writes all of it to a new file as an archive, which is smaller and compresses well. */
enum pw_status pw_db_pack(struct pw_db *db, const char *path, struct pw_error *err);
/* A hash of every row. */
enum pw_status pw_db_digest(struct pw_db *db, uint64_t *out, struct pw_error *err);

/*
 * Stores the comparison, and its runs unless they are stored already. Sets their ids. Here and
 * below, the caller has filled in the summaries and contrasts of the series.
 */
enum pw_status pw_db_store(struct pw_db *db, struct pw_comparison *comparison,
                           const struct pw_settings *settings, struct pw_error *err);

/* One result of one run. It need last only until the next call. */
typedef struct pw_result *pw_result_source(void *context, size_t run, size_t number);
/*
 * Stores runs that have uids, all or none, with the `count` results of each from `source`. `added`
 * counts the results that were not there yet, and `blank` those more that have no value.
 */
enum pw_status pw_db_store_runs(struct pw_db *db, struct pw_run *runs, size_t count,
                                pw_result_source *source, void *context, size_t *added,
                                size_t *blank, struct pw_error *err);
/* Drops the samples of runs measured before a date, keeps their summaries, and shrinks the file. */
enum pw_status pw_db_prune(struct pw_db *db, const char *before, size_t *pruned,
                           struct pw_error *err);

/*
 * Adds what another database has and this one lacks, all or nothing, and counts the runs added.
 * Unless `blob` is NULL, it is recorded for pw_db_is_pulled().
 */
enum pw_status pw_db_merge(struct pw_db *db, const struct pw_db *source, const char *blob,
                           size_t *added, struct pw_error *err);
/*
 * The same for several archives, by their absolute paths, and several times as fast. It adds
 * nothing, and returns false, unless all are sound, of today's format, and hold only new runs.
 */
bool pw_db_append(struct pw_db *db, const struct pw_strings *paths, const char *const *blobs,
                  size_t *added);
enum pw_status pw_db_is_pulled(struct pw_db *db, bool *out, const char *blob, struct pw_error *err);
enum pw_status pw_db_mark_pulled(struct pw_db *db, const char *blob, struct pw_error *err);

/* The latest comparison, or else run, of the commits, each of which may be NULL. 0 if none. */
enum pw_status pw_db_latest(struct pw_db *db, int64_t *id, const char *base, const char *head,
                            struct pw_error *err);
/* `settings` may be NULL. */
enum pw_status pw_db_load(struct pw_db *db, struct pw_comparison *out, struct pw_settings *settings,
                          int64_t id, struct pw_error *err);

/* Makes a loaded shard the whole comparison, and says in `incomplete` what that lacks. */
enum pw_status pw_db_join_shards(struct pw_db *db, struct pw_comparison *comparison,
                                 struct pw_error *err);
/* Whether the commit was measured to the end on that machine, with either selection, and with those
 * flags or unknown ones. */
enum pw_status pw_db_is_measured(struct pw_db *db, bool *out, const char *commit,
                                 const char *machine, const char *const selections[2],
                                 const char *build_flags, struct pw_error *err);

/* Of all that have any result. None if they cannot be read. */
struct pw_strings pw_db_benchmark_names(struct pw_db *db);

/* Every run, by date and without its results. */
enum pw_status pw_db_all_runs(struct pw_db *db, struct pw_run **out, size_t *count,
                              struct pw_error *err);
/* Loads such a run's results into `arena`. */
enum pw_status pw_db_results(struct pw_db *db, struct pw_arena *arena, struct pw_run *run,
                             struct pw_error *err);

/* The stored commit of that name, or the one whose id starts with it; or NULL. */
enum pw_status pw_db_find_commit(struct pw_db *db, const char **out, const char *prefix,
                                 struct pw_error *err);

/* Every run of a commit, newest first. A dirty tree's are never among them. */
enum pw_status pw_db_runs(struct pw_db *db, struct pw_run **out, size_t *count, const char *commit,
                          struct pw_error *err);

struct pw_stored_time {
    double time_ns;
    const char *commit; /* NULL for a dirty tree */
};

/*
 * The benchmark's latest times on the run's machine and compiler, newest first, one for each
 * invocation, and without the match's own.
 */
enum pw_status pw_db_recent_times(struct pw_db *db, struct pw_stored_time **out, size_t *count,
                                  const struct pw_run *run, const struct pw_match *match,
                                  struct pw_error *err);

#endif
