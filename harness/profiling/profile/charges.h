/*
 * charges.h - which of the user's functions a cost is charged to, and as what.
 *
 * Time in the system's libraries and in the kernel goes to the function that called them. Spinning
 * in MPI or OpenMP is waiting.
 */
#ifndef PW_PROFILING_PROFILE_CHARGES_H
#define PW_PROFILING_PROFILE_CHARGES_H

#include "model/profile.h"
#include "model/samples.h"

enum pw_charge {
    PW_CHARGE_NONE, /* waiting for a CPU is the machine's doing, and for a child, the child's */
    PW_CHARGE_RUNNING,
    PW_CHARGE_WAITING,
};

enum pw_charge pw_charge_of(const struct pw_profile *profile, const struct pw_cost *cost);
uint32_t pw_charge_call(const struct pw_profile *profile, const struct pw_cost *cost);

/* The call that the cost is charged to, if that is the culprit's and of its kind; or 0. */
uint32_t pw_charge_call_of(const struct pw_profile *profile, const struct pw_cost *cost,
                           const struct pw_culprit *culprit);

/* The user's function that the call was made from, beyond any recursion; or 0. */
uint32_t pw_charge_caller(const struct pw_profile *profile, uint32_t call);

/* For each iteration, and negative for the first of the two sides. */
static inline double pw_charge_gain(const struct pw_profile *profile, const struct pw_cost *cost,
                                    enum pw_side side)
{
    return (side == PW_HEAD ? cost->amount : -cost->amount) / profile->iterations;
}

#endif
