/* The allocator: blocks of mixed sizes, freed in another order than they came. */
#include "common.h"

PW_BENCH(allocation, b)
{
    size_t count = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    size_t *sizes = allocate(count, sizeof *sizes);
    size_t **blocks = allocate(count, sizeof *blocks);
    for (size_t i = 0; i < count; i++)
        sizes[i] = 16 + next_random(&state) % 240;
    size_t wrong = 0;
    PW_LOOP(b) {
        for (size_t i = 0; i < count; i++) {
            blocks[i] = malloc(sizes[i]);
            if (!blocks[i])
                abort();
            *blocks[i] = i;
        }
        PW_KEEP(blocks);
        /* An odd stride visits each of a power of two of blocks once. */
        for (size_t i = 0; i < count; i++) {
            size_t which = i * 37 % count;
            wrong += *blocks[which] != which;
            free(blocks[which]);
        }
    }
    PW_CHECK(b, wrong == 0);
    pw_set_items(b, (double)count);
    free(sizes);
    free((void *)blocks);
}
PW_ARGS(allocation, 512)
