/*
 * fallbacks.h - what a side is built from when the first choice fails.
 *
 * One config names the suite, and carried files bring today's benchmarks to an older commit. Yet a
 * change to the build line is a change to measure, and neither may make a sound commit look broken.
 * Nor may one failure, which can be chance, excuse a base.
 */
#ifndef PW_APP_COMMON_FALLBACKS_H
#define PW_APP_COMMON_FALLBACKS_H

#include "measure/measure.h"
#include "project/project.h"

/* Builds the prepared project's sides. PW_EBUILD of a base that it excuses is no failure. */
enum pw_status pw_fallbacks_build(struct pw_project *project, struct pw_error *err);

/*
 * Measures again the benchmarks that only the base failed, and puts the new results in their place.
 * It does so where the base would be excused, or has a build line that today's entries may not fit.
 * On failure, the comparison no longer excuses its base.
 */
enum pw_status pw_fallbacks_measure(struct pw_arena *arena, struct pw_project *project,
                                    struct pw_comparison *comparison,
                                    const struct pw_request *request, struct pw_error *err);

#endif
