/* random.h - a seeded generator and a hash. Neither is for secrets. */
#ifndef PW_UTIL_RANDOM_H
#define PW_UTIL_RANDOM_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct pw_random {
    uint64_t state;
};

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t pw_random_next(struct pw_random *random)
{
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
}

/* Uniform on [0, 1). */
static inline double pw_random_unit(struct pw_random *random)
{
    return (double)(pw_random_next(random) >> 11U) * 0x1p-53;
}

#define PW_HASH_START 0xCBF29CE484222325U

/* 64-bit FNV-1a. Hashes chain: pass one result as the next `hash`. */
static inline uint64_t pw_hash(uint64_t hash, const void *data, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)data;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    return hash;
}

static inline uint64_t pw_hash_number(uint64_t hash, uint64_t number)
{
    return pw_random_next(&(struct pw_random){hash * 0x100000001B3U ^ number});
}

/* NULL is not the same as an empty text. */
static inline uint64_t pw_hash_text(uint64_t hash, const char *text)
{
    return text ? pw_hash(hash, text, strlen(text) + 1) : pw_hash_number(hash, 0);
}

#endif
