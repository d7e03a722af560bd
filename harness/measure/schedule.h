/*
 * schedule.h - how the suite's time is shared among its benchmarks.
 *
 * Each benchmark first gets a short pass, which settles most. The rest of the time is split among
 * those that are still open, and that more time could settle. A stretch of time goes to one job,
 * for some of its benchmarks, and stretches that can share the machine run at once.
 */
#ifndef PW_MEASURE_SCHEDULE_H
#define PW_MEASURE_SCHEDULE_H

#include "measure/discover.h"

/*
 * If it is interrupted, a benchmark that was begun and not finished has no pairs. A failure of the
 * machine fails both sides of those that met it, and is returned once the others are done.
 * `tests` are those that share the error rate, and lose the ones that turn out to be identical.
 */
enum pw_status pw_schedule_run(struct pw_session *session, const struct pw_tasks *tasks,
                               size_t *tests, struct pw_error *err);

/* Runs only its pilot. */
enum pw_status pw_schedule_pilot(struct pw_found benchmark, struct pw_error *err);

/* Runs the benchmark's pairs until the session's observer has enough. */
enum pw_status pw_schedule_observe(struct pw_found benchmark, struct pw_error *err);

#endif
