"""From a regression to the change behind it, for each kind of cause and of benchmark."""

import os
import platform
import shutil
from pathlib import Path

import pytest
from support import LOOSE, PLAIN, Repo, document, parse_report, perfward, report, sh, unsanitized

pytestmark = unsanitized

LIBRARY = f"$(PKG_CONFIG_PATH='{PLAIN}/lib/pkgconfig' pkg-config --cflags --libs perfward)"
WORK = """#include <stdlib.h>
#include <string.h>
#include "sizes.h"
#define APART __attribute__((noinline))
volatile long sink;
APART void spin(long steps)
{
    for (long i = 0; i < steps; i++)
        sink = i;
}
static inline void refill(void)
{
    spin(3000); /* `refill` <b> */
}
APART void through_inline(void)
{
    refill();
    sink = 0;
}
APART void through_macro(void)
{
    spin(BATCH);
    sink = 1;
}
APART void churn(void)
{
    for (int i = 0; i < 20; i++)
        sink = i;
}
static int numbers[4096];
APART void add_up(int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += numbers[i] * i;
    numbers[sum & 7] = sum;
}
APART void other(void)
{
    for (long i = 0; i < 30000; i++)
        sink = i;
}
"""
DECLARED = "void through_inline(void), through_macro(void), churn(void), add_up(int), other(void);"
KERNELS = f"""#include <perfward.h>
{DECLARED}
PW_BENCH(inlined, b) {{ PW_LOOP(b) {{ through_inline(); }} }}
PW_BENCH(twice, b) {{ PW_LOOP(b) {{ through_inline(); through_inline(); }} }}
PW_BENCH(macro, b) {{ PW_LOOP(b) {{ through_macro(); }} }}
PW_BENCH(churn, b) {{ PW_LOOP(b) {{ churn(); }} }}
PW_BENCH(sum, b) {{ PW_LOOP(b) {{ add_up(4096); }} }}
PW_MAIN()
"""
SLOWER = ("spin(3000)", "spin(30000)")
# So that calls are counted on a slow machine too.
PATIENT = "--budget=60s"


@pytest.fixture
def project(tmp_path, monkeypatch):
    repo = Repo(tmp_path / "project")
    monkeypatch.chdir(repo.path)
    repo.write("src/work.c", WORK)
    repo.write("src/sizes.h", "#define BATCH 3000\n")
    return repo


def explain(repo, main, link, *flags, entry=None, edit=SLOWER, file="src/work.c", env=None):
    repo.write(*main)
    build = f"cc -O3 -g -c src/work.c && {link} work.o -o bench"
    repo.configure(build=build, benchmarks=[entry or {"exe": "bench"}], layouts=0)
    repo.commit("Fast")
    repo.write(file, Path(file).read_text().replace(*edit))
    repo.commit("Slow")
    done = perfward("compare", "--explain", *LOOSE, *flags, "--json=../r.json", status=1, env=env)
    return parse_report(Path("../r.json").read_text()), done.stdout


def explain_kernels(repo, *flags, **options):
    link = f"cc -O2 -g bench.c {LIBRARY}"
    return explain(repo, ("bench.c", KERNELS), link, *flags, **options)


def test_the_changed_caller_comes_first_with_its_path_and_hunk_and_once(project, browser):
    forge = {"GITHUB_SERVER_URL": "https://forge.example", "GITHUB_REPOSITORY": "a/b"}
    outputs = ("--markdown=../r.md", "--html=../r.html")
    found, text = explain_kernels(project, *outputs, PATIENT, env=forge)
    pair = [found.benchmark(name) for name in ("inlined", "twice")]
    lead, second = sorted(pair, key=lambda benchmark: "same_cause" in benchmark)
    assert second["same_cause"] == lead["name"]
    first = lead["culprits"][0]
    assert (first["function"], first["file"], first["line"]) == ("refill", "src/work.c", 13)
    assert first["touched"] and first["path"][-3:] == ["through_inline", "refill", "spin"]
    assert first["kinds"] == ["gives spin more to do in each call"]
    assert "\n-    spin(3000);" in first["hunk"] and "\n+    spin(30000);" in first["hunk"]
    time = lead["metrics"]["time"]
    added = sum(culprit["added_ns"] for culprit in lead["culprits"])
    assert 0.3 < added / (time["head"] - time["base"]) < 1.001

    assert text.count("through_inline > refill > spin") == 1
    assert text.index("Time spent") < text.index("verdict") < text.index("spin(30000)")
    assert text.splitlines()[-3] == f"  The same change is behind {second['name']}."
    comment = Path("../r.md").read_text()
    address = f"https://forge.example/a/b/blob/{found['head']['commit']}/src/work.c#L13"
    assert f"[`src/work.c:13`]({address})" in comment and "```diff" in comment
    assert report("report", status=1) == found
    Path("../all.json").write_text(perfward("export").stdout)
    perfward("import", "../all.json", "--db", "../copy.db")
    assert "spin(30000)" in perfward("export", "--db", "../copy.db").stdout
    browser.open(Path("../r.html"))
    assert any("/* `refill` <b> */" in each for each in browser.texts(".listing pre"))
    browser.check(1200, "light")


def test_a_change_in_a_header_leads_to_the_function_that_uses_it(project):
    found, _ = explain_kernels(project, edit=("3000", "30000"), file="src/sizes.h")
    first = found.benchmark("macro")["culprits"][0]
    assert (first["function"], first["touched"]) == ("through_macro", True)
    assert "+++ b/src/sizes.h" in first["hunk"] and "+#define BATCH 30000" in first["hunk"]


def test_calls_are_counted(project):
    found, _ = explain_kernels(
        project, "--filter=inlined", PATIENT, edit=("spin(3000);", "spin(3000); " * 9)
    )
    first = found.benchmark("inlined")["culprits"][0]
    assert (first["function"], first["kinds"]) == (
        "refill",
        ["calls spin more often (9 times, from 1)"],
    )


def test_a_function_that_is_no_longer_inlined_is_named(project):
    source = """#include <perfward.h>
    static inline __attribute__((always_inline)) long mix(long a, long by) {
        for (int i = 0; i < 200; i++) { a = a / by + 987654321987; __asm__ volatile("" : "+r"(a)); }
        return a;
    }
    PW_BENCH(mixing, b) { PW_LOOP(b) { mix(1, 1); } }
    PW_MAIN()"""
    edit = ("inline __attribute__((always_inline))", "__attribute__((noipa))")
    link = f"cc -O2 -g -w bench.c {LIBRARY}"
    found, _ = explain(project, ("bench.c", source), link, edit=edit, file="bench.c")
    assert found.benchmark()["culprits"][0]["kinds"] == ["mix is no longer inlined"]


def test_more_page_faults_are_named(project):
    source = """#include <perfward.h>
    #include <sys/mman.h>
    __attribute__((noinline)) static void touch(void) {
        volatile char *room = mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (int i = 0; i < 256; i++) room[i * 1] = 1;
        munmap((void *)room, 1 << 20);
    }
    PW_BENCH(touching, b) { PW_LOOP(b) { touch(); } }
    PW_MAIN()"""
    link = f"cc -O2 -g -w bench.c {LIBRARY}"
    found, _ = explain(project, ("bench.c", source), link, edit=("* 1]", "* 4096]"), file="bench.c")
    first = found.benchmark()["culprits"][0]
    # Only root is sure to be shown the kernel's functions.
    kinds = ["more page faults", *(["[kernel]"] if os.geteuid() else [])]
    assert first["function"] == "touch" and any(kind in str(first["kinds"]) for kind in kinds)


def test_more_allocation_is_named_on_its_line(project):
    loop = "i < 20; i++)\n        sink = i;"
    edit = (loop, "i < 20; i++) {\n void *volatile p = malloc(2000); free(p); }")
    found, _ = explain_kernels(project, edit=edit)
    first = found.benchmark("churn")["culprits"][0]
    assert first["function"] == "churn" and "more allocation" in first["kinds"]
    (line,) = [line for line in first["lines"].splitlines() if "malloc" in line]
    assert float(line[7:12]) > 50 and not line[:6].strip()


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only its code is disassembled")
def test_a_loop_that_lost_its_vectors_is_shown_in_machine_code(project):
    edit = ("sum += numbers[i] * i;", "sum = (sum + numbers[i] * i) % 1000003;")
    found, _ = explain_kernels(project, PATIENT, edit=edit)
    first = found.benchmark("sum")["culprits"][0]
    assert first["kinds"] == ["slower for each call", "no longer vectorised"]
    assert "paddd" in first["base_code"] and "paddd" not in first["head_code"]


PRINTED = f"""#include <stdio.h>
#include <time.h>
{DECLARED}
static void time_it(const char *name, void (*work)(void)) {{
    clock_t start = clock();
    long count = 0;
    for (; clock() - start < CLOCKS_PER_SEC / 2; count++) for (int i = 0; i < 9; i++) work();
    printf("%s: %.4f us\\n", name, 1e6 * (clock() - start) / CLOCKS_PER_SEC / count);
}}
int main(void) {{
    time_it("first", other), time_it("slowed", through_inline), time_it("last", other);
}}
"""
CATCH2 = f"""#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
extern "C" {{ {DECLARED} }}
TEST_CASE("all") {{
    BENCHMARK("first") {{ other(); }};
    BENCHMARK("slowed") {{ through_inline(); }};
}}
"""


@pytest.mark.parametrize("kind", ["printed", "catch2"])
def test_one_benchmark_of_a_process_is_explained_without_the_others(project, kind):
    main, link = ("bench.c", PRINTED), "cc -O2 bench.c"
    if kind == "catch2":
        project.write("bench.cc", CATCH2)
        sh("c++", "-c", "-w", "bench.cc")
        main, link = ("bench.cc", CATCH2), "c++ bench.o"
    found, _ = explain(project, main, link)
    (slowed,) = [b for b in found["benchmarks"] if b["name"].endswith("slowed")]
    assert slowed["culprits"][0]["function"] == "refill"
    assert "other" not in [culprit["path"][-1] for culprit in slowed["culprits"]]


def test_a_region_that_regressed_alone_is_explained(project):
    source = f"""#include <perfward.h>
    {DECLARED}
    int main(void) {{
        for (int i = 0; i < 300; i++) {{
            pw_region_begin("small"); through_inline(); pw_region_end("small");
            for (int j = 0; j < 12; j++) other();
        }}
    }}"""
    entry = {"name": "job", "command": "./bench"}
    link = f"cc -O2 bench.c {LIBRARY}"
    found, _ = explain(project, ("bench.c", source), link, "--gate-regions=small", entry=entry)
    assert found.benchmark("job")["verdict"] != "regressed"
    assert [culprit["function"] for culprit in found.benchmark("job")["culprits"]] == ["refill"]


RANKS = """#include <mpi.h>
volatile long sink;
__attribute__((noinline)) void solve(long steps) { for (long i = 0; i < steps; i++) sink = i; }
__attribute__((noinline)) void reduce(void) { MPI_Barrier(MPI_COMM_WORLD); sink = 0; }
int main(void) {
    int rank;
    MPI_Init(0, 0);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 10; i++) { solve(rank ? 60000000 : 1000); reduce(); }
    MPI_Finalize();
}
"""


@pytest.mark.skipif(not shutil.which("mpirun"), reason="it needs MPI")
def test_spinning_in_mpi_is_waiting_and_a_rank_can_be_chosen():
    Path("ranks.c").write_text(RANKS)
    sh("mpicc", "-O2", "-g", "ranks.c", "-o", "ranks")
    launch = ("mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2", "./ranks")
    perfward("profile", "--json", "all.json", "--", *launch)
    hottest = [document("profile", "all.json", "--rank", r)["on_cpu"][0]["function"] for r in "01"]
    assert hottest == ["[waiting in MPI]", "solve"]


def test_a_benchmark_with_a_large_frame_gets_more_stack(project):
    source = """#include <perfward.h>
    __attribute__((noinline)) static void deep(void) {
        volatile char buffer[33000];
        for (int i = 0; i < 33000; i++) buffer[i] = 1;
    }
    PW_BENCH(large, b) { PW_LOOP(b) { deep(); } }
    PW_MAIN()"""
    project.write("bench.c", source)
    sh("sh", "-c", f"cc -O2 -w bench.c {LIBRARY} -o bench")
    perfward("profile", "large", "--exe", "./bench", "--duration", "300ms", "--folded", "stacks")
    stacks = [line.rpartition(" ") for line in Path("stacks").read_text().splitlines()]
    whole = sum(float(amount) for stack, _, amount in stacks if "pw_body_large" in stack)
    assert whole > 0.5 * sum(float(amount) for *_, amount in stacks)


def test_a_framework_s_impossible_time_gets_a_warning(priced):
    priced.price("Next", a=8.2e-07, b=100)
    (warning,) = report("run").benchmark("a")["warnings"]
    assert "removed the loop" in warning
