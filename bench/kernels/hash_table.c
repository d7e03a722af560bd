/* Scattered stores and probes: fill an open-addressed table to half, and look every key up. */
#include <string.h>

#include "common.h"

/* The slot that holds the key, or the empty one where it belongs. `size` is a power of two. */
static uint64_t *find(uint64_t *slots, size_t size, uint64_t key, size_t *probes)
{
    for (size_t at = (key * 0x9E3779B97F4A7C15U) >> 32U;; at++) {
        uint64_t *slot = &slots[at & (size - 1)];
        ++*probes;
        if (*slot == key || *slot == 0)
            return slot;
    }
}

PW_BENCH(hash_table, b)
{
    size_t count = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    uint64_t *keys = allocate(count, sizeof *keys);
    uint64_t *slots = allocate(2 * count, sizeof *slots);
    for (size_t i = 0; i < count; i++)
        keys[i] = next_random(&state);
    size_t found = 0;
    size_t probes = 0;
    PW_LOOP(b) {
        memset(slots, 0, 2 * count * sizeof *slots);
        found = probes = 0;
        for (size_t i = 0; i < count; i++)
            *find(slots, 2 * count, keys[i], &probes) = keys[i];
        for (size_t i = 0; i < count; i++)
            found += *find(slots, 2 * count, keys[i], &probes) == keys[i];
        PW_KEEP(found);
    }
    PW_CHECK(b, found == count);
    pw_set_items(b, 2.0 * (double)count);
    pw_set_metric(b, "probes_per_key", (double)probes / (2.0 * (double)count), NULL,
                  PW_LOWER_IS_BETTER);
    free(keys);
    free(slots);
}
PW_ARGS(hash_table, 16384)
