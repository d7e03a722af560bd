/*
 * crossing.h - whether a side used files that are not its own.
 *
 * A file of the working tree or of the other side is harmless exactly where the side has the same
 * bytes at that place, as it does for all under `link`. Any other could hide a change.
 */
#ifndef PW_MEASURE_FOOTPRINT_CROSSING_H
#define PW_MEASURE_FOOTPRINT_CROSSING_H

#include "measure/footprint/footprint.h"
#include "model/suite.h"

/* Each gives what happened and the way out, in words that follow "it"; or NULL. */

/* For a build or a run in a checkout. `other_folder` is the other side's, or NULL. */
const char *pw_crossing_of_files(struct pw_arena *arena, const struct pw_site *site,
                                 const char *other_folder, const struct pw_footprint *footprint);

/* For a run: a file that the other side made outside its checkout, or the other side's server. */
const char *pw_crossing_outside(struct pw_arena *arena, const struct pw_site *site,
                                const struct pw_site *other, const struct pw_footprint *footprint);

/* For programs that perfward did not build: a library of the other program's build. */
const char *pw_crossing_of_libraries(struct pw_arena *arena, const struct pw_footprint *footprint,
                                     const struct pw_footprint *other);

#endif
