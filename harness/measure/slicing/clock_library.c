#include "measure/slicing/clock_library.h"

#include <string.h>
#include <sys/mman.h>

#include "os/files.h"

const char *pw_clock_library_path(struct pw_arena *arena)
{
    const char *path = pw_path_installed(arena, "perfward/libperfward-clock.so");
    /* LD_PRELOAD has no way to quote these. */
    return path && !strpbrk(path, " :") ? path : NULL;
}

void pw_clock_library_open(struct pw_arena *arena, struct pw_clock_library *out, const char *path)
{
    *out = (struct pw_clock_library){.library = pw_clock_library_path(arena), .path = path};
    if (out->library)
        out->shared = pw_file_share(path, sizeof *out->shared);
}

void pw_clock_library_close(struct pw_clock_library *clock)
{
    if (clock->shared)
        munmap(clock->shared, sizeof *clock->shared);
    clock->shared = NULL;
}
