/* tracks.h - one benchmark's stored series, combined into a track for each metric. */
#ifndef PW_STATS_HISTORY_TRACKS_H
#define PW_STATS_HISTORY_TRACKS_H

#include "model/track.h"

struct pw_tracks {
    struct pw_track *items;
    size_t count;
};

struct pw_track_builder;

/* The builder and its tracks live in `arena`. `alpha` is the gate's. */
struct pw_track_builder *pw_tracks_start(struct pw_arena *arena, const char *benchmark,
                                         double alpha);

/*
 * Places come in order of position. `metric` must outlive the builder, and equal metrics should be
 * the same pointer.
 */
void pw_tracks_add(struct pw_track_builder *builder, const struct pw_place *place,
                   const struct pw_metric *metric, const struct pw_summary *summary,
                   const struct pw_contrast *contrast);
/* Their links are yet to be chained. */
struct pw_tracks pw_tracks_finish(struct pw_track_builder *builder);

#endif
