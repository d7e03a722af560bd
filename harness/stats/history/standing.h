/* standing.h - how one set-up's track stands today, which is what an overview says of it. */
#ifndef PW_STATS_HISTORY_STANDING_H
#define PW_STATS_HISTORY_STANDING_H

#include "stats/history/changes.h"

/* What needs attention most comes first. */
enum pw_health {
    PW_HEALTH_FAILING,   /* since its last result */
    PW_HEALTH_REGRESSED, /* it is worse than its best level, and got worse lately */
    PW_HEALTH_SUSPECT,   /* its last points are worse, but too few to be a change */
    PW_HEALTH_EARLIER,   /* it is still worse than its best level */
    PW_HEALTH_IMPROVED,
    PW_HEALTH_NEW, /* it has one point */
    PW_HEALTH_STEADY,
    PW_HEALTH_GONE, /* it has no recent results */
};

/* The failures since the last result, by position. */
struct pw_outage {
    size_t before; /* of that result, or SIZE_MAX if there never was one */
    size_t first;
    size_t last;
    const char *reason; /* of the last; NULL if there is no outage */
};

struct pw_track_standing {
    enum pw_health health;
    size_t parts;  /* how many changes make up what stands. A failure is one */
    double change; /* of those together; NaN from 0, or if there is none */
    double harm;   /* the same, as pw_change_harm() gives it; or 0 */
    /* Where there are parts: the largest, and the latest, that went the way of the whole. */
    struct pw_change cause;
    struct pw_change latest;
    const char *reason; /* why it fails, or NULL */
};

struct pw_track_standing pw_track_standing_of(const struct pw_axis *axis,
                                              const struct pw_track *track,
                                              const struct pw_changes *changes, double threshold,
                                              const struct pw_outage *outage);
const char *pw_health_name(enum pw_health health);

#endif
