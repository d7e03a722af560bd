"""Runs the real perfward, compilers and git. Every JSON report is checked against the schema."""

import csv
import functools
import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "tests" / "programs"
BUILD = Path(os.environ.get("PERFWARD_TEST_BUILD", ROOT / "build"))
PERFWARD = BUILD / "bin" / "perfward"
SANITIZE = os.environ.get("PERFWARD_TEST_SANITIZE", "")
# Where a libperfward without sanitizers is, for programs whose stacks they would change.
PLAIN = BUILD / "plain" if SANITIZE else BUILD
SCHEMA = json.loads((ROOT / "docs" / "report.schema.json").read_text())

unsanitized = pytest.mark.unsanitized

# Where ci/test.sh puts conda-forge's current Google Benchmark and Catch2.
CURRENT = ROOT / "build-frameworks"
WITH_CURRENT = (f"-I{CURRENT}/include", f"-L{CURRENT}/lib", f"-Wl,-rpath,{CURRENT}/lib")
current = pytest.mark.skipif(not CURRENT.exists(), reason="it needs micromamba")

# Text that every output format would take for its own markup.
NASTY = "</script><img src=x onerror=alert(1)>|`*a*` [b](c) @d #1 ]]> &amp; \"e\" 'f' %s \\ é"

UNKNOWN_PROCESSOR = "libpfm4 no default PMU found"

# Real times, made safe: only a change of more than half counts, and tests plant one of 300%.
LOOSE = ("--threshold", "50%", "--seed", "1")
BUILD_SIMPLE = f"cc -O2 {SANITIZE} simple.c -o bench $(pkg-config --cflags --libs perfward)"

# The tests may themselves run in CI.
INHERITED = ("GIT_", "GITHUB_", "GITLAB_", "CI_", "JENKINS_", "CHANGE_")
for name in [name for name in os.environ if name.startswith(INHERITED)]:
    del os.environ[name]
os.environ.pop("PERFWARD_CACHE", None)
os.environ.update(
    GIT_CONFIG_GLOBAL=os.devnull,
    GIT_CONFIG_NOSYSTEM="1",
    GIT_AUTHOR_NAME="test",
    GIT_AUTHOR_EMAIL="test@example.invalid",
    GIT_COMMITTER_NAME="test",
    GIT_COMMITTER_EMAIL="test@example.invalid",
)


def sh(*words, status=0, env=None, cwd=None):
    done = subprocess.run(
        [str(word) for word in words],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
        cwd=cwd,
        timeout=300,
    )
    expected = status if isinstance(status, tuple) else (status,)
    assert done.returncode in expected, done.stdout + done.stderr
    return done


def perfward(*words, **options):
    return sh(PERFWARD, *words, **options)


class Report(dict):
    def benchmark(self, name=None):
        (found,) = [b for b in self["benchmarks"] if name in (None, b["name"])]
        return found

    def metric(self, metric, name=None):
        return self.benchmark(name)["metrics"][metric]

    def verdicts(self):
        return {b["name"]: b["verdict"] for b in self["benchmarks"]}


def parse_report(text):
    document = json.loads(text)
    jsonschema.validate(document, SCHEMA)
    return Report(document)


def report(*words, **options):
    return parse_report(perfward(*words, "--json", "-", **options).stdout)


def document(*words, **options):
    return json.loads(perfward(*words, "--json", "-", **options).stdout)


@functools.cache
def papi_knows_this_processor():
    """Where it does not, it counts nothing, and only ci/pmu-test.sh tests its counting."""
    return UNKNOWN_PROCESSOR not in document("doctor")["checks"]["papi"]["detail"]


def stored_values(db=".perfward/results.db"):
    rows = query("SELECT benchmark, metric, value FROM results", db=db)
    return {(benchmark, metric): value for benchmark, metric, value in rows}


def query(sql, *parameters, db=".perfward/results.db"):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


def released_database(path, release=ROOT / "tests" / "compat" / "1"):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((release / "database.sql").read_text())
    return path


def stored_samples(benchmark, metric):
    """Each stored series, oldest first, as (value, pair, layout, disturbed) tuples."""
    return [
        [tuple(sample) for sample in result["metrics"][metric].get("samples", [])]
        for run in document("export")["runs"]
        for result in run["benchmarks"]
        if result["name"] == benchmark and metric in result["metrics"]
    ]


def compile_program(output, *arguments, compiler="cc", prefix=BUILD):
    folders = {"PKG_CONFIG_PATH": str(prefix / "lib" / "pkgconfig")}
    flags = sh("pkg-config", "--cflags", "--libs", "perfward", env=folders).stdout.split()
    warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]
    common = ["-O2", "-D_GNU_SOURCE", *warnings, *([] if prefix == PLAIN else SANITIZE.split())]
    sh(compiler, *common, *arguments, "-o", output, *flags)
    return output


def compile_plain(output, *arguments):
    """Never with sanitizers, even where perfward itself has them."""
    return compile_program(output, *arguments, prefix=PLAIN)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def processes_marked(mark):
    """The live processes that have `mark` in their environment."""
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        try:
            if mark.encode() in Path(f"/proc/{pid}/environ").read_bytes():
                found.append(int(pid))
        except OSError:
            continue
    return found


class Repo:
    def __init__(self, path, *clone):
        self.path = path
        path.mkdir()
        self.git(*(("clone", "-q", *clone, ".") if clone else ("init", "-q", "-b", "main")))

    def git(self, *words):
        return sh("git", "-c", "protocol.file.allow=always", *words, cwd=self.path).stdout.strip()

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text)

    def configure(self, **config):
        self.write("perfward.json", json.dumps(config))

    def commit(self, message):
        self.git("add", "--all")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def add_simple_project(self, **config):
        for name in ("simple.c", "work.h"):
            shutil.copy(PROGRAMS / name, self.path)
        usual = {"build": BUILD_SIMPLE, "benchmarks": [{"exe": "bench"}], "layouts": 0}
        # The gate is on an exact metric, so that tests of git and builds never depend on time.
        self.configure(**{**usual, "gate": "factor", "threshold": "50%", **config})

    def set_factor(self, factor):
        text = (PROGRAMS / "work.h").read_text()
        self.write("work.h", text.replace("#define FACTOR 1", f"#define FACTOR {factor}"))

    def add_priced_project(self, **config):
        """Its benchmarks report what costs.csv says, so verdicts are exact and nothing compiles."""
        entry = {"command": "cat costs.csv", "results": "-"}
        self.configure(**{"build": "test ! -e broken", "benchmarks": [entry], **config})

    def price(self, message, costs=None, **more):
        with (self.path / "costs.csv").open("w", newline="") as file:
            rows = [(name, cost, "ns") for name, cost in {**(costs or {}), **more}.items()]
            csv.writer(file).writerows([("benchmark", "value", "unit"), *rows])
        return self.commit(message)
