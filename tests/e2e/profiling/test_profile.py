"""`profile` of real programs, which burn CPU time by their own clocks and so do not mind load."""

import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from support import (
    NASTY,
    PERFWARD,
    PLAIN,
    PROGRAMS,
    compile_plain,
    document,
    perfward,
    processes_marked,
    sh,
)

SOURCE = PROGRAMS / "profiled.c"
TENTH_NS = 1e8


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("profiled") / "profiled"
    return compile_plain(path, SOURCE, "-g", "-fomit-frame-pointer", "-pthread")


def stacks(text):
    lines = (line.rpartition(" ") for line in text.splitlines())
    return {stack: float(count) for stack, _, count in lines}


def folded(*words):
    return stacks(perfward("profile", "--folded", "-", *words).stdout)


def under(found, calls):
    return sum(count for stack, count in found.items() if f";{calls};" in f";{stack};")


def waits(profile):
    return {(row["function"], row["kind"]): row["self"] for row in profile["off_cpu"]}


def test_stacks_are_whole_without_frame_pointers(program):
    compile_plain("plugin.so", SOURCE, "-g", "-shared", "-fPIC")
    things = ("compute", "threads", "children", "signals", "clocks", "plugins")
    shown = perfward("profile", "--folded", "f", "--json", "p.json", "--", program, *things).stdout
    found = stacks(Path("f").read_text())
    assert 150 < under(found, "main;compute;heavy;inner_inlined") < 450
    for calls in ("main;compute;light", "in_thread;light", "main;children;light"):
        assert 50 < under(found, calls) < 150
    assert under(found, "main;plugins;in_plugin") > 50  # which was unloaded and deleted
    assert under(found, "main;clocks;clock_gettime") > 30
    assert under(found, "main;signals") >= under(found, "on_signal") > 50
    assert under(found, "[truncated]") < 10

    rows = {row["function"]: row for row in json.loads(Path("p.json").read_text())["on_cpu"]}
    top = rows["inner_inlined"]
    assert top["inlined"] and top["file"] == str(SOURCE)
    assert "the inlined line" in SOURCE.read_text().splitlines()[top["line"] - 1]
    assert f"profiled.c:{top['line']}, inlined" in shown and "records lost" in shown


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_cxx_names_are_demangled(compiler):
    sh(compiler, "-O2", "-g", PROGRAMS / "profiled.cc", "-o", "mesh")
    calls = "geometry::refine<geometry::Mesh>;geometry::Mesh::operator()"
    assert under(folded("--", "./mesh"), f"main;{calls};(anonymous namespace)::churn") > 50
    assert "libstdc++" not in sh("readelf", "--dynamic", PERFWARD).stdout


def test_a_stripped_program_is_unwound_and_named_from_its_debug_file(program):
    sh("objcopy", "--only-keep-debug", program, "kept.debug")
    sh("objcopy", "--strip-all", "--add-gnu-debuglink=kept.debug", program, "bare")
    assert under(folded("--", "./bare", "threads"), "in_thread;light") > 50
    Path("kept.debug").unlink()
    found = folded("--", "./bare", "threads")
    assert under(found, "[bare];[bare]") > 50 and under(found, "[truncated]") < 10


def test_a_stack_that_is_too_deep_says_so(program):
    assert "--stack-size" in perfward("profile", "--", program, "deep").stdout
    found = folded("--stack-size", "64000", "--", program, "deep")
    assert under(found, "main;deep;" + "descend;" * 31 + "light") > 50


def test_an_ordinary_user_gets_waits_with_kinds_and_stacks():
    """At -O0 each frame hangs on the frame pointer, which /proc does not give."""

    def lock_little():
        resource.setrlimit(resource.RLIMIT_MEMLOCK, (65536, 65536))

    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        shutil.copy(PERFWARD, folder)
        shutil.copy(PLAIN / "lib" / "libperfward.so.1", folder)
        compile_plain(f"{folder}/p", SOURCE, "-O0", "-g", "-pthread", "-Wl,-rpath,$ORIGIN")
        # All of a user's profilers share one allowance, so a small limit needs a user of its own.
        own_user = {"user": 65533, "group": 65533, "extra_groups": [], "preexec_fn": lock_little}
        user = own_user if os.geteuid() == 0 else {}
        words = ["./perfward", "profile", "--json", "-", "--", "./p", "waits", "dozing", "children"]
        done = subprocess.run(words, cwd=folder, env={}, capture_output=True, **user)
    assert done.returncode == 0, done.stderr
    profile = json.loads(done.stdout)
    found = waits(profile)
    for wait in (("napping", "sleep"), ("locking", "lock"), ("reading", "io")):
        assert found[wait] > TENTH_NS
    assert found["dozing", "sleep"] > TENTH_NS / 2 and found["children", "child"] > TENTH_NS / 2
    assert profile["on_cpu"][0]["function"] == "light"
    Path("p.json").write_bytes(done.stdout)
    off = stacks(perfward("profile", "p.json", "--folded-off-cpu", "-").stdout)
    assert under(off, "main;waits;napping") > 100
    if Path("/proc/sys/kernel/perf_event_paranoid").read_text().strip() == "2":
        assert "perf_event_paranoid=1" in " ".join(profile["notes"])


def test_waiting_for_a_cpu_is_told_from_running(program):
    both = f"{program} threads & {program} threads & {program} threads; wait"
    cpu = min(os.sched_getaffinity(0))
    perfward("profile", "--json", "p.json", "--", "taskset", "-c", cpu, "sh", "-c", both)
    assert waits(json.loads(Path("p.json").read_text()))["light", "ready"] > 2 * TENTH_NS
    assert under(folded("p.json"), "profiled") > 150


def test_tags_regions_and_time_select_samples(program):
    endpoint = NASTY + "\x1b[2J"
    words = ("profile", "--json", "p.json", "--", program, "tags")
    shown = perfward(*words, env={"ENDPOINT": endpoint}).stdout
    assert NASTY in shown and "\x1b" not in shown and "hashing" in shown

    def kinds(*selection):
        found = folded("p.json", *selection)
        return {name for name in ("heavy", "light") if under(found, name) > 20}

    assert kinds() == kinds("--tag", "endpoint") == {"heavy", "light"}
    assert kinds("--tag", f"endpoint={endpoint}") == {"heavy"}
    assert kinds("--tag", "endpoint=/log*") == kinds("--regions", "hash*") == {"light"}
    assert kinds("--tag", "endpoint=/login", "--tag", "user") == set()
    assert ("napping", "sleep") in waits(document("profile", "p.json", "--tag", "endpoint=/login"))
    assert ("napping", "sleep") not in waits(document("profile", "p.json", "--regions", "hashing"))
    assert "endpoint=/login" in perfward("profile", "p.json", "--tag", "typo").stdout

    saved = json.loads(Path("p.json").read_text())
    hashing = [i for i, context in enumerate(saved["contexts"]) if context["regions"]]
    start = min(cost[2] for cost in saved["costs"] if cost[1] in hashing) * saved["slot_ns"]
    assert kinds("--to", f"{start}ns") == {"heavy"}
    assert kinds("--from", f"{start + saved['slot_ns']}ns") == {"light"}


def test_a_running_process_is_watched_and_left_running(program):
    shutil.copy(program, "gone")
    with subprocess.Popen(["./gone", "forever"], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            Path("gone").unlink()
            profile = document("profile", "--pid", process.pid, "--duration", "500ms")
            assert process.poll() is None
        finally:
            process.kill()
    assert profile["on_cpu"][0]["function"] == "light"
    assert waits(profile)["forever", "lock"] > 4 * TENTH_NS


def test_an_interrupt_still_gives_the_profile_and_leaves_nothing(program, tmp_path):
    command = f"setsid sleep 100 & exec {program} forever"
    words = [PERFWARD, "profile", "--folded", "f", "--", "sh", "-c", command]
    env = {**os.environ, "MARK": str(tmp_path), "TMPDIR": str(tmp_path)}
    with subprocess.Popen(words, stdout=subprocess.PIPE, env=env) as process:
        assert process.stdout.readline() == process.stdout.readline() == b"running\n"
        process.send_signal(signal.SIGTERM)
        assert b"light" in process.communicate()[0]
    assert under(stacks(Path("f").read_text()), "endlessly;light") > 50
    assert processes_marked(f"MARK={tmp_path}") == [] and os.listdir() == ["f"]


def test_lost_records_are_counted(program):
    """The command stops perfward, so that nothing empties the buffers."""
    command = f"kill -STOP $PPID; {program} threads threads; kill -CONT $PPID"
    flags = ("--rate", "5000", "--stack-size", "64000", "--json", "p.json")
    shown = perfward("profile", *flags, "--", "sh", "-c", command).stdout
    lost = json.loads(Path("p.json").read_text())["lost_records"]
    assert lost > 100 and f" {lost} records lost" in shown


def test_a_command_keeps_its_output_and_its_failure_is_reported():
    done = perfward("profile", "--json", "-", "--", "sh", "-c", "echo said; exit 7", status=3)
    assert json.loads(done.stdout)["title"] == "sh -c 'echo said; exit 7'"
    assert "said\n" in done.stderr and "exited with status 7" in done.stderr


def test_where_sampling_is_forbidden_it_says_how_to_allow_it():
    sh("cc", "-O2", PROGRAMS / "forbidding.c", "-o", "forbidding")
    done = sh("./forbidding", PERFWARD, "profile", "--", "touch", "ran", status=3)
    assert "--cap-add PERFMON" in done.stderr and not Path("ran").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "usage: perfward profile -- COMMAND"),
        (("--", "./absent"), "cannot run ./absent"),
        (("true",), "perfward profile -- COMMAND"),
        (("--pid", "99999999999"), "no running process"),
        (("--pid", "1", "--", "true"), "Give one"),
        (("--rate", "0", "--", "true"), "--rate"),
        (("--stack-size", "70000", "--", "true"), "1024 to 64000"),
        (("--from", "2s", "--to", "1s", "--", "true"), "later than"),
        (("--folded", "no/f", "--", "touch", "ran"), "cannot write no/f"),
        (("--folded", "-", "--json", "-", "--", "true"), "its own file"),
        (("absent.folded",), "absent.folded"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(words, message):
    assert message in perfward("profile", *words, status=2).stderr and os.listdir() == []
