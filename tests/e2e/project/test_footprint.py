"""What each side really ran: its own code, or a shared copy; the same bytes, or others."""

import os
import shutil
from pathlib import Path

import pytest
from support import LOOSE, Repo, query, report, sh, unsanitized

pytestmark = unsanitized

QUICK = (*LOOSE, "--gate", "page_faults=1000%", "--layouts", "0")
TOOL = "const char *work(void); int main(void) { return !*work(); }"
KERNEL = """#include <perfward.h>
const char *work(void);
PW_BENCH(kernel, b) { PW_LOOP(b) { PW_KEEP(work()); } }
PW_MAIN()
"""
# By whole paths, as CMake gives them, so that each side's folder is in its files.
BUILD = """mkdir -p out && cc -g -shared -fPIC "$PWD/work.c" -o out/libwork.so.2 &&
ln -sf libwork.so.2 out/libwork.so && cc -g tool.c work.c -o out/tool &&
cc tool.c -Lout -lwork -o out/client -Wl,-rpath,"$PWD/out" """


def set_work(repo, word, comment=""):
    text = f'{comment}const char *work(void) {{ return __FILE__ "{word}"; }}\n'
    repo.write("work.c", text)


def commands(**entries):
    return [
        {"name": name, **(entry if isinstance(entry, dict) else {"command": entry})}
        for name, entry in entries.items()
    ]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """With a copy of its build, as it first was, in the working tree and another installed."""
    repo = Repo(tmp_path / "project")
    monkeypatch.chdir(repo.path)
    repo.write(".gitignore", "/out\n")
    repo.write("tool.c", TOOL)
    repo.write("kernel.c", KERNEL)
    set_work(repo, "one")
    sh("sh", "-c", BUILD)
    repo.installed = shutil.copytree("out", tmp_path / "installed", symlinks=True)
    return repo


def change(repo, **config):
    repo.configure(**{"build": BUILD, **config})
    repo.commit("Base")
    set_work(repo, "two")
    repo.commit("Head")


def reasons(found):
    return {b["name"]: b["reason"] for b in found["benchmarks"] if b["verdict"] == "failed"}


def test_a_copy_that_both_sides_share_fails_and_says_what_to_change(project):
    installed = project.installed
    libraries = {"LD_LIBRARY_PATH": str(installed)}
    project.write("script", "#!/bin/sh\ntool\n")
    Path("script").chmod(0o755)
    os.symlink(installed / "tool", installed / "released-tool")
    kernel = "cc kernel.c -Lout -lwork -o out/kernel $(pkg-config --cflags --libs perfward)"
    wrong = commands(
        path="tool",
        script="./script",
        absolute=str(project.path / "out" / "tool"),
        above="../../../../out/tool",
        library={"command": "out/client", "env": libraries},
        whole={"command": "tool", "interleave": "whole", "prepare": "true"},
        program={"exe": "out/kernel", "env": libraries},
    )
    right = commands(
        own="out/tool",
        rpath="out/client",
        mended={"command": "out/client", "env": {"LD_LIBRARY_PATH": "./out"}},
        meant="released-tool",
    )
    change(project, build=f"{BUILD} && {kernel}", benchmarks=wrong + right)
    found = report("compare", *QUICK, status=3, env={"PATH": f"{installed}:{os.environ['PATH']}"})

    failed = reasons(found)
    for name in ("path", "script", "whole"):
        assert f"it runs {installed}/tool, and not its own out/tool" in failed.pop(name)
    for name in ("absolute", "above"):
        assert "uses out/tool of your working tree" in failed.pop(name)
    for name in ("library", "program/kernel"):
        assert '"env": {"LD_LIBRARY_PATH": "./out"}' in failed.pop(name)
    assert not failed
    assert "it uses no file of the project's" in str(found.benchmark("meant")["warnings"])


@pytest.mark.parametrize(
    ("build", "why"),
    [(BUILD, 'take its folder out of "link"'), ("true", "both sides run the one out/tool")],
    ids=["built", "stale"],
)
def test_a_build_folder_under_link_fails(project, build, why):
    change(project, build=build, link=["out"], jobs=1, benchmarks=commands(tool="out/tool tool.c"))
    reason = reasons(report("compare", *QUICK, status=3))["tool"]
    assert why in reason


def identical(found):
    return {b["name"] for b in found["benchmarks"] if b["identical"]}


def test_only_the_same_bytes_on_the_same_files_are_identical(project):
    entries = commands(
        tool="out/tool",
        library="out/client",
        data="cat data",
        input={"command": "cat", "input": "data"},
        size="stat data",
        script="sh script",
        listing="ls folder",
        presence="test -e folder/new || true",
        rewritten="cat data >>log",
        prepared={"command": "out/tool", "prepare": "true"},
    )
    project.configure(build=BUILD, benchmarks=entries, gate="page_faults=1000%")
    for name in ("data", "script", "folder/old", "log"):
        project.write(name, "true\n")
    project.commit("Base")
    every = {entry["name"] for entry in entries} - {"rewritten", "prepared"}

    def compare(*flags):
        project.commit("Change")
        return report("compare", *LOOSE, "--layouts", "0", *flags)

    set_work(project, "one", "/* Only the debug information moves. */\n")
    found = compare()
    assert identical(found) == every
    time = found.metric("time", "tool")
    assert time["base"] == time["head"] > 0
    assert (time["change"], time["interval"], time["verdict"]) == (0, [0, 0], "unchanged")
    point = (
        "SELECT value FROM results WHERE benchmark = 'tool' AND metric = 'time' AND commit_id = ?"
    )
    assert query(point, project.git("rev-parse", "HEAD")) == [(pytest.approx(time["head"]),)]
    assert not identical(compare("--measure-identical", "--filter", "tool"))

    project.write("data", "trux\n")
    project.write("folder/new", "")
    assert identical(compare()) == {"tool", "library", "script"}
    set_work(project, "two")
    project.write("script", "true \n")
    assert every - identical(compare()) == {"tool", "library", "script"}


def test_a_flag_makes_a_program_differ_and_prebuilt_ones_are_always_measured(repo):
    assert identical(report("compare", "HEAD", "HEAD")) == {"changing", "steady"}
    repo.add_simple_project(build="cc -O1 simple.c -o bench $(pkg-config --cflags --libs perfward)")
    assert not identical(report("compare", "HEAD"))
    assert not report("compare", "--cmd", "true", "true", *LOOSE).benchmark()["identical"]


def test_a_frameworks_benchmarks_are_identical_unless_a_file_of_the_program_changes(
    tmp_path, monkeypatch
):
    repo = Repo(tmp_path / "repo")
    monkeypatch.chdir(repo.path)
    source = """
        #include <benchmark/benchmark.h>
        #include <cstdio>
        static void reads(benchmark::State &state, const char *name) {
            for (auto _ : state)
                std::fclose(std::fopen(name, "r"));
        }
        BENCHMARK_CAPTURE(reads, one, "one");
        BENCHMARK_CAPTURE(reads, two, "two");
        BENCHMARK_MAIN();
    """
    for name, text in (("bench.cc", source), ("one", "1"), ("two", "2")):
        repo.write(name, text)
    repo.configure(build="c++ bench.cc -o bench -lbenchmark", benchmarks=[{"exe": "bench"}])
    repo.commit("Base")
    repo.write("unused", "3")
    words = ("compare", "HEAD", *LOOSE, "--layouts", "0")
    assert identical(report(*words)) == {"reads/one", "reads/two"}
    repo.write("two", "3")
    assert identical(report(*words)) == set()
