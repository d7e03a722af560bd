/*
 * stages.h - kinds of work and of waiting, of which profiles.py builds programs.
 *
 * They are macros, so that the time is the own time of the function that uses one.
 */
#ifndef ACCURACY_STAGES_H
#define ACCURACY_STAGES_H

#include <perfward.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define APART __attribute__((noinline))
#define INLINED __attribute__((always_inline)) static inline
#define CELLS 32768

extern uint32_t cells[CELLS];

/* Each does `units` of work on the uint64_t `value`. */
#define REPEAT(units) for (long unit = 0; unit < (units); unit++)
#define HASHING(units)                                                                             \
    REPEAT(units)                                                                                  \
    {                                                                                              \
        value = (value ^ value >> 29U) * 0x9E3779B97F4A7C15U + 1;                                  \
    }
#define CHASING(units)                                                                             \
    REPEAT(units)                                                                                  \
    {                                                                                              \
        value = cells[(value + (uint64_t)unit) % CELLS];                                           \
    }
#define DIVIDING(units)                                                                            \
    REPEAT(units)                                                                                  \
    {                                                                                              \
        value = (value + 0xFFFFFFFFFFU) % (uint64_t)(unit + 1000003);                              \
    }
#define BRANCHING(units)                                                                           \
    REPEAT(units)                                                                                  \
    {                                                                                              \
        value = value * 6364136223846793005U + 1;                                                  \
        if (value >> 63U)                                                                          \
            PW_OPAQUE(value);                                                                      \
    }
#define SCANNING(units)                                                                            \
    REPEAT(units)                                                                                  \
    {                                                                                              \
        PW_KEEP(memchr(cells + value % 8, 0xFF, 4096));                                            \
    }

/* And each of these waits for that many nanoseconds. */
#define SLEEPING(ns) PW_KEEP(nanosleep(&(struct timespec){.tv_nsec = (ns)}, NULL));
#define POLLING(ns)                                                                                \
    PW_KEEP(ppoll(&(struct pollfd){.fd = -1}, 1, &(struct timespec){.tv_nsec = (ns)}, NULL));
#define LOCKING(ns)                                                                                \
    {                                                                                              \
        sem_t never;                                                                               \
        struct timespec end;                                                                       \
        sem_init(&never, 0, 0);                                                                    \
        clock_gettime(CLOCK_MONOTONIC, &end);                                                      \
        end.tv_sec += (end.tv_nsec + (ns)) / 1000000000;                                           \
        end.tv_nsec = (end.tv_nsec + (ns)) % 1000000000;                                           \
        sem_clockwait(&never, CLOCK_MONOTONIC, &end);                                              \
    }

/* No byte is 0xFF, so a scan never ends early. */
#define DEFINE_CELLS                                                                               \
    uint32_t cells[CELLS];                                                                         \
    __attribute__((constructor)) static void fill_cells(void)                                      \
    {                                                                                              \
        for (uint32_t i = 0; i < CELLS; i++)                                                       \
            cells[i] = (i * 2654435761U >> 9U) & 0x7F7FU;                                          \
    }

#endif
