"""Commands that take short turns, and those that must not."""

import os
import signal
import socket
import subprocess
import time
from itertools import pairwise
from pathlib import Path

import pytest
from support import (
    LOOSE,
    PERFWARD,
    PLAIN,
    PROGRAMS,
    ROOT,
    compile_plain,
    processes_marked,
    report,
    sh,
    wait_until,
)


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    path = tmp_path_factory.mktemp("sharing") / "sharing"
    return compile_plain(path, PROGRAMS / "sharing.c", "-pthread")


@pytest.fixture
def sharing(compiled):
    Path("runs").mkdir()
    Path("lockfile").touch()
    return compiled


def compare(program, base, head, *flags, status=(0, 1)):
    commands = (f"{program} {base}", f"{program} {head}")
    return report("compare", "--cmd", *commands, *LOOSE, *flags, status=status).benchmark(
        commands[1]
    )


def overlaps():
    """How many runs began before the one before them had ended."""
    runs = sorted(tuple(map(float, path.read_text().split())) for path in Path("runs").iterdir())
    return sum(later[0] < earlier[1] for earlier, later in pairwise(runs))


@pytest.mark.parametrize("how", ["plain", "child", "threads"])
def test_commands_take_turns_and_keep_their_own_times(sharing, how):
    found = compare(sharing, f"10 {how}", f"40 {how}", "--interleave", "slices")
    assert (found["interleave"], found["verdict"]) == ("slices", "regressed")
    assert overlaps() >= 4
    # With the other side's turns counted, the change would be 150%.
    assert found["metrics"]["time"]["change"] > (1 if how == "threads" else 2.2)
    assert "--metrics" in found["metrics"]["context_switches"]["unavailable"]


def test_turns_are_the_default_and_can_be_refused(sharing):
    assert (
        compare(sharing, "10 plain", "10 plain", "--interleave", "whole")["interleave"] == "whole"
    )
    assert overlaps() == 0
    found = compare(sharing, "10 plain", "10 plain")
    assert (found["interleave"], found["interleave_reason"]) == ("slices", None)
    assert overlaps() >= 4


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.mark.parametrize(
    ("how", "flags", "reason"),
    [
        ("file", (), "taken, and one writes or locks it"),
        ("lock", (), "lockfile, and one writes or locks it"),
        ("port", (), "it uses the network"),
        ("plain", ("--prepare", "true"), "it has a prepare step"),
        ("session", (), "process groups of its own"),
        ("sync", (), "it waits for the disk"),
        ("region", (), "its regions"),
        ("plain", ("--metrics", "context_switches"), "events that were asked for"),
    ],
)
def test_sides_that_could_collide_or_be_misjudged_never_run_together(sharing, how, flags, reason):
    how = f"port={free_port()}" if how == "port" else how
    found = compare(sharing, f"8 {how}", f"8 {how}", *flags)
    assert (found["interleave"], found.get("warnings")) == ("whole", None)
    assert reason in found["interleave_reason"]
    assert overlaps() == 0


def test_a_static_program_is_seen_too(sharing):
    static = Path("static").resolve()
    library = (f"-I{ROOT}/harness/include", PLAIN / "lib" / "libperfward.a")
    sh("cc", "-O2", "-static", PROGRAMS / "sharing.c", *library, "-o", static)
    assert "taken" in compare(static, "8 file", "8 file")["interleave_reason"]
    assert overlaps() == 0


def test_a_busy_wait_takes_turns_at_its_true_length():
    Path("wait.c").write_text("""#include <stdlib.h>
    #include <time.h>
    int main(int argc, char **argv) {
        for (volatile int i = 0; i < 100000000; i++) {}
        struct timespec start, now;
        clock_gettime(CLOCK_MONOTONIC, &start);
        do clock_gettime(CLOCK_MONOTONIC, &now);
        while ((now.tv_sec - start.tv_sec) * 1e3 + (now.tv_nsec - start.tv_nsec) / 1e6 <
               atoi(argv[1]));
    }""")
    sh("cc", "-O2", "wait.c", "-o", "wait")
    flags = ("--output", "null", "--threshold", "10%")
    found = report("compare", "--cmd", "./wait 5", "./wait 105", *flags, status=1).benchmark()
    times = found["metrics"]["time"]
    assert found["interleave"] == "slices" and 75e6 < times["head"] - times["base"] < 150e6


def test_the_other_sides_turns_bring_no_deadline_nearer():
    Path("paced.c").write_text("""#include <stdlib.h>
    #include <time.h>
    int main(int argc, char **argv) {
        struct timespec due;
        clock_gettime(CLOCK_MONOTONIC, &due);
        for (int tick = 0; tick < 10; tick++) {
            for (clock_t end = clock() + atoi(argv[1]); clock() < end;) {}
            due.tv_sec += (due.tv_nsec + 20000000) / 1000000000;
            due.tv_nsec = (due.tv_nsec + 20000000) % 1000000000;
            clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
        }
    }""")
    sh("cc", "-O2", "paced.c", "-o", "paced")
    flags = ("--output", "null", "--threshold", "20%")
    found = report("compare", "--cmd", "./paced 5000", "./paced 15000", *flags).benchmark()
    if found["interleave"] != "slices":
        pytest.skip("the machine is so busy that whole runs overruled the turns")
    assert found["verdict"] == "unchanged"


@pytest.mark.parametrize(("how", "way"), [("sleep", "slices"), ("poll", "whole")])
def test_a_new_wait_shows_at_its_true_size(sharing, how, way):
    found = compare(sharing, "8 plain", f"8 {how}", "--interleave", "slices", status=1)
    assert found["interleave"] == way
    times = found["metrics"]["time"]
    assert times["head"] - times["base"] > 0.9 * 100e6


def test_a_command_that_fails_only_in_turns_is_measured_whole(sharing):
    found = compare(sharing, "20 file", "20 file", "--interleave", "slices")
    assert found["interleave_reason"] == "it failed while it took turns"
    assert "exited with status 1" in found["warnings"][0]


def state_of(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
    except OSError:
        return None


def name_of(pid):
    try:
        return Path(f"/proc/{pid}/comm").read_text().strip()
    except OSError:
        return None


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_nothing_is_left_stopped_after_a_kill(sharing, mark, number):
    commands = [f"{sharing} 100 child"] * 2
    words = [PERFWARD, "compare", "--cmd", *commands, "--no-early-stop", "--budget", "60s"]
    words += ["--interleave", "slices"]
    process = subprocess.Popen(words, env={**os.environ, "MARK": mark}, stderr=subprocess.DEVNULL)
    wait_until(lambda: [state_of(pid) for pid in processes_marked(mark)].count("T") >= 2)
    process.send_signal(number)
    assert process.wait() == -number
    wait_until(lambda: not processes_marked(mark))


def most_at_once(program, mark, least, *flags):
    """The most processes of the program that are seen alive, until a while after `least` are."""
    words = [PERFWARD, "compare", "--exe", program, program, "--no-early-stop", "--budget", "30s"]
    words += [*LOOSE, *flags]
    process = subprocess.Popen(words, env={**os.environ, "MARK": mark}, stdout=subprocess.DEVNULL)
    most = end = 0
    while most < least or time.monotonic() < end:
        assert process.poll() is None
        if most < least:
            end = time.monotonic() + 1
        # Only those that are still there afterwards were all alive at one moment.
        found = [pid for pid in processes_marked(mark) if name_of(pid) == program.name]
        most = max(most, sum(state_of(pid) not in (None, "Z") for pid in found))
    process.terminate()
    process.wait()
    return most


@pytest.mark.parametrize(("writes", "jobs", "most"), [(0, 2, 4), (0, 1, 2), (1, 2, 2)])
def test_jobs_run_at_once_unless_they_write(mark, writes, jobs, most):
    body = f"""{{
        if ({writes}) fclose(fopen("scratch", "w"));
        PW_LOOP(b) {{ PW_KEEP(work(1000)); }}
    }}"""
    kernels = "".join(f"PW_BENCH(k{i}, b) {body}\n" for i in range(2))
    Path("two.c").write_text(f'#include <stdio.h>\n#include "work.h"\n{kernels}PW_MAIN()\n')
    program = compile_plain(Path("two").resolve(), "two.c", f"-I{PROGRAMS}")
    assert most_at_once(program, mark, most, "--jobs", str(jobs)) == most
