"""How `init` finds the benchmarks that a project already has."""

import json
import re

import pytest
from support import Repo, perfward, unsanitized

pytestmark = unsanitized

GOOGLE = """#include <benchmark/benchmark.h>
static void spin(benchmark::State &state) { for (auto _ : state) {} }
BENCHMARK(spin);
BENCHMARK_MAIN();
"""
CMAKE = "cmake_minimum_required(VERSION 3.16)\nproject(p C)\n"
SILENT = "int main(void) { for (volatile int i = 0; i < 100000; i++) {} }\n"


def timer(label, first=""):
    """A program that prints one rate, after the statements given."""
    return f"""#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#define GIVEN(text) (argc > 1 && !strcmp(argv[1], text))
int main(int argc, char **argv) {{
    {first}
    long calls = 0;
    clock_t start = clock();
    for (; clock() - start < CLOCKS_PER_SEC / 5; calls++)
        for (volatile int i = 0; i < 1000; i++) {{}}
    printf("{label}: %.3f calls/s\\n", calls * (double)CLOCKS_PER_SEC / (clock() - start));
}}
"""


WANTS_WORDS = timer("work", 'if (!GIVEN("two words")) return 1;')
PROJECTS = {
    "a source with no target": {"Makefile": "all:\n\ttrue\n", "bench.c": timer("work")},
    "silent with no file": {
        "bench.c": timer("work", "if (argc < 2 || access(argv[1], R_OK)) return 0;"),
        "words.txt": "a",
    },
    "cmake options": {
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.16)\nproject(p CXX)\n"
        'option(P_BUILD_TESTS "" ON)\noption(P_BUILD_BENCHMARKS "" OFF)\noption(P_SAMPLES "" ON)\n'
        'option(P_BENCH_WITH_RIVALS "" OFF)\noption(WITH_EXTRA "" ON)\n'
        "if(P_BUILD_TESTS OR P_SAMPLES OR P_BENCH_WITH_RIVALS)\n"
        "find_package(Absent REQUIRED)\nendif()\n"
        "if(WITH_EXTRA)\nfind_package(Extra REQUIRED)\nendif()\n"
        "if(P_BUILD_BENCHMARKS)\nadd_subdirectory(timing)\nendif()\n",
        "timing/CMakeLists.txt": "foreach(name spin)\nadd_executable(${name} ${name}.cc)\n"
        "endforeach()\ntarget_link_libraries(spin benchmark)\n"
        "set_target_properties(spin PROPERTIES OUTPUT_NAME spinner)\n",
        "timing/spin.cc": GOOGLE.replace("spin", "work"),
        "third_party/other/spin.cc": GOOGLE,
    },
    "among the tests": {
        "CMakeLists.txt": CMAKE + 'option(P_TESTS "" OFF)\nadd_executable(tool tool.c)\n'
        "if(P_TESTS)\nadd_executable(benchmark a.c)\nendif()\n",
        "tool.c": SILENT,
        "a.c": "#define START main\n" + timer("work").replace("main", "START"),
    },
    "ctest": {
        "CMakeLists.txt": CMAKE + "enable_testing()\nadd_executable(a a.c)\n"
        'add_test(NAME a COMMAND a "two words")\n'
        "set_tests_properties(a PROPERTIES LABELS benchmark)\n",
        "a.c": WANTS_WORDS,
    },
    "a project of its own": {
        "CMakeLists.txt": CMAKE + "add_library(p p.c)\n",
        "p.c": "int p;\n",
        "bench/CMakeLists.txt": CMAKE + "add_subdirectory(.. p)\nadd_executable(a a.c)\n",
        "bench/a.c": timer("work"),
    },
    "meson": {
        "meson.build": "project('p', 'c')\nif get_option('benchmarks').enabled()\n"
        "benchmark('b', executable('a', 'a.c'), args: ['two words'])\nendif\n",
        "meson_options.txt": "option('benchmarks', type: 'feature', value: 'disabled')\n",
        "a.c": WANTS_WORDS,
    },
    "make bench": {
        "Makefile": "all:\nbench:\n\t$(MAKE) -C tools go\n",
        "tools/Makefile": "go: a\n\t./a 'two words'\na: a.o\n",
        "tools/a.c": WANTS_WORDS,
    },
    "autotools": {
        "configure.ac": "AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\n"
        "AC_ARG_ENABLE([benchmarks])\nAM_CONDITIONAL([B], [test x$enable_benchmarks = xyes])\n"
        "AC_CONFIG_FILES([Makefile tools/Makefile])\nAC_OUTPUT\n",
        "Makefile.am": "SUBDIRS = tools\n",
        "tools/Makefile.am": "if B\nnoinst_PROGRAMS = a\na_SOURCES = a.c\na_CFLAGS = -O1\nendif\n",
        "tools/a.c": timer("work"),
    },
    "no build system": {"bench.c": timer("work")},
    "a flag in its help": {
        "Makefile": "tool: tool.c\n",
        "tool.c": timer(
            "work", 'if (!GIVEN("-b")) return puts("usage: tool\\n -b# : benchmark") > 0;'
        ),
    },
    "an input file": {
        "Makefile": "bench: bench.c\n",
        "bench.c": timer(
            "work",
            'if (argc != 3 || !GIVEN("data/a.xml")) return puts("usage: b [-n] file loops") > 0;',
        ),
        "README.md": "The largest file.\n",
        "data/a.xml": "<a/>\n",
    },
    "too many rounds": {
        "Makefile": "solver: solver.c\n",
        "solver.c": timer(
            "work",
            'if (argc == 1) for (;;) { puts("step"); fflush(stdout); pause(); }\n'
            'if (!GIVEN("-i")) _exit(!puts(" -i <n> : number of iterations"));',
        ),
    },
}


def repository_of(path, files):
    repo = Repo(path)
    for name, text in files.items():
        repo.write(name, text)
    repo.commit("First")
    return repo


def config_of(repo):
    return json.loads(re.sub(r"(?m)^ *//.*", "", (repo.path / "perfward.json").read_text()))


def listed(repo):
    return [line.split()[0] for line in perfward("list", cwd=repo.path).stdout.splitlines()]


@pytest.mark.parametrize("kind", PROJECTS)
def test_it_finds_a_projects_own_benchmarks(tmp_path, kind):
    repo = repository_of(tmp_path / "with spaces", PROJECTS[kind])
    done = perfward("init", "--ci", "none", cwd=repo.path)
    assert "Trying " in done.stderr and "Expect a comparison to take" in done.stdout
    assert repo.git("status", "--porcelain", "--ignored") == "?? perfward.json"
    assert listed(repo) == ["work"]


def test_it_keeps_what_gives_timings_and_says_why_not_the_rest(tmp_path):
    files = {
        "solver.c": timer("solve"),
        "bench_setup.c": SILENT,
        "bench_fussy.c": timer("fussy", 'return puts("usage: fussy <key>") > 0;'),
        "bench_broken.c": "int main(void) { return absent; }\n",
        "examples/bench_demo.c": timer("demo"),
        "unit.c": timer("unit"),
    }
    targets = "".join(f"add_executable({name[:-2].split('/')[-1]} {name})\n" for name in files)
    targets += "add_executable(solver_avx512 solver.c)\nenable_testing()\nadd_test(unit unit)\n"
    repo = repository_of(tmp_path / "repo", {**files, "CMakeLists.txt": CMAKE + targets})
    said = perfward("init", cwd=repo.path).stdout
    config = config_of(repo)
    assert config["benchmarks"] == [{"exe": "build/solver"}]
    assert config["build"].endswith("--target solver") and config["carry"] == []
    for line in (
        "bench_setup: it prints nothing",
        "bench_fussy: it needs arguments (fussy <key>)",
        "--target bench_broken` failed: bench_broken.c:1",
        "bench_demo: it is an example",
        "unit: the build runs it as a test",
        "solver_avx512: it is another build of build/solver",
    ):
        assert line in said


def test_a_declared_benchmark_with_no_timings_is_timed_whole(tmp_path):
    files = {"Makefile": "a: a.c\nbench: a\n\t./a 1\n\t./a 2\n", "a.c": SILENT}
    repo = repository_of(tmp_path / "repo", files)
    assert "./a 2: timed whole" in perfward("init", cwd=repo.path).stdout
    assert listed(repo) == ["a", "a-2"]


def test_a_goal_that_downloads_is_not_run(tmp_path):
    ran = tmp_path / "ran"
    files = {"Makefile": f"all:\nbench:\n\ttouch {ran}\n\tgit clone ../corpus\n\tsh time.sh\n"}
    repo = repository_of(tmp_path / "repo", files)
    assert "make -s bench: it downloads files" in perfward("init", cwd=repo.path, status=2).stdout
    assert not ran.exists() and not (repo.path / "bench").exists()


def test_a_config_with_a_blank_is_refused_until_it_is_filled_in(tmp_path):
    files = {
        "CMakeLists.txt": CMAKE + 'option(P_BENCH "" OFF)\n'
        "if(P_BENCH)\nadd_executable(bench bench.c)\nendif()\n",
        "bench.c": timer("work", 'if (!GIVEN("sesame")) return puts("usage: bench <key>") > 0;'),
    }
    repo = repository_of(tmp_path / "repo", files)
    assert "needs arguments (bench <key>)" in perfward("init", cwd=repo.path, status=2).stdout
    assert "-DP_BENCH=ON" in config_of(repo)["build"]
    repo.commit("Add the config")
    for command in ("compare", "ci"):
        refusal = perfward(command, "HEAD~", cwd=repo.path, status=2).stderr
        assert "not complete" in refusal and "Building" not in refusal
    config = repo.path / "perfward.json"
    config.write_text(config.read_text().replace("<fill in>", "sesame"))
    assert listed(repo) == ["work"]


def test_it_says_why_it_found_no_target_and_which_lines_to_change(tmp_path):
    lists = 'option(P_BENCH "" OFF)\nfind_package(Absent REQUIRED)\n'
    repo = repository_of(tmp_path / "repo", {"CMakeLists.txt": CMAKE + lists, "spin.cc": GOOGLE})
    said = perfward("init", cwd=repo.path, status=2).stdout
    assert "spin.cc: no build target" in said and "FindAbsent.cmake" in said
    lines = (repo.path / "perfward.json").read_text().splitlines()
    build, entry = (lines[int(number) - 1] for number in re.findall(r"on line (\d+)", said))
    assert "-DP_BENCH=ON" in build and '"exe": "<fill in>"' in entry
    assert repo.git("status", "--porcelain", "--", "bench") == ""
