/*
 * observer.h - watches a benchmark's processes while they are measured.
 *
 * The measuring calls these from its own thread, never inside a timed stretch. Both sides of a
 * kernel or a service may be attached at once. Times are of CLOCK_MONOTONIC.
 */
#ifndef PW_MODEL_OBSERVER_H
#define PW_MODEL_OBSERVER_H

#include <sys/types.h>

#include "model/samples.h"
#include "util/error.h"

/* What to watch: a process, with the threads and descendants that it has or will have. */
struct pw_target {
    pid_t pid;
    bool descendants_only; /* the process itself only starts them, and is not the user's */
    const char *journal;   /* the folder in which they note their regions, tags and marks */
};

/* A metric's value for one process, which becomes a sample. */
struct pw_reading {
    struct pw_metric metric; /* its strings must outlive the comparison */
    double value;
    const char *unavailable; /* why there is no value, or NULL */
};

struct pw_readings {
    struct pw_reading *items;
    size_t count;
};

struct pw_observer {
    void *context;
    /* A kernel has reached its loop, a command is about to start, or a service is ready. */
    enum pw_status (*attach)(void *context, enum pw_side side, const struct pw_target *target,
                             struct pw_error *err);
    /*
     * The side did its work between these two moments: a turn of a kernel's loop, a run of a
     * command, or a service's load, whose iterations are requests. It was idle at all others.
     */
    void (*window)(void *context, enum pw_side side, uint64_t start_ns, uint64_t end_ns,
                   double iterations);
    /*
     * Follows each attach that succeeded, while the program's files are still in place. Without
     * `keep`, what was seen is to be dropped. Readings may be appended to `out`, in `arena`.
     */
    void (*detach)(void *context, enum pw_side side, bool keep, struct pw_arena *arena,
                   struct pw_readings *out);
    /* For pw_measure_observe(): whether to stop, asked after each pair. */
    bool (*has_enough)(void *context);
    /* A constant sentence that whoever reads its findings should know. May be NULL. */
    void (*remark)(void *context, const char *text);
};

#endif
