/*
 * tracees.h - follows a process and all its descendants with ptrace, and gets them past
 * breakpoints.
 *
 * That needs no privilege. A thread of its own does it, so the caller starts, stops and collects
 * the processes as it would otherwise.
 */
#ifndef PW_MEASURE_FOOTPRINT_TRACEES_H
#define PW_MEASURE_FOOTPRINT_TRACEES_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "util/arena.h"

#ifdef __aarch64__
#define PW_BREAKPOINT 0xD4200000U
#define PW_BREAKPOINT_BYTES 4
#else
#define PW_BREAKPOINT 0xCCU
#define PW_BREAKPOINT_BYTES 1
#endif

struct pw_breakpoint {
    bool is_ours;
    bool stays;        /* for the next time. Any other is taken out */
    uint32_t original; /* what it lies over */
};

/* Each is called with the lock held, while the thread that it names is stopped. */
struct pw_tracee_events {
    pthread_mutex_t *lock;
    void *context;
    void (*executed)(void *context, pid_t thread);
    void (*started)(void *context, bool is_thread);
    struct pw_breakpoint (*trapped)(void *context, pid_t thread, uint64_t address);
};

struct pw_tracees;

/* The process must be held up meanwhile. NULL if tracing is not allowed. */
struct pw_tracees *pw_tracees_seize(pid_t process, const struct pw_tracee_events *events);

/* Whether this system lets a process trace its children. */
bool pw_tracees_are_allowed(void);

/* Kills any that are left, since they could not go on without us. */
void pw_tracees_release(struct pw_tracees *tracees);

#endif
