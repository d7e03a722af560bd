#include <benchmark/benchmark.h>

#include "workloads.h"

namespace
{

void run(benchmark::State &state, const workload &kernel)
{
    /* Google Benchmark calls this for every trial and repetition. */
    static const workload *ready;
    if (ready != &kernel)
        kernel.set_up();
    ready = &kernel;
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(kernel.iterate());
}

void empty(benchmark::State &state)
{
    for ([[maybe_unused]] auto iteration : state)
        __asm__ __volatile__("" : : : "memory");
}

} // namespace

#define KERNEL(name)                                                                               \
    BENCHMARK_CAPTURE(run, name, *find_workload(kernel_workloads, #name))                          \
        ->Name(#name)                                                                              \
        ->UseRealTime()

/* This is how Google Benchmark registers, and a failure here should end the program. */
// NOLINTBEGIN(cert-err58-cpp)
KERNEL(compute);
KERNEL(bandwidth);
KERNEL(latency);
KERNEL(branches);
KERNEL(allocation);
KERNEL(threads);
BENCHMARK(empty)->UseRealTime();
// NOLINTEND(cert-err58-cpp)

BENCHMARK_MAIN();
