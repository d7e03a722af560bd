/*
 * blame.h - from pairs of profiles to the functions that made a benchmark slower.
 *
 * A wait counts first of all while no other thread ran, since a thread that only waits for a
 * slower one is not the cause.
 */
#ifndef PW_PROFILING_PROFILE_BLAME_H
#define PW_PROFILING_PROFILE_BLAME_H

#include "profiling/profile/lead.h"

#define PW_MOST_CULPRITS 10

struct pw_blame;

/* `expected_ns` is what measuring found each iteration to have gained, or 0. */
struct pw_blame *pw_blame_new(struct pw_arena *arena, double expected_ns);
void pw_blame_expect(struct pw_blame *blame, double expected_ns);

/* Returns whether more pairs would change little. */
bool pw_blame_add_pair(struct pw_blame *blame, struct pw_profile *const pair[PW_SIDES]);

/* Fills in the culprits of `out`, in `arena`. The profiles are the sums of the pairs'. */
void pw_blame_conclude(struct pw_arena *arena, struct pw_explanation *out,
                       const struct pw_blame *blame, struct pw_profile *const sums[PW_SIDES],
                       const struct pw_inspector *inspector);

#endif
