/* call_counts.h - how often each function was entered in an iteration, by Callgrind's count. */
#ifndef PW_PROFILING_PROFILE_CALL_COUNTS_H
#define PW_PROFILING_PROFILE_CALL_COUNTS_H

#include "counters/code_costs.h"
#include "util/index.h"

/* Zeroed, it knows of no function. */
struct pw_call_counts {
    struct pw_index functions;
    double *counts;
};

struct pw_call_counts pw_call_counts_from(struct pw_arena *arena,
                                          const struct pw_code_costs *costs);

/* 0 for one that is inlined everywhere. */
double pw_call_counts_find(const struct pw_call_counts *calls, const char *function);

#endif
