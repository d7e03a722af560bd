/*
 * inputs.h - a record of the files outside the cache that a build read or wrote.
 *
 * A build may be kept only while they stay as it left them. They count by size, time and inode.
 */
#ifndef PW_PROJECT_BUILD_INPUTS_H
#define PW_PROJECT_BUILD_INPUTS_H

#include "measure/footprint/footprint.h"

/* Adds to the file `record`, which need not exist. */
enum pw_status pw_inputs_record(const char *record, const struct pw_footprint *footprint,
                                const char *cache, struct pw_error *err);

/* Such as "/usr/include/zlib.h changed"; or NULL if none has. */
const char *pw_inputs_change(struct pw_arena *arena, const char *record);

struct pw_index pw_inputs_written(struct pw_arena *arena, const char *record);

/* A file outside the cache that one of the builds wrote, and the other read or left; or NULL. */
const char *pw_inputs_clash(const struct pw_footprint *one, const struct pw_footprint *other,
                            const char *cache);

#endif
