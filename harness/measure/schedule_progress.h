/* schedule_progress.h - what a schedule tells the user of where it is, and of how long it will
 * take. */
#ifndef PW_MEASURE_SCHEDULE_PROGRESS_H
#define PW_MEASURE_SCHEDULE_PROGRESS_H

#include "measure/passes.h"

void pw_schedule_show_pairs(void *context, const struct pw_row_progress *progress);
void pw_schedule_show_stretch(const struct pw_schedule *schedule,
                              const struct pw_job_stretch *stretch);
/* A benchmark that is settled soon takes about a third of its budget, and one is seldom so. */
void pw_schedule_announce(const struct pw_schedule *schedule);

#endif
