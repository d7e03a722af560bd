"""What a person sees: tables, colour, help, budgets and advice."""

import json
import os
import pty
import re
import subprocess

import pytest
from support import LOOSE, PERFWARD, perfward, query, report

COMMANDS = re.findall(r"^  (\w+)  ", perfward("--help").stdout, re.MULTILINE)


def on_a_terminal(*words, **env):
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
    with subprocess.Popen([PERFWARD, *words], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        screen = b""
        try:
            while chunk := os.read(ours, 4096):
                screen += chunk
        except OSError:
            pass
    os.close(ours)
    return screen.decode()


def test_the_table_has_the_worst_first_and_ends_with_the_verdict(built):
    done = perfward("compare", "--exe", *built("simple"), *LOOSE, status=1)
    lines = done.stdout.partition("Time spent")[2].splitlines()
    assert lines[2].split() == ["benchmark", "base", "head", "change", "95%", "interval", "verdict"]
    row = r"changing +[\d.]+ [nu]s +[\d.]+ us +\+\d+% +\[\+.*%, \+.*%\] +regressed +.*factor \+300%"
    assert re.match(row, lines[3])
    assert lines[4].startswith("steady")
    assert lines[-1] == "Regression: 1 regressed, 1 unchanged."
    assert "[2/2] steady" in done.stderr
    assert not re.search("[\x1b\r]", done.stdout + done.stderr)

    assert "\x1b[1;31mregressed" in on_a_terminal("report")
    assert "\x1b" not in on_a_terminal("report", NO_COLOR="1")
    assert "  max_rss" in perfward("report", "--verbose", status=1).stdout
    assert perfward("report", "--filter", "steady").stdout.endswith("No regression: 1 unchanged.\n")


def test_progress_stays_on_one_line_of_a_terminal(built):
    screen = on_a_terminal("run", "--exe", built("simple")[0], *LOOSE)
    assert re.search(r"\r\[1/2\] changing\x1b\[K[^\n]*\r\[2/2\] steady", screen)
    assert perfward("run", "--cmd", "true", "--quiet", *LOOSE).stderr == ""


def test_a_name_stays_text_everywhere():
    name = "a\"'); DROP TABLE runs;--\x1b[2J\n%s%n é"
    assert report("run", "--cmd", "true", "--name", name, *LOOSE).benchmark()["name"] == name
    assert query("SELECT DISTINCT benchmark FROM results") == [(name,)]
    assert "--\\x1b[2J\\x0a%s%n é" in perfward("report").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "usage: perfward COMMAND"),
        (["compar"], 'Did you mean "compare"?'),
        (["compare", "--treshold", "2%"], "Did you mean --threshold?"),
        (["compare", "--threshold", "2"], "expected a percentage such as 2%"),
        (["compare", "--gate", "time=fast"], "--gate: expected"),
        (["compare", "--budget"], "--budget needs a value"),
        (["compare", "--strict=yes"], "takes no value"),
        (["compare", "a", "b", "c"], "too many arguments"),
        (["compare", "--cmd", "true"], "'OLD COMMAND' 'NEW COMMAND'"),
        (["compare", "--stored", "a"], "--stored BASE HEAD"),
        (["compare", "--prepare", "true"], "does nothing without --cmd"),
        (["compare", "--cmd", "true", "true", "--json", "no/r.json"], "cannot write no/r.json"),
        (["report", "--budget", "1s"], "report does not take --budget"),
    ],
)
def test_a_wrong_call_exits_2_with_the_way_out(words, message):
    done = perfward(*words, status=2)
    assert message in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_an_example_and_describes_its_flags(command):
    text = perfward(command, "--help").stdout
    assert f"\n  perfward {command}" in text
    flags = re.findall(r"^  (--.*)", text, re.MULTILINE)
    assert [flag for flag in flags if not re.fullmatch(r"--\S+( \S+)?  +\S.*", flag)] == []


def test_a_clear_verdict_stops_early_unless_told_not_to(built):
    words = ["compare", "--exe", *built("simple"), "--filter", "changing", "--gate", "factor"]
    early = report(*words, "--budget", "60s", status=1).benchmark()["method"]
    assert early["stopped_early"]
    assert early["spent_ns"] < 20e9
    full = report(*words, "--budget", "1s", "--no-early-stop", status=1).benchmark()["method"]
    assert not full["stopped_early"]
    assert 0.5e9 < full["spent_ns"] < 2e9


def test_the_suites_budget_goes_to_the_open_case(repo):
    # "changing" is on its threshold, with noise that hides on which side; "steady" is exact.
    source = (repo.path / "simple.c").read_text()
    noisy = source.replace('"factor", FACTOR,', '"factor", FACTOR == 1 ? 1 : 1.5 + wobble(),')
    wobble = (
        '#include <stdio.h>\nstatic double wobble(void) { FILE *f = fopen("runs", "a");'
        " fputc(0, f); long n = ftell(f); fclose(f); return n % 2 ? 0.1 : -0.1; }\n"
    )
    repo.write("simple.c", wobble + noisy)
    repo.set_factor(2)
    found = report("compare", "--suite-budget", "6s", status=(0, 1))
    methods = {b["name"]: b["method"] for b in found["benchmarks"]}
    assert (methods["steady"]["stopped_early"], methods["changing"]["stopped_early"]) == (
        True,
        False,
    )
    assert methods["changing"]["spent_ns"] > 3.1e9
    assert sum(method["spent_ns"] for method in methods.values()) < 9e9


def test_calibrate_suggests_settings_that_the_config_takes(repo):
    repo.add_simple_project(gate="time", overrides={"changing": {"threshold": "0.0001%"}})
    words = ["calibrate", "--runs", "2", "--budget", "800ms", "--json", "../c.json"]
    text = perfward(*words).stdout
    found = json.loads((repo.path.parent / "c.json").read_text())
    by_name = {b["name"]: b for b in found["benchmarks"]}
    assert by_name["changing"]["suggested_threshold"] >= by_name["changing"]["detectable"] > 1e-6
    assert (by_name["steady"]["runs"], by_name["steady"]["false_alarms"]) == (2, 0)
    assert json.loads(text.split("For perfward.json:")[1]) == {"overrides": found["overrides"]}

    repo.add_simple_project(overrides=found["overrides"])
    threshold = report("run", "--filter", "changing").metric("time")["threshold"]
    assert threshold == pytest.approx(by_name["changing"]["suggested_threshold"])
