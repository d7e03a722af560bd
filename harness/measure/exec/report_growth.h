/*
 * report_growth.h - when a program's report grew, and so when it ran one of its benchmarks.
 *
 * A benchmark runs in the silence before its result is written, or after its name is.
 */
#ifndef PW_MEASURE_EXEC_REPORT_GROWTH_H
#define PW_MEASURE_EXEC_REPORT_GROWTH_H

#include <stdbool.h>
#include <stdint.h>

#include "util/arena.h"

#define PW_GROWTH_POLL_NS 0.5e6
/* Its report, and its errors, which are watched only where results may be printed there. */
#define PW_REPORT_STREAMS 2

/* Zeroed, nothing has been written. */
struct pw_report_growth {
    struct pw_report_step {
        uint64_t time_ns;
        size_t bytes[PW_REPORT_STREAMS];
    } * steps;
    size_t count;
};

/* One byte of what it wrote. */
struct pw_report_place {
    bool is_known;
    size_t stream;
    size_t offset;
};

/* A path may be NULL. */
void pw_report_growth_note(struct pw_arena *arena, struct pw_report_growth *growth,
                           const char *const paths[PW_REPORT_STREAMS]);

/*
 * Narrows `times`, the start and end of the run, to the silence beside the step that wrote that
 * byte. False if there is none.
 */
bool pw_report_growth_narrow(const struct pw_report_growth *growth, struct pw_report_place place,
                             bool comes_first, uint64_t times[2]);

#endif
