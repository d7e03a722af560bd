/*
 * schedule.h - how the budget is spent.
 *
 * Each job first gets its own share, and stops early once its verdict is settled. What that saves
 * is then split among the jobs that are still open, and that more time could settle.
 */
#ifndef PW_MEASURE_SCHEDULE_H
#define PW_MEASURE_SCHEDULE_H

#include "measure/discover.h"

/* Fails only if interrupted. A job that was begun and not finished then has `pairs` at 0. */
enum pw_status pw_schedule_run(struct pw_session *session, struct pw_jobs *jobs, size_t tests,
                               struct pw_error *err);

/* Runs the job's pairs until the session's observer has enough. */
enum pw_status pw_schedule_observe(struct pw_job *job, struct pw_error *err);

#endif
