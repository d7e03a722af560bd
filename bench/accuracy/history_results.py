"""From the records of the experiments on history and on other tools' results, to their tables."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

from results import Results, share, table
from subject import Json

Cells = tuple[str, ...]


def hits(record: Json, tool: str) -> int:
    """Planted steps are ten commits apart, so no step that was found counts for two."""
    return sum(any(abs(at - found) <= 2 for found in record[tool]) for at in record["planted"])


def f1(records: list[Json], tool: str) -> float:
    total = sum(len(record[tool]) + len(record["planted"]) for record in records)
    return 2 * sum(hits(record, tool) for record in records) / total


def step_rows(results: Results) -> Iterator[Cells]:
    everything = results.select("steps")
    for noise in (*dict.fromkeys(record["noise"] for record in everything), "all"):
        records = [record for record in everything if noise in (record["noise"], "all")]
        flat, three, many = (
            [r for r in records if r["task"] == task] for task in ("flat", "three_sigma", "many")
        )
        both = [
            (
                f"{f1([r for r in records if r['task'] != 'many'], tool):.3f}",
                f"{statistics.mean(bool(r[tool]) for r in flat):.1%}",
                f"{statistics.mean(hits(r, tool) for r in three):.1%}",
                f"{statistics.mean(hits(r, tool) for r in many) / 10:.1%}" if many else "-",
            )
            for tool in ("perfward", "asv")
        ]
        yield noise, *(" / ".join(pair) for pair in zip(*both, strict=True))


def bisect_rows(results: Results) -> Iterator[Cells]:
    everything = results.select("bisect") + results.select("bisect_noisy")
    for name in dict.fromkeys(record["name"] for record in everything):
        runs = [record for record in everything if record["name"] == name]
        right = f"{sum(r['right'] for r in runs)} of {len(runs)}"
        wrong = sum(r["named"] and not r["right"] for r in runs)
        steps, time = (statistics.median(r[k] for r in runs) for k in ("measurements", "seconds"))
        yield name, right, str(wrong), f"{steps:.0f}, in {time:.0f} s"


def made_history_rows(results: Results) -> Iterator[Cells]:
    for name in dict.fromkeys(record["name"] for record in results.select("made_history")):
        for raw in (False, True):
            runs = results.select("made_history", name=name, raw=raw)
            yield (
                f"{name}, `--raw`" if raw else name,
                f"{sum(r['steps'] for r in runs)} of {3 * len(runs)}",
                f"{sum(r['creep'] for r in runs)} of {len(runs)}",
                str(sum(r["others"] for r in runs)),
                f"{max(r['largest_error'] for r in runs):.1%}",
            )


def figure(records: list[Json]) -> str:
    if not records:
        return ""
    if "count" in records[0]:
        return f"{records[0]['count']:.0f}"
    if "bytes" in records[0]:
        return f"{records[0]['bytes'] / 1e6:,.3f} MB"
    wall, cpu = (statistics.median(r[key] for r in records) for key in ("seconds", "cpu_seconds"))
    peak = max(record["peak_bytes"] for record in records)
    return f"{wall:.2f} s ({cpu:.2f} s of CPU), in {peak / 1e6:.0f} MB"


def cost_rows(experiment: str, results: Results) -> Iterator[Cells]:
    for name, size in dict.fromkeys((r["name"], r["size"]) for r in results.select(experiment)):
        both = (results.select(experiment, name=name, size=size, released=r) for r in (False, True))
        yield name, f"{size:,}", *map(figure, both)


def suite_rows(results: Results) -> Iterator[Cells]:
    for record in results.select("suite_size"):
        counts = (f"{record[key]:,}" for key in ("size", "judged", "pairs"))
        yield *counts, f"{record['seconds']:.1f} s", f"{record['peak_bytes'] / 1e6:.0f} MB"


def import_rows(results: Results) -> Iterator[Cells]:
    for record in results.select("imports"):
        small, large = record["seconds"]
        memory = f"{record['memory_over_size']:.1f}"
        yield record["name"], f"{small:.3f} s", f"{large:.3f} s", f"{large / small:.1f}", memory


def google_rows(results: Results) -> Iterator[Cells]:
    for experiment, budget in (("google_brief", "500 ms"), ("google", "default")):
        for condition in ("quiet", "loaded"):
            runs = results.select(experiment, condition=condition)
            verdicts = [b["verdict"] for r in runs for b in r["benchmarks"]]
            if runs:
                failed = share(r["verdict"] == "regressed" for r in runs)
                yield (
                    budget,
                    condition,
                    failed,
                    f"{verdicts.count('unchanged') / len(verdicts):.0%}",
                )


def markdown(results: Results) -> str:
    tables: tuple[tuple[str, Callable[[Results], Iterator[Cells]], Cells], ...] = (
        (
            "steps",
            step_rows,
            ("Noise", "F1", "Flat series that alarm", "3-sigma steps found", "Ten steps"),
        ),
        ("bisect", bisect_rows, ("Kernel", "Right commit", "Wrong commit", "Measurements")),
        (
            "made_history",
            made_history_rows,
            ("Kernel", "Steps on their commit", "Creep", "Other changes", "Largest false jump"),
        ),
        ("scale", partial(cost_rows, "scale"), ("", "Commits", "Cost", "First release")),
        ("sharing", partial(cost_rows, "sharing"), ("", "CI runs", "Cost", "First release")),
        ("suite_size", suite_rows, ("Kernels", "Judged", "Pairs", "Time", "Peak memory")),
        ("imports", import_rows, ("Format", "3 MB", "30 MB", "Ratio", "Memory/size")),
        ("google_brief", google_rows, ("Budget", "Machine", "Suites that exit 1", "`unchanged`")),
    )
    return "\n".join(
        table(heading, rows(results)) for name, rows, heading in tables if results.select(name)
    )
