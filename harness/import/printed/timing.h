/* timing.h - a number in a program's output that is one of its timings. */
#ifndef PW_IMPORT_PRINTED_TIMING_H
#define PW_IMPORT_PRINTED_TIMING_H

#include "import/printed/screen.h"
#include "model/samples.h"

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

#endif
