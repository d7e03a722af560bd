/* What markers cost. Prints a line of JSON, with the median of rounds that take turns. */
#include <perfward.h>

#include <papi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ROUNDS 41

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

__attribute__((noinline)) static void nothing(void)
{
    __asm__ __volatile__("");
}

static inline void read_counter(void)
{
#if defined(__x86_64__)
    PW_KEEP(__builtin_ia32_rdtsc());
#else
    uint64_t ticks = 0;
    __asm__ __volatile__("mrs %0, cntvct_el0" : "=r"(ticks));
#endif
}

static uint64_t work_steps = 1000;

__attribute__((noinline)) static void work(void)
{
    uint64_t value = 1;
    for (uint64_t i = 0; i < work_steps; i++) {
        value = value * 6364136223846793005U + 1;
        PW_OPAQUE(value);
    }
}

#define TIMED(name, times, ...)                                                                    \
    __attribute__((noinline, aligned(64))) static double name(void)                                \
    {                                                                                              \
        double start_ns = now_ns();                                                                \
        for (int i = 0; i < (times); i++) {                                                        \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        return (now_ns() - start_ns) / (times);                                                    \
    }

TIMED(call, 20000, nothing())
TIMED(two_reads, 20000, read_counter(), read_counter())
TIMED(pair, 20000, pw_region_begin("pair"), pw_region_end("pair"))
TIMED(papi_pair, 100, PAPI_hl_region_begin("pair"), PAPI_hl_region_end("pair"))
TIMED(bare, 100, work())
TIMED(marked, 100, pw_region_begin("work"), work(), pw_region_end("work"))

static int by_value(const void *one, const void *other)
{
    double a = *(const double *)one;
    double b = *(const double *)other;
    return (a > b) - (a < b);
}

static double median(double *values)
{
    qsort(values, ROUNDS, sizeof *values, by_value);
    return values[ROUNDS / 2];
}

static void *time_pairs(void *with_papi)
{
    double ns[4][ROUNDS] = {{0}};
    for (int round = 0; round < ROUNDS; round++) {
        ns[0][round] = call();
        ns[1][round] = two_reads();
        ns[2][round] = pair();
        ns[3][round] = with_papi ? papi_pair() : 0;
    }
    printf("{\"call\": %g, \"two_reads\": %g, \"pair\": %g, \"papi\": %g}\n", median(ns[0]),
           median(ns[1]), median(ns[2]), median(ns[3]));
    return NULL;
}

/* Totals, since the counters are read in only some visits. */
static void time_work(void)
{
    double rounds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        rounds[round] = bare();
    work_steps = (uint64_t)((double)work_steps * 1e4 / median(rounds));
    double start_ns = now_ns();
    pw_region_begin("first");
    pw_region_end("first");
    double first_ns = now_ns() - start_ns;
    double totals[2] = {0};
    for (int round = 0; round < 400; round++)
        totals[round % 4 % 3 != 0] += round % 4 % 3 ? marked() : bare();
    printf("{\"bare\": %g, \"marked\": %g, \"first\": %g, \"events\": %d}\n", totals[0] / 200,
           totals[1] / 200, first_ns, PAPI_is_initialized() != 0);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    pthread_t other;
    if (strcmp(mode, "work") == 0) {
        time_work();
    } else if (strcmp(mode, "threads") == 0) {
        pthread_create(&other, NULL, time_pairs, NULL);
        time_pairs(NULL);
        pthread_join(other, NULL);
    } else if (strcmp(mode, "visits") == 0 && argc > 2) {
        for (long left = strtol(argv[2], NULL, 10); left > 0; left -= 20000)
            pair();
    } else {
        time_pairs(strcmp(mode, "papi") == 0 ? argv : NULL);
    }
    return 0;
}
