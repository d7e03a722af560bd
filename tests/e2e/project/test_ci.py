"""`perfward ci`: which base it picks in each system, and what it makes of it."""

import json
import shutil
from pathlib import Path

import pytest
from support import NASTY, Repo, parse_report, perfward, query, report

ZEROES = "0" * 40


@pytest.fixture
def origin(priced):
    """main: first, fork, tip. feature: fork, one, two. merge: two merged into tip, for testing."""
    repo = priced
    repo.fork = repo.commit("Fork")
    repo.git("checkout", "-q", "-b", "feature")
    repo.one = repo.price("One", a=150, b=100)
    repo.two = repo.commit("Two")
    repo.git("checkout", "-q", "main")
    repo.tip = repo.commit("Tip")
    repo.git("checkout", "-q", "-b", "merge")
    repo.git("merge", "-q", "--no-ff", "-m", "Test merge", "feature")
    repo.merge = repo.git("rev-parse", "HEAD")
    repo.git("checkout", "-q", "main")
    return repo


def shallow(origin, branch):
    """As CI checks out: one commit, and a detached HEAD."""
    path = origin.path.parent / "clone"
    clone = Repo(path, "--depth", "1", "--branch", branch, origin.path.as_uri())
    clone.git("checkout", "-q", "--detach")
    return clone


def github(name, payload, **variables):
    path = Path("../event.json").resolve()
    path.write_text(json.dumps({"repository": {"default_branch": "main"}, **payload}))
    event = {"GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": str(path)}
    return {"GITHUB_ACTIONS": "true", **event, **variables}


def pull_request(origin, name="pull_request"):
    payload = {"head": {"sha": origin.two}, "base": {"ref": "main", "sha": origin.first}}
    return github(name, {"pull_request": payload}, GITHUB_BASE_REF="main", GITHUB_SHA=origin.merge)


def gitlab(**variables):
    named = {f"CI_{name}": value for name, value in variables.items()}
    return {"GITLAB_CI": "true", "CI_DEFAULT_BRANCH": "main", **named}


def merge_request(origin, kind):
    merged = {"MERGE_REQUEST_TARGET_BRANCH_SHA": origin.tip, "COMMIT_SHA": origin.merge}
    return gitlab(
        MERGE_REQUEST_EVENT_TYPE=kind,
        MERGE_REQUEST_TARGET_BRANCH_NAME="main",
        MERGE_REQUEST_DIFF_BASE_SHA=origin.fork,
        COMMIT_BEFORE_SHA=ZEROES,
        **({} if kind == "detached" else merged),
    )


JENKINS = {"JENKINS_URL": "http://localhost/"}
EVENTS = {
    "github test merge": ("merge", pull_request, "tip"),
    "github pull request's own head": ("feature", pull_request, "fork"),
    "github push": ("main", lambda o: github("push", {"before": o.first}), "first"),
    "github new branch": ("feature", lambda o: github("push", {"before": ZEROES}), "fork"),
    "github first push": ("main", lambda o: github("push", {"before": ZEROES}), "fork"),
    "github force-push": ("feature", lambda o: github("push", {"before": "1" * 40}), "fork"),
    "github force-push to main": ("main", lambda o: github("push", {"before": o.two}), "fork"),
    "github merge queue": (
        "merge",
        lambda o: github("merge_group", {"merge_group": {"base_sha": o.tip}}),
        "tip",
    ),
    "github schedule": ("main", lambda o: github("schedule", {}), "fork"),
    "gitlab merge request": ("feature", lambda o: merge_request(o, "detached"), "fork"),
    "gitlab merged result": ("merge", lambda o: merge_request(o, "merged_result"), "tip"),
    "gitlab merge train": ("merge", lambda o: merge_request(o, "merge_train"), "tip"),
    "gitlab push": ("feature", lambda o: gitlab(COMMIT_BEFORE_SHA=o.one), "one"),
    "jenkins change": ("feature", lambda o: {**JENKINS, "CHANGE_TARGET": "main"}, "fork"),
    "jenkins merged change": ("merge", lambda o: {**JENKINS, "CHANGE_TARGET": "main"}, "tip"),
    "jenkins push": ("main", lambda o: {**JENKINS, "GIT_PREVIOUS_COMMIT": o.first}, "first"),
    "jenkins rebuild": ("main", lambda o: {**JENKINS, "GIT_PREVIOUS_COMMIT": o.tip}, "fork"),
    "git alone": ("feature", lambda o: {}, "fork"),
}


@pytest.mark.parametrize("event", EVENTS)
def test_each_event_gets_its_base_in_a_shallow_clone(origin, event):
    branch, variables, base = EVENTS[event]
    slower = branch != "main" and base != "one"
    clone = shallow(origin, branch)
    done = perfward("ci", env=variables(origin), cwd=clone.path, status=int(slower))
    found = parse_report((clone.path / ".perfward/report.json").read_text())
    assert found["base"]["commit"] == getattr(origin, base)
    assert found["head"]["commit"] == origin.git("rev-parse", branch)
    assert getattr(origin, base)[:10] in done.stdout


@pytest.mark.parametrize("event", ["github test merge", "github push", "jenkins change"])
def test_a_base_that_cannot_be_fetched_is_no_pass(origin, event):
    branch, variables, _ = EVENTS[event]
    clone = shallow(origin, branch)
    clone.git("remote", "set-url", "origin", str(origin.path / "gone"))
    done = perfward("ci", env=variables(origin), cwd=clone.path, status=3)
    assert "fetch-depth: 0" in done.stderr
    assert parse_report((clone.path / ".perfward/report.json").read_text())["verdict"] == "failed"


def test_a_checkout_of_the_target_branch_is_refused(origin):
    clone = shallow(origin, "main")
    variables = pull_request(origin, "pull_request_target")
    done = perfward("ci", env=variables, cwd=clone.path, status=3)
    assert "not of the pull request" in done.stderr


@pytest.mark.parametrize(
    ("fault", "warning"),
    [
        ("none", "there is no earlier commit"),
        ("broken", "does not build"),
        ("crash", "could not run them: a, b"),
        ("other", "the base has none of these benchmarks"),
    ],
)
def test_a_base_that_cannot_be_measured_only_warns(priced, fault, warning):
    if fault == "broken":
        priced.write("broken", "")
    if fault == "crash":
        (priced.path / "costs.csv").unlink()
    if fault != "none":
        priced.price("Base", old=1) if fault == "other" else priced.commit("Base")
        (priced.path / "broken").unlink(missing_ok=True)
        priced.price("Head", a=100, b=100)
    found = report("ci")
    assert found["verdict"] == "measured"
    assert warning in " ".join(found["warnings"])
    if fault == "crash":
        assert found.metric("time", "a")["verdict"] == "incomparable"
    assert warning in Path(".perfward/report.md").read_text()
    head = priced.git("rev-parse", "HEAD")
    assert query("SELECT count(*) FROM results WHERE commit_id = ?", head) == [(2,)]
    assert report("report")["warnings"] == found["warnings"]
    assert report("ci", "--strict", status=3)["verdict"] == "failed"


def test_a_broken_head_is_never_excused(priced):
    priced.write("broken", "")
    priced.commit("Base")
    priced.commit("Head")
    assert "build of the head" in report("ci", status=3)["reason"]
    assert "<error" in Path(".perfward/report.xml").read_text()


def test_the_baseline_catches_what_each_commit_gets_away_with(priced):
    priced.git("tag", "v1")
    priced.add_priced_project(baseline="v1")
    for cost in (101.5, 103, 104.5):
        priced.price("A little slower", a=cost, b=100)
    clone = shallow(priced, "main")
    found = report("ci", cwd=clone.path, status=1)
    assert (found["verdict"], found.verdicts()["a"]) == ("regressed", "unchanged")
    since = found["baseline"]
    assert (since["base"]["commit"], since["benchmarks"][0]["verdict"]) == (
        priced.first,
        "regressed",
    )
    assert found["settings"]["tests"] == since["settings"]["tests"] == 4
    assert report("report", cwd=clone.path, status=1)["baseline"] == since

    priced.commit("Accept\n\nPerfward-Accept: a 3% it checks bounds")
    assert report("ci")["baseline"]["benchmarks"][0]["verdict"] == "accepted"
    priced.add_priced_project(baseline="v9")
    priced.commit("A slip")
    assert 'baseline "v9"' in report("ci", status=3)["reason"]


@pytest.mark.parametrize(("size", "verdict"), [("20%", "accepted"), ("19%", "regressed")])
def test_an_acceptance_holds_up_to_its_size(priced, size, verdict):
    perfward("accept", "a", size, "it", "checks bounds")
    priced.price("Slower", a=120, b=100)
    found = report("ci", status=int(verdict == "regressed"))
    assert found.verdicts() == {"a": verdict, "b": "unchanged"}
    assert found["acceptances"][0]["reason"] == "it checks bounds"
    assert report("compare", "--stored", "HEAD~", "HEAD", status=(0, 1)).verdicts()["a"] == verdict


def test_an_acceptance_applies_once_and_only_to_what_it_names(priced):
    priced.price("Slower", {"a": 100, "b": 100, NASTY: 100})
    priced.price("Slower", {"a": 120, "b": 120, NASTY: 120})
    perfward("compare", status=1)
    assert "20%" in perfward("accept", NASTY, "needed").stdout
    perfward("accept", "a", "max_rss=50%", "another metric")
    expected = {"a": "regressed", "b": "regressed", NASTY: "accepted"}
    assert report("compare", "HEAD~", status=1).verdicts() == expected
    priced.commit("Accept")
    (file, _) = sorted(Path(".perfward-accepted").iterdir())
    shutil.move(file, file.with_name("moved.txt"))
    priced.price("Slower again", {"a": 120, "b": 120, NASTY: 130})
    assert report("ci", status=1).verdicts()[NASTY] == "regressed"


@pytest.mark.parametrize("way", ["rebase", "squash"])
def test_acceptances_survive_a_rebase_or_squash(priced, way):
    priced.git("checkout", "-q", "-b", "feature")
    perfward("accept", "a", "25%", "by file")
    priced.price("Slower\n\nPerfward-Accept: b 25% by trailer", a=120, b=120)
    priced.commit("More")
    priced.git("checkout", "-q", "main")
    base = priced.commit("Meanwhile")
    if way == "rebase":
        priced.git("rebase", "-q", "main", "feature")
    else:
        priced.git("merge", "-q", "--squash", "feature")
        priced.git("commit", "-q", "--no-edit")
    priced.git("checkout", "-q", "main")
    found = report("ci", cwd=shallow(priced, "feature" if way == "rebase" else "main").path)
    assert found["base"]["commit"] == base
    assert (found["verdict"], found.verdicts()) == ("unchanged", {"a": "accepted", "b": "accepted"})


def test_an_acceptance_needs_a_size_and_a_reason(priced):
    assert "give the reason" in perfward("accept", "a", "5%", status=2).stderr
    assert "percentage" in perfward("accept", "a", "5", "why", status=2).stderr
    assert "Give one" in perfward("accept", "a", "why", status=2).stderr
    priced.price("Slower\n\nPerfward-Accept: a 50%", a=120, b=100)
    assert "was not applied" in report("ci", status=1)["warnings"][0]


def test_a_change_that_weakens_the_gate_is_pointed_out(priced):
    extra = {"name": "extra", "command": "true"}
    entries = json.loads(Path("perfward.json").read_text())["benchmarks"]
    priced.add_priced_project(benchmarks=[*entries, extra], strict=True, baseline=priced.first)
    priced.price("Base", a=100, b=100, c=100)
    priced.add_priced_project(overrides={"a": {"threshold": "60%"}}, renamed={"c": "d"})
    priced.price("Head", a=150, d=100)
    found = report("ci")
    assert found.verdicts() == {"a": "unchanged", "b": "removed", "d": "unchanged"}
    assert [warning.split(": ")[1].split(". ")[0] for warning in found["warnings"]] == [
        "it turns strict off.",
        f"it drops the baseline {priced.first}.",
        "it raises the threshold of time from 2% to 60% for a.",
        "extra",
        "b",
    ]


def test_a_kernel_that_carrying_would_hide_is_pointed_out(repo):
    repo.add_simple_project(carry=["simple.c"])
    repo.write("simple.c", Path("simple.c").read_text().replace("steady", "other"))
    repo.commit("Head")
    assert "removes benchmarks: steady" in report("ci", "--filter", "changing")["warnings"][0]
    assert "steady" in report("ci", "--filter", "changing", "--strict", status=3)["reason"]


@pytest.mark.parametrize("gone", ["b", "extra"])
def test_strict_refuses_a_benchmark_that_is_gone(priced, gone):
    entries = json.loads(Path("perfward.json").read_text())["benchmarks"]
    priced.add_priced_project(benchmarks=[*entries, {**entries[0], "name": "extra"}])
    priced.commit("Base")
    if gone == "extra":
        priced.add_priced_project()
    priced.price("Head", {"a": 100} if gone == "b" else {"a": 100, "b": 100})
    assert report("ci")["verdict"] == "unchanged"
    for command in ("report", "ci"):
        assert f"removes benchmarks: {gone}" in report(command, "--strict", status=3)["reason"]


def test_github_gets_a_summary_and_annotations_that_names_cannot_forge(priced):
    name = "::error::forged 100%0A"
    before = priced.price("Base", {name: 100})
    priced.price("Head", {name: 200})
    summary = Path("../summary.md").resolve()
    summary.write_text("An earlier step's\n")
    variables = github("push", {"before": before}, GITHUB_STEP_SUMMARY=str(summary))
    first, *lines = perfward("ci", env=variables, status=1).stdout.splitlines()
    fence = lines.index(f"::{first.removeprefix('::stop-commands::')}::")
    (annotation,) = lines[fence + 1 :]
    assert annotation.startswith("::error title=perfward::::error::forged 100%250A regressed: time")
    assert summary.read_text() == "An earlier step's\n\n" + Path(".perfward/report.md").read_text()
    assert priced.git("status", "--porcelain") == ""
