"""Comparing revisions of real repositories."""

import hashlib
import json
from pathlib import Path

import pytest
from support import BUILD_SIMPLE, LOOSE, Repo, perfward, query, report, sh, unsanitized

ONE = ("--filter", "changing")


def factors(*words, status=0, **options):
    factor = report("compare", *words, *ONE, status=status, **options).metric("factor")
    return factor["base"], factor["head"]


def fingerprint(folder):
    files = [p for p in sorted(folder.rglob("*")) if p.is_file() and ".perfward" not in p.parts]
    return {path: hashlib.sha1(path.read_bytes()).hexdigest() for path in files}


def test_a_slower_commit_is_caught_stored_and_reported_again(repo):
    base = repo.git("rev-parse", "HEAD")
    repo.set_factor(4)
    head = repo.commit("Slow <it> down")
    found = report("compare", "--gate", "time", "--layouts", "8", *LOOSE, status=1)

    assert found.verdicts() == {"changing": "regressed", "steady": "unchanged"}
    assert (found["base"]["commit"], found["base"]["label"]) == (base, "first parent")
    assert (found["head"]["commit"], found["head"]["dirty"]) == (head, False)
    assert "GCC" in found["compiler"]
    assert found.benchmark("steady")["method"]["layouts"] == 8
    rows = query(
        "SELECT commit_id, unit, value FROM results"
        " WHERE benchmark = 'changing' AND metric = 'time'"
    )
    time = found.metric("time", "changing")
    assert rows == [
        (base, "ns", pytest.approx(time["base"])),
        (head, "ns", pytest.approx(time["head"])),
    ]
    assert report("report", status=1) == found
    assert report("report", "HEAD~1", "HEAD", status=1) == found


def test_uncommitted_work_is_the_head_and_nothing_of_the_users_is_touched(repo):
    repo.write("notes.txt", "stashed")
    repo.git("stash", "--include-untracked")
    repo.write("staged.txt", "staged")
    repo.git("add", "staged.txt")
    repo.write("untracked.h", "#define FACTOR 3\n")
    repo.write("simple.c", '#include "untracked.h"\n' + (repo.path / "simple.c").read_text())
    status = repo.git("status", "--porcelain")
    before = fingerprint(repo.path)

    found = report("compare", *ONE, status=1)
    assert (found.metric("factor")["base"], found.metric("factor")["head"]) == (1, 3)
    assert found["head"]["dirty"]
    assert fingerprint(repo.path) == before
    assert repo.git("status", "--porcelain") == status
    stored = query("SELECT commit_id, value FROM results WHERE metric = 'factor'")
    assert stored == [(repo.git("rev-parse", "HEAD"), 1), (None, 3)]


def test_the_default_base_is_the_merge_base(repo):
    fork = repo.commit("Fork")
    repo.set_factor(9)
    repo.commit("Main moves on")
    repo.git("checkout", "-q", "-b", "topic", fork)
    repo.set_factor(2)
    repo.commit("One")
    repo.commit("Two")
    base = report("compare", *ONE, status=1)["base"]
    assert (base["commit"], base["label"]) == (fork, "merge base with main")
    assert factors("main..topic") == (9, 2)
    assert factors("main...topic", status=1) == (1, 2)


def test_it_works_from_a_subfolder_of_a_detached_worktree(repo, tmp_path):
    repo.set_factor(2)
    repo.write("sub/file", "")
    repo.commit("Second")
    repo.git("worktree", "add", "-q", "--detach", tmp_path / "other")
    assert factors(status=1, cwd=tmp_path / "other" / "sub") == (1, 2)
    assert (tmp_path / "other" / ".perfward" / "results.db").exists()


def test_perfwards_own_output_does_not_make_a_tree_dirty(repo):
    for _ in range(2):
        perfward("run", *ONE, "--json", "out.json", "--db", "mine.db")
        assert not json.loads(Path("out.json").read_text())["head"]["dirty"]


def test_each_side_is_built_once_in_a_checkout_that_knows_its_commit(repo, tmp_path):
    log = tmp_path / "builds"
    repo.add_simple_project(
        build=f'echo "$(git describe --tags) ${{#PWD}}" >>{log} && {BUILD_SIMPLE}'
    )
    repo.git("tag", "old", repo.commit("Log builds"))
    repo.set_factor(2)
    repo.git("tag", "new", repo.commit("Slow"))
    for _ in range(2):
        assert factors(status=1) == (1, 2)
    (head, head_length), (base, base_length) = sorted(
        line.split() for line in log.read_text().splitlines()
    )
    assert (base, head, base_length) == ("old", "new", head_length)
    factors("--rebuild", status=1)
    assert len(log.read_text().splitlines()) == 4


def test_a_cached_build_keeps_what_it_did_to_tracked_files(repo):
    repo.write("bench", "a stale program that someone committed")
    repo.commit("Commit the program")
    for _ in range(2):
        assert report("run", *ONE).metric("factor")["head"] == 1


def test_the_heads_config_serves_both_sides(repo):
    repo.write("perfward.json", "broken")
    repo.git("rm", "-q", "simple.c")
    repo.commit("No benchmark")
    repo.add_simple_project()
    repo.commit("Bring it back")
    assert 'under "carry"' in perfward("compare", status=3).stderr
    repo.add_simple_project(carry=["simple.c"])
    repo.commit("Carry it")
    repo.write("perfward.json", "broken again")
    notes = report("compare", "HEAD~2", "HEAD", *ONE)["notes"]
    assert notes[0].startswith("The head's perfward.json was used")


def test_a_repository_with_no_commit_can_be_run(tmp_path):
    repo = Repo(tmp_path / "new")
    repo.add_simple_project()
    head = report("run", *ONE, cwd=repo.path)["head"]
    assert (head["commit"], head["dirty"]) == (None, True)
    assert "no commit" in perfward("compare", status=3, cwd=repo.path).stderr


def test_a_makefile_that_forgets_headers_never_gives_a_stale_program(repo):
    repo.write("Makefile", f"bench: simple.c\n\t{BUILD_SIMPLE.replace('$', '$$')}\n")
    repo.add_simple_project(build="make")
    repo.commit("Use make")
    for factor in (2, 3):
        repo.set_factor(factor)
        assert factors(status=1) == (1, factor)


@unsanitized
def test_init_finds_a_cmake_target(repo):
    repo.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(p C)\nfind_package(perfward REQUIRED)\n"
        "add_executable(speed simple.c)\ntarget_link_libraries(speed perfward::perfward)\n",
    )
    assert "already exists" in perfward("init", status=2).stderr
    perfward("init", "--force")
    repo.commit("Use CMake")
    for factor in (2, 3):
        repo.set_factor(factor)
        assert factors("--gate", "factor", status=1) == (1, factor)


def test_carry_brings_todays_benchmarks_to_commits_that_had_none(repo):
    repo.git("rm", "-q", "simple.c", "perfward.json")
    first = repo.commit("No benchmarks")
    repo.set_factor(2)
    second = repo.commit("Still none")
    repo.add_simple_project(carry=["simple.c"])
    repo.set_factor(7)
    found = report("compare", first, second, *ONE, status=1)
    assert (found.metric("factor")["base"], found.metric("factor")["head"]) == (1, 2)
    assert "simple.c was carried from the working tree." in found["notes"]

    repo.add_simple_project(carry=["missing"])
    assert '"carry" names missing' in perfward("compare", status=2).stderr


def test_link_shares_ignored_data(repo):
    repo.write(".gitignore", "/corpus\n*.big\n")
    repo.write("data/README", "tracked")
    benchmarks = [{"name": "read", "command": "cat corpus/a data/b.big data/README"}]
    repo.configure(benchmarks=benchmarks, link=["corpus", "data/"])
    repo.commit("Read data")
    repo.write("data/b.big", "b")
    assert '"link" names corpus' in perfward("run", status=2).stderr
    repo.write("corpus/a", "a")
    for extra in ([], ["--rebuild"]):
        assert report("compare", "HEAD", *LOOSE, *extra).metric("time")["base"] > 0
    assert Path("corpus/a").read_text() == "a"


def test_each_side_gets_its_own_commit_of_a_submodule(repo, tmp_path):
    library = Repo(tmp_path / "library")
    library.write("factor.h", "#define FACTOR 1\n")
    library.commit("One")
    repo.git("submodule", "add", "-q", library.path, "deps/lib")
    repo.add_simple_project(build=f"{BUILD_SIMPLE} -include deps/lib/factor.h")
    repo.commit("Add the library")
    repo.write("deps/lib/factor.h", "#define FACTOR 2\n")
    found = report("compare", *ONE, status=1)
    assert (found["head"]["dirty"], found.metric("factor")["head"]) == (True, 2)

    repo.git("-C", "deps/lib", "commit", "-qam", "Two")
    repo.commit("Update the library")
    before = fingerprint(repo.path)
    assert factors("HEAD~1", "HEAD", status=1) == (1, 2)
    assert fingerprint(repo.path) == before

    repo.git("submodule", "deinit", "-q", "-f", "deps/lib")
    assert factors("HEAD", "HEAD~1") == (2, 1)
    repo.git("clone", "-q", ".", tmp_path / "clone")
    assert "git submodule update" in perfward("compare", status=3, cwd=tmp_path / "clone").stderr


def test_a_failed_build_shows_its_log_and_leaves_no_stale_report(repo):
    repo.write("simple.c", "#error this is the cause\n")
    Path("../r.json").write_text('{"verdict": "unchanged"}')
    done = perfward("compare", "--json", "../r.json", status=3)
    assert "the build of the head" in done.stderr
    assert "#error this is the cause" in done.stderr
    assert json.loads(Path("../r.json").read_text())["verdict"] == "failed"
    assert "this is the cause" in report("run", status=3)["reason"]


def test_a_shallow_clone_is_told_how_to_deepen(repo, tmp_path):
    repo.commit("Second")
    sh("git", "clone", "-q", "--depth", "1", repo.path.as_uri(), tmp_path / "shallow")
    for words in ([], ["HEAD~1"]):
        assert (
            "git fetch --unshallow"
            in perfward("compare", *words, status=3, cwd=tmp_path / "shallow").stderr
        )


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["compare", "nope"], 2, 'unknown revision "nope"'),
        (["compare", "--", "--output=x"], 2, "unknown revision"),
        (["compare"], 3, "HEAD is the first commit"),
        (["run", "--filter", "stedy"], 3, 'matches no benchmark. The nearest name is "steady"'),
        (["run", "--metrics", "instrucions"], 2, 'Did you mean "instructions"?'),
        (["run", "--config", "none.json"], 2, "cannot open none.json"),
        (["report"], 3, "nothing is stored"),
    ],
)
def test_a_wrong_call_gets_the_way_out(repo, words, status, message):
    assert message in perfward(*words, status=status).stderr


def test_a_wrong_project_gets_the_way_out(repo, tmp_path):
    repo.add_simple_project(benchmarks=[{"exe": "missing"}])
    assert "the build did not make missing" in perfward("run", status=3).stdout
    repo.add_simple_project(benchmarks=[{"exe": "bench"}, {"exe": "bench"}])
    assert 'a benchmark named "changing"' in perfward("list", status=2).stderr
    repo.add_simple_project(benchmarks=[{"exe": "bench"}, {"exe": "bench", "name": "again"}])
    assert "again/steady" in perfward("list").stdout
    repo.write("perfward.json", '{\n"benchmark": []}')
    assert 'perfward.json:2: unknown key "benchmark"' in perfward("compare", status=2).stderr
    Path("perfward.json").unlink()
    assert "perfward init" in perfward("run", status=2).stderr
    assert "not in a git repository" in perfward("compare", status=2, cwd=tmp_path).stderr


def test_overrides_beat_the_config_and_flags_beat_both(repo):
    repo.add_simple_project(overrides={"chang*": {"threshold": "150%"}})
    repo.set_factor(2)
    assert report("compare", *ONE).metric("factor")["threshold"] == 1.5
    assert report("report", "--threshold", "10%", status=1).metric("factor")["threshold"] == 0.1


def test_an_uncommitted_edit_of_a_carried_benchmark_spoils_no_history(priced):
    priced.add_priced_project(carry=["costs.csv"])
    priced.commit("Carry the costs")
    priced.write("costs.csv", "benchmark,value,unit\na,900,ns\n")
    assert report("compare", "HEAD")["base"]["dirty"]
    assert query("SELECT DISTINCT commit_id FROM results") == [(None,)]
    priced.git("checkout", "costs.csv")
    assert not report("compare", priced.first)["base"]["dirty"]
