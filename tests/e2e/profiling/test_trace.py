"""Tracing real programs. Other load can only lengthen waits, so the bounds leave that side open."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from support import (
    LOOSE,
    PERFWARD,
    PROGRAMS,
    compile_program,
    document,
    parse_report,
    perfward,
    query,
    report,
    sh,
)

MS = 1e6
two_cpus = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="it needs two CPUs")


@pytest.fixture(scope="module")
def workers():
    """In a folder that any user can read, with a copy of perfward."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        shutil.copy(PERFWARD, folder)
        for library in (PERFWARD.parent.parent / "lib").glob("libperfward.so*"):
            shutil.copy(library, folder)
        rpath = f"-Wl,-rpath,{folder}"
        yield compile_program(folder / "workers", PROGRAMS / "workers.c", "-pthread", rpath)


def traced(*words, **options):
    (trace,) = json.loads(perfward("trace", "--json", "-", *words, **options).stdout)["traces"]
    return trace


def check_waits(trace):
    # The first of each name, since a sanitizer starts a thread of its own at the end.
    threads = {thread["name"]: thread for thread in reversed(trace["threads"])}
    assert set(threads) == {"workers", "reader", "locker"}
    assert threads["reader"]["process"] != threads["locker"]["process"] == threads["workers"]["id"]
    assert 19 * MS < threads["workers"]["running_ns"] < trace["duration_ns"] - 290 * MS
    causes = {wait["reason"]: wait["time_ns"] for wait in trace["blocked"]}
    assert min(causes["sleep"], causes["pipe"], causes["lock or condition"]) > 100 * MS
    assert trace["lost_records"] == 0


def test_waits_have_causes_and_lie_within_their_regions(workers):
    trace = traced("--save", "w.trace", "--", workers, "waits")
    check_waits(trace)
    regions = {region["name"]: region["time_ns"] for region in trace["regions"]}
    assert regions["outer"] - 19 * MS > regions["nap"] >= 300 * MS
    assert "never ended" in regions and "never ended" in trace["warnings"][0]
    (mark,) = trace["marks"]
    before = traced("w.trace", "--to", f"{mark['at_ns']}ns")
    after = traced("w.trace", "--from", f"{mark['at_ns']}ns")
    assert "sleep" in str(before["blocked"]) and "sleep" not in str(after["blocked"])
    assert traced("w.trace") == trace


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests are those of an ordinary user")
def test_an_ordinary_user_gets_long_waits_and_is_told_the_rest(workers):
    if int(Path("/proc/sys/kernel/perf_event_paranoid").read_text()) != 2:
        pytest.skip("it needs perf_event_paranoid 2")
    nobody = ("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
    command = (workers.parent / "perfward", "trace", "--json", "-", "--", workers, "waits")
    done = sh(*nobody, *command, env={"TMPDIR": "/tmp"}, cwd=workers.parent)
    (trace,) = json.loads(done.stdout)["traces"]
    check_waits(trace)
    assert "shorter waits" in trace["notes"][0] and "wake-ups" in trace["notes"][1]


def test_a_wake_up_ends_a_wait_or_the_trace_says_that_it_cannot():
    trace = traced("--chrome", "t.json", "--", "sh", "-c", "for i in 1 2 3; do sleep 0.01; done")
    events = json.loads(Path("t.json").read_text())["traceEvents"]
    woken = [each for each in events if each["args"].get("reason") == "woken"]
    assert (len(woken) >= 3) != any("wake-ups" in note for note in trace["notes"])


def test_threads_that_share_a_cpu_are_ready_while_another_runs(workers):
    cpu = min(os.sched_getaffinity(0))
    command = (PERFWARD, "trace", "--json", "-", "--", workers, "parallel")
    (trace,) = json.loads(sh("taskset", "-c", cpu, *command).stdout)["traces"]
    threads = [thread for thread in trace["threads"] if thread["name"] == "worker"]
    assert len(threads) == 8 and all(thread["running_ns"] > 7 * MS for thread in threads)
    assert sum(thread["ready_ns"] for thread in threads) > 8 * MS
    assert [each["cpu"] for each in trace["cpus"]] == [cpu]
    assert trace["metrics"]["utilisation"]["value"] <= 1
    assert trace["metrics"]["migrations"]["value"] == 0


@two_cpus
def test_migrations_are_counted(workers):
    both = sorted(os.sched_getaffinity(0))[:2]
    trace = traced("--", workers, "moves")
    assert trace["metrics"]["migrations"]["value"] >= 20
    assert all(each["running_ns"] > 0 for each in trace["cpus"] if each["cpu"] in both)


def test_lost_records_are_counted_and_shown(workers):
    text = perfward("trace", "--json", "t.json", "--", workers, "floods").stdout
    (trace,) = json.loads(Path("t.json").read_text())["traces"]
    assert trace["lost_records"] > 10_000 and "records were lost" in text


def test_a_command_that_fails_is_still_shown():
    done = perfward("trace", "--json", "-", "--", "sh", "-c", "echo noise; exit 7", status=3)
    assert "status 7" in json.loads(done.stdout)["traces"][0]["warnings"][0]
    assert "noise" in done.stderr


def test_where_tracing_is_refused_the_metrics_say_why():
    forbidding = compile_program(Path("forbidding").resolve(), PROGRAMS / "forbidding.c")
    assert "is refused" in sh(forbidding, PERFWARD, "trace", "--", "true", status=3).stderr
    words = ("compare", "--cmd", "true", "true", "--gate", "utilisation", "--budget", "500ms")
    found = parse_report(sh(forbidding, PERFWARD, *words, "--json", "-", status=3).stdout)
    assert "is refused" in found.metric("utilisation")["unavailable"]


def test_a_command_can_be_cut_short():
    trace = traced("--duration", "100ms", "--", "sleep", "200")
    assert trace["duration_ns"] < 100e9 and "stopped before its end" in trace["warnings"][0]


def test_saved_traces_are_compared(workers):
    for mode in ("parallel", "serial"):
        perfward("trace", "--save", mode, "--", workers, mode)
    found = report("compare", "--files", "parallel", "serial", status=3)
    for mode, side in (("parallel", "base"), ("serial", "head")):
        shown = document("trace", mode)["traces"][0]["metrics"]
        assert {name: found.metric(name, "trace")[side] for name in shown} == pytest.approx(
            {name: metric["value"] for name, metric in shown.items()}
        )


def test_lost_parallelism_is_a_regression(workers):
    commands = (f"{workers} parallel", f"{workers} serial")
    flags = ("--name", "w", "--metrics", "blocked_time,migrations", "--seed", "1")
    found = report("compare", "--cmd", *commands, "--gate", "utilisation", *flags, status=1)
    utilisation = found.metric("utilisation", "w")
    assert (utilisation["verdict"], utilisation["better"]) == ("regressed", "higher")
    assert utilisation["head"] < 0.8 and found.metric("migrations", "w")["unit"] == "count"
    # One after the other, eight threads wait for 0 + 1 + ... + 7 turns of 16 ms.
    assert found.metric("blocked_time", "w")["head"] > 200 * MS
    assert ("utilisation",) in query("SELECT metric FROM results")


def test_a_kernel_is_traced_only_within_its_loop():
    Path("nap.c").write_text("""#include <perfward.h>
        #include <unistd.h>
        PW_BENCH(nap, b) { usleep(30000); PW_LOOP(b) { usleep(NAP_US); } }
        PW_MAIN()""")
    programs = [
        compile_program(Path(f"n{us}").resolve(), "nap.c", f"-DNAP_US={us}") for us in (1000, 8000)
    ]
    flags = ("--gate", "blocked_time", "--metrics", "utilisation", *LOOSE)
    found = report("compare", "--exe", *programs, *flags, status=1)
    for side, least in (("base", 0.9 * MS), ("head", 7 * MS)):
        assert least < found.metric("blocked_time")[side] < 5 * found.metric("time")[side]
        assert found.metric("utilisation")[side] < 0.5
