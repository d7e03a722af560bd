/* framework.h - what the runner needs to know of a kind of program that times itself. */
#ifndef PW_MEASURE_RUNNER_FRAMEWORK_H
#define PW_MEASURE_RUNNER_FRAMEWORK_H

#include "measure/exec/program_runs.h"
#include "measure/plan/plan.h"

/* What one process is to do. */
struct pw_invocation {
    struct pw_arena *arena;
    const struct pw_job *job;
    enum pw_side side;
    const char *report;      /* the file to report in */
    struct pw_strings names; /* of the benchmarks to run; none leaves the choice to the entry */
    enum pw_length length;
    double window_ns;    /* for which to measure each, unless that is the full length */
    double iteration_ns; /* the mean over all that it will run; 0 before the pilot run */
};

struct pw_runner;

/* Any of these may be zero. */
struct pw_framework {
    const char *marker; /* as slicing/markers.h has it; or NULL */
    bool keeps_regions; /* a process always does the same work, so its regions mean something */
    /* Why times in that format cannot be had in turns, or NULL. It may be NULL itself. */
    const char *(*foreign_clock)(struct pw_arena *arena, const char *format);

    /* For one whose output is in no known format. The context is its struct pw_program. */
    pw_table_reader *read;
    pw_figure_finder *find_figures;
    /* Follows the pilot run, and may change what that found. */
    enum pw_status (*learn)(struct pw_runner *runner, struct pw_error *err);
    bool has_only_timings; /* so that a quick clock moves every metric */

    /* These three go together. All its arguments. It also sets what it needs of the clock library,
     * but for the speed. */
    struct pw_strings (*arguments)(const struct pw_invocation *invocation,
                                   struct pw_shared_clock *clock);
    /* For about how long its own run measures each benchmark; 0 if no clock decides that. */
    double (*own_window_ns)(const struct pw_job *job);
    /* The same for all benchmarks that can only be run together. */
    const char *(*unit)(struct pw_arena *arena, const char *name);
    /* How to tell what each unit uses, given its arguments and variables; or NULL. May be NULL. */
    const struct pw_epoch_rules *(*epochs)(const struct pw_strings *arguments);
    /* Whether the benchmark gives its own times, by a clock of its choice. May be NULL. */
    bool (*sets_own_times)(const char *name);
    bool skips_by_error;   /* a benchmark that no side can run says so with an error */
    bool names_come_first; /* a marker is written before its benchmark runs, and not after */
};

#endif
