"""`perfward rank`. tests/unit/stats/test_ranking.c has the noisy cases."""

from pathlib import Path

import pytest
from selenium.webdriver.common.keys import Keys
from support import LOOSE, NASTY, document, perfward

# It reports a time of cost / threads ns, and so gives exact ratios.
REPORTER = "echo benchmark,value,unit; echo work,$(({cost} / {threads})),ns"
SIZED = """#include <perfward.h>
PW_BENCH(count, b) {
    long n = pw_arg(b, 0);
    PW_LOOP(b) { for (long i = 0; i < n; i++) PW_KEEP(i); }
    pw_add_result(b, &n, sizeof n);
}
PW_ARGS(count, 1000, 100000)
PW_MAIN()
"""
# Its threads share 64 ms of waiting.
SCALING = """#include <perfward.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>
static int count;
static void *share(void *unused) { PW_REGION("shared"); usleep(64000 / count); return unused; }
int main(void) {
    pthread_t threads[16];
    count = atoi(getenv("N"));
    { PW_REGION("serial"); usleep(1000); }
    { PW_REGION("unwanted"); }
    for (int i = 0; i < count; i++) pthread_create(&threads[i], NULL, share, NULL);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}
"""


def column(group, key):
    return [entry[key] for entry in group["entries"]]


def test_implementations_are_matched_by_their_arguments(priced):
    costs = {"s/std/8": 100, "s/std/64": 900, "s/radix/64": 300, "s/radix/8": 200}
    priced.price("Sorts", {**costs, "s/tim/8": 201, "lone": 5})
    found = document("rank")
    small, large = found["groups"]
    assert (small["name"], column(small, "name")) == ("s/*/8", ["s/std/8", "s/radix/8", "s/tim/8"])
    assert column(small, "time") == pytest.approx([100, 200, 201])
    assert column(small, "rank") == [1, 2, 2]
    assert column(small, "tied_with") == [[], ["s/tim/8"], ["s/radix/8"]]
    assert column(large, "ratio") == pytest.approx([1, 1 / 3])
    assert "Left out, for want of a rival: lone." in found["notes"]

    by_filters = document("rank", "--filter", "s/radix/*", "--filter", "s/std/*")["groups"]
    assert {group["name"]: column(group, "ratio") for group in by_filters} == {
        "64": pytest.approx([1, 3]),
        "8": pytest.approx([1, 0.5]),
    }
    assert "nothing to rank lone" in perfward("rank", "--filter", "lone", status=3).stderr
    assert '"lone"' in perfward("rank", "--filter", "s/*", "--filter", "lome", status=3).stderr
    assert not Path(".perfward/results.db").exists()


def test_kernels_of_several_programs_are_ranked(built):
    quick, slow = built("simple")
    words = ("rank", "--exe", quick, slow, "--filter", "changing", "--budget", "5s", *LOOSE)
    (group,) = document(*words)["groups"]
    assert column(group, "name") == [str(quick), str(slow)]
    assert 2 < column(group, "ratio")[1] < 8


def test_two_kernels_of_one_build_may_do_different_work(repo):
    repo.write("simple.c", SIZED)
    words = ("rank", "--layouts", "8", "--threshold", "1000%")
    found = document(*words)
    assert column(found["groups"][0], "value") == [1000, 100000]
    assert column(found["groups"][0], "ratio")[1] > 10 and found["notes"] == []


def test_build_variants_of_one_commit_are_ranked(priced):
    priced.write("cost.c", "#include <stdio.h>\nint main(void) { printf(FORM, COST); }\n")
    priced.write("Makefile", r"""CPPFLAGS = -DFORM='"benchmark,value,unit\nwork,%d,ns\n"'""" + "\n")
    priced.configure(
        build="make cost", benchmarks=[{"command": "./cost", "results": "-"}], layouts=0
    )
    variants = [f"CFLAGS=-DCOST={cost}" for cost in (100, 50, 300)]
    (group,) = document("rank", *(f"--variant={each}" for each in variants))["groups"]
    assert (group["name"], column(group, "name")) == ("work", variants)
    assert column(group, "ratio") == pytest.approx([1, 0.5, 3])
    variants[0] = "CFLAGS=-DCOST=undeclared"
    (group,) = document("rank", *(f"--variant={each}" for each in variants), status=3)["groups"]
    assert column(group, "rank") == [None, 1, 2] and "undeclared" in group["entries"][0]["output"]


def test_a_command_that_fails_costs_only_its_own_place():
    commands = ("true", "sleep 0.2", "echo oops >&2; exit 1")
    (group,) = document("rank", "--cmd", *commands, "--threshold", "1000%", status=3)["groups"]
    _, slow, failed = group["entries"]
    assert slow["interval"][0] <= slow["ratio"] <= slow["interval"][1] and slow["ratio"] > 1
    assert (failed["time"], failed["ratio"], failed["rank"]) == (None, None, None)
    assert "status 1" in failed["reason"] and "oops" in failed["output"]


def test_the_rest_are_ranked_against_the_first_that_works():
    commands = ("exit 1", *(REPORTER.format(cost=cost, threads=1) for cost in (200, 100, 600)))
    (group,) = document("rank", "--cmd", *commands, "--results", "-", status=3)["groups"]
    assert column(group, "rank") == [None, 2, 1, 3]
    assert column(group, "ratio")[1:] == pytest.approx([1, 0.5, 3])
    assert "status 1" in group["entries"][0]["reason"]

    words = ("rank", "--cmd", "false", "./absent", "true", "--threshold", "1000%")
    first, _, other = document(*words, status=3)["groups"][0]["entries"]
    assert first["time"] is None and other["time"] > 0 and other["rank"] == 1


def test_a_sweep_whose_first_value_fails_scales_from_the_next():
    command = "test $N != 1 && { " + REPORTER.format(cost=800, threads="N") + "; }"
    words = ("rank", "--cmd", command, "--results", "-", "--sweep", "N=1,2,8")
    (group,) = document(*words, status=3)["groups"]
    assert column(group, "speedup") == [None, 1, pytest.approx(4)]
    assert column(group, "efficiency") == [None, 1, pytest.approx(1)]


def test_a_sweep_gives_each_regions_speed_up_by_its_slowest_thread(repo, browser):
    repo.write("scaling.c", SCALING)
    repo.configure(
        build="cc -pthread scaling.c -o scaling $(pkg-config --cflags --libs perfward)",
        benchmarks=[{"name": "sim", "command": "./scaling"}],
        layouts=0,
    )
    words = ("--sweep", "N=1,16", "--regions", "serial,shared,lacking", "--threshold", "1000%")
    found = document("rank", *words, "--html", "../r.html", "--markdown", "../r.md")
    (group,) = found["groups"]
    speedups = {region["name"]: column(region, "speedup")[1] for region in group["regions"]}
    assert set(speedups) == {"serial", "shared"} and speedups["shared"] > 2
    assert any('No region matches "lacking"' in warning for warning in found["warnings"])
    assert "sim::shared" in Path("../r.md").read_text()
    browser.open(Path("../r.html"))
    assert browser.texts(".group > .name") == ["sim", "sim::serial", "sim::shared"]
    assert len(browser.all(".sweep .series")) == 3


def test_a_sweep_gives_speed_up_and_efficiency():
    command = "echo benchmark,value,unit; echo work,$((100 + 800 / {N} + $N - {N})),ns"
    words = ("rank", "--cmd", command, "--results", "-", "--sweep", "N=1,2,8")
    (group,) = document(*words, "--markdown", "r.md")["groups"]
    assert column(group, "name") == ["N=1", "N=2", "N=8"]
    assert column(group, "speedup") == pytest.approx([1, 1.8, 4.5])
    assert column(group, "efficiency") == pytest.approx([1, 0.9, 4.5 / 8])
    row = "| 2 | `N=2` | 500 ns | 0.556 | [0.556, 0.556] | 1.800 | 90% |  |"
    assert row in Path("r.md").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--cmd true", "usage"),
        ("--cmd true --sweep N=1", "two or more different values"),
        ("--cmd true --sweep N=1,1", "two or more different values"),
        ("--cmd true --sweep 1,2", "expected a variable"),
        ("--cmd true --sweep A=1,2 --sweep B=1,2", "one variable"),
        ("--cmd true false --variant CC=cc", "neither --exe nor --cmd"),
        ("true false", "Commands follow --cmd"),
        ("--cmd true false --html no/r.html", "cannot write"),
    ],
)
def test_a_wrong_call_is_explained(words, message):
    assert message in perfward("rank", *words.split(), status=2).stderr


def test_the_page_plots_a_sweep_and_works_by_keyboard(browser):
    commands = [REPORTER.format(cost=800, threads="N"), REPORTER.format(cost=400, threads=1)]
    commands[1] += f" # {NASTY}"
    words = ("--results", "-", "--sweep", "N=1,2,4", "--html", "r.html", "--markdown", "r.md")
    perfward("rank", "--cmd", *commands, *words)
    assert "<img" not in Path("r.md").read_text()
    for width, scheme in ((360, "dark"), (1200, "light")):
        browser.open(Path("r.html"), width, scheme)
        assert browser.texts(".entry")[:2] == commands[::-1]
        assert browser.texts(".rank") == ["1", "2", "=1", "=1", "1", "2"]
        falling, flat = (
            [dot.rect["y"] for dot in series.find_elements("css selector", ".dot")]
            for series in browser.all(".series")
        )
        assert falling[0] < falling[1] == flat[0] == flat[2] < falling[2]
        browser.check(width, scheme)

    def press(*keys):
        for key in keys:
            browser.switch_to.active_element.send_keys(key)

    press(*[Keys.TAB] * 5, Keys.ENTER)
    assert browser.texts("[aria-pressed=true]") == ["Linear", "Speed-up"]
    assert browser.texts(".axis") == ["Speed-up", "N"] and len(browser.all(".sweep .thick")) == 6
    assert browser.one(".sweep .zero + text").text == "1×"
    press(Keys.TAB, Keys.TAB, Keys.TAB)
    assert browser.one("[role=status]").text.endswith(
        "at 2: time 400 ns, speed-up 2.000×, efficiency 100%"
    )
    browser.one("[name=axes][value=log]").click()
    assert browser.texts(".axis") == ["Speed-up (logarithmic)", "N (logarithmic)"]
    heights = [dot.rect["y"] for dot in browser.all(".setup-0 .dot")]
    assert heights[0] - heights[1] == pytest.approx(heights[1] - heights[2], abs=1)
    browser.one("input").send_keys("N=4")
    assert browser.texts(".group > .name") == ["work, N=4"]
