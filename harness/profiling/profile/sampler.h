/*
 * sampler.h - turns a feed into a recording.
 *
 * Time on the CPU comes from the kernel's samples. Time off it is exact, from the records of
 * switches, and its stacks and kinds come from looks at the threads that are blocked.
 */
#ifndef PW_PROFILING_PROFILE_SAMPLER_H
#define PW_PROFILING_PROFILE_SAMPLER_H

#include "profiling/profile/recording.h"

#define PW_USUAL_STACK_BYTES 16384
#define PW_MOST_STACK_BYTES 64000

struct pw_sampler;

/*
 * Blocked threads are looked at once in the time of `samples_a_look`, since a look costs more. No
 * other sampler may use `binaries` meanwhile. The caller calls pw_sampler_free().
 */
struct pw_sampler *pw_sampler_new(struct pw_binaries *binaries, unsigned rate_hz,
                                  unsigned stack_bytes, unsigned samples_a_look);
void pw_sampler_free(struct pw_sampler *sampler);

/* What to open its feed with. */
struct pw_feed_options pw_sampler_options(struct pw_sampler *sampler);
/* Once the feed is closed. The recording is the sampler's. */
struct pw_recording *pw_sampler_finish(struct pw_sampler *sampler, uint64_t end_ns);

#endif
