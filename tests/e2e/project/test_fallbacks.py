"""Each side is built as its own commit says, and `ci` excuses a base only if that fails twice."""

from pathlib import Path

import pytest
from support import document, perfward, report

CAT = {"command": "cat costs.csv", "results": "-"}
HEADER = "echo benchmark,value,unit"


def prices(cost, to="costs.csv"):
    return f"({HEADER}; echo a,{cost},ns) >{to}"


def program(cost, path):
    """A build line that makes a program, which reports the cost."""
    return f"echo '{HEADER}; echo a,{cost},ns' | sed '1i#!/bin/sh' >{path} && chmod +x {path}"


def costs(found, name="a"):
    time = found.metric("time", name)
    return time["base"], time["head"]


def warnings(found):
    return " ".join(found["warnings"])


def commit(repo, **config):
    repo.add_priced_project(**config)
    return repo.commit("Configure")


def test_a_change_to_the_build_line_is_measured_and_bisected(priced):
    good = commit(priced, build=prices(100))
    priced.commit("Nothing")
    bad = commit(priced, build=prices(300))
    found = report("compare", status=1)
    assert costs(found) == (100, 300)
    assert f"the base was built with its own, `{prices(100)}`" in warnings(found)
    assert costs(report("compare", "--config", "perfward.json", status=1)) == (100, 300)
    priced.commit("Nothing")
    assert document("bisect", good, "HEAD")["culprit"] == bad


def test_a_config_from_outside_the_commits_gives_both_sides_its_line(priced):
    commit(priced, build=prices(300))
    Path("../other.json").write_text(Path("perfward.json").read_text())
    assert costs(report("compare", "--config", "../other.json")) == (300, 300)


@pytest.mark.parametrize("line", ["false", "true"])
def test_the_heads_line_stands_in_for_one_that_makes_no_program(priced, line):
    priced.write("cost", "100")
    commit(priced, build=line, benchmarks=[{"name": "other", "command": "true"}])
    priced.write("cost", "300")
    build = 'printf "#!/bin/sh\\necho benchmark,value,unit; echo a,$(cat cost),ns" >p; chmod +x p'
    commit(priced, build=build, benchmarks=[{"command": "./p", "results": "-"}])
    found = report("ci", status=1)
    assert costs(found) == (100, 300)
    assert "that was not measured" in warnings(found)


def test_a_build_that_was_recovered_says_so_without_its_errors(priced):
    commit(priced, build="seq 41 45 | tr 4 x; false")
    commit(priced, build=prices(100))
    progress = perfward("ci").stderr
    assert "It was built with the head's build line" in progress and "x5" not in progress


def test_the_heads_line_stands_in_where_todays_entry_needs_what_it_makes(priced):
    entry = {"name": "new", "command": "cat made", "results": "-"}
    priced.add_priced_project(build="cp costs.csv made", benchmarks=[entry], budget="1s")
    priced.price("Head", a=300, b=100)
    found = report("compare", status=1)
    assert costs(found, "new/a") == (100, 300)
    assert "measured again with the head's build line" in warnings(found)


def test_a_program_that_moved_is_compared_with_its_old_self(priced):
    for cost, path in ((100, "./old"), (300, "./new")):
        commit(priced, build=program(cost, path), benchmarks=[{"command": path, "results": "-"}])
    assert costs(report("ci", "--strict", status=1)) == (100, 300)


def test_a_change_to_env_or_args_is_pointed_out(repo):
    entry = {"exe": "bench", "env": {"THREADS": "4"}, "args": ["quick"]}
    repo.add_simple_project(benchmarks=[entry])
    said = warnings(report("compare", "--filter", "changing"))
    assert '"args" from "" to "quick", and "env" from "" to "THREADS=4"' in said


def test_carried_files_that_break_the_bases_build_are_left_out(priced):
    priced.write("bench.sh", "true")
    commit(priced, build="sh bench.sh", carry=["bench.sh"])
    priced.write("bench.sh", "cat new-function")
    priced.write("new-function", "")
    priced.price("Head", a=300, b=100, c=100)
    found = report("ci", status=1)
    assert found.verdicts() == {"a": "regressed", "b": "unchanged", "c": "added"}
    assert "does not build with the carried files" in warnings(found)
    assert "was carried" not in " ".join(found["notes"])


@pytest.mark.parametrize(("where", "jobs"), [("build", "1"), ("build", "2"), ("run", "1")])
@pytest.mark.parametrize("failures", [1, 2])
def test_a_base_is_excused_after_two_failures_and_not_after_one(
    priced, tmp_path, where, jobs, failures
):
    log = tmp_path / "failures"
    log.touch()
    # A pilot run that fails is tried again, and then unwatched, before it counts as one failure.
    failures = 6 if (where, failures) == ("run", 2) else failures
    flaky = f"if [ -e base ] && [ $(wc -l <{log}) -lt {failures} ]; then echo >>{log}; exit 1; fi"
    if where == "build":
        priced.add_priced_project(build=flaky)
    else:
        priced.add_priced_project(benchmarks=[{**CAT, "command": f"{flaky}; cat costs.csv"}])
    priced.write("base", "")
    priced.commit("Base")
    Path("base").unlink()
    priced.price("Head", a=300, b=100)
    found = report("ci", "--budget", "1s", "--jobs", jobs, status=int(failures == 1))
    assert found["verdict"] == ("regressed" if failures == 1 else "measured")
    assert log.read_text() == "\n" * failures


@pytest.mark.parametrize("cause", ["carry", "entry"])
def test_a_base_that_cannot_run_todays_way_runs_its_own(priced, cause):
    steady = {**CAT, "name": "steady"}
    priced.write("run.sh", "cat costs.csv")
    commit(priced, benchmarks=[{**CAT, "name": "n", "command": "sh run.sh"}, steady])
    priced.write("feature", "")
    if cause == "carry":
        priced.write("run.sh", "cat feature costs.csv")
    command = "sh run.sh" if cause == "carry" else "cat feature && sh run.sh"
    entries = [{**CAT, "name": "n", "command": command}, steady]
    priced.add_priced_project(benchmarks=entries, carry=["run.sh"], budget="1s")
    priced.price("Head", a=300, b=100)
    found = report("ci", status=1)
    assert costs(found, "n/a") == costs(found, "steady/a") == (100, 300)
    assert len(found["benchmarks"]) == 4
    assert "measured again with its own files" in warnings(found)
    assert report("report", status=1).verdicts() == found.verdicts()


def test_a_disk_that_fills_while_the_base_runs_is_not_excused(priced):
    priced.write("run.sh", "LC_ALL=C cat costs.csv >/dev/full")
    commit(priced, benchmarks=[{**CAT, "command": "sh run.sh"}])
    priced.write("run.sh", "cat costs.csv")
    priced.commit("Head")
    assert report("ci", status=3)["verdict"] == "failed"
    perfward("report", status=3)


def test_accept_refuses_a_name_that_no_benchmark_has(priced):
    priced.price("Base", parse=100)
    priced.price("Head", parse=300)
    for _ in ("with nothing stored", "with a comparison"):
        said = perfward("accept", "prase", "5%", "why", status=2).stderr
        assert 'matches no benchmark. The nearest name is "parse"' in said
        perfward("compare", status=1)
    perfward("accept", "parse::nothing", "5%", "why", status=2)
    assert not Path(".perfward-accepted").exists()
    priced.price("Not measured yet", parse=300, write=100)
    perfward("accept", "wri*", "5%", "why")


def test_a_mistyped_gate_is_found_before_a_command_runs(priced, tmp_path):
    command = f"touch {tmp_path}/ran"
    said = perfward("compare", "--cmd", command, command, "--gate", "max_rs", status=3).stderr
    assert 'The nearest is "max_rss"' in said
    entries = [CAT, {"name": "touch", "command": command}]
    commit(priced, benchmarks=entries, overrides={"touch": {"gate": "tiem"}})
    assert '"tiem"' in report("ci", status=3)["reason"]
    assert not (tmp_path / "ran").exists()
