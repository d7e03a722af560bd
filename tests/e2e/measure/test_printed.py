"""Programs of no framework, which print timings of their own."""

import json
import shutil
from pathlib import Path

import pytest
from support import LOOSE, perfward, report, sh, unsanitized

pytestmark = unsanitized

# Its first argument, or else its name, says how it ends each measurement.
SOURCE = r"""
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
static volatile sig_atomic_t rang;
static void ring(int number) { rang = number; }
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}
__attribute__((noinline)) static void work(int steps) {
    for (volatile int i = 0; i < steps; i++) {}
}
int main(int argc, char **argv) {
    const char *how = argc > 1 ? argv[1] : "time";
    printf("process %d, 2 tests\n", getpid());
    signal(SIGALRM, ring);
    for (int test = 0; test < 2; test++) {
        double start = now();
        long calls = 0;
        rang = 0;
        if (!strcmp(how, "alarm")) alarm(1);
        do
            work(test ? 1000 : STEPS), calls++;
        while (!strcmp(how, "nap") ? calls < 100 : !strcmp(how, "work") ? calls < 10000
               : !strcmp(how, "alarm") ? !rang : now() < start + 0.3);
        if (!strcmp(how, "nap") && !test) usleep(STEPS * 10);
        if (!strcmp(how, "alarm"))
            printf("%s: %ld calls/s\n", test ? "steady" : "changing", calls);
        else if (strcmp(how, "silent"))
            printf("%s: %.0f calls/s\n", test ? "steady" : "changing", calls / (now() - start));
    }
}
"""
VERDICTS = {"changing": "regressed", "steady": "unchanged"}


def build(*flags):
    Path("bench.c").write_text(SOURCE)
    for name, steps in (("old", 1000), ("new", 8000)):
        sh("cc", "-O2", f"-DSTEPS={steps}", "bench.c", *flags, "-o", name)


def test_each_timing_of_a_program_is_a_benchmark_at_its_true_size():
    build()
    found = report("compare", "--exe", "./old", "./new", *LOOSE, status=1)
    assert found.verdicts() == VERDICTS
    assert {(b["kind"], b["interleave"]) for b in found["benchmarks"]} == {("printed", "slices")}
    rate = found.metric("rate", "steady")
    own = float(sh("./old").stdout.split()[-2])
    assert (rate["better"], rate["unit"]) == ("higher", "calls/s") and 0.2 < rate["base"] / own < 5
    name, line = perfward("list", "--exe", "./old").stdout.splitlines()[0].split("\t")
    assert name == "changing" and 0.2 < float(line.split()[1]) / own < 5


@pytest.mark.parametrize("how", ["time", "alarm"])
def test_a_command_that_runs_for_a_fixed_time_is_not_judged_by_its_length(how):
    build()
    found = report("compare", "--cmd", f"./old {how}", f"./new {how}", *LOOSE, status=1)
    assert found.verdicts() == VERDICTS
    assert {b["interleave"] for b in found["benchmarks"]} == {"slices"}


def test_a_sleep_counts_at_its_true_length_in_turns():
    build()
    found = report("compare", "--cmd", "./old nap", "./new nap", *LOOSE, status=1)
    assert found.benchmark("changing")["interleave"] == "slices"
    rate = found.metric("rate", "changing")
    assert rate["base"] < 100 / 0.01 and 100 / 0.4 < rate["head"] < 100 / 0.08


@pytest.mark.parametrize("form", ["--exe", "--cmd"])
def test_printed_rates_are_ranked(form):
    build()
    ranking = json.loads(perfward("rank", form, "./new", "./old", *LOOSE, "--json", "-").stdout)
    groups = {group["name"].rpartition("/")[2]: group["entries"] for group in ranking["groups"]}
    assert set(groups) == {"changing", "steady"}
    ranks = {entry["name"]: entry["rank"] for entry in groups["changing"]}
    assert ranks == {"./old": 1, "./new": 2}


def test_no_slowdown_hides_in_the_errors_or_in_few_digits_or_behind_a_time_limit():
    Path("bench.c").write_text(
        SOURCE.partition("int main")[0]
        + r"""
        static double took_ms(int steps) {
            double start = now();
            work(steps);
            return 1e3 * (now() - start);
        }
        int main(int argc, char **argv) {
            printf("steady: %.3f ms\n", took_ms(1000000));
            double ms = took_ms(4000 * STEPS);
            if (!strcmp(argv[1], "errors")) fprintf(stderr, "changing: %.3f ms\n", ms);
            else if (!strcmp(argv[1], "digits")) printf("changing: %d ms\n", (int)ms);
            else if (STEPS > 1000) puts("changing: timed out");
            else printf("changing: %.3f ms\n", ms);
        }
        """
    )
    for name, steps in (("old", 1000), ("new", 8000)):
        sh("cc", "-O2", f"-DSTEPS={steps}", "bench.c", "-o", name)
    for how in ("errors", "digits"):
        found = report("compare", "--cmd", f"./old {how}", f"./new {how}", *LOOSE, status=1)
        assert found.verdicts()["changing"] == "regressed"
    found = report("compare", "--cmd", "./old limit", "./new limit", *LOOSE, status=(1, 3))
    assert '"changing: timed out"' in found.benchmark("changing")["reason"]


def test_one_that_runs_for_a_fixed_time_and_prints_no_timing_fails():
    build()
    found = report("compare", "--cmd", "./old silent", "./new silent", *LOOSE, status=3)
    assert "runs for a fixed time" in found.benchmark()["reason"]
    failure = report("compare", "--exe", *[shutil.which("nproc")] * 2, status=3).benchmark()[
        "reason"
    ]
    assert "--pattern" in failure and f'"{sh("nproc").stdout.strip()}"' in failure


def test_any_other_command_keeps_its_own_row_and_gets_its_timings_under_its_name(repo):
    Path("bench.c").write_text("#define STEPS 1000\n" + SOURCE)
    entry = {"name": "b", "command": "./bench work"}
    repo.configure(build="cc -O2 -g bench.c -o bench", benchmarks=[entry], layouts=0)
    repo.commit("First")
    repo.commit("Nothing")
    found = report("compare", *LOOSE)
    assert {b["name"] for b in found["benchmarks"] if b["identical"]} == {
        "b",
        "b/changing",
        "b/steady",
    }
    assert [line.split("\t")[0] for line in perfward("list").stdout.splitlines()] == [
        "b",
        "b/changing",
        "b/steady",
    ]
    Path("bench.c").write_text("#define STEPS 8000\n" + SOURCE)
    found = report("compare", "HEAD", "--filter", "b/ch*", "--explain", *LOOSE, status=1)
    assert found.verdicts() == {"b/changing": "regressed"}
    assert "matches no benchmark" in perfward("compare", "--filter", "b/none", status=3).stderr


def test_a_static_program_goes_by_its_units_and_runs_whole():
    build("-static")
    found = report("compare", "--cmd", "./old work", "./new work", *LOOSE, status=1)
    assert found.verdicts()["changing"] == "regressed"
    assert "C library" in found.benchmark("changing")["interleave_reason"]


def test_a_pattern_says_where_the_timings_are():
    build()
    pattern = ("--pattern", r"^(?<name>ch\w+): (?<value>\d+)")
    found = report("compare", "--exe", "./old", "./new", *pattern, *LOOSE, status=1)
    assert found.verdicts() == {"changing": "regressed"}

    for name, cost in (("a.txt", 10), ("b.txt", 30)):
        Path(name).write_text("".join(f"run {i}: sort took {cost}.{i} ms\n" for i in range(5)))
    pattern = ("--pattern", r"(?P<name>\w+) took (?P<value>\S+) (?P<unit>\w+)")
    times = report("compare", "--files", "a.txt", "b.txt", *pattern, status=1).metric(
        "time", "sort"
    )
    assert (times["base"], times["n"]) == (pytest.approx(10.2e6), [5, 5])


def test_repeats_of_a_name_in_files_are_not_paired_when_one_side_has_more():
    for name, costs in (("a.csv", (10, 100)), ("b.csv", (5, 50, 500))):
        names = ["find", "find #2", "find #3"][: len(costs)]
        rows = [
            f"{n},time,{c + i},ms\n"
            for n, c in zip(names, costs, strict=True)
            for i in (0, 0.1) * 3
        ]
        Path(name).write_text("benchmark,metric,value,unit\n" + "".join(rows))
    found = report("compare", "--files", "a.csv", "b.csv", status=3)
    assert found.verdicts() == {
        "find": "incomparable",
        "find #2": "incomparable",
        "find #3": "added",
    }


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("(?<name>", "the pattern is wrong at its character"),
        ("(?<name>a)", 'needs the groups "name" and "value"'),
        ("(?<name>z)(?<value>1)", "matches nothing"),
        ("(?<name>a)(?<value>.*)", "It must give a name and a number"),
    ],
)
def test_a_bad_pattern_is_refused(pattern, message):
    Path("a.txt").write_text("a b\n")
    words = ("compare", "--files", "a.txt", "a.txt", "--pattern", pattern)
    assert message in perfward(*words, status=2).stderr


COUNTED = r"""
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
static double now(void) {
    struct timeval time;
    gettimeofday(&time, NULL);
    return time.tv_sec + 1e-6 * time.tv_usec;
}
static double work(long calls, int allocations) {
    double start = now();
    for (long i = 0; i < calls * allocations; i++) free(malloc(8));
    return now() - start;
}
int main(void) {
    free(malloc(8));
    printf("first: %.6f s\n", work(50000, 1));
    for (int i = 0; i < 999 * EXTRA; i++) free(malloc(8));
    double changing = work(50000, 1 + EXTRA);
    fprintf(STREAM, "changing: %.6f s\n", changing);
    double least = 1;
    for (int i = 0; i < 9; i++) {
        double took = work(5000, 1);
        least = took < least ? took : least;
    }
    long calls = 1 + 0.1 / least * 5000;
    printf("sized: %.3f ns\n", 1e9 * work(calls, 1) / calls);
    double one = work(50000, 1), other = work(50000, 1);
    printf("one: %.6f s\nother: %.6f s\n", one, other);
}
"""


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_timing_is_counted_only_where_its_work_is_fixed_and_its_own(stream):
    Path("bench.c").write_text(COUNTED)
    for name, extra in (("old", 0), ("new", 1)):
        sh("cc", "-fno-builtin", f"-DEXTRA={extra}", f"-DSTREAM={stream}", "bench.c", "-o", name)
    gate = ("--gate", "allocations=0%", *LOOSE)
    found = report("compare", "--exe", "./old", "./new", *gate, status=3)
    counted = found.metric("allocations", "changing")
    assert (counted["base"], counted["head"], counted["verdict"]) == (50000, 100000, "regressed")
    assert found.benchmark("first")["verdict"] == "unchanged"
    assert "follows the clock" in found.metric("allocations", "sized")["unavailable"]
    for name in ("one", "other"):
        assert "not printed by itself" in found.metric("allocations", name)["unavailable"]


REDRAWN = r"""
#include <stdio.h>
#include <time.h>
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}
__attribute__((noinline)) void pack(void) { for (volatile int i = 0; i < STEPS; i++) {} }
__attribute__((noinline)) void unpack(void) { for (volatile int i = 1; i < STEPS; i++) {} }
static double rate(void (*work)(void)) {
    long calls = 0;
    double start = now();
    do work(), calls++; while (now() < start + 0.3);
    return calls / (now() - start);
}
int main(int argc, char **argv) {
    double packed = rate(pack);
    if (argc == 1) fprintf(stderr, "packing %.0f calls/s\r", packed);
    fprintf(stderr, "packing %.0f calls/s, unpacking %.0f calls/s\n", packed, rate(unpack));
}
"""


def explain_both(*words):
    Path("bench.c").write_text(REDRAWN)
    for name, steps in (("old", 1000), ("new", 8000)):
        sh("cc", "-O2", "-g", f"-DSTEPS={steps}", "bench.c", "-o", name)
    commands = (" ".join((name, *words)) for name in ("./old", "./new"))
    return report("compare", "--cmd", *commands, "--explain", *LOOSE, status=1)["benchmarks"]


def test_each_figure_of_a_redrawn_line_is_explained_by_its_own_work():
    for found in explain_both():
        first = found["culprits"][0]
        assert first["function"] == ("unpack" if "unpacking" in found["name"] else "pack")
        (rate,) = (metric for metric in found["metrics"].values() if metric["gates"])
        assert 0.4 < first["added_ns"] / (1e9 / rate["head"] - 1e9 / rate["base"]) < 1.05


def test_figures_that_are_printed_together_say_that_they_share_a_profile():
    assert "printed together" in json.dumps(explain_both("together")[0])


def test_a_coarse_time_gives_way_to_its_rate_where_another_timing_needs_the_true_clock():
    """The first time has enough digits only by a quick clock, under which the rates have none."""
    lines = """for (int test = 0; test < 2; test++) {
        double start = now(), length = test ? 2e-5 : 6e-3;
        for (volatile int i = 0; i < length * 2e9; i++) {}
        double took = now() - start;
        printf("%s: %d ms (%d MB/s)\\n", test ? "unpack" : "pack", (int)(took * 1e3),
               (int)(1000 * length / took));
    }"""
    start = REDRAWN.partition("__attribute__")[0]
    Path("bench.c").write_text(f"{start}int main(void) {{ {lines} }}")
    sh("cc", "-O2", "bench.c", "-o", "bench")
    listed = perfward("list", "--exe", "./bench").stdout
    assert [line.split("\t")[0] for line in listed.splitlines()] == ["pack", "unpack"]
