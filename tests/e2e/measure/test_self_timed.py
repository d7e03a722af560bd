"""Programs that time themselves: Google Benchmark's, and commands that print results."""

import shutil
from pathlib import Path

import pytest
from support import LOOSE, PROGRAMS, perfward, report, sh, unsanitized

MANUAL = "manual<a[2]> (it's)/manual_time"


@pytest.fixture(scope="module")
def google(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("google") / name for name in ("old", "it's new")]
    for path, factor in zip(paths, (1, 4), strict=True):
        words = ("-O2", f"-DFACTOR={factor}", PROGRAMS / "google.cc", "-lbenchmark", "-pthread")
        sh("c++", *words, "-o", path)
    return paths


def test_a_google_benchmark_program_runs_as_it_is(google):
    names = perfward("list", "--exe", google[0]).stdout.splitlines()
    assert (len(names), names[:2]) == (5, ["changing/64", MANUAL])
    found = report("compare", "--exe", *google, *LOOSE, "--budget", "1500ms", status=3)
    assert found.benchmark("erring")["reason"] == "head: no device"
    lacking = found.metric("time", "erring")
    assert (lacking["verdict"], lacking["reason"]) == ("failed", "no device")
    assert found.benchmark("changing/64")["method"]["paired"]
    assert found.metric("time", "changing/64")["change"] > 0.5
    assert found.metric("factor", "changing/64")["change"] == 3
    assert found.metric("throughput", "changing/64")["better"] == "higher"
    assert found.metric("threads_seen", "threaded/threads:2")["head"] == 2
    for name in (MANUAL, "repeated/repeats:4/manual_time"):
        assert found.metric("time", name)["head"] == pytest.approx(4e6)
        assert found.verdicts()[name] == "regressed"


def test_a_google_benchmark_regression_is_explained(google):
    flags = ("--filter", "changing/*", "--gate", "factor", "--explain")
    found = report("compare", "--exe", *google, *flags, *LOOSE, status=1)
    culprit, time = found.benchmark()["culprits"][0], found.metric("time")
    assert culprit["function"].endswith(("work", "changing"))
    assert 0.2 < culprit["added_ns"] / (time["head"] - time["base"]) < 5


@unsanitized
def test_a_google_benchmark_project_gets_layouts_and_stops_early(repo):
    shutil.copy(PROGRAMS / "google.cc", repo.path)
    build = "c++ -O2 google.cc -o bench -lbenchmark -pthread"
    repo.configure(build=build, benchmarks=[{"exe": "bench", "name": "g"}], layouts=8)
    repo.commit("Google Benchmark")
    repo.commit("Nothing")
    found = report(
        "compare", "--filter", "g/manual*", "--budget", "60s", "--measure-identical"
    ).benchmark()
    assert (found["kind"], found["verdict"]) == ("google-benchmark", "unchanged")
    assert (found["method"]["layouts"], found["method"]["stopped_early"]) == (8, True)


def test_one_run_of_a_command_serves_all_its_benchmarks():
    lines = "".join(f"BenchmarkB{i} 1 $1 ns/op\n" for i in range(20))
    Path("bench").write_text(f"echo >>runs\ncat >&2 <<E\n{lines}E\n")
    words = ("compare", "--cmd", "sh bench 100", "sh bench 200")
    found = report(*words, "--results", "-", "--budget", "60s", status=1)
    assert list(found.verdicts().values()) == ["regressed"] * 20
    assert len(Path("runs").read_text()) < 40


@pytest.mark.parametrize(
    ("head", "results", "reason"),
    [
        ("cp table out", "out", None),
        ("true", "out", "it did not write out"),
        ("echo nothing to see", "-", "no results in a known format"),
        ("cat table; exit 3", "-", "exited with status 3"),
        (
            "test -e once && echo BenchmarkB 1 1 ns/op || cat table; touch once",
            "-",
            "no result for",
        ),
    ],
)
def test_results_that_are_stale_or_missing_never_pass(head, results, reason):
    Path("table").write_text("benchmark,value,unit\na,1,ms\n")
    base = "cat table" if results == "-" else "cp table out"
    found = report("compare", "--cmd", base, head, "--results", results, status=3 if reason else 0)
    assert found.benchmark("a")["verdict"] == ("failed" if reason else "unchanged")
    assert (reason or "") in found.benchmark("a").get("reason", "")
    assert found.metric("time", "a")["base"] == 1e6


def test_a_counter_that_the_program_does_not_report_cannot_gate(priced):
    found = report("run", "--gate", "instructions", status=3)
    assert "measures itself" in found.benchmark("a")["reason"]
