/* Six kinds of kernel. The set is fixed: none is to be changed or dropped to meet a target. */
#include <stdlib.h>

#include "edit.h"
#include "unrelated.h"
#include "workloads.h"

/* Volatile, so that every size runs the same code. */
static const volatile size_t extra_per_mille = EXTRA_PER_MILLE;

static size_t amount(size_t usual)
{
    return usual + usual * extra_per_mille / 1000;
}

static void nothing(void)
{
}

static uint64_t compute(void)
{
    static uint64_t value;
    return value = hash_chain(value, amount(4000));
}

enum {
    WORDS = 1 << 19,
    LINKS = 1 << 15,
    BYTES = 1 << 18,
    BLOCKS = 1000
};

static uint64_t *words;

static void fill_words(void)
{
    words = allocate(WORDS * sizeof *words);
    for (size_t i = 0; i < WORDS; i++)
        words[i] = i;
}

/* Streams through 4 MB, carrying on from where it stopped. */
static uint64_t bandwidth(void)
{
    static size_t at;
    uint64_t sums[4] = {0};
    for (size_t left = amount(40000); left; left--, at = (at + 4) % WORDS)
        for (size_t i = 0; i < 4; i++)
            sums[i] += words[at + i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static struct link {
    struct link *next;
    char rest[56];
} * link;

static void make_ring(void)
{
    link = allocate(LINKS * sizeof *link);
    for (size_t i = 0; i < LINKS; i++)
        link[i].next = &link[i];
    for (size_t i = LINKS - 1; i > 0; i--) {
        struct link *other = &link[next_random() % i];
        struct link *next = link[i].next;
        link[i].next = other->next;
        other->next = next;
    }
}

/* Chases pointers round a random cycle of 2 MB. */
static uint64_t latency(void)
{
    for (size_t left = amount(2000); left; left--)
        link = link->next;
    return (uintptr_t)link;
}

UNRELATED(unrelated_amid, UNRELATED_AMID)

static unsigned char *bytes;

static void fill_bytes(void)
{
    bytes = allocate(BYTES);
    for (size_t i = 0; i < BYTES; i++)
        bytes[i] = (unsigned char)(next_random() >> 8U);
}

static uint64_t branches(void)
{
    static size_t at;
    uint64_t high = 0;
    for (size_t left = amount(4000); left; left--, at = (at + 1) % BYTES) {
        if (bytes[at] >= 128) {
            high++;
            __asm__ __volatile__("" : "+r"(high)); /* keeps the branch */
        }
    }
    return high;
}

static uint64_t allocation(void)
{
    static void *blocks[BLOCKS];
    static size_t at;
    for (size_t left = amount(2000); left; left--, at = (at + 37) % BLOCKS) {
        free(blocks[at]);
        blocks[at] = allocate(16 + next_random() % 500);
    }
    return (uintptr_t)blocks[0];
}

static uint64_t threads(void)
{
    uint64_t sum = 0;
    size_t steps = amount(30000);
#pragma omp parallel num_threads(2) reduction(+ : sum)
    sum += hash_chain(1, steps);
    return sum;
}

const struct workload kernel_workloads[] = {
    {"compute", nothing, compute, 1500},
    {"bandwidth", fill_words, bandwidth, 250},
    {"latency", make_ring, latency, 400},
    {"branches", fill_bytes, branches, 500},
    {"allocation", nothing, allocation, 300},
    {"threads", nothing, threads, 200},
    {0},
};
