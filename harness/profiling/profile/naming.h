/* naming.h - from a recording's stacks of addresses to a profile's calls of functions. */
#ifndef PW_PROFILING_PROFILE_NAMING_H
#define PW_PROFILING_PROFILE_NAMING_H

#include "profiling/profile/recording.h"

struct pw_naming_style {
    const char *root;  /* source files below this folder are named from it. May be NULL */
    bool is_benchmark; /* libperfward's own frames are left out, and so are processes' names */
};

struct pw_naming;

/* `arena` is for scratch. */
struct pw_naming *pw_naming_new(struct pw_arena *arena, struct pw_profile *profile,
                                const struct pw_recording *recording, struct pw_naming_style style);

/* The call in the profile, or PW_KEYS_NONE for a stack that is no part of a benchmark. */
uint32_t pw_naming_call(struct pw_naming *naming, uint32_t stack, enum pw_doing doing);
bool pw_naming_is_truncated(const struct pw_naming *naming, uint32_t stack);

#endif
