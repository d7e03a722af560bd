/* sampling.h - pairs for some benchmarks of one job, until they are settled or out of time. */
#ifndef PW_MEASURE_SAMPLING_H
#define PW_MEASURE_SAMPLING_H

#include "measure/stopping.h"

/*
 * Some hosts' stolen time passes for the guest's CPU time, and shows only in Linux's total for each
 * CPU. A pair that lost this share by that total is disturbed. Where the host steals 4% throughout,
 * no precision was seen to be lost, and at 20% errors were several times as large.
 */
#define PW_MOST_STOLEN_SHARE 0.1

/* How far one benchmark has got. */
struct pw_row_progress {
    struct pw_task *task;
    struct pw_job_row *row;
    size_t tests;     /* gated metrics in the whole suite */
    double budget_ns; /* what its pairs are planned for */
    double limit_ns;  /* what must not be exceeded; infinite unless the user set a budget */
    double until_ns;  /* of time spent, when its stretch is to end */
    double spent_ns;  /* since it last started afresh */
    bool is_last;     /* it will get no stretch after this one */
    bool is_suspect;  /* it goes on past its budget while it looks worse */
    size_t confirmed; /* the tests that its fresh samples share the error rate with; or 0 */
    bool done;
    bool hopeless; /* it gets no more time */

    bool counted;         /* it has had its runs that only count */
    size_t sides;         /* that were active when it last started afresh */
    size_t sharers;       /* of the cost of its unit */
    double quickest_ns;   /* of its pairs in this stretch */
    bool has_stalled;     /* in one pair, which its budget was not charged for */
    size_t owed_pairs;    /* that it gets whatever they cost, since it went past its budget; or 0 */
    size_t weighed_pairs; /* that it had when that was last considered */
    unsigned looks;       /* interim looks that have fallen due */
};

/* One turn of a job in a slot. The caller sets all but the last two fields. */
struct pw_job_stretch {
    struct pw_row_progress **rows; /* all the job's, until it has had its pilot */
    size_t count;
    struct pw_sink sink;
    bool pilot_only; /* for rows that then turn out to allow others beside them */
    bool concurrent; /* others are being measured, so it leaves rows that need the machine */
    void (*show)(void *context, const struct pw_row_progress *progress); /* after each pair */
    void *context;
    double used_ns;   /* of their budgets */
    double stolen_ns; /* of that, by the hypervisor */
};

/*
 * When one side of a row fails, the other is still worth storing, and starts again alone. A failure
 * of the machine fails both, and is returned.
 */
enum pw_status pw_sampling_run(struct pw_job_stretch *stretch, struct pw_error *err);

/* Runs pairs of its one row until the session's observer has enough. */
enum pw_status pw_sampling_observe(struct pw_job_stretch *stretch, struct pw_error *err);

/* What the next pair will cost the row. */
double pw_sampling_pair_ns(const struct pw_row_progress *progress);
/* Whether another stretch, that would end at `until_ns`, would add any pair. */
bool pw_sampling_has_time(const struct pw_row_progress *progress, double until_ns);
struct pw_standing pw_sampling_standing(const struct pw_row_progress *progress);

#endif
