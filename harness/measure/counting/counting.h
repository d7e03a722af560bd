/*
 * counting.h - counts that are taken in runs of their own, apart from the timed ones.
 *
 * They take no part of the budget, since their results do not depend on how long they are given.
 * A driver's `count` runs each side once: it wraps the side's words, runs them, and collects.
 */
#ifndef PW_MEASURE_COUNTING_COUNTING_H
#define PW_MEASURE_COUNTING_COUNTING_H

#include "counters/callgrind.h"
#include "measure/exec/program_runs.h"
#include "measure/job/driver.h"
#include "protocol/probe_file.h"

enum pw_counting_tool {
    PW_TOOL_CALLGRIND,
    PW_TOOL_HEAP,
    PW_TOOL_EVENTS, /* one pass of them, for a program that times itself */
    PW_TOOL_FILES,  /* which runs nothing */
};

struct pw_counting_run {
    struct pw_arena *arena; /* for this run */
    struct pw_sink *sink;
    const struct pw_counter_plan *plan;
    enum pw_counting_tool tool;
    size_t pass;
    struct pw_counted_side {
        struct pw_callgrind callgrind;
        struct pw_probe_file *probe; /* or NULL */
        double *counts;              /* for each counter of the plan, and each iteration */
        double instructions;         /* under callgrind, in all iterations */
    } sides[PW_SIDES];
};

/*
 * Adds such counters to the results of the sink's one row, or the reasons why there are none. Where
 * the request has an attribution, it fills that in instead.
 */
enum pw_status pw_counting_run_all(const struct pw_driver *driver, void *state,
                                   struct pw_sink *sink, struct pw_error *err);

/* Whether the user asked for a counter. A program that times itself is counted only then. */
bool pw_counting_is_asked(const struct pw_rules *rules, const struct pw_counter *counter);

/* For drivers. A failure that ends no side becomes the counters' reason. */

/* How long a step of the run may take. */
double pw_counting_timeout_ns(const struct pw_counting_run *run);
/* Runs a side's program to its end, with its usual streams. */
enum pw_status pw_counting_spawn(const struct pw_counting_run *run,
                                 const struct pw_programs *programs, enum pw_side side,
                                 struct pw_strings argv, struct pw_strings env,
                                 struct pw_error *err);
/* Turns a side's arguments and environment into those that count in the script's windows. */
enum pw_status pw_counting_wrap(struct pw_counting_run *run, enum pw_side side,
                                const struct pw_clock_script *script, struct pw_strings *argv,
                                struct pw_strings *env, struct pw_error *err);
/* Takes what was counted since the last call. */
enum pw_status pw_counting_collect(struct pw_counting_run *run, enum pw_side side,
                                   double iterations, struct pw_error *err);
/* Rewords the error of a side that failed in the run. Returns PW_EBENCHMARK. */
enum pw_status pw_counting_fail(const struct pw_counting_run *run, enum pw_side side,
                                struct pw_error *err);

/* Gives the side a fresh probe, and adds to its environment. pw_counting_wrap() calls it. */
enum pw_status pw_counting_preload(struct pw_counting_run *run, enum pw_side side,
                                   const struct pw_clock_script *script, struct pw_strings *env,
                                   struct pw_error *err);

#endif
