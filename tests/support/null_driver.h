/*
 * null_driver.h - a driver that runs nothing, on a clock that only it moves.
 *
 * An entry's command is `null BASE HEAD`: the milliseconds that a run of each side takes.
 */
#ifndef PW_TESTS_SUPPORT_NULL_DRIVER_H
#define PW_TESTS_SUPPORT_NULL_DRIVER_H

#include "measure/job/driver.h"

/* The test sets the first group, and reads the second. */
struct pw_null_machine {
    double noise; /* the standard deviation of a run's time, over that time */
    bool skewed;  /* the noise is exponential, with a long slow tail, and not normal */
    enum {
        PW_NULL_STEADY,
        PW_NULL_HEAVY_TAILED, /* the logarithm of the noise has Student's t with 2 degrees */
        PW_NULL_TWO_SPEEDS,   /* half of all runs take ten times as long */
        PW_NULL_DISTURBED,    /* one run in ten takes up to thirty times as long */
    } kind;
    double drift;        /* how much slower each run is than the last, over the first's time */
    double first_tax;    /* how much slower whoever goes first in a pair is */
    double head_tax;     /* how much slower the head is: the bias that a test must be able to see */
    size_t stalls_after; /* pairs that must be run before any early stop */
    size_t stalled_run;  /* counted from 1, in which the host takes the CPU for 2 s; or 0 */
    bool hides_steal;
    const char *failing; /* the benchmark of which one side fails, or NULL */
    enum pw_side failing_side;
    size_t failing_pair;
    enum pw_status failure;
    struct pw_random random;

    double now_ns;
    double stolen_ns;
    size_t runs;
    size_t pilots;
    int open; /* opens less closes */
};

extern struct pw_null_machine pw_null_machine;
extern const struct pw_driver pw_null_driver;

uint64_t pw_null_clock_ns(void);
double pw_null_steal_ns(const cpu_set_t *cpus);

#endif
