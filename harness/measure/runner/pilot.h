/*
 * pilot.h - one watched run of each side, alone and as short as it can be made.
 *
 * It names the benchmarks, shows what the sides may share, and fills the file cache.
 */
#ifndef PW_MEASURE_RUNNER_PILOT_H
#define PW_MEASURE_RUNNER_PILOT_H

#include "measure/runner/program.h"

/* Of all that the program runs. A side that fails is ended, and the other goes on. */
enum pw_status pw_pilot_run(struct pw_runner *runner, struct pw_error *err);

/* Runs a side once more, unwatched, with its clocks at that speed. If it fails, it is ended. */
enum pw_status pw_pilot_repeat(struct pw_runner *runner, enum pw_side side, double speed,
                               struct pw_program_run *out, struct pw_error *err);

/*
 * Once the sink has the program's rows: checks what each side ran, and gives each row its plan.
 * Where something stands in the way of the best plan, pilot runs of fewer rows find which it
 * belongs to.
 */
enum pw_status pw_pilot_plan(struct pw_runner *runner, struct pw_error *err);

#endif
