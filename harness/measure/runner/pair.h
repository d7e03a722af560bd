/* pair.h - one pair of an unmodified program, for some of its rows, under one plan. */
#ifndef PW_MEASURE_RUNNER_PAIR_H
#define PW_MEASURE_RUNNER_PAIR_H

#include "measure/runner/program.h"

#define PW_LEFT_RUNNING                                                                            \
    "it leaves a process running, whose work cannot be timed. Have it wait for that, or end it"

/*
 * Both give each of the sink's rows a sample, or a control that is without these shortcuts. A row
 * gets none if its plan changes instead, or a failure has yet to be explained.
 */
enum pw_status pw_pair_sample(struct pw_runner *runner, struct pw_error *err);
enum pw_status pw_pair_control(struct pw_runner *runner, unsigned without, struct pw_error *err);

/* Gives a row a control from whole runs, made with these shortcuts, that measured it. */
void pw_pair_keep_control(struct pw_runner *runner, const struct pw_program_runs *runs,
                          unsigned shortcuts, struct pw_job_row **row);

#endif
