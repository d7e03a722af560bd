/*
 * slice_plan.h - how long a kernel's warm-up, slices and processes should be.
 *
 * Slices start short, so that both sides meet the same machine. They are lengthened where the first
 * pairs show that the sides push each other out of the caches, and those pairs are dropped. All of
 * this is arithmetic.
 */
#ifndef PW_MEASURE_DRIVERS_MICRO_SLICE_PLAN_H
#define PW_MEASURE_DRIVERS_MICRO_SLICE_PLAN_H

#include "measure/drivers/micro/pilot_run.h"
#include "measure/exec/slices.h"
#include "util/running_stats.h"

struct pw_slice_plan {
    bool parallel;
    uint64_t warm_up[PW_SIDES]; /* iterations at the start of a process */
    uint64_t stagger;           /* up to this many more, at random */
    uint64_t rewarm[PW_SIDES];  /* unmeasured iterations after the other side has run */
    uint64_t slice[PW_SIDES];
    size_t rounds;
    double turn_ns; /* the usual length of the longer turn of a round */

    /* What that follows from. */
    double iteration_ns[PW_SIDES]; /* 0 for a side that is not measured */
    double best_ns;                /* the least that the slower side has taken */
    uint64_t own_warm_up[PW_SIDES];
    bool unequal; /* each side has counts of its own */
    double data_bytes;
    double budget_ns;
    unsigned length; /* which of the lengths of slice is in use, from 0 */
    double fixed_ns; /* what a pair costs beside its rounds */
    double least_ns; /* that the rounds of a pair take */
    double round_ns;

    /* What the pairs at this length have shown. */
    struct pw_running_stats ratios; /* log(head / base) of each pair */
    double latest_ratios[16];
    struct pw_running_stats
        penalties; /* how much slower a side's slice is after the other's than after its own */
};

/* A side that is not measured is NULL. */
struct pw_slice_plan pw_slice_plan_make(const struct pw_pilot_run *const pilots[PW_SIDES],
                                        double budget_ns);

/* Gives each pair at least this long for its rounds. */
void pw_slice_plan_lengthen(struct pw_slice_plan *plan, double least_ns);

/* The expected wall time of the next pair. */
double pw_slice_plan_pair_ns(const struct pw_slice_plan *plan);

/*
 * Learns from a pair, of which `rounds_ns` went on its rounds and `fixed_ns` on all else, with
 * `left_ns` of the budget to go. Returns
 * whether the slices were changed, in which case the samples so far must be dropped.
 */
bool pw_slice_plan_learn(struct pw_slice_plan *plan, const struct pw_round *rounds,
                         double rounds_ns, double fixed_ns, double left_ns);

#endif
