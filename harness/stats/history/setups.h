/*
 * setups.h - a track, judged one set-up at a time.
 *
 * Machines and compilers can disagree about a commit, so nothing of one set-up is added to
 * another's or averaged with it. Only where a set-up has no ratios of its own does it borrow those
 * of machines with the same build, so that runners which take turns still make one history.
 */
#ifndef PW_STATS_HISTORY_SETUPS_H
#define PW_STATS_HISTORY_SETUPS_H

#include "stats/history/standing.h"

struct pw_setup_trend {
    size_t setup;
    struct pw_track track; /* its own points, of which it has none if it has only ever failed */
    struct pw_changes changes;
    struct pw_track_standing standing;
};

struct pw_trend {
    const struct pw_axis *axis;
    const struct pw_track *track;
    double threshold;
    struct pw_changes changes;     /* of all set-ups, each under the one that measured it */
    struct pw_setup_trend *setups; /* the worst first */
    size_t count;                  /* 0 if it has neither a result nor a failure that stands */
};

/*
 * Sets the `drawn` and `link` of the track's points, and the labels of its set-ups. A place where
 * the benchmark fails and has no result becomes a set-up.
 */
struct pw_trend pw_setups_judge(struct pw_arena *arena, const struct pw_axis *axis,
                                struct pw_track *track, const struct pw_failed_runs *failures,
                                double threshold);

#endif
