"""`perfward bisect` on real repositories. tests/unit/stats/test_bisection.c has the noisy cases."""

from pathlib import Path

import pytest
from support import LOOSE, document, perfward


def make_history(repo, costs, broken=()):
    commits = []
    for number, cost in enumerate(costs):
        Path("broken").unlink(missing_ok=True)
        if number in broken:
            repo.write("broken", "")
        commits.append(repo.price(f"Commit {number}", a=100, b=cost))
    return commits


def test_it_steps_over_broken_commits_and_confirms_against_the_parent(priced):
    commits = make_history(priced, [100] * 9 + [103] * 3, broken=(4, 5, 6, 10))
    found = document("bisect", priced.first, "HEAD")
    assert (found["culprit"], found["benchmark"], found["metric"]) == (commits[9], "b", "time")
    assert (found["confirmation"]["base"], found["confirmation"]["head"]) == (
        commits[8],
        commits[9],
    )
    assert found["confirmation"]["change"] == pytest.approx(0.03)
    assert any("unavailable" in step for step in found["evidence"])
    assert priced.git("status", "--porcelain") == ""


def test_a_culprit_among_broken_commits_is_not_guessed(priced):
    commits = make_history(priced, [100, 100, 150, 150, 150], broken=(1, 2))
    found = document("bisect", priced.first, status=3)
    assert (found["culprit"], found["suspects"]) == (None, commits[1:4])


def test_it_names_the_largest_of_several_steps(priced):
    commits = make_history(priced, [100, 104, 104, 104, 115, 115, 119, 119])
    text = perfward("bisect", priced.first).stdout
    assert f"Culprit: {commits[4]} Commit 4" in text and "Other commits cost" in text


def test_creep_has_no_culprit(priced):
    make_history(priced, [100 + i for i in range(1, 9)])
    assert "crept in" in document("bisect", priced.first, status=3)["reason"]


def test_it_goes_into_a_merged_branch(priced):
    priced.git("checkout", "-q", "-b", "feature")
    commits = make_history(priced, [100, 120, 120])
    priced.git("checkout", "-q", "main")
    priced.commit("Meanwhile")
    priced.git("merge", "-q", "--no-ff", "-m", "Merge", "feature")
    merge = priced.git("rev-parse", "HEAD")
    priced.commit("Later")
    found = document("bisect", priced.first)
    assert (found["culprit"], found["merge"]) == (commits[1], merge)


def test_it_follows_a_speed_up_where_nothing_regressed(priced):
    commits = make_history(priced, [100, 100, 80, 80, 80])
    found = document("bisect", priced.first)
    assert (found["culprit"], found["improved"]) == (commits[2], True)
    assert found["confirmation"]["change"] == pytest.approx(-0.2)


def test_the_time_limit_leaves_a_range_to_go_on_with(priced):
    commits = make_history(priced, [100, 120, 120])
    found = document("bisect", priced.first, "--time-limit", "1ms", status=3)
    assert (found["culprit"], found["suspects"]) == (None, commits)
    words = found["reason"].split("`")[1].split()[1:]
    assert document(*words)["culprit"] == commits[1]


def test_it_needs_a_regression_and_its_ends_in_order(priced):
    priced.commit("Same")
    assert "no regression to find" in perfward("bisect", "HEAD~", status=3).stderr
    assert "good commit first" in perfward("bisect", "HEAD", "HEAD~", status=2).stderr


def test_noise_is_not_called_the_absence_of_a_regression(priced):
    # The sides swing between 1000 and 1200 ns, out of step.
    swing = "$((($(wc -l <turns) + $(cat phase)) % 2 * 200 + 1000))"
    command = f"echo >>turns; echo benchmark,value,unit; echo b,{swing},ns"
    priced.add_priced_project(benchmarks=[{"command": command, "results": "-"}])
    for phase in "01":
        priced.write("phase", phase)
        priced.commit(f"Phase {phase}")
    assert "the noise hides" in perfward("bisect", "HEAD~", "--budget", "500ms", status=3).stderr


def test_it_finds_a_real_slowdown(repo):
    good = repo.git("rev-parse", "HEAD")
    repo.commit("Harmless")
    repo.set_factor(4)
    culprit = repo.commit("Slower")
    repo.commit("Harmless")
    words = ("bisect", good, "--gate", "time", "--filter", "changing", *LOOSE)
    found = document(*words, "--explain")
    assert found["culprit"] == culprit
    assert found["culprits"] or found["culprits_note"]
