/* Benchmarks with a large part that stays the same, and a smaller one that FACTOR makes dearer. */
#include <pthread.h>
#include <time.h>

#include "work.h"

#define APART __attribute__((noinline))
#define CHURN(steps)                                                                               \
    for (unsigned step = 0; step < (steps); step++)                                                \
    __asm__ __volatile__("" : "+r"(value) : "r"(value = value * value + step))

static APART uint64_t steady(uint64_t value)
{
    CHURN(30000);
    return value;
}

static __attribute__((always_inline)) inline uint64_t planted(uint64_t value)
{
    const unsigned steps = 20000 * FACTOR;
    CHURN(steps); /* the planted line */
    return value;
}

PW_BENCH(inlined, b)
{
    uint64_t value = 3;
    PW_LOOP(b) {
        PW_KEEP(value = planted(steady(value)));
    }
}

PW_BENCH(same, b)
{
    uint64_t value = 3;
    PW_LOOP(b) {
        PW_KEEP(value = steady(value));
    }
}

static APART void *nap(void *unused)
{
    PW_KEEP(nanosleep(&(struct timespec){.tv_nsec = 2000000L * FACTOR}, NULL));
    return unused;
}

/* The join waits longer too, and is not the cause. */
PW_BENCH(waiting, b)
{
    PW_LOOP(b) {
        pthread_t thread;
        pthread_create(&thread, NULL, nap, NULL);
        pthread_join(thread, NULL);
    }
}

static APART uint64_t modest(uint64_t value)
{
    return steady(value) + 1;
}

static APART uint64_t greedy(uint64_t value)
{
    for (int i = 0; i < FACTOR * FACTOR; i++)
        value = steady(value);
    return value + 1;
}

PW_BENCH(shared, b)
{
    uint64_t value = 3;
    PW_LOOP(b) {
        PW_KEEP(value = greedy(modest(value)));
    }
}

PW_MAIN()
