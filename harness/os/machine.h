/* machine.h - what a measurement was taken on. */
#ifndef PW_OS_MACHINE_H
#define PW_OS_MACHINE_H

#include <stdbool.h>

#include "util/arena.h"

struct pw_machine {
    /* The identity: processor, architecture and CPUs. Never the host, which CI renames. */
    const char *name;
    const char *cpu;
    const char *arch;
    int cpus; /* that we may use */
    double memory_bytes;
    const char *os;
    const char *kernel;
    const char *host;
    bool is_virtual;
};

struct pw_machine pw_machine_describe(struct pw_arena *arena);

/* What this process's control groups and the machine leave it. Infinite where there is no limit. */
double pw_machine_cpu_quota(void);
double pw_machine_available_bytes(void);

/* In some sandboxes, such as gVisor, those of CPU time move by 10 ms at a time. */
bool pw_machine_has_coarse_clocks(void);

#endif
