/*
 * callgrind.h - counters simulated by Valgrind's callgrind.
 *
 * Callgrind writes a dump each time a span begins or ends, and when a process forks, executes or
 * exits. The counts are the totals of the dumps that matter.
 */
#ifndef PW_COUNTERS_CALLGRIND_H
#define PW_COUNTERS_CALLGRIND_H

#include "counters/plan.h"

enum pw_callgrind_scope {
    PW_CALLGRIND_SPANS,  /* the measured loop alone */
    PW_CALLGRIND_COMMAND /* everything, children included */
};

/* The words that go before the program. Dumps go into `folder`. */
struct pw_strings pw_callgrind_words(struct pw_arena *arena, const struct pw_counter_plan *plan,
                                     enum pw_callgrind_scope scope, const char *folder);

/*
 * Sums and removes the dumps in `folder`. `counts` has a place for each counter of the plan.
 * `instructions` is set whether or not the plan wants it.
 */
enum pw_status pw_callgrind_collect(const struct pw_counter_plan *plan,
                                    enum pw_callgrind_scope scope, const char *folder,
                                    double *counts, double *instructions, struct pw_error *err);

/* Why a run under Valgrind failed, in words that give the way out. */
const char *pw_callgrind_explain(struct pw_arena *arena, const char *folder, const char *failure);

#endif
