/*
 * Two threads on one CPU take turns, so that all that a switch costs is in the elapsed time.
 * Usage: switches TURNS STEPS, with that many steps of work in each turn. Prints the ns it took.
 */
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static sem_t turns[2];
static long turn_count;
static long step_count;

static void *take_turns(void *own)
{
    volatile uint64_t kept = 1;
    for (long turn = 0; turn < turn_count / 2; turn++) {
        sem_wait(own);
        uint64_t x = kept;
        for (long step = 0; step < step_count; step++)
            x = (x ^ x >> 29U) * 0xBF58476D1CE4E5B9U;
        kept = x;
        sem_post(own == &turns[0] ? &turns[1] : &turns[0]);
    }
    return NULL;
}

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

int main(int argc, char **argv)
{
    cpu_set_t here;
    CPU_ZERO(&here);
    CPU_SET(sched_getcpu(), &here);
    /* A batch thread does not preempt the one that woke it, so a turn is one switch. */
    if (argc != 3 || sched_setaffinity(0, sizeof here, &here) != 0 ||
        sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0}) != 0)
        return 2;
    turn_count = strtol(argv[1], NULL, 10);
    step_count = strtol(argv[2], NULL, 10);
    sem_init(&turns[0], 0, 1);
    sem_init(&turns[1], 0, 0);

    double start_ns = now_ns();
    pthread_t other;
    if (pthread_create(&other, NULL, take_turns, &turns[1]) != 0)
        return 1;
    take_turns(&turns[0]);
    pthread_join(other, NULL);
    printf("%.0f\n", now_ns() - start_ns);
    return 0;
}
