/*
 * scripted_count.h - counts one benchmark of a program that times itself, for each iteration.
 *
 * Under a scripted clock such a program does the same in every run. Dry runs, which are quick,
 * find which of its readings enclose the benchmark's loop, and how many iterations lie between
 * them. Each level of a script makes those about ten times as many. Both sides go up together until
 * the readings are a negligible part of the loop, and are then counted under that script.
 */
#ifndef PW_MEASURE_COUNTING_SCRIPTED_COUNT_H
#define PW_MEASURE_COUNTING_SCRIPTED_COUNT_H

#include "measure/counting/counting.h"

/* A step of the clock after which no framework wants more iterations. */
#define PW_LONG_STEP_NS UINT64_C(100000000000)
#define PW_READS_THE_CLOCK                                                                         \
    "its readings of the clock are not the framework's alone, so its iterations cannot be told "   \
    "apart"

/* One side's program. */
struct pw_scripted_program {
    struct pw_counting_run *run;
    enum pw_side side;
    const char *report; /* the file in which it is to report */
    struct pw_strings arguments;
};

/* What one run showed. It is valid until the side's next. */
struct pw_dry_run {
    const struct pw_probe_file *probe;
    const char *report;
    const struct pw_result *result; /* the benchmark's, by the scripted clock */
    size_t number;                  /* its place in the report, from 0 */
};

struct pw_script_level {
    struct pw_clock_script script;
    double iterations; /* in its windows; 0 if the program cannot be made to reach this level */
    double cpu_ns;     /* that they took */
    uint64_t windows;
    uint64_t total_readings;
    struct pw_reading_range readings; /* for the framework's own use, on the way up */
};

struct pw_script_writer {
    /* NULL for one that takes none of ours, and reports on its standard output. */
    struct pw_strings (*arguments)(const struct pw_scripted_program *program);
    /* Replaces the level below, which is zeroed for number 0. */
    enum pw_status (*next_level)(const struct pw_scripted_program *program, unsigned number,
                                 struct pw_script_level *level, struct pw_error *err);
};

/* A driver's `count`. It keeps `levels` between calls, and they start zeroed. */
enum pw_status pw_scripted_count(const struct pw_script_writer *writer,
                                 struct pw_script_level levels[PW_SIDES],
                                 struct pw_counting_run *run, struct pw_error *err);

/* Runs the level's script, and sets its time, windows and total readings. */
enum pw_status pw_dry_run_make(const struct pw_scripted_program *program,
                               struct pw_script_level *level, struct pw_dry_run *out,
                               struct pw_error *err);

/*
 * The stretches of readings made after the benchmark before was reported, and before this one was.
 * Each report has one line that matches `glob`. Fails where there are none.
 */
enum pw_status pw_dry_run_stretches(const struct pw_dry_run *seen, const char *glob,
                                    const struct pw_reading_stretch **first, size_t *count,
                                    uint64_t *until, struct pw_error *err);

/* The mean of one of the result's metrics, or NaN. */
double pw_dry_run_value(const struct pw_dry_run *seen, const char *metric);

#endif
