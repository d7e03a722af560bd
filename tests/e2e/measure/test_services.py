"""Servers under load, on loopback."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import (
    LOOSE,
    PERFWARD,
    ROOT,
    perfward,
    processes_marked,
    report,
    wait_until,
)

# wrk cannot run for less than a second, unless it is interrupted; and then it reports as usual.
WRK = "timeout --preserve-status -s INT 0.3 wrk --latency -t1 -c1 -d1s --timeout 9s http://127.0.0.1:{port}/"


@pytest.fixture(autouse=True)
def nothing_is_left_running(monkeypatch, mark):
    monkeypatch.setenv("MARK", mark)
    yield
    wait_until(lambda: processes_marked(mark) == [])


def failure(start, *flags, load=WRK):
    benchmark = report("run", "--cmd", start, "--load", load, *flags, status=3).benchmark()
    assert benchmark["metrics"] == {}
    return benchmark["reason"], benchmark.get("output", "")


def test_the_nginx_example(repo):
    shutil.copytree(ROOT / "docs" / "examples" / "nginx", repo.path, dirs_exist_ok=True)
    config = Path("perfward.json").read_text()
    Path("perfward.json").write_text(config.replace("wrk ", WRK.split("wrk")[0] + "wrk "))
    repo.commit("Serve a page")
    repo.write("nginx.conf", Path("nginx.conf").read_text().replace("gzip off", "gzip on"))
    found = report("compare", *LOOSE, status=1)
    metrics = found.benchmark("page")["metrics"]
    assert {name for name in metrics if metrics[name].get("gates")} == {"cpu_time", "latency_p50"}
    assert metrics["cpu_time"]["verdict"] == "regressed" and metrics["cpu_time"]["change"] > 2
    assert report("report", "--gate", "time", status=1).verdicts() == {"page": "regressed"}
    assert report("report", "--gate", "time", "--gate", "flops", status=3).verdicts() == {
        "page": "regressed"
    }
    assert "cpu_time" in perfward("history").stdout
    rows = perfward("report", status=1).stdout.partition("verdict\n")[2].splitlines()[:2]
    gates = sorted(row.removeprefix("page:").split()[0] for row in rows)
    assert gates == ["cpu_time", "latency_p50"]
    for name in ("request_rate", "latency_p99", "ready_time", "max_rss"):
        assert metrics[name]["head"] > 0


def test_the_server_is_measured_with_its_regions_and_the_load_is_not(built):
    log = Path("steps").resolve()
    steps = [
        word
        for step in ("ready", "reset", "stop")
        for word in (f"--{step}", f"echo {step} $PORT {{port}} >>{log}")
    ]
    steps[1] += "; curl -sf http://127.0.0.1:{port}/"
    wasteful = f"echo load $PORT {{port}} >>{log}; timeout 0.1 sh -c 'while :; do :; done'; {WRK}"
    found = report(
        "run", "--cmd", built("server")[1], "--name", "s", "--load", wasteful, *steps, *LOOSE
    )
    assert found.benchmark("s")["kind"] == "service"
    request = found.benchmark("s::request")["metrics"]
    assert request["calls"]["head"] == pytest.approx(1, rel=0.1)
    assert found.metric("cpu_time", "s")["head"] == pytest.approx(
        request["cpu_time"]["head"], rel=0.3
    )
    lines = [tuple(line.split()) for line in dict.fromkeys(log.read_text().splitlines())]
    port = lines[0][1]
    assert lines[:4] == [(step, port, port) for step in ("ready", "reset", "load", "stop")]
    assert len({line[1] for line in lines}) > 4


def test_failed_requests_are_no_speed_up(built):
    fast, slow = built("server")
    found = report("compare", "--cmd", f"{slow} errs", f"{fast} errs", "--load", WRK, status=3)
    assert "requests failed" in found.benchmark()["reason"]
    assert "Non-2xx" in found.benchmark()["output"]


def test_a_server_that_dies_or_never_gets_ready_fails_clearly(built):
    server = built("server")[0]
    reason, output = failure("sh -c 'echo no such file; exit 7'", "--stop", "touch stopped")
    assert (reason, output) == (
        "its server exited with status 7 before it was ready",
        "no such file",
    )
    assert Path("stopped").exists()
    assert "SIGABRT (signal 6, Aborted) under its load" in failure(f"{server} dies")[0]
    assert "nothing accepts connections" in failure("sleep 99", "--timeout", "200ms")[0]
    unready = ("--ready", "http://127.0.0.1:{port}/health", "--timeout", "200ms")
    assert "its ready step never succeeded" in failure(f"{server} errs", *unready)[0]
    assert "cannot run ./absent" in failure("./absent")[0]
    assert "no report of wrk or vegeta" in failure(server, load="echo done")[0]
    assert "its load step exited with status 4" in failure(server, load="exit 4")[0]


def test_vegetas_report_and_a_load_with_no_median(built):
    server = built("server")[0]
    attack = ROOT / "tests" / "data" / "results" / "vegeta.json"
    found = report("run", "--cmd", server, "--load", f"cat {attack}", "--name", "s")
    assert found.metric("latency_p50", "s")["source"] == "vegeta"
    text = (ROOT / "tests" / "data" / "results" / "wrk.txt").read_text().splitlines(keepends=True)
    Path("wrk.txt").write_text(
        "".join(line for line in text if len(line.split()) != 2 or "%" not in line)
    )
    found = report("run", "--cmd", server, "--load", "cat wrk.txt", "--name", "s")
    assert found.metric("latency_mean", "s")["gates"]
    assert "--latency" in found.benchmark("s")["warnings"][0]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_stubborn_daemon_is_stopped_however_perfward_ends(built, number):
    load = "touch loading; exec sleep 99"
    words = ["run", "--quiet", "--cmd", f"{built('server')[0]} daemon", "--load", load]
    child = subprocess.Popen([PERFWARD, *words], stderr=subprocess.DEVNULL)
    while not Path("loading").exists():
        assert child.poll() is None
        time.sleep(0.01)
    child.send_signal(number)
    assert child.wait() == -number


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"name": "s", "start": "x"}, 'a "load" such as'),
        ({"command": "x", "load": "y"}, '"load" needs "start"'),
        ({"name": "s", "start": "x", "load": "y", "command": "z"}, 'cannot go with "start"'),
        ({"exe": "x", "ready": "y"}, 'cannot go with "exe"'),
    ],
)
def test_half_a_service_is_refused(repo, entry, message):
    repo.write("perfward.json", json.dumps({"benchmarks": [entry]}))
    assert message in perfward("run", status=2).stderr


def test_a_server_is_found_on_its_own_path_and_must_be_its_sides_own(built, priced, tmp_path):
    old, new = built("server")
    for folder, program in ((tmp_path / "installed", old), (priced.path / "out", new)):
        folder.mkdir()
        shutil.copy(program, folder / "server")
    entry = {"name": "s", "start": "server {port}", "load": WRK.replace("0.3", "0.1")}
    env = {"PATH": f"{tmp_path}/installed:{os.environ['PATH']}"}
    priced.configure(benchmarks=[entry])
    assert "and not its own out/server" in report("run", env=env, status=3).benchmark()["reason"]
    priced.configure(benchmarks=[{**entry, "env": {"PATH": f"out:{os.environ['PATH']}"}}])
    assert report("run", *LOOSE, env=env).verdicts()["s"] == "measured"
