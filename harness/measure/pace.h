/*
 * pace.h - how long a kernel's warm-up, slices and processes should be.
 *
 * A trial process on each side runs batches of growing size. Its times decide the pace, and are
 * never part of a result. All of this is arithmetic on those times.
 */
#ifndef PW_MEASURE_PACE_H
#define PW_MEASURE_PACE_H

#include "base/samples.h"
#include "base/wire.h"

#define PW_SURVEY_STAGES 768

struct pw_stage {
    uint64_t iterations;
    double net_ns;  /* for each iteration, as it would be reported */
    double wall_ns; /* for each iteration, pauses included */
};

/* One side's trial process. The caller zeroes it and sets the first two fields. */
struct pw_survey {
    double budget_ns;
    bool capped;       /* the budget is the user's, and must not be exceeded */
    double startup_ns; /* to start, set up, check and exit */
    double data_bytes;
    bool parallel;
    double span_ns; /* the usual length of a timed stretch, if the loop pauses; or 0 */

    struct pw_stage stages[PW_SURVEY_STAGES];
    size_t count;
    double total_ns;
    double total_iterations;
};

/* The size of the next batch, or 0 once enough is known. */
uint64_t pw_survey_next(const struct pw_survey *survey);
void pw_survey_add(struct pw_survey *survey, uint64_t iterations, const struct pw_tally *tally);
/* The steady cost of an iteration, as it would be reported. */
double pw_survey_iteration_ns(const struct pw_survey *survey);

struct pw_pace {
    bool parallel;
    uint64_t warm_up[PW_SIDES]; /* iterations at the start of a process */
    uint64_t stagger;           /* up to this many more, at random */
    uint64_t rewarm[PW_SIDES];  /* unmeasured iterations before each slice */
    uint64_t slice[PW_SIDES];
    size_t rounds;
    double pair_ns; /* the expected wall time of a pair */
};

/* A side that is not measured is NULL. */
struct pw_pace pw_pace_plan(const struct pw_survey *const surveys[PW_SIDES]);

#endif
