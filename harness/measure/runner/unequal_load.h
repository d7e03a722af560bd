/*
 * unequal_load.h - other programs' load on commands that keep different numbers of threads busy.
 *
 * Linux shares the CPUs out by thread, so such sides lose different shares. What is taken off their
 * times for that is rough, and its error does not cancel. That shows in their numbers of ready
 * threads, or in a change of time that their CPU times do not bear out.
 */
#ifndef PW_MEASURE_RUNNER_UNEQUAL_LOAD_H
#define PW_MEASURE_RUNNER_UNEQUAL_LOAD_H

#include "measure/runner/program.h"

/* After each pair. While many have been like that, the row has warnings that the judge goes by. */
void pw_unequal_load_note(struct pw_arena *arena, struct pw_job_row *row,
                          const struct pw_program_runs *runs);

#endif
