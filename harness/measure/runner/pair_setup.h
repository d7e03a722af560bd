/* pair_setup.h - the arguments, clocks, CPUs and turns that a plan gives the runs of a pair. */
#ifndef PW_MEASURE_RUNNER_PAIR_SETUP_H
#define PW_MEASURE_RUNNER_PAIR_SETUP_H

#include "measure/runner/program.h"

/*
 * Shorter turns cancel more drift, but each starts with caches that the other side has used. On
 * snappy's suite, turns of half or a quarter of this gave no less error in the same time.
 */
#define PW_TURN_NS 1e6

/*
 * Sets the arguments, the clock and the markers of runs whose sides are set. Where they are
 * `narrowed`, they are for the sink's rows alone.
 */
void pw_pair_instruct(const struct pw_runner *runner, struct pw_program_runs *runs,
                      enum pw_length length, bool narrowed, double window_ns);

/* All that is to be set of the next pair of the sink's rows. */
struct pw_program_runs pw_pair_runs(struct pw_arena *arena, const struct pw_runner *runner,
                                    const struct pw_plan *plan);

#endif
