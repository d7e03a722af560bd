/* steal.h - the time for which a hypervisor has kept this machine's CPUs from running. */
#ifndef PW_OS_STEAL_H
#define PW_OS_STEAL_H

#include <sched.h>

/* The total for those CPUs since boot, in steps of a clock tick. 0 where Linux does not say. */
double pw_steal_ns(const cpu_set_t *cpus);

#endif
