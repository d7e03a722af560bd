/*
 * check.h - whether samples that were taken with shortcuts say what plainer runs say.
 *
 * A control is a pair that was run without some of the shortcuts. The reference pair is the first.
 * This decides, and runs nothing. docs/method.md describes the rules.
 */
#ifndef PW_MEASURE_PLAN_CHECK_H
#define PW_MEASURE_PLAN_CHECK_H

#include "measure/job/row.h"
#include "measure/plan/plan.h"

struct pw_control {
    struct pw_result result[PW_SIDES]; /* with one sample of each metric */
    unsigned shortcuts;
    bool is_as_built; /* and so in none of the layouts */
};

struct pw_check_evidence {
    struct pw_job_row *row; /* which has the samples */
    unsigned shortcuts;     /* that those were taken with */
    const struct pw_control *controls;
    size_t count;
    /* The reference of an earlier plan, if that had a control that was not narrowed; or NULL. */
    const struct pw_control *former;
};

enum pw_check_action {
    PW_SAMPLES_STAND,
    PW_RUN_CONTROL,
    PW_FORGO,
};

struct pw_check_step {
    enum pw_check_action action;
    unsigned shortcuts; /* that the control is to be without, or that are to be forgone */
    bool gross;         /* with those, the benchmark did other work altogether */
};

struct pw_check_step pw_check_next(const struct pw_check_evidence *evidence);

/*
 * For samples that stand. Where a timed metric's level in plainer runs differs from theirs, it
 * gives the row's series that scale. The row is then no longer unchecked.
 */
void pw_check_let_stand(const struct pw_check_evidence *evidence);

#endif
