"""Backfills, series, change points, and taking results out and in again."""

import csv
import io
import itertools
import random
from pathlib import Path

import pytest
from support import LOOSE, NASTY, document, perfward, query, report

RESULTS = "SELECT * FROM results ORDER BY 1, 2, 3, 5"


def series(*words):
    (found,) = document("history", *words)["series"]
    return [(point["commit"], point["value"]) for point in found["points"]]


def changes(*words):
    found = document("changes", *words)["changes"]
    return [(c["benchmark"], c["kind"], c["commit"], round(c["change"], 3)) for c in found]


def test_a_backfill_steps_over_what_does_not_build_and_resumes(priced):
    commits = [priced.price("Second", a=101, b=100)]
    priced.write("broken", "")
    priced.commit("Broken")
    Path("broken").unlink()
    commits += [priced.price("Mended", a=103, b=100), priced.price("Last", a=104, b=100)]

    def states(*words, **options):
        return [commit["state"] for commit in document("run", *words, **options)["commits"]]

    assert states("HEAD~2..HEAD~") == ["measured"]
    assert states(f"{priced.first}..", "--filter", "a") == [
        "measured",
        "failed",
        "stored",
        "measured",
    ]
    assert states(f"{priced.first}..HEAD") == ["measured", "failed", "stored", "measured"]
    assert states(f"{priced.first}..HEAD") == ["stored", "failed", "stored", "stored"]
    assert states("HEAD~..", env={"PERFWARD_REGIONS": "solve"}) == ["measured"]
    assert states("HEAD~..", "--regions", "solve") == ["stored"]
    assert series("a") == list(zip(commits, (101, 103, 104), strict=True))
    assert "▁" in perfward("history").stdout and "Mended" in perfward("history", "a").stdout
    assert "no commit of the range" in perfward("run", "HEAD~3..HEAD~2", status=3).stderr
    assert "older revision comes first" in perfward("run", "HEAD..HEAD~", status=2).stderr


def test_a_rebased_commit_keeps_its_rows_and_leaves_the_series(priced):
    old = priced.price("Slow", a=200, b=100)
    perfward("compare", status=1)
    priced.git("reset", "-q", "--hard", "HEAD~")
    new = priced.price("Better", a=110, b=100)
    perfward("run")
    priced.write("costs.csv", "benchmark,value,unit\na,999,ns\n")
    perfward("run")
    assert series("a") == [(priced.first, 100), (new, 110)]
    assert series("a", "--branch", old) == [(priced.first, 100), (old, 200)]


def test_a_renamed_benchmark_keeps_its_history(priced):
    priced.price("Base", {"old/8": 100})
    perfward("run")
    priced.add_priced_project(renamed={"older": "old", "old": "new"})
    priced.price("Renamed", {"new/8": 150})
    perfward("run")
    assert [value for _, value in series("new/8")] == [100, 150]
    assert report("compare", "--stored", "HEAD~", "HEAD", status=1).verdicts() == {
        "new/8": "regressed"
    }
    assert report("compare", status=1).verdicts() == {"new/8": "regressed"}


def test_pruning_keeps_every_verdict_and_interval(built):
    before = report("compare", "--exe", *built("simple"), *LOOSE, status=1)
    assert "of 0 runs" in perfward("prune").stdout
    assert "of 2 runs" in perfward("prune", "--older-than", "1ms").stdout
    assert query("SELECT sum(length(samples)) FROM series") == [(0,)]
    after = report("report", status=1)
    assert after.verdicts() == before.verdicts()
    for name in ("changing", "steady"):
        for key in ("interval", "decision_interval", "n"):
            assert after.metric("time", name)[key] == pytest.approx(
                before.metric("time", name)[key]
            )


@pytest.mark.parametrize("form", ["--json", "--csv"])
def test_an_export_reads_back_whole_and_only_once(priced, form):
    names = (NASTY, "=1+1", "'quoted", " padded ", "two\nlines", "a;b")
    priced.price("Base", dict.fromkeys(names, 0.1 + 0.2))
    priced.price("Head", dict.fromkeys(names, 1234.5))
    perfward("compare", status=1)
    perfward("export", form, "../out")
    assert document("import", "../out")["added"] == 0
    perfward("import", "../out", "--db", "../copy.db")
    assert query(RESULTS, db="../copy.db") == query(RESULTS)
    assert len(query(RESULTS)) == 2 * len(names)
    stored = report("compare", "--stored", "HEAD~", "HEAD", "--db", "../copy.db", status=1)
    assert stored.benchmark(NASTY)["method"]["paired"] == (form == "--json")
    if form == "--json":
        assert perfward("export", "--db", "../copy.db").stdout == Path("../out").read_text()
    else:
        rows = csv.DictReader(io.StringIO(Path("../out").read_text()))
        assert "'=1+1" in [row["benchmark"] for row in rows]


def test_changes_in_a_table_need_no_repository():
    dice = random.Random(1)
    shapes = {
        "step": lambda i: 110 if i >= 30 else 100,
        "creep": lambda i: 100 + 0.4 * min(max(i - 15, 0), 30),
        "outlier": lambda i: 300 if i in (20, 21, 59) else 100,
        "moved": lambda i: 150 if i >= 30 else 100,
    }
    rows = [
        f"{name},c{i},{shape(i) + dice.gauss(0, 0.3)},ms,{name == 'moved' and i >= 30}"
        for name, shape in shapes.items()
        for i in range(60)
    ] + [f"exact,c{i},{100 if i < 3 else 95},ms,old" for i in range(6)]
    Path("h.csv").write_text("\n".join(["benchmark,commit,value,unit,machine", *rows]))
    perfward("import", "h.csv")
    exact, creep, step = changes()
    assert exact == ("exact", "step", "c3", -0.05)
    assert step[:3] == ("step", "step", "c30") and step[3] == pytest.approx(0.1, abs=0.005)
    assert creep[:2] == ("creep", "creep") and creep[3] == pytest.approx(0.12, abs=0.01)
    assert abs(int(creep[2][1:]) - 16) <= 2


def test_commits_that_git_lacks_go_by_date(priced):
    rows = ["a,z,3,ns,2003-01-01", f"a,{priced.first[:8]},4,ns,1999-01-01", "a,y,2,ns,2002-01-01"]
    Path("../h.csv").write_text("\n".join(["benchmark,commit,value,unit,date", *rows]))
    perfward("import", "../h.csv")
    assert series("a") == [("y", 2), ("z", 3), (priced.first, 4)]


def test_a_series_does_not_depend_on_the_order_in_which_its_runs_came(priced):
    commits = [priced.first, *(priced.price("Next", a=101 + i) for i in range(3))]
    dice = random.Random(1)
    runs = [(commit, 10 * i + level) for i, commit in enumerate(commits) for level in range(1, 32)]
    dice.shuffle(runs)
    for number, (commit, value) in enumerate(runs):
        Path(f"../run-{number}.csv").write_text(
            f"benchmark,commit,value,unit\na,{commit},{value},ns"
        )
    perfward("import", *(f"../run-{number}.csv" for number in range(len(runs))))
    assert query("SELECT count(*) FROM runs") == [(124,)]
    assert series("a") == list(zip(commits, (16, 26, 36, 46), strict=True))


def test_ratios_find_a_step_and_creep_when_every_runner_differs(priced):
    commits = []
    for number, (a, b) in enumerate([(100, 101), (100, 102), (130, 103), (130, 104), (130, 104)]):
        commits.append(priced.price("Next", a=a, b=b))
        perfward("ci", status=(0, 1))
        query("UPDATE machines SET name = ? WHERE name LIKE '%CPU%'", f"runner {number}")
        query("UPDATE series_rows SET value = value * 2")
    assert changes() == [("b", "creep", commits[0], 0.04), ("a", "step", commits[2], 0.3)]


def test_confirming_measures_again_and_settles_it(priced):
    commits = [priced.price("Next", a=100 if i < 3 else 120, b=100) for i in range(6)]
    for commit in commits:
        perfward("run", commit)
    # As if the machine had been slower for the later runs.
    query(
        "UPDATE series_rows SET value = 110 WHERE outcome_id IN"
        " (SELECT id FROM outcomes WHERE benchmark = 'b' AND run_id > 3)"
    )
    found = document("changes", "--confirm")["changes"]
    outcomes = [(c["benchmark"], c["commit"], c["confirmation"]["outcome"]) for c in found]
    assert outcomes == [("a", commits[3], "confirmed"), ("b", commits[3], "refuted")]
    assert changes() == [("a", "step", commits[3], 0.2)]


def test_a_backfill_also_compares_commits_that_are_far_apart(priced):
    commits = [priced.price("Next", a=100) for _ in range(17)]
    perfward("run", f"{priced.first}..")
    pairs = query("SELECT against, commit_id FROM runs WHERE against IS NOT NULL ORDER BY id")
    assert pairs == [*itertools.pairwise(commits), (commits[0], commits[16])]


def test_a_backfill_goes_by_ratios_and_other_flags_are_another_set_up(priced):
    commits = [priced.price("Next", a=100 if i < 2 else 103, b=100) for i in range(8)]
    perfward("run", f"{priced.first}..")
    # As if the machine had been slower for the later commits.
    query(
        "UPDATE series_rows SET value = 1.4 * value WHERE outcome_id IN (SELECT outcomes.id"
        " FROM outcomes JOIN runs ON runs.id = run_id WHERE commit_id IN (?, ?, ?, ?))",
        *commits[4:],
    )
    assert changes() == [("a", "step", commits[2], 0.03)]
    drawn = [value for _, value in series("a")]
    ratios = [after / before for before, after in itertools.pairwise(drawn)]
    assert ratios == pytest.approx([1, 1.03, 1, 1, 1, 1, 1]) and 100 < drawn[0] < 140
    assert [value for _, value in series("b", "--raw")] == [100] * 4 + [140] * 4
    assert [found[:2] for found in changes("b", "--raw")] == [("b", "step")]
    (found,) = document("history", "a")["series"]
    assert found["status"] == "regressed" and found["points"][2]["paired"]["base"] == commits[1]

    done = document("run", "HEAD~2..", env={"CFLAGS": "-O0"})
    assert [commit["state"] for commit in done["commits"]] == ["measured", "measured"]
    points = document("history", "b")["series"][0]["points"]
    assert [p["value"] for p in points if "CFLAGS=-O0" in p["setup"].replace("'", "")] == [100, 100]
    assert "a new set-up" in perfward("history", "b").stdout
