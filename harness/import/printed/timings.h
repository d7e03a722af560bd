/*
 * timings.h - which of the numbers that a program prints are its timings.
 *
 * It is run at two speeds of its clocks. A number that grows with the speed is a time, one that
 * shrinks is a rate, and the rest are sizes and settings. Where its clock cannot be replaced, a
 * timing is a number that has the unit of one, and differs from run to run.
 */
#ifndef PW_IMPORT_PRINTED_TIMINGS_H
#define PW_IMPORT_PRINTED_TIMINGS_H

#include "import/printed/screen.h"
#include "model/samples.h"

#define PW_PRINTED_SOURCE "printed"

/* One run's output, and the speed of its clocks. */
struct pw_printout {
    struct pw_screen screen;
    double speed;
};

struct pw_timing {
    /* Where it is. */
    const struct pw_screen_line *line; /* as the first run printed it */
    const struct pw_token *token;
    size_t number; /* among that line's numbers */
    bool is_last;  /* its line is the last of a varying number that have its key */

    struct pw_printed_unit unit; /* which may be on a label or a heading */
    double steps[2];             /* of its last digit, over its value, in the first two runs */

    /* Given by names.h. */
    const char *benchmark;
    struct pw_metric metric;
    bool gates; /* it is its benchmark's first */
};

struct pw_timings {
    struct pw_timing *items; /* in the order in which they are printed */
    size_t count;
    bool by_clock;
};

/*
 * From two runs or more. The first two are at different speeds, or else both at 1. Any more are at
 * one of those, and rule out a number that only seemed to follow the clock by chance.
 */
struct pw_timings pw_timings_find(struct pw_arena *arena, const struct pw_printout *runs,
                                  size_t count);

/* Whether some have no unit, so that more runs are needed to be sure of them. */
bool pw_timings_need_proof(const struct pw_timings *timings);

/* The cell of the heading that stands over a timing, as tokens. It has none if there is none. */
struct pw_screen_line pw_timings_heading(const struct pw_timings *timings,
                                         const struct pw_screen *screen,
                                         const struct pw_timing *timing);

/* Leaves out a benchmark's first timing, if another can take its place. */
void pw_timings_drop_gate(struct pw_timings *timings, const char *benchmark);

/* A timing's line, with the figures that it would have if the first run had had the true clock. */
const char *pw_timings_line(struct pw_arena *arena, const struct pw_timings *timings,
                            const struct pw_timing *timing, double speed);

/* Their figures in another run's output. Each series has a summary, whose error is one digit's
 * step. */
struct pw_run pw_timings_read(struct pw_arena *arena, const struct pw_timings *timings,
                              const struct pw_screen *screen);

#endif
