/* history.h - the stored results of a branch, read some benchmarks at a time. */
#ifndef PW_DB_HISTORY_H
#define PW_DB_HISTORY_H

#include "db/commit_order.h"
#include "db/db.h"
#include "model/renames.h"

struct pw_stored_metric {
    struct pw_metric metric;
    bool beside_time; /* the results that have it also have a time */
};

/* One metric in one run. */
struct pw_history_column {
    int64_t id;
    const struct pw_placed_run *run;
    size_t metric;
};

struct pw_stored_name {
    int64_t id;
    size_t benchmark;
};

struct pw_history {
    struct pw_db *db;
    struct pw_commit_order order;
    struct pw_strings benchmarks;    /* by today's names */
    struct pw_failed_runs *failures; /* of each */
    struct pw_stored_name *names;    /* by id */
    size_t name_count;
    struct pw_stored_metric *metrics; /* distinct ones */
    size_t metric_count;
    struct pw_history_column *columns; /* by position */
    size_t column_count;
};

/* `lineage` is NULL where there is no repository. */
enum pw_status pw_history_open(struct pw_history *out, struct pw_db *db,
                               const struct pw_lineage *lineage, const struct pw_renames *renames,
                               struct pw_error *err);

/* Benchmarks go by their numbers in the history. */
struct pw_history_reader {
    const bool *benchmarks; /* which to read */
    const bool *metrics;    /* likewise */
    /* The series has only its summary and its contrast, and lasts only for the call. */
    void (*take)(void *context, size_t benchmark, const struct pw_history_column *column,
                 const struct pw_series *series);
    void *context;
};

/* Each call goes through all runs, oldest commit first, so reading many benchmarks at once is
 * quicker. */
enum pw_status pw_history_read(const struct pw_history *history,
                               const struct pw_history_reader *reader, struct pw_error *err);

#endif
