/* clock_library.h - the command's end of protocol/shared_clock.h. */
#ifndef PW_MEASURE_SLICING_CLOCK_LIBRARY_H
#define PW_MEASURE_SLICING_CLOCK_LIBRARY_H

#include "protocol/shared_clock.h"
#include "util/arena.h"

/* Zeroed, it is closed. */
struct pw_clock_library {
    struct pw_shared_clock *shared;
    const char *library;
    const char *path;
};

/* Leaves it closed where the library is missing, or `path` cannot be made. */
void pw_clock_library_open(struct pw_arena *arena, struct pw_clock_library *out, const char *path);
void pw_clock_library_close(struct pw_clock_library *clock);

/* NULL if it cannot be preloaded. */
const char *pw_clock_library_path(struct pw_arena *arena);

#endif
