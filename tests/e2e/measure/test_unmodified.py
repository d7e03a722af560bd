"""Catch2, nanobench and each version of Google Benchmark, unmodified and in slices."""

import shutil
from pathlib import Path

import pytest
from support import (
    LOOSE,
    PROGRAMS,
    WITH_CURRENT,
    compile_plain,
    compile_program,
    current,
    perfward,
    report,
    sh,
    stored_samples,
    unsanitized,
)


@unsanitized
@pytest.mark.parametrize(
    "flags",
    [
        pytest.param((), id="2"),
        pytest.param((*WITH_CURRENT, "-lCatch2Main", "-lCatch2"), id="3", marks=current),
    ],
)
def test_a_catch2_program_runs_as_it_is(flags):
    sh("clang++", "-std=c++17", PROGRAMS / "catch2.cc", *flags, "-o", "old")
    shutil.copy("old", "new")
    Path("old.factor").write_text("1")
    Path("new.factor").write_text("4")
    found = report("compare", "--exe", "./old", "./new", *LOOSE, status=1)
    assert found.verdicts() == {
        "sorting, [fast]/slow/changing": "regressed",
        "sorting, [fast]/slow/steady": "unchanged",
        "other/steady": "unchanged",
    }
    assert {(b["kind"], b["interleave"]) for b in found["benchmarks"]} == {("catch2", "slices")}
    # Catch2's own calibration takes over a second in every process.
    pairs = found.metric("time", "other/steady")["n"][0]
    assert found.benchmark("other/steady")["method"]["spent_ns"] / pairs < 1e9


def test_a_table_is_judged_row_by_row_without_the_other_sides_turns():
    paths = [
        compile_plain(Path(f"t{n}").resolve(), PROGRAMS / "table.c", f"-DFACTOR={n}")
        for n in (1, 4)
    ]
    found = report("compare", "--exe", *paths, *LOOSE, status=1)
    assert found.verdicts() == {"changing": "regressed", "steady": "unchanged"}
    assert {(b["kind"], b["interleave"]) for b in found["benchmarks"]} == {("nanobench", "slices")}


CLOCKS = """
#include <stdio.h>
#include <sys/time.h>
#include <time.h>
static double at(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e9 * now.tv_sec + now.tv_nsec;
}
static double of_day(void) {
    struct timeval now;
    gettimeofday(&now, NULL);
    return 1e9 * now.tv_sec + 1e3 * now.tv_usec;
}
int main(void) {
    double start[] = {at(CLOCK_MONOTONIC), at(CLOCK_REALTIME), of_day()};
    double until = at(CLOCK_THREAD_CPUTIME_ID) + 3e7;
    while (at(CLOCK_THREAD_CPUTIME_ID) < until) {}
    double end[] = {at(CLOCK_MONOTONIC), at(CLOCK_REALTIME), of_day()};
    printf(OPENING);
    for (int i = 0; i < 3; i++)
        printf(ROW, i ? "," : "", i, end[i] - start[i]);
    printf(CLOSING);
}
"""
AS_GOOGLE = (
    '-DOPENING="{\\"context\\": {}, \\"benchmarks\\": ["',
    '-DROW="%s{\\"name\\": \\"c%d\\", \\"iterations\\": 1, \\"real_time\\": %f, \\"cpu_time\\": 1,'
    ' \\"time_unit\\": \\"ns\\"}"',
    '-DCLOSING="]}"',
)
AS_GO = ('-DOPENING=""', '-DROW="%.0sBenchmarkC%d 1 %f ns/op\\n"', '-DCLOSING=""')


@pytest.mark.parametrize(
    ("flags", "reason"),
    [(AS_GOOGLE, None), ((*AS_GOOGLE, "-static"), "shared C library"), (AS_GO, "may come from")],
    ids=["libc", "static", "go"],
)
def test_a_reported_time_never_includes_the_other_sides_turns(flags, reason):
    Path("clocks.c").write_text(CLOCKS)
    sh("cc", "-O2", "-w", "clocks.c", *flags, "-o", "clocks")
    words = ("compare", "--cmd", "./clocks", "./clocks", "--results", "-", "--interleave", "slices")
    found = report(*words, *LOOSE, status=(0, 1))
    assert len(found["benchmarks"]) == 3
    for benchmark in found["benchmarks"]:
        if reason:
            assert reason in benchmark["interleave_reason"]
        else:
            assert benchmark["interleave"] == "slices"
            assert benchmark["metrics"]["time"]["base"] == pytest.approx(3e7, rel=0.05)


ADDRESS = """
#include <benchmark/benchmark.h>
#include <cstdint>
#include <perfward.h>
static void address(benchmark::State &state) {
    pw_mark("set-up");
    for (auto _ : state)
        benchmark::DoNotOptimize(state.iterations());
    state.counters["page"] = (double)((std::uintptr_t)&address >> 12 & 0xFFFFF);
    state.counters["stack"] = (double)((std::uintptr_t)__builtin_frame_address(0) % 4096);
}
BENCHMARK(address);
BENCHMARK_MAIN();
"""


@unsanitized
@pytest.mark.parametrize(
    "flags", [pytest.param((), id="1.7"), pytest.param(WITH_CURRENT, id="current", marks=current)]
)
def test_google_benchmark_with_markers_takes_turns_at_fresh_addresses(flags):
    Path("address.cc").write_text(ADDRESS)
    program = compile_program(
        Path("g").resolve(), "address.cc", *flags, "-lbenchmark", compiler="c++"
    )
    assert perfward("list", "--exe", program).stdout == "address\n"
    found = report("compare", "--exe", program, program, *LOOSE).benchmark()
    assert (found["kind"], found["interleave"]) == ("google-benchmark", "slices")
    pages = [sample[0] for series in stored_samples("address", "page") for sample in series]
    assert len(set(pages)) > len(pages) / 2
    assert_stacks_are_paired("address")


# It sets its own times, so every verdict is exact.
LATE = """
#include <benchmark/benchmark.h>
#include <cstring>
static bool stalls;
static void late(benchmark::State &state) {
    long done = 0;
    for (auto _ : state) {
        bool stall = stalls && state.range(1) && ++done % state.range(1) == 0;
        state.SetIterationTime(1e-6 * state.range(0) * (stall ? state.range(1) / 2 : 1));
    }
}
BENCHMARK(late)->Args({100, 0})->Args({100, 600})->Args({1000, 40})->UseManualTime();
int main(int argc, char **argv) {
    stalls = std::strstr(argv[0], "/stalls") != nullptr;
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
"""


@unsanitized
@pytest.mark.parametrize(
    "flags", [pytest.param((), id="1.7"), pytest.param(WITH_CURRENT, id="current", marks=current)]
)
def test_a_cost_that_comes_after_a_short_process_has_ended_is_found(flags):
    Path("late.cc").write_text(LATE)
    sh("c++", "late.cc", *flags, "-lbenchmark", "-o", "steady")
    shutil.copy("steady", "stalls")
    found = report("compare", "--exe", "./steady", "./stalls", status=1)
    assert found.verdicts()["late/100/0/manual_time"] == "unchanged"
    for name in ("late/100/600/manual_time", "late/1000/40/manual_time"):
        assert found.verdicts()[name] == "regressed"
        assert 0.25 < found.metric("time", name)["change"] < 0.5


def assert_stacks_are_paired(name):
    base, head = ([sample[0] for sample in series] for series in stored_samples(name, "stack"))
    assert base == head and len(set(base)) > 1


@unsanitized
def test_both_kernels_of_a_pair_have_their_stacks_at_one_offset():
    Path("stack.c").write_text("""
        #include <perfward.h>
        PW_BENCH(stack, b) {
            uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
            PW_LOOP(b) { PW_KEEP(frame); }
            pw_set_metric(b, "stack", (double)(frame % 4096), NULL, PW_LOWER_IS_BETTER);
        }
        PW_MAIN()
    """)
    program = compile_program(Path("stack").resolve(), "stack.c")
    report("compare", "--exe", program, program, *LOOSE)
    assert_stacks_are_paired("stack")


@unsanitized
def test_a_slow_start_is_paid_once_for_all_benchmarks():
    source = f"""
        #include <benchmark/benchmark.h>
        #include <cstdio>
        #include <ctime>
        static void each(benchmark::State &state) {{
            for (auto _ : state)
                benchmark::DoNotOptimize(state.iterations());
        }}
        BENCHMARK(each)->DenseRange(1, 8);
        int main(int argc, char **argv) {{
            std::fputc('.', std::fopen("{Path("starts").resolve()}", "a"));
            while (std::clock() < CLOCKS_PER_SEC * 0.26) {{}}
            benchmark::Initialize(&argc, argv);
            benchmark::RunSpecifiedBenchmarks();
        }}
    """
    Path("slow.cc").write_text(source)
    sh("c++", "-O1", "slow.cc", "-lbenchmark", "-o", "slow")
    found = report("run", "--exe", "./slow", "--suite-budget", "60s", "--threshold", "500%")
    assert list(found.verdicts().values()) == ["measured"] * 8
    starts = len(Path("starts").read_text())
    assert starts < 6 + 2 * max(b["metrics"]["time"]["n"][1] for b in found["benchmarks"])
