/*
 * process_group.h - the threads of a process group that we started, and which of them can run.
 *
 * Not every kernel lists a process's children, and looking through all of /proc is slow. So each
 * look tries only the ids that have been given out since the last.
 */
#ifndef PW_MEASURE_SLICING_PROCESS_GROUP_H
#define PW_MEASURE_SLICING_PROCESS_GROUP_H

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define PW_GROUP_MOST_THREADS 1024

/* The caller sets the first two fields, and zeroes the rest. */
struct pw_process_group {
    pid_t id;
    const cpu_set_t *cpus; /* that its threads may be spread over, or NULL to leave them alone */
    pid_t latest;          /* the last id that was tried */
    struct pw_group_thread {
        pid_t id;
        int cpu;         /* that it had or wanted at the latest look, or -1 */
        size_t number;   /* how many were born before it */
        uint64_t cpu_ns; /* at the latest stop */
    } threads[PW_GROUP_MOST_THREADS];
    size_t count;
    size_t born;
    size_t most_processes; /* alive at once */
    uint64_t busiest_ns;   /* the most CPU time that one thread had had, at any stop */
    bool threaded;         /* a process had more than one */
    bool spread;           /* its threads have been confined, for a moment */
};

/* How many threads are running or ready to. */
size_t pw_process_group_look(struct pw_process_group *group);
/* Whether its leader has ended, so that there is nothing to wait for. */
bool pw_process_group_has_exited(const struct pw_process_group *group);

/* Follows a look. */
void pw_process_group_stop(const struct pw_process_group *group);
/* Waits a moment for its threads to leave their CPUs. The next two follow this. */
void pw_process_group_await_stop(const struct pw_process_group *group);
/* What its living threads have had since the last reading. */
uint64_t pw_process_group_read_cpu_ns(struct pw_process_group *group);
/* The threads of other programs that want a CPU. */
size_t pw_process_group_count_others(void);
/*
 * Lets it go on. The kernel would often wake two threads on one CPU, since the caller has another,
 * and leave them there for milliseconds. So each wakes on a CPU of its own. CPUs differ in speed
 * from moment to moment, so that is the one that its twin in the other side's group has just had.
 */
void pw_process_group_continue(struct pw_process_group *group,
                               const struct pw_process_group *other);

#endif
