"""With a warm cache, each side behaves as a clean build of its commit does."""

import csv
import json
import os
import random
import shutil
from pathlib import Path

import pytest
from support import Repo, processes_marked, report, sh

CMAKE = "cmake -S . -B out -G Ninja -DCMAKE_C_FLAGS=-DFLAG={flag} && cmake --build out"
MAKE = "make SOURCE={source} FLAG={flag}"
# It forgets the headers.
MAKEFILE = "out/tool: main.c $(SOURCE)\n\tmkdir -p out && cc -DFLAG=$(FLAG) -DOPTION=1 $^ -o $@\n"
LISTS = """cmake_minimum_required(VERSION 3.16)
project(p C)
file(STRINGS option.txt default)
set(OPTION ${{default}} CACHE STRING "")
add_compile_definitions(OPTION=${{OPTION}})
add_executable(tool main.c {source})
"""
MAIN = r"""#include <stdio.h>
#include "header.h"
#include "generated/linked.h"
int work(void);
int main(void) {
    printf("header,%d,ns\nlinked,%d,ns\nflag,%d,ns\n", HEADER, LINKED, FLAG);
    printf("option,%d,ns\nsource,%d,ns\n", OPTION, work());
"""
# Both sides run it equally often, so `runs` differs only if one side kept an earlier count.
RUN = """echo benchmark,value,unit
out/tool
echo data,$(cat data.txt),ns
echo >>out/runs
"""


def values(found, side):
    times = {b["name"]: b["metrics"]["time"].get(side) for b in found["benchmarks"]}
    return {name: value for name, value in times.items() if value is not None}


class Walk:
    """A project whose benchmarks each report one thing that went into its build."""

    def __init__(self, path, line, seed):
        self.repo, self.line, self.random = Repo(path), line, random.Random(seed)
        self.numbers = iter(range(100, 1000))
        self.known = {}
        self.repo.write(".gitignore", "/out\n/generated\n")
        self.repo.write("Makefile", MAKEFILE)
        self.repo.write("main.c", MAIN + "}\n")
        self.repo.write("work0.c", "")
        self.repo.write("run.sh", RUN)
        for edit in (self.source, self.header, self.option, self.data, self.linked, self.flags):
            edit()
        self.repo.commit("First")

    def source_file(self):
        (found,) = self.repo.path.glob("work*.c")
        return found

    def source(self):
        self.source_file().write_text(f"int work(void) {{ return {next(self.numbers)}; }}\n")

    def header(self):
        self.repo.write("header.h", f"#define HEADER {next(self.numbers)}\n")

    def option(self):
        self.repo.write("option.txt", f"{next(self.numbers)}\n")

    def data(self):
        self.repo.write("data.txt", f"{next(self.numbers)}\n")

    def linked(self):
        """As an archive would: with the same size, and an old time."""
        self.repo.write("generated/linked.h", f"#define LINKED {next(self.numbers)}\n")
        os.utime(self.repo.path / "generated/linked.h", (1, 1))
        self.known.clear()

    def flags(self):
        words = {"source": self.source_file().name, "flag": next(self.numbers)}
        self.repo.write("CMakeLists.txt", LISTS.format(**words))
        entry = {"command": "sh run.sh", "results": "-"}
        build = self.line.format(**words)
        self.repo.configure(build=build, benchmarks=[entry], link=["generated"], layouts=0)

    def rename(self):
        self.source_file().rename(self.repo.path / f"work{next(self.numbers)}.c")
        self.flags()

    def benchmark(self):
        main, number = self.repo.path / "main.c", next(self.numbers)
        main.write_text(main.read_text()[:-2] + f'puts("new{number},{number},ns");\n}}\n')

    def branch(self):
        commit = self.random.choice(self.repo.git("rev-list", "--topo-order", "HEAD").split())
        self.repo.git("checkout", "-q", "-b", f"branch{next(self.numbers)}", commit)

    def clean_values(self, commit):
        tree = self.repo.git("rev-parse", f"{commit}^{{tree}}")
        if tree not in self.known:
            clone = Repo(self.repo.path.parent / f"clean{next(self.numbers)}", self.repo.path)
            clone.git("checkout", "-q", commit)
            shutil.copytree(self.repo.path / "generated", clone.path / "generated")
            build = json.loads((clone.path / "perfward.json").read_text())["build"]
            sh("sh", "-c", build, cwd=clone.path)
            rows = csv.DictReader(sh("sh", "run.sh", cwd=clone.path).stdout.splitlines())
            self.known[tree] = {row["benchmark"]: float(row["value"]) for row in rows}
        return self.known[tree]


@pytest.mark.parametrize(("line", "seed"), [(MAKE, 1), (CMAKE, 2)], ids=["make", "cmake"])
def test_a_walk_of_ordinary_edits_never_meets_a_stale_side(tmp_path, line, seed):
    walk = Walk(tmp_path / "walk", line, int(os.environ.get("PERFWARD_TEST_SEED", seed)))
    edits = ["source", "header", "option", "data", "linked", "flags", "rename", "benchmark"]
    edits = walk.random.sample([*edits, "branch"], len(edits) + 1)
    base = walk.repo.git("rev-parse", "HEAD")
    report("compare", base, cwd=walk.repo.path)
    for edit in edits:
        if edit != "linked" and walk.random.random() < 0.4:
            base = walk.repo.git("rev-parse", "HEAD")
        getattr(walk, edit)()
        head = walk.repo.commit(edit)
        found = report("compare", base, head, cwd=walk.repo.path, status=(0, 1))
        assert values(found, "base") == walk.clean_values(base), (edit, edits)
        assert values(found, "head") == walk.clean_values(head), (edit, edits)
        runs = walk.repo.path.glob(".perfward/work/0/*/out/runs")
        assert len({path.stat().st_size for path in runs}) <= 1, (edit, edits)


@pytest.mark.parametrize("cleanup", ["touch out/left", "echo >>out/made", "rm out/made", "rm kept"])
def test_what_a_run_did_to_the_checkout_is_undone(priced, cleanup):
    setup = "test ! -e out/left -a -e out/made -a ! -s out/made -a -e kept"
    entry = {"name": "job", "command": "true", "setup": setup, "cleanup": cleanup}
    priced.write("kept", "")
    priced.add_priced_project(build="mkdir out && touch out/made", benchmarks=[entry])
    for _ in range(2):
        assert report("run", "--budget", "500ms").verdicts() == {"job": "measured"}


def test_a_program_that_vanished_from_the_cache_is_built_again(repo):
    repo.set_factor(2)
    for _ in range(2):
        assert report("compare", "--filter", "changing", status=1)["verdict"] == "regressed"
        Path(".perfward/work/0/base/bench").unlink()


@pytest.mark.parametrize(("rebuild", "cost"), [(None, 300), ("auto", 300), ("incremental", 100)])
def test_only_an_incremental_build_keeps_what_cmake_takes_for_done(priced, rebuild, cost):
    priced.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(p NONE)\n"
        "add_custom_command(OUTPUT made.csv COMMAND cp ../costs.csv made.csv)\n"
        "add_custom_target(made ALL DEPENDS made.csv)\n",
    )
    priced.add_priced_project(
        build="cmake -S . -B out && cmake --build out",
        benchmarks=[{"command": "cat out/made.csv", "results": "-"}],
        **({"rebuild": rebuild} if rebuild else {}),
    )
    assert values(report("run"), "head")["a"] == 100
    priced.price("Next", a=300)
    assert values(report("run", env={"JOB_NUMBER": "2"}), "head")["a"] == cost


@pytest.mark.parametrize("source", ["$COST", "$(cat {file})", "$(cat {file}.new || echo 100)"])
def test_a_kept_side_follows_all_that_its_build_read(priced, tmp_path, source):
    file = tmp_path / "cost"
    file.write_text("100")
    line = f"(echo benchmark,value,unit; echo a,{source.format(file=file)},ns) >costs.csv"
    priced.add_priced_project(build=line)
    priced.commit("Base")
    assert values(report("compare", "HEAD", env={"COST": "100"}), "base") == {"a": 100}
    for path in (file, tmp_path / "cost.new"):
        path.write_text("3000")
    priced.write("notes", "")
    found = report("compare", "HEAD", env={"COST": "3000" if source == "$COST" else "100"})
    assert values(found, "base") == values(found, "head") == {"a": 3000}


def test_what_a_build_leaves_running_is_ended(priced, mark):
    priced.add_priced_project(build=f"MARK={mark} setsid sleep 100 >/dev/null 2>&1 & exit 1")
    report("run", status=3)
    assert processes_marked(mark) == []
