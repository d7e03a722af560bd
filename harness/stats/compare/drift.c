/*
 * Successive differences leave out the levels that the code has moved through. A step between two
 * commits may be the code's doing, so it counts only up to four times the typical step. A step
 * between two runs of one commit is all drift, and counts in full.
 */
#include "stats/compare/drift.h"

#include <math.h>

#include "stats/compare/student.h"
#include "util/arena.h"
#include "util/order.h"

/* No machine repeats itself better than this from day to day, whatever a short history says. */
#define LEAST_SD 0.002

static double step_before(const struct pw_past_run *run)
{
    return fabs(log(run[0].time_ns / run[-1].time_ns));
}

double pw_drift_sd(const struct pw_past_run *runs, size_t count)
{
    if (count < PW_DRIFT_FEWEST_RUNS)
        return 0;
    struct pw_arena *scratch = pw_arena_new();
    double *steps = pw_arena_alloc(scratch, count - 1, sizeof *steps);
    for (size_t i = 1; i < count; i++)
        steps[i - 1] = step_before(&runs[i]);
    double limit = 4 * PW_SD_OF_MEDIAN * pw_order_median(steps, count - 1);
    pw_arena_free(scratch);

    double squares = 0;
    for (size_t i = 1; i < count; i++) {
        double step =
            runs[i].same_code ? step_before(&runs[i]) : fmin(step_before(&runs[i]), limit);
        squares += step * step;
    }
    return fmax(sqrt(squares / (double)(count - 1)), LEAST_SD);
}

double pw_drift_df(size_t count)
{
    /* Neighbouring differences share a run, which costs a third of the degrees of freedom. */
    return 2.0 * (double)(count - 1) / 3;
}
