"""Counter groups, and the line that says what the counters show."""

import json
from pathlib import Path

import pytest
from support import LOOSE, document, papi_knows_this_processor, perfward, report, unsanitized

BUILT_IN = {"IPC", "BRANCH", "CACHE", "TLB", "FLOPS", "FLOPS_DP", "FLOPS_SP", "MEM", "OS"}


def write_group(path, **group):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(json.dumps(group, indent=1))


def test_doctor_says_which_groups_work():
    write_group("perfward-groups/MINE.json", events={"faults": "perf::PAGE-FAULTS"})
    write_group("perfward-groups/BROKEN.json", events={"x": 1})
    found = document("doctor")
    groups = found["groups"]
    assert set(groups) == {*BUILT_IN, "MINE", "BROKEN"}
    assert groups["MINE"]["ok"]
    assert groups["OS"]["ok"] and "BROKEN.json:3" in groups["BROKEN"]["detail"]
    assert groups["IPC"]["ok"] == ("source" in found["metrics"]["cycles"])
    assert not [name for name in BUILT_IN if ".json" in groups[name]["detail"]]


@pytest.mark.parametrize("clock", ["cpu_time", "clock"])
def test_a_users_group_gives_events_and_formulas_that_can_gate(built, clock):
    twice = f"-(-{clock} + 2 * ({clock} - 0.5e0 * {clock}) * 3) * -1 / 1e3"
    formulas = {
        "twice": {"formula": twice, "unit": "us"},
        "never": {"formula": f"{clock} / (time - time)"},
    }
    events = {"clock": ["NO_SUCH_EVENT", "perf::TASK-CLOCK"]}
    write_group("own/G.json", events=events, metrics=formulas)
    flags = ("--group", "G", "--gate", "twice", *LOOSE)
    found = report(
        "compare", "--exe", *built("simple"), *flags, status=1, env={"PERFWARD_GROUPS": "own"}
    )
    metrics = found["benchmarks"][0]["metrics"]
    event = "perf::TASK-CLOCK" if papi_knows_this_processor() else "perf_event:task-clock"
    assert metrics["clock"]["event"] == event
    assert metrics["twice"]["head"] == pytest.approx(2 * metrics[clock]["head"] / 1e3)
    assert (metrics["twice"]["source"], metrics["twice"]["verdict"]) == ("derived", "regressed")
    assert metrics["never"] == {"unavailable": "its formula divides by zero"}


@unsanitized
def test_built_in_groups_are_counted_simulated_or_explained():
    found = report("run", "--cmd", "/bin/true", "--group", "branch,IPC", "--threshold", "50%")
    metrics = found.benchmark()["metrics"]
    ratio = 100 * metrics["branch_misses"]["head"] / metrics["branches"]["head"]
    assert metrics["branch_miss_ratio"]["head"] == pytest.approx(ratio, rel=0.2)
    assert metrics["ipc"].get("unavailable") == metrics["cycles"].get("unavailable")


@pytest.mark.parametrize(
    ("group", "message"),
    [
        ({"metrics": {"m": {"formula": "time +* 2"}}}, "cannot have: * 2"),
        ({"metrics": {"m": {"formula": "(" * 99 + "time"}}}, 'needs a "formula"'),
        ({"metrics": {"m": {"formula": "cycle / 2"}}}, 'Did you mean "cycles"'),
        ({"metrics": {"m": {"formula": "time", "better": "up"}}}, '"higher" or "lower"'),
        ({"metrics": {"time": {"formula": "cpu_time"}}}, "already"),
        ({"events": {"a b": "X"}}, "no name for a metric"),
        ({"events": {"a": {"papi": "X", "simulated": "Ir+Zz"}}}, 'no event "Zz"'),
        ({"event": {}}, 'Did you mean "events"'),
        ({}, 'needs "events" or "metrics"'),
    ],
)
def test_a_wrong_group_is_refused_with_its_line(group, message):
    write_group("g.json", **group)
    error = perfward("run", "--cmd", "true", "--group", "g.json", status=2).stderr
    assert message in error and "g.json:" in error


def test_an_unknown_group_suggests_one():
    assert '"BRANCH"' in perfward("run", "--cmd", "true", "--group", "BRANHC", status=2).stderr


def diagnosis(base, head):
    units = {"time": "ns", "cpu_time": "ns"}
    for name, values in (("base.csv", base), ("head.csv", head)):
        rows = [
            f"b,{metric},{value},{units.get(metric, 'count')}\n" for metric, value in values.items()
        ]
        Path(name).write_text("benchmark,metric,value,unit\n" + "".join(rows * 8))
    found = report("compare", "--files", "base.csv", "head.csv", status=(0, 1))
    return found.benchmark().get("diagnosis")


def test_the_line_names_what_rose_and_only_what_was_measured():
    base = {
        "time": 1e6,
        "cpu_time": 1e6,
        "instructions": 2e6,
        "cache_misses": 1e3,
        "page_faults": 0.01,
    }
    slower = {**base, "time": 2e6, "cpu_time": 2e6}
    assert diagnosis(base, {**slower, "instructions": 4e6, "page_faults": 0.02}) == (
        "more CPU time (+100%), more instructions (+100%); no rise in cache misses"
    )
    assert "more cache misses (+900%); no rise in instr" in diagnosis(
        base, {**slower, "cache_misses": 1e4}
    )
    assert diagnosis(base, {**base, "time": 2e6}).startswith("more waiting (+1.00 ms); no rise in")
    assert diagnosis({"time": 1}, {"time": 2}) is None
    assert diagnosis(base, {**base, "instructions": 4e6}) is None


def test_a_real_sleep_shows_as_waiting():
    done = perfward(
        "compare", "--cmd", "sleep 0.001", "sleep 0.05", *LOOSE, "--markdown", "r.md", status=1
    )
    assert "more waiting" in done.stdout and "more waiting" in Path("r.md").read_text()


def test_an_event_may_be_the_sum_of_several(built):
    if not papi_knows_this_processor():
        pytest.skip("PAPI does not know this processor")
    write_group(
        "g.json", events={"both": "perf::TASK-CLOCK+perf::CPU-CLOCK", "one": "perf::FAULTS"}
    )
    found = report(
        "run", "--exe", built("simple")[0], "--filter", "steady", "--group", "g.json", *LOOSE
    )
    assert found.metric("both")["head"] > 1.5 * found.metric("cpu_time")["head"]
    assert "unavailable" in found.metric("one") or found.metric("one")["head"] < 1
