"""Each page's figures against the JSON and the terminal for the same data, in two browsers."""

import json
import random
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from browsers import start_chromium, start_firefox
from selenium.webdriver import Keys
from support import PROGRAMS, ROOT, Repo, compile_plain, document, perfward, query

SPARKS = ROOT / "tests" / "data" / "sparks.eventlog"


@pytest.fixture(scope="module", params=[start_chromium, start_firefox], ids=["chromium", "firefox"])
def any_browser(request):
    with request.param() as driver:
        driver.set_window_size(1300, 900)
        yield driver


@pytest.fixture
def show(any_browser):
    def visit(page, **fields):
        any_browser.visit(f"{page.resolve().as_uri()}#{urlencode(fields, doseq=True)}")
        any_browser.one("h1, h2")
        return any_browser

    yield visit
    assert any_browser.texts(".broken") == []


def table_under(text, heading):
    """The cells of the terminal's table whose heading starts so."""
    rows = [re.split(r"  +", line.strip()) for line in text.splitlines()] + [[""]]
    start = next(i for i, row in enumerate(rows) if row[: len(heading)] == heading)
    return rows[start + 1 : rows.index([""], start)]


@pytest.fixture(scope="module")
def comparison(tmp_path_factory):
    folder = tmp_path_factory.mktemp("comparison")
    dice = random.Random(1)

    def runs(name, time, count=9, **more):
        run = {"name": name, "run_type": "iteration", "iterations": 1, "time_unit": "ns", **more}
        times = [time * dice.gauss(1, 0.01) for _ in range(count)]
        return [{**run, "real_time": each, "cpu_time": each} for each in times]

    sides = {
        "base.json": runs("many", 1000, 1200, leaks=0)
        + runs("leaky", 5, leaks=0)
        + runs("crashes", 7e6, leaks=0)
        + runs("skips", 8, leaks=0),
        "head.json": runs("many", 1100, 1200, leaks=0)
        + runs("leaky", 5, leaks=3)
        + runs("crashes", 0, 1, error_occurred=True, error_message="out of memory")
        + runs("skips", 0, 1, skipped=True, skip_message="no AVX-512"),
    }
    for name, benchmarks in sides.items():
        (folder / name).write_text(json.dumps({"context": {}, "benchmarks": benchmarks}))
    gates = ("--gate", "time=4%", "--gate", "leaks", "--threshold", "3%")
    outputs = ("--html", "r.html", "--json", "r.json")
    done = perfward("compare", "--files", *sides, *gates, *outputs, status=3, cwd=folder)
    report = json.loads((folder / "r.json").read_text())
    return folder / "r.html", {each["name"]: each for each in report["benchmarks"]}, done.stdout


def test_the_report(show, comparison):
    page, benchmarks, text = comparison
    terminal = {row[0]: row for row in table_under(text, ["benchmark", "base"])}
    browser = show(page, open=list(benchmarks))
    assert browser.texts(".threshold")[0].startswith("3.0%")
    rows = {}
    for i, (name, benchmark) in enumerate(benchmarks.items(), 1):
        row = rows[name] = f".rows > :nth-child({i})"
        title, remarks = browser.texts(f"{row} summary > :first-child > *")
        *figures, verdict = filter(None, browser.texts(f"{row} summary .number"))
        assert [title, *figures] == terminal[title][: len(figures) + 1]
        assert verdict == benchmark["verdict"]
        assert name in ("many", "leaky") or remarks.startswith(benchmark["reason"])
    assert browser.texts(".result .badge") == ["failed", "regressed", "regressed", "incomparable"]
    assert browser.texts(f"{rows['leaky']} summary .toned") == ["from 0"]
    metrics = browser.rows("metrics")
    assert {row[-1] for row in metrics if row[2] == "-"} == {"failed", "incomparable"}
    assert ["time (gates)", *terminal["many"][1:5], "4.0%", "regressed"] in metrics
    counts = [
        caption.split(", ")[1] for caption in browser.texts(f"{rows['many']} .distributions .toned")
    ]
    assert (
        counts
        == [f"{n:,} samples" for n in benchmarks["many"]["metrics"]["time"]["n"]]
        == ["1,200 samples"] * 2
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Commits measured side by side, on a machine that became twice as slow."""
    repo = Repo(tmp_path_factory.mktemp("history") / "repo")
    repo.add_priced_project()
    first = repo.commit("First")
    costs = [(100, 0, 5), (110, 0, 5), (132, 0, 5), (128, 3, 5)]
    repo.commits = [repo.price("Next", a=a, zero=zero, flat=flat) for a, zero, flat in costs]
    perfward("run", f"{first}..", cwd=repo.path)
    late = "SELECT id FROM outcomes WHERE benchmark = 'a' ORDER BY id LIMIT -1 OFFSET 3"
    database = repo.path / ".perfward/results.db"
    query(f"UPDATE series_rows SET value = 2 * value WHERE outcome_id IN ({late})", db=database)
    perfward("dashboard", "../site", cwd=repo.path)
    return repo


def test_the_dashboard(show, project):
    page = project.path.parent / "site" / "index.html"
    overview = table_under(perfward("history", cwd=project.path).stdout, ["benchmark", "commits"])
    latest = {row[0]: row[3] for row in overview}
    browser = show(page)
    assert browser.texts(".name") == ["a", "zero", "flat"]
    assert browser.texts("a.trend .number") == [
        *(latest["a"], "+28.0%", "regressed"),
        *(latest["zero"], "from 0", "worse lately"),
        *(latest["flat"], "", "steady"),
    ]
    cause = f"the largest of 3 changes is +20.0%, since {project.commits[2][:10]} Next"
    assert browser.texts("a.trend .remark")[0] == cause

    browser = show(page, benchmark="a", metric="time", unit="ns")
    chart = browser.one(".chart svg")
    changes = table_under(perfward("changes", cwd=project.path).stdout, ["commit", "benchmark"])
    assert browser.texts(".change .toned")[::-1] == [row[2] for row in changes if row[1] == "a"]
    points = document("history", "a", cwd=project.path)["series"][0]["points"]
    assert points[-1]["measured"] == 256 != points[-1]["value"]
    for point in points[::-1]:
        browser.shows(".readout code", [point["commit"][:10]])
        for raw, field in (("1", "measured"), ("", "value")):
            browser.execute_script(f"document.querySelector('[name=raw][value=\"{raw}\"]').click()")
            assert browser.texts(".readout .toned") == [f"{point[field]:#.4g} ns"]
        chart.send_keys(Keys.LEFT)


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("profile")
    compile_plain(folder / "workers", "-g", "-pthread", PROGRAMS / "namesakes.c")
    perfward("profile", "--json", "p.json", "--", "./workers", cwd=folder)
    perfward("profile", "p.json", "--html", "p.html", cwd=folder)
    return folder


@pytest.mark.parametrize("thread", ["", "worker #2"])
def test_the_flame_graph(show, profile, thread):
    saved = profile / "p.json"
    data = json.loads(saved.read_text())
    job = data["names"].index("second_job")
    calls = [i for i, (_, frame) in enumerate(data["calls"], 1) if data["frames"][frame][0] == job]
    first = min(slot for call, _, slot, kind, _ in data["costs"] if call in calls and kind == 0)
    start = (first + 0.5) * data["slot_ns"]
    flags = ("--top", "1000", *(("--thread", thread, "--from", f"{start}ns") if thread else ()))
    fields = {"functions-rows": 1000, "thread": thread, "time": f"{start}_1e12" if thread else ""}
    text = perfward("profile", saved, *flags).stdout

    browser = show(profile / "p.html", **fields)
    assert f"On the CPU: {browser.texts('.flame-summary')[0].split(' on ')[0]}\n" in text
    running = table_under(text, ["self", "share"])
    assert sorted(browser.rows("functions")) == sorted(
        [a, b, " ".join(rest)] for a, b, _, *rest in running
    )
    names = {row[3] for row in running}
    assert "second_job" in names and ("first_job" in names) == (not thread)
    browser.one("input").send_keys("second_job", Keys.ENTER)
    (place,) = [row[4] for row in running if row[3] == "second_job"]
    assert browser.texts(".flame-readout div")[0] == f"second_job {place}"

    rows = show(profile / "p.html", cpu="off", **fields).rows("functions")
    waiting = [[*row[:3], " ".join(row[3:])] for row in table_under(text, ["time", "share"])]
    assert [row for row in waiting if row not in rows] == []
    assert any(row[2] == "sleep" and row[3].startswith("second_worker ") for row in rows)


def test_lines_and_waits_go_where_the_terminal_puts_them(show):
    """Two lines tie, and the cheapest comes last. One thread never enters the user's code."""
    profile = {
        "schema": "perfward.profile/1",
        "contexts": [{"tags": [], "regions": []}],
        "names": ["clone3", "solve", "futex_wait", "a.c", "libc.so.6"],
        "frames": [
            [0, 4, None, 0, 2],
            [2, 4, None, 0, 2],
            *([1, None, 3, n, 0] for n in (8, 7, 9)),
        ],
        "calls": [[0, 0], [1, 2], [1, 3], [1, 4], [4, 1], [1, 1]],
        "costs": [
            [call, 0, 0, kind, n]
            for call, kind, n in ((2, 0, 4), (3, 0, 4), (4, 0, 2), (5, 2, 30), (6, 2, 10))
        ],
    }
    Path("p.json").write_text(json.dumps(profile))
    text = perfward("profile", "p.json", "--html", "p.html").stdout
    assert table_under(text, ["self"]) == [["10", "100.0%", "100.0%", "solve", "a.c:7"]]
    assert show(Path("p.html")).rows("functions") == [["10", "100.0%", "solve a.c:7"]]
    waits = [[*row[:3], " ".join(row[3:])] for row in table_under(text, ["time", "share"])]
    assert show(Path("p.html"), cpu="off").rows("functions") == waits
    assert [row[3] for row in waits] == ["solve a.c:9", "futex_wait libc.so.6"]


def test_threads_go_by_their_names_and_order(profile):
    contexts = json.loads((profile / "p.json").read_text())["contexts"]
    assert {each.get("thread") for each in contexts} == {None, "workers", "worker", "worker #2"}
    assert "worker #2" in perfward("profile", profile / "p.json", "--thread", "typo").stdout


@pytest.mark.parametrize("span", [(), (21_200_000, 21_900_000)], ids=["all", "part"])
def test_the_timeline(show, span):
    flags = ("--from", f"{span[0]}ns", "--to", f"{span[1]}ns") if span else ()
    perfward("trace", SPARKS, "--html", "t.html")
    text = perfward("trace", SPARKS, *flags, "--json", "t.json").stdout
    (trace,) = json.loads(Path("t.json").read_text())["traces"]
    browser = show(Path("t.html"), select="_".join(map(str, span)), **{"threads-rows": 99})

    totals = {name.lower(): figure.split(" (")[0] for name, figure in browser.rows("totals")}
    for name, figure, *_ in table_under(f"start\n{text.split(chr(10) * 2)[1]}", ["start"]):
        assert name.startswith("sparks") or totals[name.replace("_", " ").lower()] == figure, name
    threads = [[*row[:4], row[-1]] for row in browser.rows("threads")]
    assert threads == table_under(text, ["thread", "running"])
    assert browser.rows("waits") == table_under(text, ["blocked on"])
    assert browser.rows("collections") == table_under(text, ["GC of"])
    cpus = [[row[0].split()[1], *row[1:4]] for row in browser.rows("cpus")]
    assert cpus == table_under(text, ["capability", "running"])
    kinds = browser.texts(".sparks th")[1:]
    sparks = [[str(each["sparks"][kind]) for kind in kinds] for each in (trace, *trace["cpus"])]
    assert [row[1:] for row in browser.rows("sparks")] == sparks and "fizzled" in kinds
