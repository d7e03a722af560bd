"""The experiments. Each yields one record for each measurement, and draws no conclusion."""

import random
import time
from collections.abc import Callable, Iterator

import load
import peers
from bisects import bisect, bisect_noisy
from imports import imports
from made_history import made_history
from scale import scale, sharing, suite_size
from steps import steps
from subject import KERNELS, LIBRARIES, STALLS, Json, Subject, run

CONDITIONS = ("quiet", "loaded")
# Extra work, in thousandths.
LEVELS = (0, 5, 10, 30, 100)
COMMANDS = tuple(f"command/{kernel}" for kernel in KERNELS)
# With one thread, and not bound by memory.
STEADY = ("compute", "branches", "allocation")
TRIAL = "1s"
LONG_RUN = "8s"

Records = Iterator[Json]


def findings(report: Json) -> Records:
    for benchmark in report["benchmarks"]:
        found = benchmark["metrics"].get("time", {})
        yield {
            "name": benchmark["name"],
            "verdict": benchmark["verdict"],
            "change": found.get("change"),
            "interval": found.get("interval"),
            "seconds": benchmark["method"]["spent_ns"] / 1e9,
        }


def suite(report: Json, **labels: object) -> Json:
    return {**labels, "verdict": report["verdict"], "benchmarks": list(findings(report))}


def slowed(subject: Subject, level: int) -> str:
    """At level 0, another commit with the same sources: no tool is told that they are the same."""
    return subject.commit(EXTRA_PER_MILLE=level)


def truth(subject: Subject, _: int) -> Records:
    """The true change of 10% more work, from a long run. See results.true_change()."""
    flags = ("--budget", LONG_RUN, "--no-early-stop")
    yield from findings(subject.compare(slowed(subject, LEVELS[-1]), KERNELS + COMMANDS, *flags))
    yield from findings(subject.compare(subject.commit(STALLS=1), STALLS, *flags))


def errors(subject: Subject, repeats: int) -> Records:
    """Each peer runs straight after perfward, with the wall time that perfward took in all."""
    base = subject.plain_build(subject.base, "base")
    flags = ("--budget", TRIAL, "--no-early-stop", "--threshold", "0%", "--alpha", "2.5%")
    for level in LEVELS:
        commit = slowed(subject, level)
        head = subject.plain_build(commit, "head")
        subject.build(commit)
        for condition in CONDITIONS * repeats:
            with load.machine(condition):
                for name in KERNELS + COMMANDS:
                    labels = {"name": name, "level": level, "condition": condition}
                    report = subject.compare(commit, (name,), *flags)
                    (ours,) = findings(report)
                    ours.update(slower=ours["verdict"] == "regressed", seconds=report["seconds"])
                    yield {**ours, **labels, "tool": "perfward"}
                    peer = peers.google if name in KERNELS else peers.hyperfine
                    theirs = peer(base, head, name.removeprefix("command/"), report["seconds"])
                    yield {**theirs, **labels, "tool": peer.__name__}


def unchanged(
    subject: Subject, runs: int, *flags: str, names: tuple[str, ...] = KERNELS
) -> Records:
    commit = slowed(subject, 0)
    subject.build(commit)
    for condition in (CONDITIONS * runs)[:runs]:
        with load.machine(condition):
            yield suite(subject.compare(commit, names, *flags), condition=condition)


def unchanged_brief(subject: Subject, runs: int) -> Records:
    return unchanged(subject, runs, "--budget", "200ms")


def unchanged_steady(subject: Subject, runs: int) -> Records:
    return unchanged(subject, runs, names=STEADY)


def google(subject: Subject, runs: int, *flags: str) -> Records:
    """The same kernels in an unmodified Google Benchmark program, run by perfward."""
    names = tuple(f"{kernel}/*" for kernel in KERNELS)
    flags = ("--config", str(subject.config_for("for_google")), *flags)
    for condition in (CONDITIONS * runs)[:runs]:
        with load.machine(condition):
            yield suite(subject.compare(slowed(subject, 0), names, *flags), condition=condition)


def google_brief(subject: Subject, runs: int) -> Records:
    return google(subject, runs, "--budget", "500ms")


def unrelated(subject: Subject, runs: int) -> Records:
    dice = random.Random()
    for _ in range(runs):
        sizes = {name: dice.randrange(1, 3000) for name in ("UNRELATED_AHEAD", "UNRELATED_AMID")}
        yield suite(subject.compare(subject.commit(**sizes), KERNELS + LIBRARIES), **sizes)


def three_percent(subject: Subject, runs: int) -> Records:
    for _ in range(runs):
        yield from findings(subject.compare(slowed(subject, 30), KERNELS))


def one_percent(subject: Subject, runs: int) -> Records:
    """One kernel at a time, of those that are not bound by memory."""
    forms = {"": (), "/*": ("--config", str(subject.config_for("for_google")))}
    for ending, flags in forms.items():
        for kernel in STEADY * runs:
            names = (kernel + ending,)
            report = subject.compare(slowed(subject, 10), names, "--threshold", "0.5%", *flags)
            yield from findings(report)


def stalls(subject: Subject, runs: int) -> Records:
    commit = subject.commit(STALLS=1)
    subject.build(commit)
    for condition in CONDITIONS * runs:
        with load.machine(condition):
            for found in findings(subject.compare(commit, STALLS)):
                yield {**found, "condition": condition}


def overheads(subject: Subject, runs: int) -> Records:
    commit = slowed(subject, 0)
    sides = [subject.plain_build(subject.base, "base"), subject.plain_build(commit, "head")]
    subject.build(commit)
    for _ in range(runs):
        report = subject.compare(commit, ("compute",))
        start = time.monotonic()
        for folder in sides:
            peers.google_rows(folder, "compute")
        yield {"name": "verdict", "ours": report["seconds"], "theirs": time.monotonic() - start}

        # Both programs by themselves, in turn, so that each meets the same machine.
        for _ in range(5):
            table = run(sides[0] / "for_perfward", "--filter", "empty", "--time", "50ms")
            (row,) = peers.google_rows(sides[0], "empty", "--benchmark_min_time=0.04")
            ours = float(table.splitlines()[1].split()[1])
            yield {"name": "empty", "ours": ours, "theirs": row["real_time"]}


# With how many times each runs in full.
EXPERIMENTS: dict[str, tuple[Callable[[Subject, int], Records], int]] = {
    "truth": (truth, 1),
    "errors": (errors, 2),
    "three_percent": (three_percent, 20),
    "one_percent": (one_percent, 10),
    "stalls": (stalls, 10),
    "overheads": (overheads, 10),
    "unrelated": (unrelated, 50),
    "unchanged": (unchanged, 200),
    "unchanged_steady": (unchanged_steady, 400),
    "unchanged_brief": (unchanged_brief, 400),
    "google": (google, 20),
    "google_brief": (google_brief, 200),
    "steps": (steps, 1000),
    "bisect": (bisect, 20),
    "bisect_noisy": (bisect_noisy, 2),
    "made_history": (made_history, 1),
    "scale": (scale, 10000),
    "sharing": (sharing, 7300),
    "imports": (imports, 3),
    "suite_size": (suite_size, 1),
}
