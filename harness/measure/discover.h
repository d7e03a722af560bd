/* discover.h - which benchmarks the sites have, and which driver each needs. */
#ifndef PW_MEASURE_DISCOVER_H
#define PW_MEASURE_DISCOVER_H

#include "measure/job/driver.h"

/* One job: what to run, and how. It never moves. */
struct pw_task {
    struct pw_job job;
    const struct pw_driver *driver;
    struct pw_sink sink; /* as each stretch of it starts, but for the rows */
    void *state;         /* the driver's, or NULL until it begins */
    bool piloted;
    size_t entry;  /* its place in the config */
    bool unlisted; /* it stands for a program that could not say what it has */
};

/* One benchmark, and the job that yields it. */
struct pw_found {
    struct pw_task *task;
    struct pw_job_row *row;
};

struct pw_tasks {
    struct pw_found *items; /* those of a task are together */
    size_t count;
    struct pw_index names; /* of all that were found, selected or not */
};

/*
 * Finds each benchmark that either side has and the filters select. One that is unlisted has
 * already failed, and is kept whatever the filters.
 */
enum pw_status pw_discover(struct pw_session *session, struct pw_tasks *out, struct pw_error *err);

/* Whether it is a command of which one of the globs could name a printed timing. */
bool pw_discover_may_print(struct pw_found found, const struct pw_strings *globs);

/*
 * A command's pilot run may show that it prints timings. This appends those that the filters select
 * to `out`, and all their names to those of `tasks`.
 */
enum pw_status pw_discover_timings(struct pw_session *session, struct pw_tasks *tasks,
                                   struct pw_found command, struct pw_tasks *out,
                                   struct pw_error *err);

/* Says that the filters match none of those names. */
enum pw_status pw_discover_refuse_filters(struct pw_arena *arena, const struct pw_strings *filters,
                                          const struct pw_strings *names, struct pw_error *err);

#endif
