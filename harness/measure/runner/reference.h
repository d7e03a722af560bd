/*
 * reference.h - the pairs that samples are held against.
 *
 * The reference pair runs a program as its author does. Other controls follow where check.h wants.
 */
#ifndef PW_MEASURE_RUNNER_REFERENCE_H
#define PW_MEASURE_RUNNER_REFERENCE_H

#include "measure/job/driver.h"
#include "measure/runner/program.h"

/* Gives a reference pair to each of the sink's rows that is to be shortened or narrowed. */
enum pw_status pw_reference_run(struct pw_runner *runner, struct pw_error *err);

/* What a driver's `check` does. */
enum pw_status pw_reference_check(struct pw_runner *runner, struct pw_budget budget,
                                  struct pw_error *err);

#endif
