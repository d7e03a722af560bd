/* Slowdowns of about 10% that an estimate of the typical iteration, or of CPU time, would miss. */
#include <time.h>

#include "edit.h"
#include "workloads.h"

enum {
    STEPS = 2000, /* a few microseconds */
    PERIOD = 1000
};

static const volatile int stalls = STALLS;
static uint64_t value;

static void nothing(void)
{
}

static uint64_t work(int stall)
{
    return value = hash_chain(value, stall && stalls ? STEPS + STEPS * PERIOD / 10 : STEPS);
}

static uint64_t periodic(void)
{
    static unsigned count;
    return work(++count % PERIOD == 0);
}

static uint64_t dice;

static void seed_dice(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    dice = (uint64_t)now.tv_nsec;
}

static uint64_t at_random(void)
{
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return work((dice >> 33U) % PERIOD == 0);
}

static uint64_t sleeping(void)
{
    static unsigned count;
    if (++count % PERIOD == 0 && stalls)
        nanosleep(&(struct timespec){.tv_nsec = 250000}, NULL);
    return work(0);
}

/* Only the second thread gets more work. */
static uint64_t in_worker(void)
{
    uint64_t sum = 0;
#pragma omp parallel for num_threads(2) reduction(+ : sum) schedule(static, 1)
    for (int thread = 0; thread < 2; thread++)
        sum += hash_chain(1, thread == 1 && stalls ? 33000 : 30000);
    return sum;
}

const struct workload stall_workloads[] = {
    {"periodic", nothing, periodic, 0},
    {"random", seed_dice, at_random, 0},
    {"sleep", nothing, sleeping, 0},
    {"worker", nothing, in_worker, 0},
    {0},
};
