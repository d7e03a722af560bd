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

/* Zeroed, nothing has been written. */
struct pw_report_growth {
    struct pw_report_step {
        uint64_t time_ns;
        size_t bytes;
    } * steps;
    size_t count;
};

void pw_report_growth_note(struct pw_arena *arena, struct pw_report_growth *growth,
                           const char *path);

/*
 * Narrows `times`, the start and end of the run, to the silence beside the step that wrote the byte
 * at `offset`. False if there is none, as where all the results come at the end.
 */
bool pw_report_growth_narrow(const struct pw_report_growth *growth, size_t offset, bool comes_first,
                             uint64_t times[2]);

#endif
