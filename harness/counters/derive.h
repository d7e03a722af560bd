/* derive.h - samples of the groups' formulas, from samples of their inputs. */
#ifndef PW_COUNTERS_DERIVE_H
#define PW_COUNTERS_DERIVE_H

#include "counters/plan.h"

/*
 * Adds them to a result, which may be a copy of one that goes on. Inputs that were counted in
 * different passes are matched cycle by cycle, so that no process is used twice. A formula that has
 * no samples gets the reason.
 */
void pw_derive(struct pw_arena *arena, const struct pw_counter_plan *plan,
               struct pw_result *result);

/* Why the plan cannot give the formula what it needs, or NULL. */
const char *pw_derive_obstacle(const struct pw_counter_plan *plan,
                               const struct pw_derived *derived);

#endif
