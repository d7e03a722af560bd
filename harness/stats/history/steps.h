/*
 * steps.h - where a sequence of noisy values moved to another level.
 *
 * Candidates come from seeded binary segmentation (Kovács, Li, Bühlmann and Munk, 2023), with
 * outliers clipped. Each must then pass a test on ranks, which holds for noise of any shape. Where
 * there are many steps, the ranks may also be among the noise of the whole sequence. The cost is
 * about n log n.
 */
#ifndef PW_STATS_HISTORY_STEPS_H
#define PW_STATS_HISTORY_STEPS_H

#include <stdbool.h>

#include "util/arena.h"

/* A level must last this long. Anything shorter is an outlier. */
#define PW_STEPS_SHORTEST 3

/* Level i holds from bounds[i] up to bounds[i + 1]. */
struct pw_levels {
    size_t *bounds;
    double *values;
    size_t count;
    const double *clipped; /* the sequence without its outliers */
    double sd;             /* of the noise */
};

/* Both are empty where there is no step. */
struct pw_steps {
    struct pw_levels levels;
    struct pw_levels candidates; /* before the test. They have only bounds */
};

struct pw_steps pw_steps_find(struct pw_arena *arena, const double *values, size_t count);

/* Sets the values, from the rest. */
void pw_levels_fit(struct pw_arena *arena, struct pw_levels *levels);
/* Whether one of the bounds is at most `reach` from the index. */
bool pw_levels_have_bound(const struct pw_levels *levels, size_t index, size_t reach);

#endif
