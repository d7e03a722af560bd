/* finding.h - the verdict on one metric of one benchmark, with its intervals. */
#ifndef PW_STATS_COMPARE_FINDING_H
#define PW_STATS_COMPARE_FINDING_H

#include "model/samples.h"
#include "model/settings.h"

/* So that a change of exactly the threshold reaches it, and one of none does not. */
#define PW_ROUNDING 1e-12

/* A larger budget is no advice. */
#define PW_MOST_ADVISED_NS 600e9

/* Worst first. */
enum pw_verdict {
    PW_VERDICT_FAILED,
    PW_VERDICT_REGRESSED,
    PW_VERDICT_INCONCLUSIVE,
    PW_VERDICT_ACCEPTED,
    PW_VERDICT_IMPROVED,
    PW_VERDICT_UNCHANGED,
    PW_VERDICT_MEASURED, /* by `run`, which compares nothing */
    PW_VERDICT_INCOMPARABLE,
    PW_VERDICT_ADDED,
    PW_VERDICT_REMOVED,
    PW_VERDICTS
};

/* What was found for one metric. A number that is not known is NaN. */
struct pw_finding {
    struct pw_metric metric;
    const char *unavailable; /* why there are no numbers at all, or NULL */
    bool gates;
    double threshold;
    enum pw_verdict verdict;
    const char *reason; /* or NULL */

    double value[PW_SIDES];
    size_t count[PW_SIDES];
    double change; /* (head - base) / |base|, so that a rise is positive */
    double interval[2];
    double decision[2];    /* what regressed and improved are decided by */
    double equivalence[2]; /* what unchanged is decided by */
    double p;
    double detectable;  /* the smallest worsening that would be caught 19 times in 20 */
    double settling_ns; /* the budget that should settle an inconclusive one */
    double margin;      /* with one side only: half of its mean's 95% interval, over that mean */
    double drift;       /* the 95% allowance for drift that the intervals include, or 0 */
    double allowance;   /* the same for placement and load, in all but the equivalence interval */
    bool identical;     /* both sides use the same code, so no test was made */
    bool is_biased;     /* it is inconclusive only because of `allowance` */
    bool unbounded;     /* it is inconclusive, and may have become twice as bad */
    bool settled;       /* it is unchanged, or the decision interval is beyond the threshold */
};

/* What all of a benchmark's metrics are tested with. */
struct pw_trial {
    struct pw_arena *arena;
    const struct pw_match *match;
    const struct pw_rules *rules;
    double miss;             /* of the decision interval */
    double equivalence_miss; /* of the equivalence interval */
};

struct pw_finding pw_finding_make(const struct pw_trial *trial, const struct pw_metric *metric);
/* Whether it is inconclusive, but its 95% interval and its estimate both say that it is worse. */
bool pw_finding_looks_worse(const struct pw_finding *finding);
/* Whether it regressed or improved. False for NULL. */
bool pw_finding_changed(const struct pw_finding *finding);

/* Why two metrics of one name cannot be compared, or NULL. */
const char *pw_metric_mismatch(struct pw_arena *arena, const struct pw_metric *base,
                               const struct pw_metric *head);

const char *pw_verdict_name(enum pw_verdict verdict);

#endif
