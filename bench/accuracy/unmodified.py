"""Programs that were not written for perfward: system commands, and suites given by --suite."""

import json
import math
import random
import shlex
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

import load
from experiments import COMMANDS, CONDITIONS, Records, findings, slowed
from results import Results, covers, share, table
from subject import HERE, KERNELS, Json, Subject, run

SCRIPT = "import json, re; [json.dumps(re.findall('[a-z]+', s)) for s in open('lines')]"


def compare(subject: Subject, folder: Path, *words: object) -> Json:
    database = subject.fresh_database()
    start = time.monotonic()
    flags = ("--db", database, "--json", "-")
    text = run(subject.perfward, "compare", *words, *flags, cwd=folder, allowed=(0, 1, 3))
    return {**json.loads(text), "seconds": time.monotonic() - start}


def system_commands(subject: Subject) -> dict[str, str]:
    """Each takes about a tenth of a second."""
    dice = random.Random(1)
    words = ["".join(dice.choices("etaoinshrdlu", k=dice.randint(2, 9))) for _ in range(5000)]
    text = " ".join(dice.choices(words, [1 / (rank + 1) for rank in range(5000)], k=500000))
    (subject.folder / "small").write_text(text[:400000])
    (subject.folder / "large").write_text(text)
    (subject.folder / "lines").write_text(text[:1000000].replace("e ", "e\n"))
    (subject.folder / "words").write_text(text[:1500000].replace(" ", "\n"))
    built = subject.plain_build(subject.base, "base")
    return {
        "xz": "xz -3 -T1 -c small",
        "zstd": "zstd -q -9 --single-thread -c large",
        "xz -T2": "xz -1 -T2 --block-size=500k -c large",
        "gzip": "gzip -6 -c large",
        "sort": "sort words",
        "python": f"/usr/bin/python3 -c {shlex.quote(SCRIPT)}",
        "cc": f"cc -O2 -fopenmp -S -o /dev/null {HERE / 'subject' / 'kernels.c'}",
        "openmp": f"{built / 'for_commands'} threads 2000",
    }


def commands(subject: Subject, repeats: int) -> Records:
    """Each against itself, so all of the change is error. hyperfine then gets the same time."""
    output = subject.folder / "hyperfine.json"
    for name, command in system_commands(subject).items():
        for condition in CONDITIONS * repeats:
            with load.machine(condition):
                report = compare(subject, subject.folder, "--cmd", command, command)
                (ours,) = findings(report)
                each = report["benchmarks"][0]["metrics"]["time"]["base"] / 1e9
                # Under load a run takes longer than its own time, so a trial finds the count.
                flags = ("-N", "--export-json", output, "--runs")
                run("hyperfine", *flags, 2, command, cwd=subject.folder)
                (trial,) = json.loads(output.read_text())["results"]
                runs = max(round(report["seconds"] / 2 / trial["mean"]), 2)
                run("hyperfine", *flags, runs, command, command, cwd=subject.folder)
            old, new = (result["mean"] for result in json.loads(output.read_text())["results"])
            alone = statistics.mean((trial["mean"], old, new))
            labels = {"name": name, "condition": condition, "peer": new / old - 1}
            yield {**ours, **labels, "absolute": each / alone}


def default_run(folder: Path, program: Path, kind: str, *flags: str) -> dict[str, float]:
    """The mean time in ns of each benchmark, by the framework itself."""
    if kind == "google-benchmark":
        scale = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}
        rows = json.loads(run(program, "--benchmark_format=json", *flags, cwd=folder))["benchmarks"]
        # The mean of any repetitions comes after them.
        wanted = [row for row in rows if row.get("aggregate_name", "mean") == "mean"]
        return {row["run_name"]: row["real_time"] * scale[row["time_unit"]] for row in wanted}
    if kind == "catch2":
        root = ElementTree.fromstring(run(program, "--reporter", "xml", *flags, cwd=folder))
        return {
            f"{case.get('name')}/{result.get('name')}": float(mean.attrib["value"])
            for case in root.iter("TestCase")
            for result in case.iter("BenchmarkResults")
            for mean in result.iter("mean")
        }
    cells = [line.split("|") for line in run(program, cwd=folder).splitlines() if "`" in line]
    return {f"{i}": float(row[-5].replace(",", "")) for i, row in enumerate(cells)}


def repeated_runs(folder: Path, program: Path, seconds: float) -> list[dict[str, float]]:
    """Ten of Google Benchmark's repetitions for each side, in about that time in all."""
    count = len(run(program, "--benchmark_list_tests=true", cwd=folder).splitlines())
    # A repetition runs for 1.4 times the least time.
    flags = ("--benchmark_repetitions=10", f"--benchmark_min_time={seconds / count / 20 / 1.4:.4f}")
    return [default_run(folder, program, "google-benchmark", *flags) for _ in range(2)]


def suites(subject: Subject, repeats: int, conditions: tuple[str, ...] = CONDITIONS[:1]) -> Records:
    """Each whole suite against itself, and then one default run of it for each side.

    A default run of the other frameworks already has repetitions.
    """
    for folder, program in subject.suites:
        for condition in conditions * repeats:
            with load.machine(condition):
                report = compare(subject, folder, "--exe", program, program)
                kind = report["benchmarks"][0]["kind"]
                start = time.monotonic()
                sides = [default_run(folder, program, kind) for _ in range(2)]
                theirs = repeated_seconds = time.monotonic() - start
                repeated = sides
                if kind == "google-benchmark":
                    repeated = repeated_runs(folder, program, report["seconds"])
                    repeated_seconds = time.monotonic() - start - theirs
            times = {
                b["name"]: b["metrics"].get("time", {}).get("base") for b in report["benchmarks"]
            }
            yield {
                "name": program.name,
                "condition": condition,
                "verdict": report["verdict"],
                "seconds": report["seconds"],
                "benchmarks": list(findings(report)),
                "peer_seconds": theirs,
                "peer": [repeated[1][name] / old - 1 for name, old in repeated[0].items() if old],
                "repeated_seconds": repeated_seconds,
                "absolute": [
                    2 * times[name] / (old + sides[1][name])
                    for name, old in sides[0].items()
                    if old and times.get(name)
                ],
            }


def suites_loaded(subject: Subject, repeats: int) -> Records:
    return suites(subject, repeats, CONDITIONS[1:])


def planted(subject: Subject, repeats: int) -> Records:
    """3% and 20% more work, in each form of the same kernels.

    Starting takes a quarter of a 10 ms command, so its true change is that much smaller.
    """
    longer = ({"name": f"command/{k}", "command": f"./for_commands {k} 10x"} for k in KERNELS)
    forms = {
        "PW_BENCH": (KERNELS, ()),
        "Google Benchmark": (
            tuple(f"{kernel}/*" for kernel in KERNELS),
            ("--config", str(subject.config_for("for_google"))),
        ),
        "commands of 10 ms": (COMMANDS, ()),
        "commands of 100 ms": (
            COMMANDS,
            ("--config", str(subject.config_for("for_commands", *longer))),
        ),
    }
    for form, (names, flags) in forms.items():
        for level in (200,) + (30,) * repeats:
            for found in findings(subject.compare(slowed(subject, level), names, *flags)):
                yield {**found, "form": form, "level": level}


def rms(values: Iterator[float | None] | list[float]) -> float:
    return math.sqrt(statistics.mean(value**2 for value in values if value is not None))


def command_rows(results: Results) -> Iterator[tuple[str, ...]]:
    for name in dict.fromkeys(record["name"] for record in results.select("commands")):
        for condition in CONDITIONS:
            runs = results.select("commands", name=name, condition=condition)
            ours, theirs = (rms(r[key] for r in runs) for key in ("change", "peer"))
            unchanged = f"{sum(r['verdict'] == 'unchanged' for r in runs)} of {len(runs)}"
            absolute = f"{statistics.median(r['absolute'] for r in runs):.2f}"
            errors = f"{ours:.2%} / {theirs:.2%}", f"{theirs / ours:.0f}x"
            yield name, condition, unchanged, *errors, absolute if condition == "quiet" else ""


def suite_rows(results: Results) -> Iterator[tuple[str, ...]]:
    for record in results.select("suites") + results.select("suites_loaded"):
        found = record["benchmarks"]
        ours, theirs = rms(b["change"] for b in found), rms(record["peer"])
        ratio = record["seconds"] / record["repeated_seconds"]
        known = record["absolute"] if record["condition"] == "quiet" else []
        yield (
            record["name"],
            record["condition"],
            f"{sum(b['verdict'] == 'unchanged' for b in found)} of {len(found)}",
            f"{sum(covers(b, 0) for b in found)}",
            f"{record['seconds']:.0f} s / {record['peer_seconds']:.0f} s",
            f"{ours:.2%} / {theirs:.2%}",
            # Errors fall with the root of the time.
            f"{theirs / ours / math.sqrt(ratio):.0f}x",
            f"{statistics.median(known):.2f}" if known else "",
        )


def planted_rows(results: Results) -> Iterator[tuple[str, ...]]:
    for form in dict.fromkeys(record["form"] for record in results.select("planted")):
        small, large = (results.select("planted", form=form, level=level) for level in (30, 200))
        caught = share(r["verdict"] == "regressed" for r in small)
        sizes = (
            f"{statistics.median(r['change'] or 0 for r in runs):+.1%}" for runs in (small, large)
        )
        yield form, caught, *sizes


def markdown(results: Results) -> str:
    shared = ("Machine", "`unchanged`")
    errors = ("Error", "Smaller, at equal time", "Time, over the peer's")
    tables = (
        (("Suite", *shared, "Intervals that hold 0", "Wall time", *errors), suite_rows),
        (("Command", *shared, *errors), command_rows),
        (("Form", "3% more work caught", "Its median size", "That of 20% more"), planted_rows),
    )
    found = [(heading, list(rows(results))) for heading, rows in tables]
    return "\n".join(table(heading, rows) for heading, rows in found if rows)


EXPERIMENTS: dict[str, tuple[Callable[[Subject, int], Records], int]] = {
    "suites": (suites, 1),
    "suites_loaded": (suites_loaded, 1),
    "commands": (commands, 10),
    "planted": (planted, 20),
}
