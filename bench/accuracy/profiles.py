"""Whether `compare --explain` names a planted function, and `profile` beside `perf record`."""

import json
import math
import random
import shutil
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from results import Results, table
from scipy import stats
from subject import HERE, Json, Subject, run

Cells = tuple[str, ...]
SLOWDOWN = 0.05
WORKS = ("HASHING", "CHASING", "DIVIDING", "BRANCHING")
WAITS = ("SLEEPING", "LOCKING", "POLLING")
KINDS = (
    *("plain", "inlined", "library", "waiting") * 4,
    *("new", "libc", "thread", "command"),
)
WAYS = ("alone", "threads", "switching")
FUNCTIONS = tuple(work.lower() for work in WORKS)
RATE_HZ = 999
CC = "cc -O2 -g -D_GNU_SOURCE -pthread"
PERFWARD_FLAGS = "$(pkg-config --cflags --libs perfward)"


@dataclass
class Stage:
    name: str
    work: str
    ns: float
    qualifier: str = "APART"

    def source(self, prices: dict[str, float], more_ns: float = 0) -> str:
        units = round((self.ns + more_ns) / prices.get(self.work, 1))
        body = f"    {self.work}({units})\n    return value;\n"
        return f"{self.qualifier} uint64_t {self.name}(uint64_t value)\n{{\n{body}}}\n\n"


def measure_prices(subject: Subject, folder: Path) -> dict[str, float]:
    """The nanoseconds that a unit of each kind of work takes here."""
    works = (*WORKS, "SCANNING")
    loops = "".join(
        f"PW_BENCH({work}_, b) {{ uint64_t value = 1; PW_LOOP(b) {{ {work}(30000) "
        "PW_KEEP(value); } }\n"
        for work in works
    )
    (folder / "prices.c").write_text(f'#include "stages.h"\nDEFINE_CELLS\n{loops}PW_MAIN()\n')
    run("sh", "-c", f"{CC} prices.c -o prices {PERFWARD_FLAGS}", cwd=folder)
    words = ("run", "--exe", "prices", "--budget", "1s", "--db", subject.fresh_database())
    report = json.loads(run(subject.perfward, *words, "--json", "-", cwd=folder))
    return {b["name"][:-1]: b["metrics"]["time"]["head"] / 30000 for b in report["benchmarks"]}


def draw_stages(kind: str, number: int, dice: random.Random) -> tuple[list[Stage], float]:
    """Six stages of random sizes, of which the first is planted; and their whole time."""
    whole_ns = {"waiting": 4e6, "thread": 4e6, "command": 3e7}.get(kind, dice.uniform(5e4, 1e6))
    weights = [0 if kind == "new" and i == 0 else dice.uniform(0.1, 1) ** 2 for i in range(6)]
    names = dice.sample(("parse", "index", "filter", "merge", "encode", "verify"), 6)
    stages = [
        Stage(f"{name}_{number}", dice.choice(WORKS), whole_ns * weight / sum(weights))
        for name, weight in zip(names, weights, strict=True)
    ]
    stages[0].work = {"waiting": WAITS[number % 3], "libc": "SCANNING"}.get(kind, stages[0].work)
    # Each program has an inlined function and a wait that did not change.
    stages[0 if kind == "inlined" else 1].qualifier = "INLINED"
    if kind == "waiting":
        stages[2].work = dice.choice(WAITS)
    return stages, whole_ns


def write_case(
    folder: Path, kind: str, stages: list[Stage], prices: dict[str, float], more_ns: float
) -> None:
    planted, *others = stages
    present = stages if planted.ns + more_ns else others
    changed = planted.source(prices, more_ns) if planted in present else ""
    start = '#include "stages.h"\n\n'
    (folder / "library.c").write_text(start + (changed if kind == "library" else ""))
    if kind == "library":
        changed = f"uint64_t {planted.name}(uint64_t value);\n\n"
    calls = "".join(f"    value = {stage.name}(value);\n" for stage in present)
    turn = f"static APART void *turn(void *unused)\n{{\n    uint64_t value = cells[1];\n{calls}"
    turn += "    PW_KEEP(value);\n    return unused;\n}\n\n"
    in_thread = "pthread_t t; pthread_create(&t, NULL, turn, NULL); pthread_join(t, NULL);"
    main = f"PW_BENCH(planted, b) {{ PW_LOOP(b) {{ {in_thread if kind == 'thread' else 'turn(b);'}"
    main += " } }\nPW_MAIN()\n"
    if kind == "command":
        main = "int main(void) { return turn(NULL) != NULL; }\n"
    functions = "".join(stage.source(prices) for stage in others)
    (folder / "main.c").write_text(f"{start}DEFINE_CELLS\n\n{changed}{functions}{turn}{main}")
    entry = {"name": "planted", "command": "./main"} if kind == "command" else {"exe": "main"}
    build = f"{CC} -shared -fPIC library.c -o libstage.so {PERFWARD_FLAGS} && "
    build += f"{CC} main.c -o main -L. -lstage '-Wl,-rpath,$ORIGIN' {PERFWARD_FLAGS}"
    config = {"build": build, "benchmarks": [entry], "layouts": 8}
    (folder / "perfward.json").write_text(json.dumps(config))


def culprits(subject: Subject, count: int) -> Iterator[Json]:
    """Each case is a repository with one function made dearer by 5% of the whole, uncommitted."""
    stages_h = HERE / "subject" / "stages.h"
    shutil.copy(stages_h, subject.folder)
    prices = measure_prices(subject, subject.folder)
    for number in range(count):
        kind = KINDS[number % len(KINDS)]
        stages, whole_ns = draw_stages(kind, number, random.Random(number))
        folder = subject.folder / f"culprit-{number}"
        folder.mkdir()
        shutil.copy(stages_h, folder)
        write_case(folder, kind, stages, prices, 0)
        for step in (("init", "-q"), ("add", "--all"), ("commit", "-q", "-m", "The base")):
            subject.git("-C", str(folder), *step)
        write_case(folder, kind, stages, prices, SLOWDOWN * whole_ns)
        start = time.monotonic()
        words = ("compare", "HEAD", "--explain", "--seed", number, "--json", "-")
        report = json.loads(run(subject.perfward, *words, cwd=folder, allowed=(0, 1)))
        (found,) = report["benchmarks"]
        time_found = found["metrics"]["time"]
        yield {
            "kind": kind,
            "planted": stages[0].name,
            "verdict": found["verdict"],
            "change": time_found["change"],
            "added_ns": time_found["head"] - time_found["base"],
            "culprits": found.get("culprits") or [],
            "seconds": time.monotonic() - start,
        }
        shutil.rmtree(folder)


def with_perf(subject: Subject, command: tuple[object, ...]) -> tuple[float, dict[str, float]]:
    data = subject.folder / "perf.data"
    flags = ("--quiet", "--no-buildid", "--no-buildid-cache", "--call-graph", "dwarf")
    seconds = float(run("perf", "record", *flags, "-F", RATE_HZ, "-o", data, "--", *command))
    lines = run("perf", "script", "-i", data, "--hide-call-graph", "-F", "ip,sym").splitlines()
    data.unlink()
    names = Counter(line.split()[-1] for line in lines if line.strip())
    return seconds, {name: names[name] / names.total() for name in FUNCTIONS}


def with_perfward(subject: Subject, command: tuple[object, ...]) -> tuple[float, dict[str, float]]:
    path = subject.folder / "profile.json"
    shown = run(subject.perfward, "profile", "--rate", RATE_HZ, "--json", path, "--", *command)
    selves = {row["function"]: row["self"] for row in json.loads(path.read_text())["on_cpu"]}
    shares = {name: selves.get(name, 0) / sum(selves.values()) for name in FUNCTIONS}
    return float(shown.splitlines()[0]), shares


def profile_cost(subject: Subject, rounds: int) -> Iterator[Json]:
    """The program times itself, so neither tool's start or report counts."""
    program = subject.folder / "staged"
    include = HERE.parent.parent / "harness" / "include"
    run(*CC.split(), f"-I{include}", HERE / "subject" / "staged.c", "-o", program)
    dice = random.Random(1)
    for way in WAYS * rounds:
        record: Json = {"way": way}
        for tool in dice.sample(("bare", "perf", "perfward"), 3):
            if tool == "bare":
                record[tool] = float(run(program, way))
            else:
                profiler = with_perf if tool == "perf" else with_perfward
                record[tool], record[f"{tool}_shares"] = profiler(subject, (program, way))
        yield record


EXPERIMENTS = {"culprits": (culprits, 20), "profile_cost": (profile_cost, 10)}


def culprit_rows(results: Results) -> Iterator[Cells]:
    """A case that was not called a regression is not explained, and counts as missed."""
    everything = results.select("culprits")
    for kind in (*dict.fromkeys(record["kind"] for record in everything), "all"):
        cases = [record for record in everything if kind in (record["kind"], "all")]
        right = [r for r in cases if r["culprits"] and r["culprits"][0]["function"] == r["planted"]]
        sizes = [r["culprits"][0]["added_ns"] / r["added_ns"] for r in right]
        yield (
            kind,
            f"{statistics.median(r['change'] for r in cases):+.1%}",
            f"{sum(r['verdict'] == 'regressed' for r in cases)} of {len(cases)}",
            f"{len(right)} of {len(cases)}",
            str(sum(r["culprits"][0]["touched"] for r in right)),
            str(sum(c["function"] != r["planted"] for r in cases for c in r["culprits"])),
            f"{min(sizes):.2f} to {max(sizes):.2f}" if sizes else "none named",
        )


def slowing(records: list[Json], tool: str, against: str) -> str:
    """The mean ratio over rounds, with its 95% interval."""
    logs = [math.log(record[tool] / record[against]) for record in records]
    mean = statistics.mean(logs)
    if len(logs) < 2:
        return f"{math.expm1(mean):+.1%}"
    margin = stats.t.ppf(0.975, len(logs) - 1) * stats.sem(logs)
    low, high = math.expm1(mean - margin), math.expm1(mean + margin)
    return f"{math.expm1(mean):+.1%} ({low:+.1%} to {high:+.1%})"


def cost_rows(results: Results) -> Iterator[Cells]:
    for way in WAYS:
        records = results.select("profile_cost", way=way)
        gaps = (
            statistics.mean(r["perfward_shares"][name] - r["perf_shares"][name] for r in records)
            for name in FUNCTIONS
        )
        pairs = (("perfward", "bare"), ("perf", "bare"), ("perfward", "perf"))
        widest = f"{100 * max(abs(gap) for gap in gaps):.1f} points"
        yield way, *(slowing(records, *pair) for pair in pairs), widest


def markdown(results: Results) -> str:
    named = ("Case", "Slowdown", "Regressed", "First culprit", "Marked", "Others named", "Size")
    cost = ("Program", "perfward", "perf record", "perfward against perf", "Widest gap in shares")
    tables = (("culprits", culprit_rows, named), ("profile_cost", cost_rows, cost))
    return "\n".join(
        table(heading, rows(results)) for name, rows, heading in tables if results.select(name)
    )
