/*
 * sequential.h - when the data may be looked at, and how the error rate is shared out.
 *
 * The suite's alpha is split equally among its gated metrics (Bonferroni). Each gives half of its
 * part to the final look, and 1 / (2 j (j + 1)) to interim look j, which adds up to the other
 * half. So the bound holds however many looks there are, and whatever depends on what.
 *
 * In a large suite that leaves each metric very little, so those tests get only half of alpha, and
 * also serve as a screen. The few metrics that look worse are measured again, on fresh samples, and
 * share the other half in the same way. Which they are has no bearing on those samples.
 *
 * Calling a metric unchanged is another test, with 2.5% of its own and no regard to the suite.
 */
#ifndef PW_STATS_COMPARE_SEQUENTIAL_H
#define PW_STATS_COMPARE_SEQUENTIAL_H

#include <stdbool.h>
#include <stddef.h>

#define PW_FINAL_LOOK 0U

/* Whether a suite of that many tests keeps a part of alpha for confirming. */
bool pw_sequential_screens(size_t tests);

/*
 * A look as a result records it. One at fresh samples also holds how many tests were confirmed,
 * which is 0 for any other.
 */
unsigned pw_sequential_look(unsigned number, size_t confirmed);
unsigned pw_sequential_number(unsigned look);

/*
 * The number of pairs at which interim look `look` (from 1) is due: whole cycles, growing by half.
 */
size_t pw_sequential_pairs(unsigned look, size_t cycle);

/* How often the decision interval of one of `tests` metrics may miss, at that look. */
double pw_sequential_miss(double alpha, size_t tests, unsigned look);

/*
 * How often the equivalence interval may miss at that look, on either side. At the final look,
 * `looks` is the number of interim ones that came before it.
 */
double pw_sequential_equivalence_miss(unsigned look, unsigned looks);

/* The most interim looks that can have fallen due in that many pairs. */
unsigned pw_sequential_looks(size_t pairs, size_t cycle);

#endif
