/* frame_words.h - a frame in words, alike in the terminal and on a page. */
#ifndef PW_REPORTS_PROFILE_FRAME_WORDS_H
#define PW_REPORTS_PROFILE_FRAME_WORDS_H

#include "model/profile.h"
#include "util/index.h"

/* Such as "sort.c:40, inlined", or the library for the system's code. May be NULL. */
const char *pw_frame_place(struct pw_arena *arena, const struct pw_frame *frame);

/*
 * A C++ name without long template arguments, parameters, ABI tags and anonymous namespaces, such
 * as "std::vector<>::push_back" or "kernel<4>". Any other name is left whole.
 */
const char *pw_frame_short_name(struct pw_arena *arena, const char *name);

/* Short names for functions that are shown together. Each keeps what tells it from the others. */
struct pw_frame_labels {
    struct pw_index names;
    const char **labels; /* for each name */
};

struct pw_frame_labels pw_frame_labels(struct pw_arena *arena, struct pw_profile *const *profiles,
                                       size_t count);
/* Of a frame of one of those profiles. */
const char *pw_frame_label(const struct pw_frame_labels *labels, const struct pw_frame *frame);

#endif
