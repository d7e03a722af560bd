/*
 * line_count.h - counts the work behind one timing that a program prints.
 *
 * Two rehearsals, at two speeds of its clocks, note how much it had printed at each reading of a
 * clock. A timing's window spans the readings that were made between the timing before and its own
 * line. It is counted only if both rehearsals did the same work there.
 */
#ifndef PW_MEASURE_COUNTING_LINE_COUNT_H
#define PW_MEASURE_COUNTING_LINE_COUNT_H

#include "import/printed/timings.h"
#include "measure/counting/counting.h"
#include "measure/exec/program_runs.h"

/* One side's program. */
struct pw_line_count {
    struct pw_counting_run *run;
    struct pw_programs *programs;
    enum pw_side side;
    const struct pw_timings *timings;
    const char *folder; /* which its lines are read without */
};

struct pw_line_windows {
    struct pw_line_window {
        struct pw_reading_range readings;
        double cpu_ns;
        const char *reason; /* why it cannot be counted, or NULL */
    } * items;              /* for each timing */
    uint64_t total_readings;
};

enum pw_status pw_line_windows_find(struct pw_arena *arena, struct pw_line_windows *out,
                                    const struct pw_line_count *count, struct pw_error *err);

/* Runs the side once, and collects. */
enum pw_status pw_line_count_run(const struct pw_line_count *count,
                                 const struct pw_line_windows *windows,
                                 const struct pw_timing *timing, struct pw_error *err);

#endif
