/* watched.h - a run of a job's programs as they were built, whose footprint is taken. */
#ifndef PW_MEASURE_EXEC_WATCHED_H
#define PW_MEASURE_EXEC_WATCHED_H

#include "measure/footprint/footprint.h"
#include "measure/job/job.h"

/* Of `covering`, the caller gives only the rules and the reports, if there are any. */
enum pw_status pw_watched_run(struct pw_arena *arena, struct pw_footprint *out,
                              const struct pw_job *job, struct pw_coverage_request covering,
                              pw_footprint_run *run, void *context, struct pw_error *err);

#endif
