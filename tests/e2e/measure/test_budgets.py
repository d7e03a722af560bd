"""What a check will cost, and what it advises."""

import time
from pathlib import Path

from support import LOOSE, perfward, report, sh, unsanitized

pytestmark = unsanitized

GOOGLE = """#include <benchmark/benchmark.h>
void spin(benchmark::State &state) {
    for (auto _ : state) for (volatile int i = 0; i < STEPS; i = i + 1) {}
}
BENCHMARK(spin)->DenseRange(1, 4);
BENCHMARK_MAIN();
"""


def test_a_filter_that_cannot_match_is_refused_before_any_build(priced):
    priced.add_priced_project(build=f"touch {priced.path.parent}/built")
    priced.price("Next", alpha=100)
    perfward("run")
    Path("../built").unlink()
    priced.price("New", alpha=100, gamma=100)
    assert 'nearest name is "alpha"' in perfward("run", "--filter", "alhpa", status=3).stderr
    assert not Path("../built").exists()
    assert list(report("run", "--filter", "gam*").verdicts()) == ["gamma"]


def test_a_suites_budget_holds_though_its_own_run_is_far_longer(priced):
    priced.write("b.cc", GOOGLE)
    entry = {"exe": "b", "args": ["--benchmark_min_time=30"]}
    build = "c++ -O2 -DSTEPS=1000 b.cc -lbenchmark -pthread -o b"
    priced.configure(build=build, benchmarks=[entry], layouts=0)
    priced.commit("First")
    priced.commit("Second")
    start = time.monotonic()
    done = perfward("compare", "HEAD~", "HEAD", "--suite-budget", "20s", *LOOSE)
    assert time.monotonic() - start < 60 and "4 unchanged" in done.stdout
    assert "too small to check the short runs" in done.stdout
    assert "Measuring 4 benchmarks should take about" in done.stderr


def test_programs_that_were_linked_elsewhere_get_an_allowance_for_placement():
    Path("b.c").write_text(
        "#include <stdio.h>\n#include <time.h>\nint main(void) { clock_t start = clock();"
        "for (volatile int i = 0; i < STEPS; i++) {}"
        'printf("spin: %ld us\\n", clock() - start); }'
    )
    for name, steps in (("old", 3_000_000), ("new", 30_000_000)):
        sh("cc", "-O2", f"-DSTEPS={steps}", "b.c", "-o", name)
    assert report("compare", "--exe", "./old", "./new", *LOOSE, status=1).metric("time")[
        "allowance"
    ]
    assert "allowance" not in report("compare", "--exe", "./old", "./old", *LOOSE).metric("time")


def test_spinning_is_named_where_a_benchmark_stays_open():
    Path("p.c").write_text(
        "int main(void) {\n#pragma omp parallel\n for (volatile int i = 0; i < 3000000; i++) {} }"
    )
    sh("cc", "-O2", "-fopenmp", "p.c", "-o", "p")
    words = ("compare", "--cmd", "./p", "./p", "--budget", "2s", "--threshold", "0%", "--json", "-")
    for policy, named in (("active", True), ("passive", False)):
        env = {"OMP_WAIT_POLICY": policy, "OMP_NUM_THREADS": "2"}
        assert ("threads spin" in perfward(*words, env=env, status=(0, 1, 3)).stdout) == named
