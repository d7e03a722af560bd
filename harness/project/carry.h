/*
 * carry.h - brings today's benchmarks to a side, but never the code under test.
 *
 * A carried file is the same on both sides, so its own change cannot show. That is wanted of a
 * benchmark, and wrong for anything that it measures. A C or C++ file is taken to hold such code if
 * the project has another use for it, or if its benchmarks have nothing else to measure. This reads
 * the text, and does not parse it. A mistake toward not carrying only makes a change count.
 */
#ifndef PW_PROJECT_CARRY_H
#define PW_PROJECT_CARRY_H

#include "project/git/source.h"

/*
 * Makes `path`, which is one of `paths`, what it is in `from`. A changed file that holds code under
 * test stays as it was, and gets a warning.
 */
enum pw_status pw_carry(struct pw_source *source, const struct pw_source *from, const char *path,
                        const struct pw_strings *paths, struct pw_strings *warnings,
                        struct pw_error *err);

#endif
