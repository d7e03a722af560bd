/* For libFuzzer: two runs' output, with a NUL between them. ci/fuzz.sh builds and runs it. */
#include <stdlib.h>
#include <string.h>

#include "import/printed/matching.h"
#include "import/printed/names.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pw_arena *arena = pw_arena_new();
    char *first = memcpy(calloc(size + 2, 1), data, size);
    const struct pw_screen screens[] = {pw_screen_read(arena, first, ""),
                                        pw_screen_read(arena, first + strlen(first) + 1, "")};
    struct pw_timings sides[2];
    for (int side = 0; side < 2; side++) {
        const struct pw_printout runs[] = {{screens[side], 1}, {screens[!side], size % 2 ? 32 : 1}};
        sides[side] = pw_timings_find(arena, runs, 2, size % 3 == 0);
        pw_timings_name(arena, &sides[side]);
    }
    pw_timings_share(arena, &sides[0], &sides[1]);
    pw_timings_match(arena, &sides[0], &sides[1]);
    pw_timings_withheld(&sides[0], &sides[1]);
    pw_timings_read(arena, &sides[0], &screens[1]);
    for (size_t i = 0; i < sides[0].count; i++) {
        const struct pw_timing *timing = &sides[0].items[i];
        if (!*timing->benchmark || !pw_timings_line(arena, &sides[0], timing))
            abort();
    }
    free(first);
    pw_arena_free(arena);
    return 0;
}
