/* An ordinary Google Benchmark program, which knows nothing of perfward. */
#include <benchmark/benchmark.h>

#include <cstdio>

#ifndef FACTOR
#define FACTOR 1
#endif

namespace
{

void work(benchmark::State &state, int steps)
{
    while (state.KeepRunning())
        for (int i = 0; i < steps; i++)
            benchmark::DoNotOptimize(i);
}

void changing(benchmark::State &state)
{
    work(state, 500 * FACTOR);
    state.counters["factor"] = FACTOR;
    state.SetBytesProcessed(state.iterations() * state.range(0));
}

void manual(benchmark::State &state)
{
    while (state.KeepRunning())
        state.SetIterationTime(1e-3 * FACTOR);
}

void threaded(benchmark::State &state)
{
    work(state, 500);
    state.counters["threads_seen"] = 1;
}

void erring(benchmark::State &state)
{
    if (FACTOR > 1)
        state.SkipWithError("no device");
    work(state, 500);
}

} // namespace

BENCHMARK(changing)->Arg(64)->Unit(benchmark::kMicrosecond);
BENCHMARK(manual)->Name("manual<a[2]> (it's)")->UseManualTime();
BENCHMARK(threaded)->Threads(2);
BENCHMARK(manual)->Name("repeated")->UseManualTime()->Repetitions(4)->ReportAggregatesOnly();
BENCHMARK(erring);

int main(int argc, char **argv)
{
    std::puts("Starting up");
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 1;
    benchmark::RunSpecifiedBenchmarks();
    std::puts("Shutting down");
    return 0;
}
