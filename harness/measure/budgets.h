/* budgets.h - how much time each benchmark of a schedule gets, in all and in each stretch. */
#ifndef PW_MEASURE_BUDGETS_H
#define PW_MEASURE_BUDGETS_H

#include "measure/passes.h"

double pw_budgets_own_ns(const struct pw_job_row *row);
/* The most that a benchmark may use in all, given the time. */
double pw_budgets_most_ns(const struct pw_schedule *schedule, const struct pw_job_row *row);
bool pw_budgets_is_open(const struct pw_schedule *schedule, const struct pw_row_progress *progress);
/* The suite's budget is shared among all that have not had their first pass. */
void pw_budgets_set(const struct pw_schedule *schedule, const struct pw_job_stretch *stretch);
/* Gives each row its time. Returns all that they may use, or a negative number if none needs any.
 */
double pw_budgets_grant(const struct pw_schedule *schedule, const struct pw_job_stretch *stretch);
void pw_budgets_give_up_the_hopeless(struct pw_schedule *schedule);
/* Timings that a command has turned out to print are measured later, from the same budget. */
void pw_budgets_leave_for_timings(struct pw_schedule *schedule);

#endif
