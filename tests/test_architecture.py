"""The rules of docs/architecture.md."""

import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter

import pytest
from support import ROOT

# A file may include only its own folder and those before it.
FOLDERS = """
    include include/likwid util protocol os model image counters/sources counters
    runtime/markers runtime/bench runtime/clock runtime/probe stats/compare stats/history
    import/common import/printed import/eventlog import/formats import/formats/frameworks
    import/formats/perf import
    profiling/perf profiling/symbols profiling/profile profiling/trace
    measure/regions measure/job measure/footprint measure/reach measure/slicing measure/exec
    measure/counting measure/plan measure/runner
    measure/drivers/micro measure/drivers measure
    project/git project/config project/build project/ci project/init project
    db
    reports/common reports/profile reports/timeline reports/history reports/comparison
    reports/rank
    app/common app/profiling app/measuring app/results app/setup
    cli/common cli/commands/measuring cli/commands/results cli/commands/setup cli
"""
ORDER = FOLDERS.split()

SOURCES = {
    str(path.relative_to(ROOT)).removeprefix("harness/"): path.read_text()
    for top in ("harness", "db", "reports")
    for path in sorted((ROOT / top).rglob("*.[ch]"))
    if "templates" not in path.parts
}


def folder_of(name):
    return name.rpartition("/")[0]


def module_of(name):
    """A header and the source file of the same name are one module."""
    return name[:-2]


def includes(name):
    found = re.findall(r'#include "(.*)"', SOURCES[name])
    return [
        header if header in SOURCES else f"include/{header}"
        for header in found
        if not header.startswith("embedded/")
    ]


def code_of(name):
    """Without comments and strings."""
    return re.sub(
        r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\])\'', "", SOURCES[name], flags=re.S
    )


def files_with(pattern):
    return {name for name in SOURCES if re.search(pattern, code_of(name), re.M)}


def test_every_folder_has_a_place_in_the_order():
    assert {folder_of(name) for name in SOURCES} == set(ORDER)


def test_a_folder_includes_only_those_before_it():
    upward = [
        f"{name} includes {header}"
        for name in SOURCES
        for header in includes(name)
        if ORDER.index(folder_of(header)) > ORDER.index(folder_of(name))
    ]
    assert upward == []


def test_no_cycle_among_files():
    """By includes, and by definitions, so that a forward declaration hides nothing."""
    defined = r"^(?!static|typedef|extern)\w[^;(){}=]*?\b(pw_\w+)(?:\([^;{]*\)\n\{| = )"
    homes = {
        symbol: module_of(name)
        for name in SOURCES
        if name.endswith(".c")
        for symbol in re.findall(defined, code_of(name), re.M)
    }
    assert homes["pw_judge"] == "stats/compare/judge"
    uses = {module_of(name): set() for name in SOURCES}
    for name in SOURCES:
        uses[module_of(name)] |= {module_of(header) for header in includes(name)}
        if name.endswith(".c"):
            named = re.findall(r"(?<!struct )(?<!enum )\bpw_\w+", code_of(name))
            uses[module_of(name)] |= {homes[word] for word in named if word in homes}
    try:
        TopologicalSorter({module: used - {module} for module, used in uses.items()}).prepare()
    except CycleError as error:
        pytest.fail(" uses ".join(reversed(error.args[1])))


def test_a_folder_holds_few_modules():
    sizes = Counter(folder_of(module) for module in {module_of(name) for name in SOURCES})
    assert {folder: size for folder, size in sizes.items() if size > 17} == {}


def test_a_type_name_means_one_thing():
    types = Counter(
        tag for name in SOURCES for tag in re.findall(r"(?:struct|enum) (pw_\w+) \{", code_of(name))
    )
    assert [tag for tag, count in types.items() if count > 1] == []


@pytest.mark.parametrize(
    ("folder", "shunned"),
    [
        ("stats", ("os", "counters", "runtime")),
        ("db", ("stats", "measure", "project")),
        ("reports", ("measure", "project", "db", "profiling")),
        ("runtime", ("util/arena",)),
    ],
)
def test_a_folder_keeps_to_its_job(folder, shunned):
    found = [
        f"{name} includes {header}"
        for name in SOURCES
        if name.startswith(f"{folder}/")
        for header in includes(name)
        if header.startswith(shunned)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("header", "folder"),
    [
        ("sqlite3.h", "db"),
        ("pcre2.h", "import/formats"),
        ("papi.h", "counters/sources"),
        ("elfutils/", "profiling/symbols"),
        ("Zydis/", "image"),
        ("cairo", "reports/common"),
    ],
)
def test_each_library_is_known_to_one_folder(header, folder):
    assert {folder_of(name) for name in SOURCES if f"<{header}" in SOURCES[name]} == {folder}


def test_one_module_starts_processes():
    starters = files_with(r"\b(v?fork|clone|posix_spawnp?|exec[lv]p?e?|popen|system)\(")
    assert starters == {"os/process.c"}


def test_only_the_command_line_and_benchmark_programs_print():
    printing = files_with(r"\b(stdout|stderr)\b|\b(printf|puts|putchar)\(")
    assert {name for name in printing if not name.startswith(("cli/", "runtime/"))} == {
        "os/files.c",  # for a caller that asks for standard output
        "util/arena.c",  # its last words, when memory has run out
    }


def test_nothing_outside_a_driver_asks_which_driver_it_is():
    rows = re.findall(r"ROW\((\w+)\)", SOURCES["measure/drivers/registry.c"])
    assert "micro" in rows
    for row in rows:
        assert files_with(rf"\bpw_{row}_driver\b") == {f"measure/drivers/{row}.c"}
    assert files_with(r"driver->kind *[=!]=|(equal|strcmp)\([^;]*driver->kind") == set()
    drivers = " ".join(SOURCES[f"measure/drivers/{row}.c"] for row in rows)
    kinds = "|".join(re.findall(r'\.kind = "(.*)"', drivers))
    asking = re.compile(rf'kind, "({kinds})"')
    assert [name for name, text in SOURCES.items() if asking.search(text)] == []
    assert {
        name
        for name in SOURCES
        if not name.startswith("measure/drivers/")
        for header in includes(name)
        if header.startswith("measure/drivers/") and header != "measure/drivers/registry.h"
    } == set()
