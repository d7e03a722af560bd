/*
 * changes.h - where one set-up's track stepped or crept.
 *
 * Where commits were measured side by side, their ratios decide. Elsewhere its values are searched.
 */
#ifndef PW_STATS_HISTORY_CHANGES_H
#define PW_STATS_HISTORY_CHANGES_H

#include "model/track.h"

struct pw_change {
    size_t before; /* the position of the last commit at the old level */
    size_t first;  /* of the first that had moved */
    size_t last;   /* of the first at the new level. For a step, the same */
    double change; /* (new - old) / |old|, or NaN from 0 */
    bool worse;
    bool paired;
    size_t setup; /* that measured it; or for creep, its end */
};

struct pw_changes {
    struct pw_change *items; /* oldest first */
    size_t count;
};

/* The track has been chained. */
struct pw_changes pw_changes_find(struct pw_arena *arena, const struct pw_track *track,
                                  double threshold);

void pw_changes_sort(struct pw_changes *changes);
/* The logarithm of its size: positive for the worse, and negative for the better. */
double pw_change_harm(const struct pw_change *change);

static inline bool pw_change_is_creep(const struct pw_change *change)
{
    return change->last != change->first;
}

#endif
