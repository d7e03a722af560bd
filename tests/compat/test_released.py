"""The two promises: what a release offered keeps working, and what it stored opens whole."""

import json
import os
import re
import shutil

import pytest
from support import (
    BUILD,
    ROOT,
    compile_program,
    perfward,
    query,
    released_database,
    report,
    sh,
    unsanitized,
)

RELEASES = pytest.mark.parametrize(
    "release", sorted((ROOT / "tests" / "compat").glob("[0-9]*")), ids=lambda path: path.name
)
LIBRARIES = ("libperfward.so.1", "perfward/likwid/libperfward-likwid.so.1")
WORDS = ("notes", "warnings", "reason", "diagnosis", "id")
RULED = ("decision_interval", "equivalence_interval", "detectable")


def exported(library):
    return set(
        sh(
            "nm", "-D", "--defined-only", "--format=just-symbols", BUILD / "lib" / library
        ).stdout.split()
    )


def interface():
    for command in re.findall(r"^  (\w+)  ", perfward("--help").stdout, re.MULTILINE):
        flags = re.findall(r"^  (--\S+)", perfward(command, "--help").stdout, re.MULTILINE)
        yield f"perfward {command}", set(flags)
    for library in LIBRARIES:
        yield library, exported(library)


def make_project(repo, release):
    """Its last commit makes one kernel cost four times as much."""
    for name in ("program.c", "perfward.json"):
        shutil.copy(release / name, repo.path)
    repo.write(".gitignore", "data\n")
    repo.write("data/input", "text")
    shutil.copy(ROOT / "tests" / "data" / "results" / "wrk.txt", repo.path / "data")
    for cost in ("1", "4"):
        repo.write("cost", cost)
        repo.commit(f"Cost {cost}")


def assert_holds(new, old, where="the report"):
    """Fields may be added, words improved, and what was left open settled by later rules."""
    if isinstance(old, dict):
        is_settled = old.get("verdict") == "inconclusive" != new.get("verdict")
        for key in set(old) - ({"verdict", "reason"} if is_settled else set()):
            assert key in new, f"{where} has lost {key}"
            if key not in WORDS + RULED:
                assert_holds(new[key], old[key], f"{where}.{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for number, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{where}[{number}]")
    else:
        assert new == (pytest.approx(old, rel=1e-6) if isinstance(old, float) else old), where


@RELEASES
def test_its_database_opens_whole_and_gives_its_report(release):
    released_database("old.db", release)
    view = "SELECT commit_id, benchmark, metric, unit, value, machine, measured_at FROM results"
    rows = sorted(query(view, db="old.db"))
    expected = json.loads((release / "report.json").read_text())
    perfward("merge", "--db", "merged.db", "old.db")
    for db in ("merged.db", "old.db"):
        assert_holds(report("report", "--db", db, status=1), expected)
        assert sorted(query(view, db=db)) == rows != []
    stored = ("--stored", expected["head"]["commit"], "kernels/everything/1/2/3")
    assert "churn" in perfward("profile", "--db", "old.db", *stored).stdout
    perfward("run", "--cmd", "true", "--db", "old.db", "--threshold", "50%")
    assert set(rows) < set(query(view, db="old.db"))


@pytest.mark.parametrize(
    "bundle", sorted(ROOT.glob("tests/compat/*/remote.bundle")), ids=lambda path: path.parent.name
)
def test_what_it_pushed_comes_back_whole(bundle, priced):
    sh("git", "clone", "-q", "--mirror", bundle, "../remote.git")
    priced.git("remote", "add", "origin", "../remote.git")
    perfward("pull")
    perfward("merge", released_database("../old.db", bundle.parent), "--db", "../merged.db")
    rows = "SELECT * FROM results WHERE benchmark != 'other' ORDER BY 1, 2, 3, 5"
    assert query(rows) == query(rows, db="../merged.db") != []
    expected = json.loads((bundle.parent / "report.json").read_text())
    assert_holds(report("report", status=1), expected)


@RELEASES
@unsanitized
@pytest.mark.skipif(0 not in os.sched_getaffinity(0), reason="the config names CPU 0")
def test_its_config_and_its_program_work(release, repo):
    make_project(repo, release)
    found = report("compare", status=1)
    old = {b["name"]: b for b in json.loads((release / "report.json").read_text())["benchmarks"]}
    assert set(found.verdicts()) == set(old)
    for name, benchmark in old.items():
        assert set(found.benchmark(name)["metrics"]) >= set(benchmark["metrics"])
    assert found.metric("cost", "kernels/everything/1/2/3")["change"] == 3
    compile_program("p", "-x", "c++", "-std=c++11", "-DOWN_MAIN", "program.c", compiler="c++")
    assert len(sh("./p", "--list").stdout.split()) == 3


@RELEASES
@unsanitized
def test_its_commands_flags_and_symbols_are_all_there(release):
    today = dict(interface())
    for line in (release / "interface.txt").read_text().splitlines():
        name, words = line.split(":")
        assert set(words.split()) <= today[name]


def test_the_latest_program_uses_the_whole_header():
    header = (ROOT / "harness" / "include" / "perfward.h").read_text()
    names = re.findall(r"^(?:#define (PW_\w+)\(|PW_API [^(]*?(pw_\w+)\()", header, re.MULTILINE)
    programs = "".join(path.read_text() for path in ROOT.glob("tests/compat/*/program.c"))
    public = {name for pair in names for name in pair if name and not name.endswith("_")}
    assert len(public) > 25 and {name for name in public if f"{name}(" not in programs} == set()


@unsanitized
def test_the_library_has_a_soname_and_exports_only_what_is_declared():
    include = ROOT / "harness" / "include"
    declared = set(
        re.findall(r"^PW_API [^(]*?(\w+)\(", (include / "perfward.h").read_text(), re.MULTILINE)
    )
    fortran = {
        f"{name}_"
        for name in re.findall(r"subroutine (\w+)\(", (include / "perfward.f90").read_text())
    }
    assert exported(LIBRARIES[0]) == declared | fortran
    assert {
        name
        for name in exported(LIBRARIES[1])
        if not name.startswith(("likwid_", "nvmon_", "rocmon_"))
    } < declared | fortran
    assert "soname: [libperfward.so.1]" in sh("readelf", "-d", BUILD / "lib" / LIBRARIES[0]).stdout
