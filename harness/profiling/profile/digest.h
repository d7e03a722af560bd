/* digest.h - from a recording to a profile: what fell in the windows, with names and labels. */
#ifndef PW_PROFILING_PROFILE_DIGEST_H
#define PW_PROFILING_PROFILE_DIGEST_H

#include "profiling/profile/hot_code.h"
#include "profiling/profile/naming.h"

struct pw_stretch {
    uint64_t start_ns;
    uint64_t end_ns;
};

struct pw_digest {
    struct pw_recording *recording; /* whose unseen waits are filled in */
    struct pw_feed_summary summary;
    const struct pw_stretch *windows; /* in order, and apart */
    size_t window_count;
    uint64_t origin_ns;  /* the profile's time 0 */
    double slot_ns;      /* see pw_digest_slot_ns() */
    const char *journal; /* its folder, or NULL */
    struct pw_naming_style style;
    struct pw_hot_code *code; /* gets the samples too; or NULL */
};

/* A round length of which some hundred make up `duration_ns`. */
double pw_digest_slot_ns(double duration_ns);

struct pw_profile *pw_digest_profile(struct pw_arena *arena, const char *title,
                                     const struct pw_digest *digest);

#endif
