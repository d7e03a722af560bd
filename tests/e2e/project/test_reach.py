"""Only what a change can reach is measured, and what no benchmark runs is named."""

import os
import shutil
from pathlib import Path
from random import Random

import pytest
from mutations import BENCHMARKS, SITES, build_line, write_sources
from support import (
    LOOSE,
    ROOT,
    Repo,
    document,
    parse_report,
    perfward,
    query,
    report,
    sh,
    unsanitized,
)

pytestmark = unsanitized

QUICK = (*LOOSE, "--layouts", "0")
RECORDS = Path(".perfward/footprints")

LIBRARY = """
#define APART __attribute__((noinline))
static volatile long sink;
long stored = 1;
APART void spin(long n) { for (volatile long i = 0; i < n; i++) {} }
APART void first(void) { spin(FIRST); }
APART void second(void) { spin(SECOND); }
APART void unused(void) { sink = UNUSED; }
APART void store(void) { spin(2000); STORE; }
APART void load(void) { spin(2000 * stored); }
APART void late_cost(void) { spin(LATE); }
"""
USUAL = {"FIRST": 2000, "SECOND": 2001, "UNUSED": 1, "STORE": "", "LATE": 2002}
DECLARED = "void first(void), second(void), store(void), load(void), late_cost(void), spin(long);"
PROGRAMS = {
    "kernels": (
        f"""#include <perfward.h>
        {DECLARED}
        PW_BENCH(first, b) {{ PW_LOOP(b) {{ first(); }} }}
        PW_BENCH(second, b) {{ PW_LOOP(b) {{ second(); }} }}
        PW_MAIN()""",
        "$(pkg-config --cflags --libs perfward)",
        {"exe": "bench"},
    ),
    "google": (
        f"""#include <benchmark/benchmark.h>
        extern "C" {{ {DECLARED} }}
        #define ONE(name, body) \\
            static void run_##name(benchmark::State &s) {{ long n = 0; for (auto _ : s) body; }} \\
            BENCHMARK(run_##name)->Name(#name);
        ONE(first, first()) ONE(second, second()) ONE(store, store()) ONE(load, load())
        ONE(late, ++n > 5000 ? late_cost() : spin(2000))
        BENCHMARK_MAIN();""",
        "-lbenchmark",
        {"exe": "bench", "args": ["--benchmark_min_time=0.1"]},
    ),
    "catch2": (
        f"""#define CATCH_CONFIG_MAIN
        #define CATCH_CONFIG_ENABLE_BENCHMARKING
        #include <catch2/catch.hpp>
        extern "C" {{ {DECLARED} }}
        TEST_CASE("a") {{ BENCHMARK("first") {{ first(); }}; }}
        TEST_CASE("b") {{ BENCHMARK("second") {{ second(); }}; }}""",
        "",
        {"exe": "bench", "args": ["--benchmark-samples", "10", "--benchmark-resamples", "10"]},
    ),
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    repo = Repo(tmp_path / "project")
    monkeypatch.chdir(repo.path)
    return repo


def commit(repo, **changed):
    defines = "".join(f"#define {name} {value}\n" for name, value in {**USUAL, **changed}.items())
    repo.write("library.c", defines + LIBRARY)
    return repo.commit("Change")


def set_up(repo, kind, shared=False):
    """The benchmark's own object is made once, outside the builds, since Catch2's takes long."""
    source, libraries, entry = PROGRAMS[kind]
    name = "bench.c" if kind == "kernels" else "bench.cc"
    repo.write(name, source)
    sh("sh", "-c", f"cc -c -w {name} -I{ROOT}/harness/include")
    library = (
        "cc -O2 -g -fPIC -shared library.c -o libwork.so && c++ bench.o -L. -lwork "
        "-Wl,-rpath,'$ORIGIN'"
        if shared
        else "cc -O2 -g -c library.c && c++ bench.o library.o"
    )
    repo.configure(build=f"{library} -o bench {libraries}", benchmarks=[entry])
    return commit(repo)


def short(name):
    return name.rpartition("/")[2]


def measured(found):
    return {short(b["name"]) for b in found["benchmarks"] if not b["identical"]}


def reached(found):
    """Where a process runs several, noise in its pilot run can have another measured too."""
    return {short(b["name"]) for b in found["benchmarks"] if b["changed_functions"]}


def regressed(found):
    return {short(name) for name, verdict in found.verdicts().items() if verdict == "regressed"}


def carried(found):
    return {short(b["name"]) for b in found["benchmarks"] if not b["method"]["spent_ns"]}


def names(functions):
    return [each["function"] for each in functions]


@pytest.mark.parametrize(
    ("kind", "shared"), [("kernels", False), ("google", True), ("catch2", False)]
)
def test_a_change_is_measured_where_it_is_run_and_named_where_it_is_not(project, kind, shared):
    set_up(project, kind, shared)
    commit(project, FIRST=20000, UNUSED=2)
    done = perfward("compare", *QUICK, "--json", "../report.json", status=1)
    found = parse_report(Path("../report.json").read_text())
    assert reached(found) == regressed(found) == {"first"}
    assert measured(found) == {"first"} or kind != "kernels"
    assert {short(b["name"]): b["changed_functions"] for b in found["benchmarks"]}["first"] == [
        {"function": "first", "file": "library.c", "line": 11}
    ]
    assert names(found["not_run"]) == ["unused"]
    assert "No benchmark runs 1 of the 2 changed functions: unused." in done.stdout
    assert report("report", status=1) == found

    commit(project, FIRST=20000, UNUSED=2, SECOND=20000)
    found = report("compare", *QUICK, status=1)
    assert reached(found) == regressed(found) == {"second"}
    assert "first" in carried(found) or kind == "catch2"
    assert found["not_run"] == []


def test_a_change_that_nothing_runs_is_the_headline_and_still_gets_its_point(project):
    set_up(project, "kernels")
    for number in (2, 3):
        head = commit(project, UNUSED=number)
        files = ("--markdown", "../report.md", "--html", "../report.html")
        text = perfward("compare", *QUICK, *files).stdout
        for output in (text, Path("../report.md").read_text(), Path("../report.html").read_text()):
            assert "No benchmark runs the change" in output and "No regression" not in output
            assert "No benchmark runs the changed function: " in output
    found = report("report")
    assert found["verdict"] == "unchanged" and carried(found) == {"first", "second"}
    points = "SELECT value FROM results WHERE commit_id = ? AND metric = 'time'"
    assert [value > 0 for (value,) in query(points, head)] == [True, True]


@pytest.mark.parametrize("with_records", [False, True])
def test_what_comes_late_or_from_an_earlier_benchmark_is_reached(project, with_records):
    base = set_up(project, "google")
    for change, slower in (({"LATE": 40000}, "late"), ({"STORE": "stored = 10"}, "load")):
        shutil.rmtree(RECORDS, ignore_errors=True)
        if with_records:
            assert measured(report("compare", base, commit(project, UNUSED=2), *QUICK)) == set()
        found = report("compare", base, commit(project, **change), *QUICK, status=1)
        assert regressed(found) == {slower}
        assert "first" in carried(found) or not with_records


def test_a_record_lapses_with_anything_that_the_benchmark_used(project, tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_text("1")
    project.write("run.sh", f"cat {outside} inside.txt; echo $LEVEL\n")
    project.write("inside.txt", "1")
    project.configure(build="true", benchmarks=[{"name": "job", "command": "sh run.sh"}])
    project.commit("First")
    project.commit("Second")

    def is_carried(**env):
        return carried(report("compare", *QUICK, env=env)) == {"job"}

    assert [is_carried(), is_carried(), is_carried(UNRELATED="1")] == [False, True, True]
    assert not is_carried(LEVEL="2")
    outside.write_text("2")
    assert [is_carried(), is_carried()] == [False, True]
    assert carried(report("compare", *QUICK, "--measure-identical")) == set()
    (record,) = RECORDS.glob("*.json")
    for damaged in (record.read_text().replace("job", "jab"), record.read_text()[:200], "\0"):
        record.write_text(damaged)
        assert not is_carried()
    project.write("inside.txt", "2")
    project.commit("Third")
    assert measured(report("compare", *QUICK)) == {"job"}


@pytest.mark.parametrize(
    ("flags", "main"),
    [
        ("-s", "first();"),
        ("", "first(); mmap(0, 4096, PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);"),
        ("", "if (ptrace(PTRACE_TRACEME, 0, 0, 0)) return 1; first();"),
    ],
    ids=["stripped", "generates code", "refuses a tracer"],
)
def test_a_program_that_cannot_be_followed_is_measured(project, flags, main):
    headers = "#include <sys/mman.h>\n#include <sys/ptrace.h>\n"
    project.write("main.c", f"{headers}{DECLARED} int main(void) {{ {main} }}")
    entry = {"name": "job", "command": "./tool"}
    project.configure(build=f"cc -O2 {flags} main.c library.c -o tool", benchmarks=[entry])
    commit(project)
    commit(project, UNUSED=2)
    found = report("compare", *QUICK, "--gate", "page_faults=1000%")
    assert found.verdicts() == {"job": "unchanged"} and measured(found) == {"job"}


def test_backfill_and_bisection_run_only_what_each_commit_reaches(project):
    first = set_up(project, "kernels")
    commits = [commit(project, UNUSED=n, FIRST=2000 if n < 5 else 20000) for n in range(2, 8)]
    perfward("run", f"{first}..HEAD", *QUICK)
    timed = "SELECT count(DISTINCT commit_id) FROM results WHERE benchmark = 'second'"
    assert query(timed) == [(len(commits),)]
    assert carried(report("report", *commits[-2:])) == {"first", "second"}
    assert document("bisect", first, *QUICK)["culprit"] == commits[3]


@pytest.mark.parametrize(
    ("compiler", "flags", "shared"), [("gcc", "-flto", False), ("clang", "", True)]
)
def test_no_benchmark_whose_result_a_changed_line_alters_is_identical(
    project, tmp_path, compiler, flags, shared
):
    line = build_line(compiler, flags, shared)
    entries = [{"name": name, "command": f"./tool {i}"} for i, name in enumerate(BENCHMARKS)]
    random = Random(os.environ.get("PERFWARD_TEST_SEED", line))

    def commit_and_run(site):
        for folder in (project.path, tmp_path / "plain"):
            write_sources(folder, site, Random(repr(site)))
        sh("sh", "-c", line, cwd=tmp_path / "plain")
        results = [sh(tmp_path / "plain/tool", i).stdout for i in range(len(BENCHMARKS))]
        return project.commit("Change"), dict(zip(BENCHMARKS, results, strict=True))

    project.configure(build=line, benchmarks=entries, gate="page_faults=1000%")
    base, before = commit_and_run(None)
    altered = spared = 0
    for site in random.sample(SITES, 6):
        head, after = commit_and_run(site)
        tested = measured(report("compare", base, head, *QUICK))
        differing = {name for name in BENCHMARKS if before[name] != after[name]}
        assert differing <= tested, site
        altered += len(differing)
        spared += len(BENCHMARKS) - len(tested)
    assert altered >= 3 and spared > 3 * len(BENCHMARKS)


def test_a_link_whose_text_is_a_setting_counts_though_it_leads_nowhere(project):
    project.configure(build="true", benchmarks=[{"name": "job", "command": "readlink size"}])
    for size in ("10", "15"):
        sh("ln", "-sfn", size, "size")
        project.commit(size)
    assert measured(report("compare", *QUICK, *LOOSE)) == {"job"}


@pytest.mark.parametrize("used", [False, True])
def test_a_notice_reaches_only_code_that_may_read_it(project, used):
    read = "notice[argc - 1] == 0" if used else "0"
    project.configure(build="cc -O2 job.c -o job", benchmarks=[{"name": "job", "command": "./job"}])
    for year in (2026, 2027):
        project.write(
            "job.c",
            f'const char notice[] = "Copyright {year}";\n'
            f"int main(int argc, char **argv) {{ return {read}; }}\n",
        )
        project.commit(str(year))
    assert measured(report("compare", *QUICK, *LOOSE)) == ({"job"} if used else set())
