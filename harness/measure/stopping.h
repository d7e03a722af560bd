/* stopping.h - what the samples so far say about going on. */
#ifndef PW_MEASURE_STOPPING_H
#define PW_MEASURE_STOPPING_H

#include "measure/discover.h"

/* Where the scheduler has got to with one benchmark. */
struct pw_standing {
    const struct pw_task *task;
    const struct pw_job_row *row;
    size_t tests; /* gated metrics in the whole suite */
    bool early;   /* it has used less than half of its budget */
};

/* Whether it can stop at this interim look. */
bool pw_stopping_is_settled(struct pw_standing standing, unsigned look);

/* Why an inconclusive benchmark must not be left so, from the least reason to the greatest. */
enum pw_concern {
    PW_NO_CONCERN,
    PW_LOOKS_WORSE,
    PW_UNBOUNDED, /* a doubling has not been ruled out */
};

enum pw_concern pw_stopping_concern(struct pw_standing standing, unsigned look);

/*
 * Whether `times` as many samples would still leave the interval too wide for a verdict. Giving up
 * only ever leaves it inconclusive, so this raises no error rate.
 */
bool pw_stopping_is_hopeless(struct pw_standing standing, double times);

#endif
