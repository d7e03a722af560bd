"""Profiles of benchmarks, and `compare --explain`, on slowdowns that no load could hide."""

import shutil
from pathlib import Path

import pytest
from support import (
    LOOSE,
    PERFWARD,
    PLAIN,
    PROGRAMS,
    Repo,
    compile_plain,
    document,
    parse_report,
    perfward,
    report,
    sh,
)

SOURCE = (PROGRAMS / "culprits.c").read_text()
LIBRARY = f"$(PKG_CONFIG_PATH='{PLAIN}/lib/pkgconfig' pkg-config --cflags --libs perfward)"


def slowed_project(path, flags, old, new):
    repo = Repo(path)
    repo.write("src/culprits.c", SOURCE)
    shutil.copy(PROGRAMS / "work.h", repo.path / "src")
    build = f"cc -O2 {flags} -pthread src/culprits.c -o bench {LIBRARY}"
    repo.configure(build=build, benchmarks=[{"exe": "bench"}], layouts=0)
    repo.commit("Fast")
    repo.write("src/culprits.c", SOURCE.replace(old, new))
    return repo


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("culprits")
    source = PROGRAMS / "culprits.c"
    return [compile_plain(folder / f"v{n}", source, "-g", f"-DFACTOR={n}") for n in (1, 4)]


def test_the_culprit_is_named_placed_and_stored(tmp_path, monkeypatch):
    repo = slowed_project(tmp_path / "ré po", "-g", "20000 * FACTOR", "200000")
    repo.commit("Slow")
    monkeypatch.chdir(repo.path)
    found = report("compare", "--explain", "--filter=inlined", "--filter=same", *LOOSE, status=1)
    first = found.benchmark("inlined")["culprits"][0]
    assert (first["function"], first["file"]) == ("planted", "src/culprits.c")
    assert "the planted line" in SOURCE.splitlines()[first["line"] - 1]
    assert first["touched"] and not first["waiting"]
    time = found.metric("time", "inlined")
    assert 0.3 < first["added_ns"] / (time["head"] - time["base"]) < 3
    assert not found.benchmark("same").get("culprits")

    pair = document("profile", "inlined", "--stored", "HEAD~", "HEAD")
    assert [pair[side]["on_cpu"][0]["function"] for side in ("base", "head")] == [
        "steady",
        "planted",
    ]
    assert "only of inlined" in perfward("profile", "same", "--stored", "HEAD", status=3).stderr


def test_with_no_debug_information_a_caller_that_asks_for_more_is_found(tmp_path, monkeypatch):
    repo = slowed_project(tmp_path / "repo", "", "FACTOR * FACTOR", "16")
    monkeypatch.chdir(repo.path)
    found = report("compare", "HEAD", "--explain", "--filter", "shared", *LOOSE, status=1)
    first = found.benchmark()["culprits"][0]
    assert (first["function"], first["touched"]) == ("greedy", True)
    assert "uint64_t greedy(" in SOURCE.splitlines()[first["line"] - 1]


def test_a_wait_is_blamed_on_the_thread_that_the_others_wait_for(programs, browser):
    flags = ("--explain", "--filter=waiting", "--html=r.html", *LOOSE)
    found = report("compare", "--exe", *programs, *flags, status=1)
    first, *others = found.benchmark()["culprits"]
    assert (first["function"], first["waiting"], first["touched"]) == ("nap", True, False)
    assert 3e6 < first["added_ns"] < 12e6
    assert all(other["added_ns"] < first["added_ns"] / 2 for other in others)
    browser.open(Path("r.html"))
    assert browser.one(".flame-summary").text.count("off the CPU, for each iteration") == 1
    assert "nap" in browser.texts(".flame-box")
    browser.check(1200, "light")
    browser.open(Path("r.html"), 360)
    browser.shows(".metrics .scroll-hint", ["Scroll sideways for more ↔"])
    browser.check(360, "light")


def test_a_profile_that_cannot_be_taken_changes_no_verdict(programs):
    sh("cc", "-O2", PROGRAMS / "forbidding.c", "-o", "forbidding")
    words = ("compare", "--exe", *programs, "--explain", "--filter=shared", *LOOSE, "--json", "-")
    done = sh("./forbidding", PERFWARD, *words, status=1)
    assert parse_report(done.stdout)["verdict"] == "regressed"
    assert "--cap-add PERFMON" in done.stdout


def test_a_kernel_is_profiled_for_each_iteration_without_the_harness(programs):
    flags = ("--exe", programs[1], "--duration", "500ms")
    profile = document("profile", "waiting", *flags, "--folded-off-cpu", "off")
    (nap,) = [r for r in profile["off_cpu"] if (r["function"], r["kind"]) == ("nap", "sleep")]
    assert 4e6 < nap["self"] / profile["iterations"] < 40e6
    assert "pw_body_waiting;" in Path("off").read_text()
    assert not {"pw_main", "pw_loop_next_", "ask_command", "recv"} & set(profile["names"])
    assert "inlined" in perfward("profile", *flags, status=2).stderr


def test_a_command_of_the_project_is_profiled_without_its_preparation(tmp_path, monkeypatch):
    repo = Repo(tmp_path / "repo")
    program = compile_plain(tmp_path / "profiled", PROGRAMS / "profiled.c", "-g")
    entry = {"name": "tool", "command": f"{program} children", "prepare": f"{program} signals"}
    repo.configure(benchmarks=[entry])
    repo.commit("First")
    monkeypatch.chdir(repo.path)
    profile = document("profile", "tool", "--duration", "1ms")
    assert profile["on_cpu"][0]["function"] == "light" and "on_signal" not in profile["names"]
    assert 5e7 < profile["on_cpu"][0]["self"] / profile["iterations"] < 1.5e8


def test_a_service_is_profiled_under_its_load_and_filtered_by_endpoint(tmp_path, monkeypatch):
    repo = Repo(tmp_path / "repo")
    server = compile_plain(tmp_path / "server", PROGRAMS / "server.c", "-g", "-DFACTOR=4")
    load = (
        "timeout --preserve-status -s INT 0.5 wrk --latency -t1 -c1 -d1s http://127.0.0.1:{port}/"
    )
    repo.configure(benchmarks=[{"name": "api", "start": f"{server}; true", "load": load}])
    repo.commit("First")
    monkeypatch.chdir(repo.path)
    profile = document("profile", "api", "--duration", "1ms", "--tag", "endpoint=/work")
    assert profile["on_cpu"][0]["function"] == "work" and profile["iterations"] > 1
    assert "wrk" not in profile["names"] and "accept" not in profile["names"]
    waits = document("profile", "api", "--duration", "1ms")["off_cpu"]
    assert waits and "child" not in {wait["kind"] for wait in waits}
