/* For libFuzzer: ELF programs. ci/fuzz.sh builds and runs it. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "image/diff.h"
#include "image/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int file = memfd_create("program", 0);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    struct pw_arena *arena = pw_arena_new();
    const struct pw_image *image =
        pw_image_parse(arena, pw_arena_printf(arena, "/proc/self/fd/%d", file), "/src");
    if (image) {
        struct pw_image_diff diff = {.other = &image->digest, .image = image};
        pw_images_diff(arena, &diff, 1);
        for (size_t i = 0; i < image->count; i++)
            if (diff.changes[i] != PW_PIECE_SAME)
                abort();
    }
    pw_arena_free(arena);
    close(file);
    return 0;
}
