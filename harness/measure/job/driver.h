/*
 * driver.h - how one kind of benchmark is found and run.
 *
 * A driver is one file in measure/drivers, and one row of its registry. Nothing else asks which
 * driver a job has, only what it can do. The scheduler decides how many pairs to ask it for.
 */
#ifndef PW_MEASURE_JOB_DRIVER_H
#define PW_MEASURE_JOB_DRIVER_H

#include "measure/job/sink.h"

struct pw_counting_run;

struct pw_budget {
    double planned_ns; /* what to size the pairs for */
    double left_ns;
    bool capped; /* it is the user's, and must not be exceeded */
};

enum pw_counting {
    PW_NOT_COUNTED, /* it reports for itself, and is counted only in runs of its own, if at all */
    PW_COUNTED_OUTSIDE,
    PW_COUNTED_INSIDE, /* by the process itself */
};

/*
 * `state` is the driver's own, for one job. On PW_EBENCHMARK the driver has ended a side of at
 * least one row, and the scheduler starts that row afresh on any side that is left. A job that is
 * one benchmark then has its state zeroed.
 */
struct pw_driver {
    const char *kind;  /* as reports and the database have it */
    const char *title; /* for a message that only one side is such a program; or NULL */
    size_t state_size;
    enum pw_counting counting;
    bool serves_requests;      /* its results will, and so have two gates */
    bool has_only_our_metrics; /* so a gate on any other is a mistake */
    bool may_print_timings;    /* which its pilot then leaves in the row */
    bool serves_commands;      /* it measures the timings that a command turns out to print */
    /*
     * One process runs several benchmarks, so an entry is one job, with a row for each. Stretches
     * of it may be open at once, for different rows. Its pilot takes no part of their budgets.
     */
    bool yields_tables;

    /* Whether the entry is of this kind. `program` is the path of its "exe", or NULL. */
    bool (*recognises)(const struct pw_entry *entry, const char *program);
    /*
     * Names the benchmarks that one side has, for the head and then for the base. The sink's one
     * row stands for the whole entry, and what is left in `*program` is given to each of its jobs.
     * NULL where an entry is one benchmark.
     */
    enum pw_status (*list)(struct pw_sink *sink, enum pw_side side, struct pw_strings *names,
                           void **program, struct pw_error *err);
    /* A name without the parts that say only how it is run, which may differ by side. May be NULL.
     */
    const char *(*stem)(struct pw_arena *arena, const char *name);

    /* The line that a listed name came from, or NULL. May be NULL itself. */
    const char *(*source)(const void *program, const char *name);

    /* What its runs at the author's length should take, for each row. May be NULL. */
    double (*reference_ns)(const struct pw_job *job);

    /* Around each stretch of measuring. `close` follows a failed `open` too. Both may be NULL. */
    enum pw_status (*open)(void *state, struct pw_sink *sink, struct pw_error *err);
    enum pw_status (*close)(void *state, struct pw_sink *sink, struct pw_error *err);
    /* Runs that give no samples, once before the first pair, for all the rows. May be NULL. */
    enum pw_status (*pilot)(void *state, struct pw_sink *sink, struct pw_budget budget,
                            struct pw_error *err);
    /*
     * Adds one sample of each metric to each side, and ends the pair; or drops the pair. The rows
     * have the same plan and the same number of pairs.
     */
    enum pw_status (*pair)(void *state, struct pw_sink *sink, struct pw_budget budget,
                           struct pw_error *err);
    /*
     * Leaves no row unchecked: their samples stand, or are dropped for a new plan. It runs what
     * pairs that takes. NULL if it never marks a row so.
     */
    enum pw_status (*check)(void *state, struct pw_sink *sink, struct pw_budget budget,
                            struct pw_error *err);
    /* Runs each side once, for one row, as measure/counting/counting.h says. NULL if it cannot. */
    enum pw_status (*count)(void *state, struct pw_counting_run *run, struct pw_error *err);
};

#endif
