/* trend.h - a track with its changes: all that `history`, `changes` and `dashboard` show of it. */
#ifndef PW_REPORTS_HISTORY_TREND_H
#define PW_REPORTS_HISTORY_TREND_H

#include "reports/common/jsonout.h"
#include "stats/history/setups.h"

/* The benchmark, with the metric unless that is time. */
const char *pw_trend_title(struct pw_arena *arena, const char *benchmark, const char *metric);

/*
 * Heights from 0 to 1, for a sparkline: medians of the worst set-up's values, in at most `most`
 * equal stretches, none of which hides a change. They span at least a few thresholds, so noise that
 * does not matter looks flat.
 */
double *pw_trend_outline(struct pw_arena *arena, size_t *count, const struct pw_trend *trend,
                         size_t most);

/* Whether it is a step or creep, and which commits it may lie in. */
const char *pw_trend_whereabouts(struct pw_arena *arena, const struct pw_axis *axis,
                                 const struct pw_change *change);

/* Its latest value; or a dash, if it has only ever failed. */
const char *pw_trend_latest(struct pw_arena *arena, const struct pw_setup_trend *setup);
/* As a percentage, or "from 0". */
const char *pw_trend_size(struct pw_arena *arena, double change);
/* What stands, likewise; or NULL. */
const char *pw_trend_standing_size(struct pw_arena *arena,
                                   const struct pw_track_standing *standing);
/* The commit that a change came with, or the commits that it may lie in. */
const char *pw_trend_when(struct pw_arena *arena, const struct pw_axis *axis,
                          const struct pw_change *change);

/* The fields that name a metric. */
void pw_trend_describe(cJSON *object, const char *benchmark, const struct pw_metric *metric);

#endif
