"""What a comparison does not build twice, and why it builds a side again."""

from pathlib import Path

import pytest
from support import Repo, perfward, sh, unsanitized

pytestmark = unsanitized
LISTS = """cmake_minimum_required(VERSION 3.16)
project(p C)
file(GLOB sources src/*.c)
add_executable(tool ${sources})
target_include_directories(tool PRIVATE first second)
"""
MAIN = """#include <stdio.h>
#include <value.h>
const char *where(void);
int work(void);
int main(void) { printf("%d %d %s", VALUE, work(), where()); }
"""
WORK = Path(".perfward/work/0")


def build(*flags):
    """Builds both sides, and gives what perfward said of it."""
    flags = ("--filter", "nothing", *flags)
    said = perfward("compare", "HEAD", *flags, status=3).stderr
    assert "matches no benchmark" in said
    return [line.partition(")")[2] for line in said.splitlines() if line.startswith("Building")]


def compilations():
    stats = sh("ccache", "-d", WORK / "ccache", "--print-stats").stdout
    return int(dict(line.split() for line in stats.splitlines())["cache_miss"])


def output(side):
    return sh(WORK.resolve() / side / "out/tool").stdout


@pytest.mark.parametrize(("generator", "jobs"), [("Ninja", "2"), ("Unix Makefiles", "1")])
def test_each_edit_costs_only_its_own_compilations(tmp_path, monkeypatch, generator, jobs):
    repo = Repo(tmp_path / "with spaces")
    monkeypatch.chdir(repo.path)
    repo.write("CMakeLists.txt", LISTS)
    repo.write("second/value.h", "#define VALUE 1\n")
    repo.write("src/main.c", MAIN)
    repo.write("src/work.c", "int work(void) { return 10; }\n")
    repo.write("src/where.c", "const char *where(void) { return __FILE__; }\n")
    line = f"cmake -S . -B out -G '{generator}' -DCMAKE_C_FLAGS=-g && cmake --build out"
    repo.configure(build=line, benchmarks=[{"command": "out/tool"}])
    repo.commit("First")

    repo.write("README.md", "Words\n")
    assert build("--jobs", jobs) == [": the cache has no build of it"] * 2
    assert compilations() == 4, "only the source that names its own path is compiled twice"
    for side in ("base", "head"):
        assert output(side) == f"1 10 {WORK.resolve()}/{side}/src/where.c"
        lines = sh("addr2line", "-e", WORK / side / "out/tool", address_of("work", side)).stdout
        assert Path(lines.replace("/out/..", "").split(":")[0]) == Path("/proc/self/cwd/src/work.c")
    assert list(WORK.glob("*.layouts/*/words")) and not list(WORK.glob("*.layouts/*/0"))

    repo.write("src/work.c", "int work(void) { return 20; }\n")
    repo.write("NOTES.md", "More words\n")
    assert build() == [""] and compilations() == 5 and output("head").startswith("1 20")

    repo.write("scratch.txt", "")
    repo.write("src/extra.c", "int extra;\n")
    assert build() == [""] and compilations() == 6 and address_of("extra", "head")

    repo.write("first/value.h", "#define VALUE 2\n")
    assert build() == [""]
    assert compilations() == 7 and output("head").startswith("2 20")


def address_of(symbol, side):
    rows = [row.split() for row in sh("nm", WORK / side / "out/tool").stdout.splitlines()]
    return next(row[0] for row in rows if row[-1] == symbol)


def test_a_side_says_why_it_is_built_again(priced, monkeypatch):
    priced.add_priced_project(build="true", benchmarks=[{"command": "true"}])
    priced.commit("Build")
    build()
    assert build() == []
    assert build("--rebuild") == [": --rebuild was given"] * 2
    monkeypatch.setenv("CFLAGS", "-O1")
    assert build() == [": CFLAGS changed"] * 2
    monkeypatch.setenv("ANY", "1")
    assert build() == [": ANY changed"] * 2
    monkeypatch.delenv("ANY")
    assert build() == [": the list of variables changed"] * 2
    monkeypatch.setenv("OLDPWD", "/")
    priced.write("new", "")
    assert build() == [""]


def test_sides_are_built_at_once_and_alone_if_they_collide(priced, tmp_path):
    meet = f"touch {tmp_path}/${{PWD##*/}}; until test -e {tmp_path}/base -a -e {tmp_path}/head; "
    line = f"timeout 60 sh -c '{meet} do sleep 0.05; done' && mkdir {tmp_path}/taken || exit; "
    line += f"sleep 0.3; rmdir {tmp_path}/taken"
    priced.add_priced_project(build=line, benchmarks=[{"command": "true"}])
    priced.commit("Build")
    build("--jobs", "2")
