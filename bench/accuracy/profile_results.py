"""From the records of the experiments on profiles, to their tables."""

import math
import statistics
from collections.abc import Iterator

from profiles import FUNCTIONS, WAYS
from results import Results, table
from scipy import stats
from subject import Json

Cells = tuple[str, ...]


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
