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

#include "import/printed/screen.h"
#include "model/samples.h"

#define PW_PRINTED_SOURCE "printed"

/* One run's output, and the speed of its clocks. */
struct pw_printout {
    struct pw_screen screen;
    double speed;
};

/* How a timing's line is found among those that have its key. */
enum pw_line_choice {
    PW_SAME_LINES,  /* by its place, if there are as many as ever */
    PW_FIRST_LINES, /* by its place, in a sweep that ends when time is up */
    PW_LAST_LINE,   /* of however many repetitions there was time for */
};

struct pw_timing {
    /* Where it is. */
    const struct pw_screen_line *line; /* as the first run printed it */
    const struct pw_token *token;
    size_t number; /* among that line's numbers */
    enum pw_line_choice choice;

    bool by_clock;
    bool needs_true_clock;       /* to be printed at all */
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
    struct pw_screen screen; /* the first run's */
    double speeds[2];        /* of the first two */
    bool by_clock;           /* all are */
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
