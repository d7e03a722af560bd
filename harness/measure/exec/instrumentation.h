/*
 * instrumentation.h - what is learned of a process beside its totals: regions, and an observer's
 * view.
 *
 * For each process a driver calls prepare, attach, window for each stretch of work, and end. What
 * that gave waits until the pair is recorded, and is dropped by the next prepare if it never is.
 */
#ifndef PW_MEASURE_EXEC_INSTRUMENTATION_H
#define PW_MEASURE_EXEC_INSTRUMENTATION_H

#include "measure/job/sink.h"

/* With only its sink set, it is closed. */
struct pw_instrumentation {
    struct pw_sink *sink;
    bool drops_root; /* the processes may do their work as another user, as servers do */
    struct pw_instrumented {
        const char *folder;
        struct pw_strings env;
        struct pw_arena *arena; /* for one process */
        bool attached;
        struct pw_marker_files before;
        bool live;
        double iterations;
        struct pw_visits visits;
        struct pw_readings readings;
    } sides[PW_SIDES];
};

/* Prepare does this if need be. It may run programs, to see what the side needs. */
enum pw_status pw_instrumentation_open(struct pw_instrumentation *tools, enum pw_side side,
                                       struct pw_error *err);

/* Appends what the process needs in its environment. */
enum pw_status pw_instrumentation_prepare(struct pw_instrumentation *tools, enum pw_side side,
                                          struct pw_arena *arena, struct pw_strings *env,
                                          struct pw_error *err);

/* Lets the observer attach, if there is one. */
enum pw_status pw_instrumentation_attach(struct pw_instrumentation *tools, enum pw_side side,
                                         pid_t pid, bool descendants_only, struct pw_error *err);
/* For a process that is running: its regions count from here. */
void pw_instrumentation_begin(struct pw_instrumentation *tools, enum pw_side side);
void pw_instrumentation_window(struct pw_instrumentation *tools, enum pw_side side,
                               uint64_t start_ns, uint64_t end_ns, double iterations);
void pw_instrumentation_remark(struct pw_instrumentation *tools, enum pw_side side,
                               const char *text);
/* `keep` is false for a trial, and after a failure. */
void pw_instrumentation_end(struct pw_instrumentation *tools, enum pw_side side, bool keep);

/* Adds the samples to the pair that is being recorded. `disturbed` if others took its CPU. */
void pw_instrumentation_record(struct pw_instrumentation *tools, struct pw_sink *sink,
                               bool disturbed);

void pw_instrumentation_close(struct pw_instrumentation *tools);

#endif
