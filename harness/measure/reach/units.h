/*
 * units.h - what each unit of a framework's benchmarks uses of a run that had several.
 *
 * It uses the start-up, its own epochs, and each earlier epoch that may have left it something: by
 * writing a variable that it touches, by writing any file, or by changing a setting of the process.
 */
#ifndef PW_MEASURE_REACH_UNITS_H
#define PW_MEASURE_REACH_UNITS_H

#include "measure/reach/manifest.h"

struct pw_unit_uses;

#define PW_MAY_WRITE 1U

/* Each is a hash of the name of a variable or other state, with that bit. */
struct pw_touches {
    uint64_t *items;
    size_t count;
};

/* `rules` may be NULL. */
struct pw_unit_uses *pw_unit_uses_find(struct pw_arena *scratch, struct pw_manifest *manifest,
                                       const struct pw_footprint *footprint,
                                       const struct pw_epoch_rules *rules);

/* The whole run, for NULL or for a benchmark whose epochs cannot be told. */
struct pw_use pw_unit_use(struct pw_arena *arena, const struct pw_unit_uses *uses,
                          const char *benchmark);

/* What decides which benchmarks there are. It is apart if it has nothing of their own epochs. */
struct pw_use pw_unit_listing_use(struct pw_arena *arena, const struct pw_unit_uses *uses,
                                  bool *is_apart);

/* Those of the benchmark's own epochs. There are none only where they cannot be told. */
struct pw_touches pw_unit_touches(struct pw_arena *arena, const struct pw_unit_uses *uses,
                                  const char *benchmark);

#endif
