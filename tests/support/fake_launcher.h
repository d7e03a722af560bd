/*
 * fake_launcher.h - programs that only exist as numbers, on a clock that only they move.
 *
 * The entry `fake table` is a framework's program that has all the machine's benchmarks. Any other
 * command is timed from outside, and takes as long as the first of them.
 */
#ifndef PW_TESTS_SUPPORT_FAKE_LAUNCHER_H
#define PW_TESTS_SUPPORT_FAKE_LAUNCHER_H

#include "measure/runner/runner.h"

/* A benchmark takes 10 ms. Each figure is a share of that which one side takes longer. */
struct pw_fake_benchmark {
    const char *name;
    double always[PW_SIDES];
    double at_full_length[PW_SIDES];
    double when_short[PW_SIDES];
    double after_the_first[PW_SIDES]; /* in a process that ran the program's first benchmark */
    double late_after_the_first[PW_SIDES];
    double in_turns[PW_SIDES];
};

/* The test sets the first group, and reads the second. */
struct pw_fake_machine {
    const struct pw_fake_benchmark *benchmarks; /* the last has no name */
    double noise;           /* of a short run's time. A full run has a third of it */
    double drift;           /* of the speed from one process to the next, which turns cancel */
    double first_tax;       /* on whoever goes first in a pair */
    size_t crashing_run;    /* of the head, counted from 1; or 0 */
    unsigned crashing_with; /* the head crashes in every run that has these shortcuts; or 0 */
    struct pw_random random;

    double now_ns;
    size_t head_runs;
    size_t full_runs; /* of one benchmark on the head */
};

extern struct pw_fake_machine pw_fake_machine;
extern const struct pw_driver pw_fake_table_driver;

uint64_t pw_fake_clock_ns(void);
enum pw_status pw_fake_launch(struct pw_programs *programs, struct pw_program_runs *runs,
                              struct pw_error *err);

#endif
