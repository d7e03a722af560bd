/* function_diff.h - where a function is in a checkout, and how the other side's differs. */
#ifndef PW_APP_PROFILING_FUNCTION_DIFF_H
#define PW_APP_PROFILING_FUNCTION_DIFF_H

#include "app/profiling/source_diff.h"
#include "profiling/profile/lead.h"

struct pw_function_finder {
    struct pw_checkouts *checkouts;
    enum pw_side side; /* whose lines the culprits have */
};

/* As a pw_inspector, whose context is a finder. */
enum pw_source_change pw_function_diff_inspect(void *context, struct pw_culprit *culprit,
                                               unsigned first_line);

/*
 * The lines of a function of the head that take time or differ, each with its share of either
 * side's time on the CPU. NULL without debug information.
 */
const char *pw_function_diff_annotate(struct pw_checkouts *checkouts,
                                      const struct pw_culprit *culprit,
                                      struct pw_profile *const sums[PW_SIDES]);

#endif
