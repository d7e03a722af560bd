"""How costs grow with the size of the database, of the remote, and of a suite."""

import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from subject import HERE, Json, Subject, run

LATER_RUNS = 20
MOST_MIGRATED = 1000  # commits


class Version(NamedTuple):
    released: bool
    build: Path
    folder: Path

    @property
    def perfward(self) -> Path:
        return self.build / "bin" / "perfward"


def versions(subject: Subject) -> Iterator[Version]:
    """This one, and the first release if there is a build of it."""
    for released, build in ((False, subject.perfward.parents[1]), (True, subject.released)):
        if build:
            folder = subject.folder / ("released" if released else "current")
            folder.mkdir(exist_ok=True)
            yield Version(released, build, folder)


def cost(*words: object, cwd: Path, allowed: tuple[int, ...] = (0, 1)) -> Json:
    """Through GNU time, since a direct child's peak memory would start at this process's own."""
    start = time.monotonic()
    command = ["/usr/bin/time", "--format", "%U %S %M", *map(str, words)]
    child = subprocess.run(
        command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False
    )
    if child.returncode not in allowed:
        raise RuntimeError(f"{words} failed: {child.stderr}")
    user, system, kib = map(float, child.stderr.split()[-3:])
    seconds = time.monotonic() - start
    return {"seconds": seconds, "cpu_seconds": user + system, "peak_bytes": 1024 * kib}


def make_repository(folder: Path, size: int) -> list[str]:
    run("git", "init", "-q", "-b", "main", folder)
    commit = "commit refs/heads/main\ncommitter a <a@example.invalid> {} +0000\ndata 8\nA change\n"
    stream = "".join(commit.format(1700000000 + 3600 * i) for i in range(size))
    subprocess.run(
        ["git", "fast-import", "--quiet"], cwd=folder, input=stream, text=True, check=True
    )
    return run("git", "rev-list", "--reverse", "main", cwd=folder).split()


def multiply(version: Version, database: Path, commits: list[str]) -> None:
    """Copies the one real comparison, with all its metrics and samples, for every commit."""
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("CREATE TEMP TABLE commits (number INTEGER PRIMARY KEY, id TEXT)")
        connection.executemany("INSERT INTO commits (id) VALUES (?)", [(c,) for c in commits])
        script = "scale_released.sql" if version.released else "scale.sql"
        connection.executescript((HERE / script).read_text())


def measure_seed(version: Version) -> Path:
    """A comparison of 200 benchmarks, with the default settings."""
    program, seed = version.folder / "many", version.folder / "seed.db"
    if not seed.exists():
        package = version.build / "lib" / "pkgconfig" / "perfward.pc"
        flags = run("pkg-config", "--cflags", "--libs", package).split()
        run("cc", "-O2", HERE / "subject" / "many.c", "-o", program, *flags)
        run(version.perfward, "compare", "--exe", program, program, "--db", seed, allowed=(0, 1))
    return seed


def costs_at(subject: Subject, version: Version, size: int) -> Iterator[Json]:
    seed = measure_seed(version)
    exported = json.loads(run(version.perfward, "export", "--db", seed))

    def new_run() -> Path:
        for each in exported["runs"]:
            each["uid"] = uuid.uuid4().hex
        (version.folder / "run.json").write_text(json.dumps(exported))
        return version.folder / "run.json"

    repo, database = version.folder / f"repo-{size}", version.folder / f"{size}.db"
    database.write_bytes(seed.read_bytes())
    multiply(version, database, make_repository(repo, size))
    os.sync()
    yield {"name": "The file", "bytes": database.stat().st_size}
    tasks: dict[str, tuple[Callable[[], tuple[object, ...]], Path, int]] = {
        "Storing a run": (lambda: ("import", new_run()), version.folder, 5),
        "`compare --stored`": (lambda: ("compare", "--stored", "HEAD~", "HEAD"), repo, 5),
        "`changes`": (lambda: ("changes",), repo, 1 if version.released else 3),
        "`dashboard`": (lambda: ("dashboard", "site"), repo, 1),
    }
    for name, (words, folder, times) in tasks.items():
        for _ in range(times):
            yield {"name": name, **cost(version.perfward, *words(), "--db", database, cwd=folder)}
    scripts = [path.stat().st_size for path in (repo / "site" / "data").iterdir()]
    yield {"name": "The dashboard's overview", "bytes": (repo / "site/index.html").stat().st_size}
    yield {"name": "Its largest series", "bytes": max(scripts)}
    if version.released and size <= MOST_MIGRATED:
        words_ = ("compare", "--stored", "HEAD~", "HEAD", "--db", database)
        yield {"name": "Migrating it", **cost(subject.perfward, *words_, cwd=repo)}
        yield {"name": "The file, migrated", "bytes": database.stat().st_size}
    database.unlink()
    shutil.rmtree(repo)


def scale(subject: Subject, commits: int) -> Iterator[Json]:
    """At that many commits, and at a tenth."""
    for size in (commits // 10, commits):
        for version in versions(subject):
            for record in costs_at(subject, version, size):
                yield {**record, "size": size, "released": version.released}


def push_copies(remote: Path, archive: bytes, uids: list[str], count: int) -> None:
    """As so many jobs would. Each copy has uids of its own, so it holds other runs."""
    with subprocess.Popen(
        ["git", "fast-import", "--quiet", "--depth=0"], cwd=remote, stdin=subprocess.PIPE
    ) as git:
        assert git.stdin
        for _ in range(count):
            copy = archive
            for uid in uids:
                copy = copy.replace(uid.encode(), uuid.uuid4().hex.encode())
            blob = hashlib.sha1(b"blob %d\0%b" % (len(copy), copy)).hexdigest()
            git.stdin.write(
                b"commit refs/perfward/results/%b\ncommitter a <a@example.invalid> 0 +0000\n"
                b"data 0\nM 100644 inline results.db\ndata %d\n%b\n"
                % (blob.encode(), len(copy), copy)
            )
    run("git", "pack-refs", "--all", cwd=remote)


def sharing_costs(subject: Subject, version: Version, runs: int) -> Iterator[Json]:
    seed, remote = measure_seed(version), version.folder / "remote.git"
    run("git", "init", "-q", "--bare", remote)
    # Copies would make deltas of each other, which real runs do not.
    run("git", "config", "pack.window", "0", cwd=remote)
    ref = run(version.perfward, "push", remote, "--db", seed, cwd=subject.repo).split()[-1]
    stored = sum(path.stat().st_size for path in remote.glob("objects/??/*"))
    show = ["git", "cat-file", "blob", f"{ref.rstrip('.')}:results.db"]
    archive = subprocess.run(show, cwd=remote, capture_output=True, check=True).stdout
    with closing(sqlite3.connect(seed)) as connection:
        rows = connection.execute("SELECT uid FROM runs UNION SELECT uid FROM comparisons")
        uids = [uid for (uid,) in rows]
        (samples,) = connection.execute(
            "SELECT avg(nullif(sample_count, 0)) FROM series"
        ).fetchone()

    def timed(name: str, *words: object) -> Json:
        return {"name": name, **cost(version.perfward, *words, cwd=subject.repo, allowed=(0,))}

    database = subject.fresh_database()
    push_copies(remote, archive, uids, runs - 1)
    yield timed("First `pull`", "pull", remote, "--db", database)
    yield {"name": "A CI run in the database", "bytes": database.stat().st_size / runs}
    yield {"name": "A CI run on the remote", "bytes": stored}
    yield {"name": "Samples in a series", "count": samples}
    push_copies(remote, archive, uids, LATER_RUNS)
    yield timed(f"`pull` of {LATER_RUNS} more", "pull", remote, "--db", database)
    if not version.released:
        yield timed("`compact`", "compact", remote)
        yield timed("`pull` after that", "pull", remote, "--db", database)
        yield timed("First `pull` after that", "pull", remote, "--db", subject.fresh_database())
    database.unlink()
    shutil.rmtree(remote)


def sharing(subject: Subject, runs: int) -> Iterator[Json]:
    """What a CI run adds, and the time to pull and to compact that many."""
    for version in versions(subject):
        for record in sharing_costs(subject, version, runs):
            yield {**record, "size": runs, "released": version.released}


def suite_size(subject: Subject, repeats: int) -> Iterator[Json]:
    """Each kernel is a function of its own, and gets the same small budget."""
    for size in (200, 2000):
        kernel = "PW_BENCH(k{0}, b) {{ PW_LOOP(b) {{ PW_KEEP(work({0})); }} }}\nPW_ARGS(k{0}, 1)\n"
        work = "static int work(int x) { for (int i = 0; i < 99; i++) PW_OPAQUE(x); return x; }\n"
        kernels = "".join(kernel.format(number) for number in range(size))
        (subject.folder / "suite.c").write_text(f"#include <perfward.h>\n{work}{kernels}PW_MAIN()")
        flags = run("pkg-config", "--cflags", "--libs", "perfward").split()
        run("cc", "-O1", "suite.c", "-o", "suite", *flags, cwd=subject.folder)
        words = ("prlimit", "--nofile=256", subject.perfward, "compare", "--exe", "suite", "suite")
        for _ in range(repeats):
            flags = ["--budget", "60ms", "--quiet", "--json", "suite.json", "--db"]
            spent = cost(
                *words, *flags, subject.fresh_database(), cwd=subject.folder, allowed=(0, 1, 3)
            )
            benchmarks = json.loads((subject.folder / "suite.json").read_text())["benchmarks"]
            judged = [each["metrics"]["time"] for each in benchmarks if each["verdict"] != "failed"]
            pairs = sum(metric["n"][1] for metric in judged)
            yield {"size": size, "judged": len(judged), "pairs": pairs, **spent}
