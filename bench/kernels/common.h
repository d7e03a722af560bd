/* common.h - seeded input for the kernels. Every kernel checks its own answer. */
#ifndef KERNELS_COMMON_H
#define KERNELS_COMMON_H

#include <perfward.h>

#include <stdbool.h>
#include <stdlib.h>

#define SEED 0x2545F4914F6CDD1DU

/* Marsaglia's xorshift64. */
static inline uint64_t next_random(uint64_t *state)
{
    *state ^= *state << 13U;
    *state ^= *state >> 7U;
    *state ^= *state << 17U;
    return *state;
}

static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        abort();
    return memory;
}

/* Small whole numbers, whose sums and products are exact in any order. */
static inline double *random_doubles(size_t count, uint64_t *state)
{
    double *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (double)(next_random(state) % 16);
    return values;
}

#endif
