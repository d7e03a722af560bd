/* Kernels whose main thread does none of the work, or only a part of it. */
#include <pthread.h>
#include <sched.h>
#include <time.h>

#include "work.h"

/* Uses this much of the thread's own CPU time, however busy the machine is. */
static void *burn(void *unused)
{
    struct timespec start;
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((now.tv_sec - start.tv_sec) * 1000000000 + now.tv_nsec - start.tv_nsec <
           1000000L * FACTOR);
    return unused;
}

static void report_cpus(struct pw_bench *b)
{
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    pw_set_metric(b, "cpus", CPU_COUNT(&allowed), NULL, PW_HIGHER_IS_BETTER);
}

PW_BENCH(joined, b)
{
    PW_LOOP(b) {
        pthread_t thread;
        pthread_create(&thread, NULL, burn, NULL);
        pthread_join(thread, NULL);
    }
    report_cpus(b);
}

PW_BENCH(openmp, b)
{
    PW_LOOP(b) {
#pragma omp parallel num_threads(3)
        burn(NULL);
    }
    report_cpus(b);
}

PW_BENCH(alone, b)
{
    PW_LOOP(b) {
        burn(NULL);
    }
    report_cpus(b);
}

PW_BENCH(counted, b)
{
    PW_LOOP(b) {
#pragma omp parallel num_threads(2)
        PW_KEEP(work(500000));
    }
}

PW_MAIN()
