/*
 * timings.h - which of the numbers that a program prints are its timings.
 *
 * It is run at two speeds of its clocks. A number that grows with the speed is a time, one that
 * shrinks is a rate, and the rest are sizes and settings. A number that has the unit of one and
 * differs from run to run, or that a quick clock makes it leave out, is a timing too. The program
 * then needs the true clock.
 */
#ifndef PW_IMPORT_PRINTED_TIMINGS_H
#define PW_IMPORT_PRINTED_TIMINGS_H

#include "import/printed/timing.h"

#define PW_PRINTED_SOURCE "printed"

/* One run's output, and the speed of its clocks. */
struct pw_printout {
    struct pw_screen screen;
    double speed;
};

/*
 * From two runs or more. The first is at the lower speed and the second at the higher, or else both
 * at 1. Any more are at one of those, and rule out a number that only seemed to follow the clock by
 * chance. A program that `runs_for_a_time` prints times that say only how long that was.
 */
struct pw_timings pw_timings_find(struct pw_arena *arena, const struct pw_printout *runs,
                                  size_t count, bool runs_for_a_time);

/* Whether some have no unit, so that more runs are needed to be sure of them. */
bool pw_timings_need_proof(const struct pw_timings *timings);

/* Where another run's output has the line, and the figure; or NULL. */
const struct pw_screen_line *pw_timings_find_line(const struct pw_timing *timing,
                                                  const struct pw_screen *screen);
const struct pw_token *pw_timings_locate(const struct pw_timing *timing,
                                         const struct pw_screen *screen);

/* Leaves out a benchmark's first timing, if another can take its place. */
void pw_timings_drop_gate(struct pw_timings *timings, const char *benchmark);

/* A timing's line, with the figures that it would have if the first run had had the true clock. */
const char *pw_timings_line(struct pw_arena *arena, const struct pw_timings *timings,
                            const struct pw_timing *timing);

/* Their figures in another run's output. Each series has a summary, whose error is one digit's
 * step. */
struct pw_run pw_timings_read(struct pw_arena *arena, const struct pw_timings *timings,
                              const struct pw_screen *screen);

#endif
