// An ordinary Google Benchmark program.
#include <benchmark/benchmark.h>

#include <string>

#include "text.h"

static void swap(benchmark::State &state)
{
    std::string text(state.range(0), 'a');
    for ([[maybe_unused]] auto _ : state) {
        swap_case(text.data());
        benchmark::DoNotOptimize(text);
    }
}
BENCHMARK(swap)->Arg(1000)->Arg(4000);

BENCHMARK_MAIN();
