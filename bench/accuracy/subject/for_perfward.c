#include <perfward.h>

#include "workloads.h"

static void run(struct pw_bench *b, const struct workload *workload)
{
    workload->set_up();
    PW_LOOP(b) {
        PW_KEEP(workload->iterate());
    }
}

#define WORKLOAD(list, name)                                                                       \
    PW_BENCH(name, b)                                                                              \
    {                                                                                              \
        run(b, find_workload(list, #name));                                                        \
    }

WORKLOAD(kernel_workloads, compute)
WORKLOAD(kernel_workloads, bandwidth)
WORKLOAD(kernel_workloads, latency)
WORKLOAD(kernel_workloads, branches)
WORKLOAD(kernel_workloads, allocation)
WORKLOAD(kernel_workloads, threads)
WORKLOAD(stall_workloads, periodic)
WORKLOAD(stall_workloads, random)
WORKLOAD(stall_workloads, sleep)
WORKLOAD(stall_workloads, worker)
WORKLOAD(library_workloads, lz4)
WORKLOAD(library_workloads, zlib)

/* The barrier keeps the loop, and is the same as Google Benchmark's ClobberMemory(). */
PW_BENCH(empty, b)
{
    PW_LOOP(b) {
        __asm__ __volatile__("" : : : "memory");
    }
}

PW_MAIN()
