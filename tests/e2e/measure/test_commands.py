"""Whole commands as benchmarks."""

import re
from pathlib import Path

import pytest
from support import LOOSE, perfward, report

EAT = "/usr/bin/python3 -SIc 'b = bytearray(b\"x\") * {}'"


def test_a_slower_command_regresses_and_a_faster_one_improves():
    found = report("compare", "--cmd", "sleep 0.005", "sleep 0.04", *LOOSE, status=1)
    assert (found.benchmark()["name"], found.benchmark()["kind"]) == ("sleep 0.04", "command")
    assert found.metric("time")["head"] > 39e6 > 2 * found.metric("cpu_time")["head"]
    assert report("compare", "--cmd", "sleep 0.04", "sleep 0.005", *LOOSE)["verdict"] == "improved"


def test_the_sides_alternate_between_their_steps():
    steps = [
        "--setup",
        "printf S >>log",
        "--prepare",
        "printf p >>log",
        "--cleanup",
        "printf C >>log",
    ]
    perfward("compare", "--cmd", "printf a >>log", "printf b >>log", *steps, *LOOSE)
    log = Path("log").read_text()
    assert re.fullmatch("S(papb|pbpa){9,}C", log)
    assert "papb" in re.findall("p.p.", log)
    assert "pbpa" in re.findall("p.p.", log)


def test_the_prepare_step_is_not_timed():
    found = report("run", "--cmd", "true", "--prepare", "sleep 0.05", *LOOSE)
    assert found.metric("time")["head"] < 25e6


def test_children_are_counted():
    commands = [f"{EAT.format(size)}; true" for size in (1, 50_000_000)]
    found = report("compare", "--cmd", *commands, "--gate", "max_rss", *LOOSE, status=1)
    memory = found.metric("max_rss")
    assert memory["head"] - memory["base"] == pytest.approx(50e6, rel=0.1)
    assert found.metric("page_faults")["head"] > found.metric("page_faults")["base"] + 20
    assert found.metric("cpu_time")["base"] > 1e6


def test_the_shell_is_optional():
    perfward("run", "--cmd", "test '*' = *", "--shell", "none", *LOOSE)
    perfward("run", "--cmd", "[[ -n $BASH_VERSION ]]", "--shell", "bash --norc", *LOOSE)
    assert "never closed" in perfward("run", "--cmd", "echo 'a", status=2).stderr


@pytest.mark.parametrize(
    ("words", "reason", "output"),
    [
        (["echo oops; exit 7"], "head: it exited with status 7", "oops"),
        (["echo bye >&2; kill -SEGV $$"], "head: it was killed by SIGSEGV", "bye"),
        (["no-such-program"], "cannot run no-such-program: No such file", None),
        (["sleep 60", "--timeout", "1s"], "timed out after 1.00 s", None),
        (["true", "--setup", "echo why; false"], "its setup step exited with status 1", "why"),
        (["true", "--prepare", "false"], "its prepare step exited", None),
        (["true", "--cleanup", "false"], "its cleanup step exited", None),
    ],
)
def test_a_failing_command_is_never_a_speed_up(words, reason, output):
    found = report("compare", "--cmd", "true", *words, *LOOSE, status=3).benchmark()
    assert reason in found["reason"]
    assert found.get("output") == output


def test_clean_up_runs_after_a_failure():
    perfward("compare", "--cmd", "false", "false", "--cleanup", "touch cleaned", status=3)
    assert Path("cleaned").exists()


def test_a_budget_that_allows_no_test_names_one_that_does():
    words = ["compare", "--cmd", "sleep 0.1", "sleep 0.1", *LOOSE, "--budget"]
    reason = report(*words, "300ms", status=3).benchmark()["reason"]
    found = report(*words, re.search(r"needs --budget (\S+)", reason)[1])
    assert found.metric("time")["n"][0] >= 4
