/*
 * markers.h - how far a program has got, by the lines of its report that name a benchmark.
 *
 * A marker is the text before such a name. The name ends at a quote or a backquote. An empty marker
 * counts every line.
 */
#ifndef PW_MEASURE_SLICING_MARKERS_H
#define PW_MEASURE_SLICING_MARKERS_H

#include <sys/types.h>

#include "util/index.h"

/* The caller sets the first group, and zeroes the rest. With no marker, none is ever found. */
struct pw_markers {
    const char *marker;
    const char *path;
    const struct pw_index *ignored; /* names that the other side lacks; or NULL */

    off_t scanned;
    size_t count;
};

/* Counts those that have been written since the last call. Returns whether one was done.
 */
bool pw_markers_scan(struct pw_markers *markers);

/* The names in a whole report. */
struct pw_index pw_markers_names(struct pw_arena *arena, const char *marker, const char *path);

#endif
