"""From the experiments' records to the table."""

import json
import math
import statistics
from collections.abc import Iterable, Iterator
from pathlib import Path

from experiments import COMMANDS, CONDITIONS, LEVELS
from scipy import stats
from subject import KERNELS, STALLS, Json

Row = tuple[str, str, str]


class Results:
    def __init__(self, folder: Path) -> None:
        self.records = {
            path.stem: [json.loads(line) for line in path.read_text().splitlines()]
            for path in folder.glob("*.jsonl")
        }

    def select(self, experiment: str, **labels: object) -> list[Json]:
        found = self.records.get(experiment, [])
        return [r for r in found if all(r[key] == value for key, value in labels.items())]

    def true_change(self, name: str, level: int = LEVELS[-1]) -> float:
        """Smaller plants are scaled from the largest, which a long run sizes far more exactly."""
        measured: float = statistics.mean(r["change"] for r in self.select("truth", name=name))
        return measured * level / LEVELS[-1]

    def rms_error(self, name: str, tool: str, condition: str) -> float:
        records = self.select("errors", name=name, tool=tool, condition=condition)
        judged = [r for r in records if r["change"] is not None]
        errors = [r["change"] - self.true_change(name, r["level"]) for r in judged]
        return math.sqrt(statistics.mean(error**2 for error in errors))


def share(outcomes: Iterable[object]) -> str:
    """A count with its exact 95% binomial interval."""
    listed = [bool(outcome) for outcome in outcomes]
    if not listed:
        return "not run"
    low, high = stats.binomtest(sum(listed), len(listed)).proportion_ci()
    return (
        f"{sum(listed)} of {len(listed)}, {statistics.mean(listed):.1%} ({low:.1%} to {high:.1%})"
    )


def covers(record: Json, change: float) -> bool:
    return bool(record["interval"] and record["interval"][0] <= change <= record["interval"][1])


def error_rows(results: Results) -> Iterator[Row]:
    contests = (
        (KERNELS, "google", "kernels, against Google Benchmark", ("10x", "30x")),
        (COMMANDS, "hyperfine", "commands, against hyperfine", ("8x", "8x")),
    )
    for names, peer, title, targets in contests:
        for condition, target in zip(CONDITIONS, targets, strict=True):
            ours, theirs = (
                statistics.geometric_mean(results.rms_error(n, tool, condition) for n in names)
                for tool in ("perfward", peer)
            )
            found = f"{theirs / ours:.1f}x smaller ({ours:.2%} and {theirs:.2%})"
            yield f"RMS error, {title}, {condition}", target, found
    ours_only = results.select("errors", tool="perfward")
    held = share(covers(r, results.true_change(r["name"], r["level"])) for r in ours_only)
    yield "95% intervals that hold the true change", "93%", held


def alarm_rows(results: Results) -> Iterator[Row]:
    for conditions in (CONDITIONS, CONDITIONS[:1], CONDITIONS[1:]):
        runs = [r for r in results.select("unchanged") if r["condition"] in conditions]
        title = f"Unchanged suites that exit 1, {' or '.join(conditions)}"
        yield title, "1%", share(r["verdict"] == "regressed" for r in runs)
    brief = results.select("unchanged_brief")
    yield "The same at 200 ms", "0.5%", share(r["verdict"] == "regressed" for r in brief)
    held = share(covers(b, 0) for r in brief for b in r["benchmarks"] if b["interval"])
    yield "Their 95% intervals that hold 0", "93%", held
    steady = results.select("unchanged_steady")
    failed = share(r["verdict"] in ("regressed", "failed") for r in steady)
    yield "Unchanged suites of steady kernels that exit 1 or 3", "0.5%", failed
    held = share(covers(b, 0) for r in steady for b in r["benchmarks"] if b["interval"])
    yield "The steady kernels' 95% intervals that hold 0", "93%", held
    edited = results.select("unrelated")
    yield (
        "Suites that exit 1 after unrelated edits",
        "2%",
        share(r["verdict"] == "regressed" for r in edited),
    )
    held = share(covers(b, 0) for r in edited for b in r["benchmarks"])
    yield "95% intervals that hold 0 after unrelated edits", "93%", held
    quiet = [b for r in results.select("unchanged", condition="quiet") for b in r["benchmarks"]]
    yield (
        "Quiet, unchanged benchmarks called `unchanged`",
        "90%",
        share(b["verdict"] == "unchanged" for b in quiet),
    )


def detection_rows(results: Results) -> Iterator[Row]:
    for experiment, title in (
        ("three_percent", "3% more work"),
        ("one_percent", "1% more work, at a threshold of 0.5%,"),
    ):
        yield (
            f"{title} caught",
            "95%",
            share(r["verdict"] == "regressed" for r in results.select(experiment)),
        )
    missed = share(r["verdict"] == "unchanged" for r in results.select("three_percent"))
    yield "3% more work called `unchanged`", "never", missed
    for name in STALLS:
        true = results.true_change(name)
        for condition in CONDITIONS:
            runs = results.select("stalls", name=name, condition=condition)
            sized = sum(abs((r["change"] or 0) / true - 1) <= 0.2 for r in runs)
            found = f"{share(r['verdict'] == 'regressed' for r in runs)}; sized in {sized}"
            yield f"Stall, {name} ({true:+.1%}), {condition}", "caught; sized to a fifth", found


def overhead_rows(results: Results) -> Iterator[Row]:
    for name, title, target, unit in (
        ("verdict", "Time to a verdict, over Google Benchmark's", "0.5", "s"),
        ("empty", "An empty iteration, over Google Benchmark's", "1", "ns"),
    ):
        runs = results.select("overheads", name=name)
        if runs:
            ours, theirs = (statistics.median(r[key] for r in runs) for key in ("ours", "theirs"))
            # A shared core has two speeds. Neighbouring runs mostly meet the same one.
            ratio = statistics.median(r["ours"] / r["theirs"] for r in runs)
            yield title, target, f"{ratio:.2f} (medians {ours:.2f} and {theirs:.2f} {unit})"


def kernel_rows(results: Results) -> Iterator[tuple[str, ...]]:
    for name in KERNELS + COMMANDS:
        peer = "google" if name in KERNELS else "hyperfine"
        errors = (
            f"{results.rms_error(name, 'perfward', c):.2%} / {results.rms_error(name, peer, c):.2%}"
            for c in CONDITIONS
        )
        runs = results.select("three_percent", name=name)
        caught = f"{sum(r['verdict'] == 'regressed' for r in runs)} of {len(runs)}" if runs else ""
        yield name, f"{results.true_change(name):+.2%}", *errors, caught


def peer_rows(results: Results) -> Iterator[tuple[str, ...]]:
    for tool in ("perfward", "google", "hyperfine"):
        runs = results.select("errors", tool=tool)
        seconds = statistics.mean(r["seconds"] for r in runs)
        alarms = share(r["slower"] for r in runs if r["level"] == 0)
        yield tool, f"{seconds:.2f} s", str(sum(r["change"] is None for r in runs)), alarms


def table(heading: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (heading, ("---",) * len(heading), *rows)
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def markdown(results: Results) -> str:
    parts = (error_rows, alarm_rows, detection_rows, overhead_rows)
    kernels = (
        "Workload",
        "True change of 10% more work",
        "Error, quiet",
        "Error, loaded",
        "3% caught",
    )
    tools = (
        "Tool",
        "Wall time of a trial",
        "Trials with no answer",
        "Identical code called slower",
    )
    tables = (
        table(("Measure", "Target", "Measured"), (row for part in parts for row in part(results))),
        table(kernels, kernel_rows(results)),
        table(tools, peer_rows(results)),
    )
    return "\n".join(tables)
