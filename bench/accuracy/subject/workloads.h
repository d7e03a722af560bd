/*
 * workloads.h - the code that every tool is asked to measure.
 *
 * edit.h, which the benchmark rewrites for each commit, plants slowdowns as real extra work and
 * adds code that has nothing to do with any workload.
 */
#ifndef ACCURACY_WORKLOADS_H
#define ACCURACY_WORKLOADS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct workload {
    const char *name;
    void (*set_up)(void);
    uint64_t (*iterate)(void);
    unsigned command_iterations; /* about 10 ms, when it is run as a whole command */
};

/* Each ends with an entry that has no name. */
extern const struct workload kernel_workloads[];
extern const struct workload stall_workloads[];
extern const struct workload library_workloads[];

const struct workload *find_workload(const struct workload *list, const char *name);

/* A chain of dependent multiplications, whose time is proportional to `steps`. */
uint64_t hash_chain(uint64_t value, size_t steps);
uint64_t next_random(void);
void *allocate(size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
