/* outcome.h - what a pair that has run means for each row: a sample, a control, a failure or a new
 * plan. */
#ifndef PW_MEASURE_RUNNER_OUTCOME_H
#define PW_MEASURE_RUNNER_OUTCOME_H

#include "measure/runner/program.h"

struct pw_outcome {
    struct pw_runner *runner;
    const struct pw_plan *plan;
    const struct pw_program_runs *runs;
    struct pw_failure failure; /* of a whole process */
    bool is_control;
    bool is_as_built;
    bool ended; /* a side of some row has */
};

typedef void pw_outcome_keeper(const struct pw_outcome *outcome, struct pw_job_row **row);
pw_outcome_keeper pw_outcome_keep_sample;
/* A side that did not run is left out of it. */
pw_outcome_keeper pw_outcome_keep_control;

/* Has it kept for each of the sink's rows that came through, and whose plan stands. */
enum pw_status pw_outcome_conclude(struct pw_outcome *outcome, pw_outcome_keeper *keep);

#endif
