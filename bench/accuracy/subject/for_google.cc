#include <benchmark/benchmark.h>

#include "workloads.h"

namespace
{

void run(benchmark::State &state, const workload *workload)
{
    /* Google Benchmark calls this for every trial and repetition. */
    static const struct workload *ready;
    if (ready != workload)
        workload->set_up();
    ready = workload;
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(workload->iterate());
}

void empty(benchmark::State &state)
{
    for ([[maybe_unused]] auto iteration : state)
        __asm__ __volatile__("" : : : "memory");
}

} // namespace

int main(int argc, char **argv)
{
    for (const workload *each = kernel_workloads; each->name; each++)
        benchmark::RegisterBenchmark(each->name, run, each)->UseRealTime();
    benchmark::RegisterBenchmark("empty", empty)->UseRealTime();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
