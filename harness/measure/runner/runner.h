/*
 * runner.h - measures unmodified programs, with a fresh process for each sample.
 *
 * A process yields a table: the one row of a command that is timed from outside, or all that a
 * program that times itself reports. These are the functions of a driver for either. A command's
 * state is a struct pw_program, and the other's is what its listing made.
 */
#ifndef PW_MEASURE_RUNNER_RUNNER_H
#define PW_MEASURE_RUNNER_RUNNER_H

#include "measure/job/driver.h"
#include "measure/runner/program.h"

/* Whether the program has any of a framework's marks in it, and no benchmarks of perfward's. */
bool pw_runner_recognises(const char *program, const char *const *marks);

/* The pilot run is what names the benchmarks. */
enum pw_status pw_runner_list(const struct pw_framework *framework, struct pw_sink *sink,
                              enum pw_side side, struct pw_strings *names, void **program,
                              struct pw_error *err);
/* The same runs, for a program whose set-up is in place already. */
enum pw_status pw_runner_learn(struct pw_program *program, struct pw_sink *sink,
                               struct pw_error *err);
double pw_runner_reference_ns(const struct pw_job *job);
enum pw_status pw_runner_open(void *state, struct pw_sink *sink, struct pw_error *err);
enum pw_status pw_runner_close(void *state, struct pw_sink *sink, struct pw_error *err);
enum pw_status pw_runner_pilot(void *state, struct pw_sink *sink, struct pw_budget budget,
                               struct pw_error *err);
enum pw_status pw_runner_pair(void *state, struct pw_sink *sink, struct pw_budget budget,
                              struct pw_error *err);
enum pw_status pw_runner_check(void *state, struct pw_sink *sink, struct pw_budget budget,
                               struct pw_error *err);

/* What every driver for programs that time themselves has. */
#define PW_RUNNER_OF_TABLES                                                                        \
    .yields_tables = true, .reference_ns = pw_runner_reference_ns, .open = pw_runner_open,         \
    .close = pw_runner_close, .pilot = pw_runner_pilot, .pair = pw_runner_pair,                    \
    .check = pw_runner_check

#endif
