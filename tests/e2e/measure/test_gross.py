"""A gross slowdown cannot pass, however it is hidden."""

import json
from pathlib import Path

import pytest
from support import LOOSE, PROGRAMS, compile_plain, report, sh, unsanitized


def test_work_that_is_left_to_a_child_is_the_commands():
    found = report("compare", "--cmd", "sleep 0.02", "sleep 0.1 & true", *LOOSE, status=1)
    assert found.metric("time")["head"] > 1e8


def test_a_process_that_one_side_leaves_running_fails_that_side():
    found = report("compare", "--cmd", "true", "sleep 60 & true", *LOOSE, status=3)
    assert found.benchmark()["reason"].startswith("head: it leaves a process running")


HELPED = """
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "work.h"
static char block[65536];
PW_BENCH(stream, b) {
    int ends[2];
    PW_KEEP(pipe(ends));
    if (fork() == 0) {
        for (close(ends[1]); read(ends[0], block, sizeof block) > 0;)
            PW_KEEP(work(STEPS));
        _exit(0);
    }
    PW_LOOP(b) { PW_KEEP(write(ends[1], block, sizeof block)); }
    close(ends[1]);
}
PW_MAIN()
"""


def test_a_benchmarks_own_child_is_not_outside_load():
    Path("helped.c").write_text(HELPED)
    paths = [
        compile_plain(Path(f"h{n}").resolve(), "helped.c", f"-I{PROGRAMS}", f"-DSTEPS={n}")
        for n in (50000, 500000)
    ]
    found = report("compare", "--exe", *paths, "--cpus", "0", *LOOSE, status=1)
    assert found.metric("time")["change"] > 2


COARSE = """
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
int clock_gettime(clockid_t clock, struct timespec *out) {
    int result = syscall(SYS_clock_gettime, clock, out);
    if (clock == CLOCK_THREAD_CPUTIME_ID || clock == CLOCK_PROCESS_CPUTIME_ID)
        out->tv_nsec -= out->tv_nsec % 10000000;
    return result;
}
"""


@unsanitized
def test_coarse_clocks_of_cpu_time_are_not_relied_on():
    Path("coarse.c").write_text(COARSE)
    sh("cc", "-shared", "-fPIC", "coarse.c", "-o", "coarse.so")
    Path("k.c").write_text(
        '#include "work.h"\nPW_BENCH(k, b) { PW_LOOP(b) { PW_KEEP(work(5000)); } }\nPW_MAIN()\n'
    )
    program = compile_plain(Path("k").resolve(), "k.c", f"-I{PROGRAMS}")
    coarse = {"LD_PRELOAD": str(Path("coarse.so").resolve())}
    true, seen = (
        report("run", "--exe", program, *LOOSE, env=env).metric("time")["head"]
        for env in ({}, coarse)
    )
    assert seen > true / 4
    found = report("compare", "--cmd", *["seq 1000000"] * 2, *LOOSE, env=coarse, status=(0, 1))
    assert "too coarse" in found.benchmark()["interleave_reason"]


def write_results(path, **benchmarks):
    rows = [
        {"name": name, "run_type": "iteration", "real_time": value, "time_unit": "ns"}
        for name, values in benchmarks.items()
        for value in values
    ]
    Path(path).write_text(json.dumps({"context": {}, "benchmarks": rows}))


@pytest.mark.parametrize(
    ("head", "status", "reason"),
    [
        ([100, 400, 100, 500], 3, "too uncertain to rule out a doubling"),
        ([100, 104, 97, 106], 0, "would have been detected"),
    ],
)
def test_an_interval_that_allows_a_doubling_has_measured_nothing(head, status, reason):
    write_results("old.json", a=[100, 101, 99, 100])
    write_results("new.json", a=head)
    found = report("compare", "--files", "old.json", "new.json", status=status)
    assert reason in found.benchmark()["reason"]
    report("compare", "--files", "old.json", "new.json", "--threshold", "1000%", status=0)


def test_files_with_too_few_samples_for_any_test_fail():
    write_results("old.json", a=[100], b=[5])
    write_results("new.json", a=[900], b=[5])
    assert (
        "enough samples" in report("compare", "--files", "old.json", "new.json", status=3)["reason"]
    )


def test_a_name_that_one_side_repeats_more_often_is_not_paired():
    for path, values in (("old", (10, 1000)), ("new", (10, 3000, 1000))):
        rows = [
            {"name": "copy", "run_name": "copy", "family_index": i, "real_time": value}
            for i, value in enumerate(values)
        ]
        Path(path).write_text(json.dumps({"context": {}, "benchmarks": rows}))
    found = report("compare", "--cmd", "cat old", "cat new", "--results", "-", status=3)
    assert found.verdicts() == {"copy": "failed", "copy #2": "failed", "copy #3": "added"}
