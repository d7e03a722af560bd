/*
 * lead.h - from a function that gained time to the change behind it.
 *
 * That is the nearest changed function on the path of calls that gained most. With none there, it
 * is a changed function that the benchmark runs elsewhere.
 */
#ifndef PW_PROFILING_PROFILE_LEAD_H
#define PW_PROFILING_PROFILE_LEAD_H

#include "model/profile.h"
#include "model/samples.h"
#include "profiling/profile/call_counts.h"

/* How a function's source differs between the sides. */
enum pw_source_change {
    PW_SOURCE_SAME,
    PW_SOURCE_USES_CHANGED, /* it names a macro, a table or a function that differs */
    PW_SOURCE_CHANGED,
};

struct pw_inspector {
    /* Sets `hunk`, and may find a file and line. `first_line` is the function's, or 0. */
    enum pw_source_change (*inspect)(void *context, struct pw_culprit *culprit,
                                     unsigned first_line);
    void *context;
    struct pw_changed_functions changed;   /* in machine code. Empty where that is not known */
    struct pw_call_counts calls[PW_SIDES]; /* likewise */
};

struct pw_lead {
    struct pw_culprit culprit; /* with its path, and no amount */
    unsigned first_line;
    bool is_on_path;
};

/* `sums` are the quicker side's profile and the slower's. */
struct pw_lead pw_lead_find(struct pw_arena *arena, struct pw_profile *const sums[PW_SIDES],
                            const struct pw_culprit *hot, const struct pw_inspector *inspector);

#endif
