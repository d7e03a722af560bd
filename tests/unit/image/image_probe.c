/* Usage: image_probe OLD NEW [OLD NEW]... Prints each function of the new that is not the same. */
#include <stdio.h>

#include "image/diff.h"
#include "image/parse.h"

int main(int argc, char **argv)
{
    struct pw_arena *arena = pw_arena_new();
    const size_t count = (size_t)argc / 2;
    struct pw_image_diff *diffs = pw_arena_alloc(arena, count, sizeof *diffs);
    for (size_t i = 0; i < count; i++) {
        const struct pw_image *old = pw_image_parse(arena, argv[2 * i + 1], NULL);
        diffs[i].image = pw_image_parse(arena, argv[2 * i + 2], NULL);
        if (!old || !diffs[i].image) {
            pw_arena_free(arena);
            return 1;
        }
        diffs[i].other = &old->digest;
    }
    pw_images_diff(arena, diffs, count);
    PW_EACH(diff, diffs, count) {
        if (diff->affects_all)
            puts("all *");
        for (size_t i = 0; i < diff->image->count; i++)
            if (diff->changes[i] && diff->image->pieces[i].is_function)
                printf("%s %s\n", diff->changes[i] == PW_PIECE_CHANGED ? "changed" : "doubted",
                       diff->image->pieces[i].name);
    }
    pw_arena_free(arena);
    return 0;
}
