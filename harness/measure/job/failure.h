/*
 * failure.h - whether a failure is a program's own, or comes from how perfward ran it.
 *
 * A run is altered if it is watched, shortened, narrowed to some benchmarks, or in turns. One that
 * fails is made again in the same way. The alteration is to blame only if that fails too, since a
 * program that fails now and then has failed. The caller then goes on without it, so a failure
 * that stays comes back in a plain run.
 */
#ifndef PW_MEASURE_JOB_FAILURE_H
#define PW_MEASURE_JOB_FAILURE_H

#include "model/samples.h"

/* With no reason, there was none. */
struct pw_failure {
    const char *reason;
    const char *output; /* or NULL */
    enum pw_state state;
};

enum pw_fault {
    PW_FAULT_NONE,
    PW_FAULT_UNKNOWN, /* the run is to be made again */
    PW_FAULT_ALTERATION,
    PW_FAULT_OWN,
};

/*
 * Takes the outcome of each run in turn. `pending` starts zeroed, and is kept between them. For the
 * last two faults, `latest` becomes the failure to report.
 */
enum pw_fault pw_failure_judge(struct pw_failure *pending, struct pw_failure *latest, bool altered);

#endif
