"""A verdict is about a program as its author runs it, whatever perfward does to be quick."""

import shutil
from pathlib import Path

import pytest
from support import (
    LOOSE,
    PROGRAMS,
    WITH_CURRENT,
    compile_plain,
    current,
    perfward,
    report,
    sh,
    stored_samples,
    stored_values,
    unsanitized,
)

pytestmark = unsanitized

GOOGLE = """
#include <benchmark/benchmark.h>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/syscall.h>
#include <unistd.h>
#include <vector>
using benchmark::State;
static const bool head = std::strcmp(program_invocation_short_name, "new") == 0;
static void spin(long steps) { for (long i = 0; i < steps; i++) benchmark::DoNotOptimize(i); }
static void steps(State &state, long count) { for (auto _ : state) spin(count); }
static bool is_short() {
    timespec seen, real;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &seen);
    syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &real);
    return seen.tv_sec + 1e-9 * seen.tv_nsec > 2 * (real.tv_sec + 1e-9 * real.tv_nsec);
}
"""
versions = pytest.mark.parametrize(
    "flags", [pytest.param((), id="1.7"), pytest.param(WITH_CURRENT, id="current", marks=current)]
)


def build(source, *flags):
    Path("bench.cc").write_text(source)
    sh("c++", "-O1", "-w", "-std=c++17", "bench.cc", *flags, "-pthread", "-o", "old")
    shutil.copy("old", "new")


def google(source, flags=WITH_CURRENT, *words, status=1):
    build(GOOGLE + source, *flags, "-lbenchmark")
    return report("compare", "--exe", "./old", "./new", *LOOSE, *words, status=status)


@current
def test_a_first_call_that_builds_a_table_is_not_all_that_is_timed():
    found = google("""
        static void lookup(State &state) {
            static bool built;
            for (auto _ : state) {
                if (!built) spin(100000000);
                built = true;
                spin(head ? 10000 : 1000);
            }
        }
        BENCHMARK(lookup);
        BENCHMARK_MAIN();
    """)
    assert found.metric("time")["change"] > 4 and found.metric("time")["base"] < 1e5


@versions
def test_a_benchmark_finds_what_an_earlier_one_stored(flags):
    source = """
        static long stored;
        static void fill(State &state) {
            for (auto _ : state) state.SetIterationTime(1e-3), stored = 1;
        }
        static void scan(State &state) {
            for (auto _ : state) state.SetIterationTime(1e-5 + stored * (head ? 4e-3 : 1e-3));
        }
        BENCHMARK(fill)->UseManualTime();
        BENCHMARK(scan)->UseManualTime();
        BENCHMARK_MAIN();
    """
    times = google(source, flags, "--filter", "scan*").metric("time")
    assert (times["base"], times["head"]) == pytest.approx((1.01e6, 4.01e6))


@current
def test_names_and_settings_are_the_authors():
    found = google("""
        static void prepared(State &state) {
            static std::vector<int> items(100);
            for (auto _ : state) {
                if (items.empty()) std::abort();
                items.pop_back();
                spin(100000);
            }
        }
        static void growing(State &state) {
            long done = 0;
            for (auto _ : state) state.SetIterationTime(head && ++done > 3000 ? 8e-3 : 1e-3);
        }
        static void family(State &state) {
            if (state.range(0) == 2) state.SkipWithMessage("not here");
            steps(state, 100 * state.range(0));
            state.SetComplexityN(state.range(0));
        }
        static void unsupported(State &state) { state.SkipWithError("no such instructions"); }
        int main(int argc, char **argv) {
            benchmark::RegisterBenchmark("copy", steps, 100000);
            benchmark::RegisterBenchmark("copy", steps, head ? 4000 : 1000);
            benchmark::RegisterBenchmark("counted", steps, head ? 40000 : 10000)
                ->Iterations(head ? 500 : 2000);
            BENCHMARK(prepared)->Iterations(100);
            BENCHMARK(growing)->MinTime(8)->UseManualTime();
            BENCHMARK(family)->Arg(1)->Arg(2)->Arg(4)->Complexity();
            BENCHMARK(unsupported);
            benchmark::Initialize(&argc, argv);
            benchmark::RunSpecifiedBenchmarks();
        }
    """)
    assert found.verdicts() == {
        "copy": "unchanged",
        "copy #2": "regressed",
        "counted/iterations:500": "regressed",
        "prepared/iterations:100": "unchanged",
        "growing/min_time:8.000/manual_time": "regressed",
        "family/1": "unchanged",
        "family/2": "incomparable",
        "family/4": "unchanged",
        "unsupported": "incomparable",
    }
    assert found.benchmark("unsupported")["reason"] == "skipped: no such instructions"


@versions
def test_a_main_may_choose_its_own_filter_and_reporter(flags):
    source = """
        struct Quiet : benchmark::BenchmarkReporter {
            bool ReportContext(const Context &) override { return true; }
            void ReportRuns(const std::vector<Run> &) override {}
        };
        BENCHMARK_CAPTURE(steps, chosen, head ? 4000 : 1000);
        BENCHMARK_CAPTURE(steps, other, 1000);
        int main(int argc, char **argv) {
            benchmark::Initialize(&argc, argv);
            Quiet quiet;
            benchmark::RunSpecifiedBenchmarks(&quiet, "chosen");
        }
    """
    assert google(source, flags).verdicts() == {"steps/chosen": "regressed"}


@current
def test_each_benchmark_of_a_mixed_program_has_its_own_plan():
    found = google(
        """
        static void by_libc(State &state) {
            for (auto _ : state) {
                auto start = std::chrono::steady_clock::now();
                spin(20000);
                std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
                state.SetIterationTime(took.count());
            }
        }
        static void by_device(State &state) { for (auto _ : state) state.SetIterationTime(1e-3); }
        static void sleeping(State &state) { for (auto _ : state) usleep(2000); }
        BENCHMARK_CAPTURE(steps, plain, 20000);
        BENCHMARK(by_libc)->UseManualTime();
        BENCHMARK(by_device)->UseManualTime();
        BENCHMARK(sleeping)->UseRealTime();
        BENCHMARK_MAIN();
        """,
        status=0,
    )
    reasons = {b["name"].partition("/")[0]: b["interleave_reason"] for b in found["benchmarks"]}
    assert (reasons["steps"], reasons["by_libc"], reasons["sleeping"]) == (None, None, None)
    assert "not the C library's" in reasons["by_device"]
    times = {b["name"].partition("/")[0]: b["metrics"]["time"]["head"] for b in found["benchmarks"]}
    assert 0.25 < times["by_libc"] / times["steps"] < 4
    assert times["by_device"] == pytest.approx(1e6) and 2e6 < times["sleeping"] < 3e7


@current
def test_the_level_is_that_of_a_full_run_and_is_stored_beside_the_samples():
    source = """
        static void warming(State &state) {
            for (auto _ : state) state.SetIterationTime(is_short() ? 2e-3 : 1e-3);
        }
        BENCHMARK(warming)->UseManualTime();
        BENCHMARK_MAIN();
    """
    assert google(source, status=0).metric("time")["head"] == pytest.approx(1e6)
    assert {round(s[0]) for s in stored_samples("warming/manual_time", "time")[0]} == {2000000}
    assert report("report").metric("time")["head"] == pytest.approx(1e6, rel=1e-3)
    Path("all.json").write_text(perfward("export").stdout)
    perfward("import", "all.json", "--db", "copy.db")
    assert stored_values("copy.db") == pytest.approx(stored_values(), rel=1e-5)


@current
def test_a_file_that_only_a_full_run_opens_keeps_the_sides_from_being_identical(repo):
    source = """
        static void late(State &state) {
            int factor = 1;
            if (!is_short()) std::fscanf(std::fopen("factor", "r"), "%d", &factor);
            for (auto _ : state) state.SetIterationTime(1e-3 * factor);
        }
        BENCHMARK(late)->UseManualTime();
        BENCHMARK_MAIN();
    """
    Path("bench.cc").write_text(GOOGLE + source)
    Path("factor").write_text("1")
    flags = " ".join(WITH_CURRENT)
    line = f"c++ -O1 -w bench.cc {flags} -lbenchmark -o bench"
    repo.configure(build=line, layouts=0, benchmarks=[{"exe": "bench"}])
    repo.commit("First")
    repo.commit("Nothing")
    assert report("compare", *LOOSE).benchmark()["identical"]
    Path("factor").write_text("4")
    repo.commit("Slower")
    assert report("compare", *LOOSE, status=1).metric("time")["change"] == pytest.approx(3)


CATCH2 = """
#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cerrno>
#include <condition_variable>
#include <cstdio>
#include <cstring>
#include <future>
static const bool head = std::strcmp(program_invocation_short_name, "new") == 0;
static const std::chrono::milliseconds wait(head ? 4 : 1);
static void note(const char *path) { std::fclose(std::fopen(path, "a")); }
TEST_CASE("sort", "[!benchmark]") {
    std::mutex mutex;
    std::condition_variable ready;
    std::promise<void> promise;
    auto future = promise.get_future();
    BENCHMARK("condition") { std::unique_lock lock(mutex); return ready.wait_for(lock, wait); };
    BENCHMARK("future") { return future.wait_for(wait); };
}
TEST_CASE("sort, broken", "[.]") { note("hidden"); }
TEST_CASE("other", "[!benchmark]") { BENCHMARK("sum") { return head + 1; }; }
"""


@current
def test_catch2_keeps_its_waits_its_hidden_tests_and_its_benchmarks(repo):
    build(CATCH2, *WITH_CURRENT, "-lCatch2Main", "-lCatch2")
    found = report("compare", "--exe", "./old", "./new", "--filter", "sort/*", *LOOSE, status=1)
    for name in ("sort/condition", "sort/future"):
        times = found.metric("time", name)
        assert times["verdict"] == "regressed" and 1e6 < times["base"] < 4e6 < times["head"] < 2e7
    assert not Path("hidden").exists()

    for args, count in ((["--rng-seed", "7", "-i"], 3), (["-i", "other"], 1)):
        repo.configure(build="true", benchmarks=[{"exe": "old", "args": args}])
        repo.commit("Arguments")
        assert len(perfward("list").stdout.splitlines()) == count


def test_a_kernel_whose_cost_starts_once_its_cache_is_full_is_caught():
    Path("full.c").write_text("""
        #include "work.h"
        PW_BENCH(put, b) {
            long held = 0;
            PW_LOOP(b) { PW_KEEP(work(++held < 3000 ? 10000 : WHEN_FULL)); }
        }
        PW_MAIN()
    """)
    paths = [
        compile_plain(Path(f"f{n}").resolve(), "full.c", f"-I{PROGRAMS}", f"-DWHEN_FULL={n}")
        for n in (10000, 50000)
    ]
    assert report("compare", "--exe", *paths, *LOOSE, status=1).metric("time")["change"] > 1


def test_a_link_that_leads_elsewhere_keeps_the_sides_from_being_identical(repo):
    Path("fast").write_text("0.01")
    Path("slow").write_text("0.1")
    Path("chosen").symlink_to("fast")
    repo.configure(benchmarks=[{"command": "cat fast slow; sleep $(cat chosen)"}])
    repo.commit("First")
    Path("chosen").unlink()
    Path("chosen").symlink_to("slow")
    assert report("compare", "HEAD", *LOOSE, status=1).benchmark()["verdict"] == "regressed"
