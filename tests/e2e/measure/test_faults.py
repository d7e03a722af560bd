"""Benchmarks that misbehave, and a perfward that is stopped."""

import os
import signal
import subprocess

from support import (
    LOOSE,
    PERFWARD,
    parse_report,
    perfward,
    processes_marked,
    query,
    report,
    wait_until,
)

REASONS = {
    "crashes": "killed by SIGSEGV",
    "aborts": "SIGABRT (signal 6, Aborted) during set-up",
    "exits": "exited with status 0 in its loop",
    "hangs": "timed out after 2.00 s",
    "floods": "timed out after 2.00 s during set-up",
    "forks_and_crashes": "SIGABRT",
    "wrong": "check failed: work(1) == 0",
    "breaks": "left PW_LOOP early",
    "no_loop": "without running PW_LOOP",
    "two_loops": "PW_LOOP twice",
    "unbalanced": "ended while paused",
    "no_argument": "pw_arg(0)",
    "unstable": "differs from one process to the next",
    "other_answer": "differs from the base's",
}


def test_each_fault_fails_alone_and_leaves_nothing_behind(built, mark):
    words = ["compare", "--exe", *built("faults"), "--timeout", "2s", "--json", "r.json", *LOOSE]
    done = perfward(*words, status=3, env={"MARK": mark})
    with open("r.json", encoding="utf-8") as file:
        found = parse_report(file.read())

    for name, reason in REASONS.items():
        assert found.benchmark(name)["verdict"] == "failed"
        assert found.benchmark(name)["reason"].startswith("head: ")
        assert reason in found.benchmark(name)["reason"]
        assert found.metric("time", name)["base"] > 0
        assert found.metric("time", name)["head"] is None
    assert found.benchmark("crashes")["output"] == "last words \x1b[31m\ufffd"
    assert found.benchmark("hangs")["output"] == "stuck here"
    assert "| last words \\x1b[31m" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr

    measured = query(
        "SELECT benchmark FROM results WHERE metric = 'time' GROUP BY 1 HAVING count() = 2"
    )
    assert measured == [("chatters",), ("forks",), ("healthy",)]
    assert "prints inside its loop" in found.benchmark("chatters")["warnings"][0]
    assert processes_marked(mark) == []


def test_another_kind_of_program_is_not_a_pass(built):
    found = report("compare", "--exe", "/bin/true", built("simple")[0], *LOOSE, status=3)
    assert "base: only one side is a program that prints" in found.benchmark("steady")["reason"]
    assert report("compare", "--exe", "/bin/true", "/bin/true", status=3)["verdict"] == "failed"
    assert "No such file" in perfward("compare", "--exe", "missing", "/bin/true", status=2).stderr


def start_and_reach_the_hang(program, mark):
    words = ["run", "--exe", program, "--filter", "healthy", "--filter", "hangs", *LOOSE]
    process = subprocess.Popen(
        [PERFWARD, *words],
        env={**os.environ, "MARK": mark},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    assert any("hangs" in line for line in process.stderr)
    wait_until(lambda: len(processes_marked(mark)) == 3)  # with perfward and its watchdog
    return process


def test_ctrl_c_keeps_the_finished_benchmarks(built, mark):
    with start_and_reach_the_hang(built("faults")[1], mark) as process:
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
    assert processes_marked(mark) == []
    assert query("SELECT DISTINCT benchmark FROM results") == [("healthy",)]
    assert "interrupted" in report("report", status=3)["reason"]


def test_no_worker_outlives_a_killed_perfward(built, mark, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with start_and_reach_the_hang(built("faults")[1], mark) as process:
        process.kill()
    wait_until(lambda: processes_marked(mark) == [])
    assert query("PRAGMA integrity_check") == [("ok",)]


def test_a_daemon_that_a_command_starts_is_stopped(mark):
    perfward("run", "--cmd", "true", "--setup", "setsid sleep 600 &", *LOOSE, env={"MARK": mark})
    assert processes_marked(mark) == []
