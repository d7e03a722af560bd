"""Results on a git remote, and the way there from the first format: nothing is ever lost."""

import json
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import PERFWARD, perfward, query, released_database, report, sh

RESULTS = "SELECT * FROM results ORDER BY 1, 2, 3, 5"


@pytest.fixture
def remote(priced, tmp_path):
    sh("git", "init", "-q", "--bare", tmp_path / "remote.git")
    priced.git("remote", "add", "origin", tmp_path / "remote.git")
    return tmp_path / "remote.git"


def refs(remote, kind="results"):
    listing = ("for-each-ref", "--format=%(refname)", f"refs/perfward/{kind}")
    return sh("git", "-C", remote, *listing).stdout.split()


def job(number):
    Path("../job.csv").write_text(f"benchmark,commit,value,unit\nb,c{number},{number}.1,ns\n")
    perfward("import", "../job.csv", "--db", f"../job-{number}.db")
    return f"../job-{number}.db"


def put_as_it_is(remote, path):
    """As the first release pushes a database."""
    blob = sh("git", "-C", remote, "hash-object", "-w", Path(path).resolve()).stdout.strip()
    script = f"git commit-tree -m r $(printf '100644 blob {blob}\\tresults.db' | git mktree)"
    commit = sh("sh", "-c", script, cwd=remote).stdout.strip()
    sh("git", "-C", remote, "update-ref", f"refs/perfward/results/{blob}", commit)
    return blob


def pulled(**options):
    Path("../fresh.db").unlink(missing_ok=True)
    perfward("pull", "--db", "../fresh.db", **options)
    return query(RESULTS, db="../fresh.db")


def exported(db=".perfward/results.db"):
    runs = json.loads(perfward("export", "--db", db).stdout)["runs"]
    return {run["uid"]: run for run in runs}


def hook(remote, name, text):
    (remote / "hooks" / name).write_text(f"#!/bin/sh\n{text}\n")
    (remote / "hooks" / name).chmod(0o755)


def test_everything_comes_back_from_both_formats_and_after_compacting(remote):
    put_as_it_is(remote, released_database("../old.db"))
    perfward("merge", "../old.db", job(1), "--db", "../all.db")
    perfward("push", "--db", "../job-1.db")
    whole = exported("../all.db")
    perfward("pull")
    assert exported() == whole
    assert "Replaced 2 databases on the remote by 1" in perfward("compact").stdout
    assert "nothing to compact" in perfward("compact").stdout and len(refs(remote)) == 1
    assert pulled() == query(RESULTS)
    assert exported("../fresh.db") == whole
    assert perfward("report", "--db", "../fresh.db", status=1).stdout

    # Whoever has all that it holds does not fetch it.
    trace = Path("../trace").resolve()
    assert "0 new runs" in perfward("pull", env={"GIT_TRACE": str(trace)}).stdout
    assert "refs/perfward/results/" not in trace.read_text()

    perfward("compact", "--older-than", "1ms")
    assert pulled() == query(RESULTS) and len(refs(remote) + refs(remote, "contents")) == 2
    assert query("SELECT sum(length(samples)) FROM series", db="../fresh.db") == [(0,)]


def test_what_is_appended_to_other_results_keeps_every_reference(remote):
    perfward("merge", released_database("../old.db"), "--db", "../all.db")
    for db in ("../all.db", job(1)):
        perfward("push", "--db", db)
    perfward("run")
    perfward("merge", ".perfward/results.db", "../job-1.db", "--db", "../all.db")
    assert "new runs" in perfward("pull").stdout
    assert exported() == exported("../all.db")
    expected = report("report", "--db", "../old.db", status=1)
    assert report("report", status=1)["benchmarks"] == expected["benchmarks"]
    assert query("PRAGMA foreign_key_check") == []


def test_tables_of_any_length_come_back_through_several_fetches(remote):
    """Rows are inserted many at a time, and each compacted database is a fetch of its own."""
    dice = random.Random(1)
    for number, count in enumerate((1, 39, 40, 41, 203)):
        values = [dice.choice((7, 7, 0.1, dice.random())) for _ in range(count)]
        rows = "".join(f"b{i},c{number},{value},ns\n" for i, value in enumerate(values))
        Path("../job.csv").write_text(f"benchmark,commit,value,unit\n{rows}")
        perfward("import", "../job.csv", "--db", f"../job-{number}.db")
        perfward("merge", f"../job-{number}.db", "--db", "../all.db")
        perfward("push", "--db", f"../job-{number}.db")
        perfward("compact")
    assert len(refs(remote, "contents")) == 5
    assert pulled() == query(RESULTS, db="../all.db")
    assert exported("../fresh.db") == exported("../all.db")

    # The last fetch fails, while the one before it is being merged.
    blob = refs(remote)[-1].split("/")[-1]
    lost = (remote / "objects" / blob[:2] / blob[2:]).rename("../lost")
    assert "git fetch" in perfward("pull", status=3).stderr
    assert query("SELECT count(*) FROM runs") == [(4,)]
    lost.rename(remote / "objects" / blob[:2] / blob[2:])
    assert "1 new run" in perfward("pull").stdout


def test_a_database_of_over_128_mib_is_merged(remote):
    query("CREATE TABLE ballast AS SELECT zeroblob(129 << 20)", db=job(1))
    put_as_it_is(remote, "../job-1.db")
    assert len(pulled()) == 1


def test_what_cannot_be_merged_is_an_error_and_is_never_deleted(remote):
    Path("../bad").write_text("not a database")
    bad = put_as_it_is(remote, "../bad")
    perfward("push", "--db", job(1))
    for command in ("pull", "compact", "pull"):
        error = perfward(command, status=3).stderr
        assert f"{bad} was left out" in error and "1 of the remote's databases" in error
    assert len(query(RESULTS)) == 1 and f"refs/perfward/results/{bad}" in refs(remote)


def test_no_room_to_unpack_is_an_error(remote):
    perfward("push", "--db", job(1))
    job(2)
    words = ("prlimit", "--fsize=20000", PERFWARD, "pull", "--db", "../job-2.db")
    assert "was left out" in sh(*words, status=3).stderr
    assert "1 new run" in perfward("pull", "--db", "../job-2.db").stdout


def test_compacting_survives_a_loss_a_kill_and_a_job_that_pushes_meanwhile(remote, tmp_path):
    for number in (1, 2):
        perfward("push", "--db", job(number))
    before = refs(remote)
    hook(remote, "post-receive", 'while read -r _ _ ref; do git update-ref -d "$ref"; done')
    error = perfward("compact", status=3).stderr
    assert "could not be read back" in error and "No result was lost" in error
    assert refs(remote) == before

    # The replacement has arrived, and nothing is deleted yet.
    pid = tmp_path / "pid"
    hook(remote, "post-receive", f"kill -9 $(cat {pid})")
    killed = f"echo $$ >{pid}; exec {PERFWARD} compact"
    sh("sh", "-c", killed, status=-signal.SIGKILL, env={"TMPDIR": str(tmp_path)})
    assert len(refs(remote)) == 3 and len(pulled()) == 2

    late = f"cd {os.getcwd()} && env -u GIT_DIR {PERFWARD} push --db {job(3)}"
    hook(remote, "post-receive", f"rm hooks/post-receive; {late}")
    assert "Replaced 3" in perfward("compact").stdout
    assert len(refs(remote)) == 2 and len(pulled()) == 3


def test_a_migration_that_is_killed_leaves_one_format_or_the_other(tmp_path):
    rows = query(RESULTS, db=released_database(tmp_path / "old.db"))
    killed = 0
    for attempt in range(2000):
        folder = tmp_path / f"attempt-{attempt}"
        folder.mkdir()
        db = shutil.copy(tmp_path / "old.db", folder / "r.db")
        child = subprocess.Popen([PERFWARD, "export", "--db", db], stdout=subprocess.DEVNULL)
        while child.poll() is None and not (folder / "r.db-journal").exists():
            pass
        time.sleep(0.001 * (attempt % 12))
        child.kill()
        killed += child.wait() != 0
        copy = shutil.copytree(folder, tmp_path / f"copy-{attempt}") / "r.db"
        assert query("PRAGMA integrity_check", db=copy) == [("ok",)]
        assert query(RESULTS, db=copy) == rows
        perfward("report", "--db", db, status=1)
        assert query(RESULTS, db=db) == rows and query("PRAGMA user_version", db=db) == [(3,)]
        if killed == 12:
            break
    assert killed == 12
