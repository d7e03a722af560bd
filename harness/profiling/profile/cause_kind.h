/* cause_kind.h - in what way a function came to take longer, as far as samples and counts show. */
#ifndef PW_PROFILING_PROFILE_CAUSE_KIND_H
#define PW_PROFILING_PROFILE_CAUSE_KIND_H

#include "profiling/profile/lead.h"

/* Such as "slower for each call". `sums` are as for pw_lead_find(). */
struct pw_strings pw_cause_kinds(struct pw_arena *arena, struct pw_profile *const sums[PW_SIDES],
                                 const struct pw_culprit *hot, const struct pw_lead *lead,
                                 const struct pw_call_counts calls[PW_SIDES]);

#endif
