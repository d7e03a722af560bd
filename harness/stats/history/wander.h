/*
 * wander.h - whether a sequence keeps its level between steps, or moves a little all the time.
 *
 * A staircase fits a curve, a cycle or a random walk too, with steps that no commit made. So it is
 * held against the local level model, whose level also walks at random, and which needs only the
 * steps that stand out from that walk (Romano, Rigaill, Runge and Fearnhead, 2022). Schwarz's
 * criterion chooses between them.
 */
#ifndef PW_STATS_HISTORY_WANDER_H
#define PW_STATS_HISTORY_WANDER_H

#include "stats/history/steps.h"

struct pw_wander {
    double sd; /* of the level's move from one value to the next; 0 if the staircase wins */
    /* The staircase; and where the walk wins, with the steps that only stand out from that. */
    struct pw_levels levels;
    struct pw_levels abrupt; /* the bounds that are steps, where the walk wins */
};

struct pw_wander pw_wander_find(struct pw_arena *arena, const struct pw_steps *steps);

#endif
