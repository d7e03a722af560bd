"""What is counted in runs of its own: the heap, the code, and programs that time themselves."""

import shutil
from pathlib import Path

import pytest
from support import (
    BUILD,
    LOOSE,
    PROGRAMS,
    ROOT,
    WITH_CURRENT,
    current,
    perfward,
    report,
    sh,
    unsanitized,
)

pytestmark = unsanitized

SOURCE = PROGRAMS / "counted.cc"
EXTRA_LINE = SOURCE.read_text().partition("the extra allocation")[0].count("\n") + 1

LIBRARY = ("-I", ROOT / "harness/include", BUILD / "lib/libperfward.a", "-ldl")
HEAP = ("--gate", "allocations=0%", "--metrics", "allocated_bytes,peak_heap")


def build(*flags):
    sh("c++", "-O2", "-g", "-std=c++17", SOURCE, *flags, "-o", "same")
    shutil.copy("same", "slow")
    shutil.copy("same", "more")


def sides(found, metric, name=None):
    counted = found.metric(metric, name)
    return counted["base"], counted["head"]


def assert_one_more_allocation(found, name):
    assert sides(found, "allocations", name) == (2, 3)
    assert sides(found, "allocated_bytes", name) == (120, 5120)
    assert found.benchmark(name)["verdict"] == "regressed"


def assert_placed(found, name=None):
    (culprit,) = found.benchmark(name)["culprits"]
    assert (culprit["function"], culprit["line"]) == ("make_room", EXTRA_LINE)
    assert (culprit["metric"], culprit["added"]) == ("allocations", 1)


def test_a_kernels_allocations_leave_out_set_up_and_pauses_and_gate_from_zero():
    build("-DKERNEL", *LIBRARY)
    found = report("compare", "--exe", "./same", "./more", *HEAP, "--explain", *LOOSE, status=3)
    assert "CPU clock" in found.metric("allocations", "clock")["unavailable"]
    assert_one_more_allocation(found, "work")
    assert 1e6 < found.metric("peak_heap", "work")["base"] < 1.1e6
    assert sides(found, "allocations", "none") == (0, 1)
    assert found.benchmark("none")["verdict"] == "regressed"
    assert_placed(found, "none")
    assert "+1" in perfward("report", status=3).stdout.partition("make_room")[0].splitlines()[-1]
    same = report("compare", "--exe", "./same", "./slow", "--filter", "work", *HEAP, *LOOSE)
    assert same.verdicts() == {"work": "unchanged"}


def test_a_commands_heap_covers_its_children_and_a_saving_is_placed():
    build()
    commands = ("./more; ./more", "./more; ./same")
    found = report("compare", "--cmd", *commands, *HEAP, "--explain", *LOOSE)
    base, head = sides(found, "allocations")
    assert (base - head, found.benchmark()["verdict"]) == (1, "improved")
    assert 1e6 < found.metric("peak_heap")["head"] < 1.1e6
    (culprit,) = found.benchmark()["culprits"]
    assert (culprit["function"], culprit["added"]) == ("make_room", -1)


@pytest.mark.parametrize(("words", "line"), [(("./old", "./new"), 6), (("./new", "./old"), 5)])
def test_a_line_is_blamed_for_its_own_change_and_not_for_having_moved(words, line):
    def allocate(times):
        return f"for (int i = 0; i < {times}; i++) free(malloc(1));"

    start = ["#include <stdlib.h>", "int main(void) {"]
    for name, body in (
        ("old", [allocate(20), "", allocate(3), allocate(90), allocate(5)]),
        ("new", ["", allocate(20), "", allocate(5), "", allocate(90), allocate(5)]),
    ):
        Path(f"{name}.c").write_text("\n".join([*start, *body, "}\n"]))
        sh("cc", "-g", "-fno-builtin", f"{name}.c", "-o", name)
    grew = words[1] == "./new"
    found = report("compare", "--cmd", *words, *HEAP, "--explain", *LOOSE, status=int(grew))
    (culprit,) = found.benchmark()["culprits"]
    assert (culprit["line"], culprit["added"]) == (line, 2 if grew else -2)


def test_a_frameworks_instructions_are_gated_and_placed():
    build("-DGOOGLE", "-lbenchmark", "-pthread")
    words = ("--filter", "work", "--gate", "instructions=0.5%", "--explain", *LOOSE)
    found = report("compare", "--exe", "./same", "./slow", *words, status=1)
    base, head = sides(found, "instructions")
    assert 40_000 < base < 41_000 and head - base == pytest.approx(240, abs=10)
    (culprit,) = found.benchmark()["culprits"]
    assert culprit["function"].endswith("::turn") and culprit["added"] == 240

    # Releases differ in how they report this one.
    words = ("--filter", "process*", *HEAP, *LOOSE)
    assert_one_more_allocation(
        report("compare", "--exe", "./same", "./more", *words, status=1), None
    )


@pytest.mark.parametrize(
    ("flags", "count"),
    [
        pytest.param(("-DGOOGLE", *WITH_CURRENT, "-lbenchmark"), 10, id="google", marks=current),
        pytest.param(("-DNANOBENCH",), 6, id="nanobench"),
        pytest.param(
            ("-DCATCH2", *WITH_CURRENT, "-lCatch2Main", "-lCatch2"), 2, id="catch2", marks=current
        ),
    ],
)
def test_iterations_are_counted_however_they_are_chosen(flags, count):
    build(*flags)
    found = report("compare", "--exe", "./same", "./more", *HEAP, *LOOSE, status=3)
    assert len(found["benchmarks"]) == count
    for name in found.verdicts():
        if name.endswith("clock"):
            assert "readings of the clock" in found.metric("allocations", name)["unavailable"]
        else:
            assert_one_more_allocation(found, name)


POOL = """
#include <stddef.h>
#include <string.h>
static _Alignas(16) char pool[1 << 22];
static size_t used;
void *malloc(size_t size) { return pool + (used += (size + 15) & ~15UL) - ((size + 15) & ~15UL); }
void free(void *block) {}
void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *realloc(void *old, size_t n) { return old ? memmove(malloc(n), old, n) : malloc(n); }
"""
NEW = """
static char pool[1 << 16], *next = pool;
void *operator new(decltype(sizeof 0) size) { return (next += size) - size; }
void operator delete(void *) noexcept {}
"""


@pytest.mark.parametrize(
    ("compiler", "reason"),
    [
        ("cc -fno-builtin main.c pool.c", "an allocator of its own"),
        ("cc main.c -Wl,--no-as-needed ./libpool.so", "an allocator of its own"),
        ("c++ main.c new.cc -Wl,--no-as-needed", "an operator new of its own"),
        ("cc -static main.c", "p is linked statically"),
    ],
)
def test_an_allocator_that_cannot_be_seen_is_a_reason(compiler, reason):
    Path("main.c").write_text("int main(void) { return 0; }\n")
    Path("pool.c").write_text(POOL)
    Path("new.cc").write_text(NEW)
    sh("cc", "-fno-builtin", "-shared", "-fPIC", "pool.c", "-o", "libpool.so")
    sh(*compiler.split(), "-o", "p")
    found = report("run", "--cmd", "./p; ./p", "--metrics", "allocations,code_size", *LOOSE)
    assert reason in found.metric("allocations")["unavailable"]
    assert found.metric("code_size")["head"] > 0


def test_code_size_has_the_projects_libraries_and_not_the_systems():
    Path("main.c").write_text("void f(void);\nint main(void) { f(); }\n")
    for name, size in (("old", 1000), ("new", 1064)):
        Path("f.c").write_text(f'void f(void) {{}}\n__asm__(".text\\n.skip {size}");\n')
        sh("cc", "-shared", "-fPIC", "f.c", "-o", f"lib{name}.so")
        sh("cc", "main.c", f"./lib{name}.so", "-o", name)
    found = report("compare", "--cmd", "./old", "./new", "--gate", "code_size=0%", *LOOSE, status=1)
    base, head = sides(found, "code_size")
    assert base < 3000 and head - base == 64


def test_a_benchmarks_own_metric_keeps_its_name():
    Path("b.c").write_text(
        "#include <perfward.h>\nPW_BENCH(own, b) { PW_LOOP(b) { PW_KEEP(b); }\n"
        'pw_set_metric(b, "allocations", 7, "blocks", PW_LOWER_IS_BETTER); }\nPW_MAIN()\n'
    )
    sh("cc", "b.c", *LIBRARY, "-o", "b")
    found = report("run", "--exe", "./b", "--gate", "allocations", *LOOSE).metric("allocations")
    assert (found["source"], found["unit"], found["head"]) == ("user", "blocks", 7)
