"""What region markers cost, beside PAPI's own."""

import json
import statistics
import sys
from collections.abc import Iterator

from results import Results, table
from scipy import stats
from subject import Json, Subject, run

EVENTS = "perf::TASK-CLOCK,perf::PAGE-FAULTS"
# The command's arguments, and perfward's.
CASES = {
    "not chosen": ("", "--regions", "other"),
    "timed": ("papi",),
    "threads": ("threads",),
    "work": ("work", "--metrics", EVENTS),
}


def launch(subject: Subject, arguments: str, *flags: str) -> tuple[Json, list[Json]]:
    """perfward's report, and what each process printed."""
    printed = subject.folder / "printed"
    printed.write_text("")
    papi = f"PAPI_EVENTS={EVENTS} PAPI_OUTPUT_DIRECTORY={subject.folder}"
    command = f"{papi} ./markers {arguments} >>{printed}"
    words = ("run", "--cmd", command, *flags, "--db", subject.fresh_database(), "--json", "-")
    report = json.loads(run(subject.perfward, *words, cwd=subject.repo))
    return report, [json.loads(line) for line in printed.read_text().splitlines()]


def markers(subject: Subject, repeats: int) -> Iterator[Json]:
    papi = json.loads(run(subject.perfward, "doctor", "--json", "-"))["checks"]["papi"]
    if not papi["ok"]:
        print(
            f"markers is left out: it needs a PAPI that counts ({papi['detail']})", file=sys.stderr
        )
        return
    run("make", "markers", cwd=subject.repo)
    for _ in range(repeats):
        for _ in range(9):
            yield {"case": "not launched", **json.loads(run("./markers", cwd=subject.repo))}
        for case, words in CASES.items():
            yield from ({"case": case, **line} for line in launch(subject, *words)[1])
        for visits in (20_000, 2_000_000):
            metrics = launch(subject, f"visits {visits}")[0]["benchmarks"][0]["metrics"]
            yield {"case": "memory", "visits": visits, "bytes": metrics["max_rss"]["head"]}


EXPERIMENTS = {"markers": (markers, 2)}


def rows(results: Results) -> Iterator[tuple[str, str, str]]:
    def ratio(case: str, over: str, under: str) -> str:
        records = results.select("markers", case=case)
        ns = [statistics.median(record[key] for record in records) for key in (over, under)]
        times = statistics.median(record[over] / record[under] for record in records)
        return f"{times:.3g} ({ns[0]:.4g} ns, {ns[1]:.3g} ns)"

    yield "A pair, not launched, in empty calls", "5", ratio("not launched", "pair", "call")
    yield "A pair, not chosen, in empty calls", "5", ratio("not chosen", "pair", "call")
    yield "A timed pair, in two counter reads", "2.5", ratio("timed", "pair", "two_reads")
    yield "The same on two threads at once", "no dearer", ratio("threads", "pair", "two_reads")
    yield "PAPI's pair, in timed pairs", "100", ratio("timed", "papi", "pair")
    for events, name in enumerate(("the kernel's counters", "two PAPI events too")):
        records = results.select("markers", case="work", events=events)
        slowdowns = [record["marked"] / record["bare"] - 1 for record in records]
        low, high = stats.ttest_1samp(slowdowns, 0).confidence_interval()
        first_ms = statistics.median(record["first"] for record in records) / 1e6
        figure = f"{statistics.mean(slowdowns):+.2%} [{low:+.2%}, {high:+.2%}]"
        yield f"Regions of 10 us, with {name}", "2%", f"{figure}, and {first_ms:.2g} ms once"
    few, many = (
        statistics.mean(r["bytes"] for r in results.select("markers", case="memory", visits=visits))
        for visits in (20_000, 2_000_000)
    )
    yield "Peak memory with 100 times the visits", "no growth", f"{many / few:.3f} times"


def markdown(results: Results) -> str:
    heading = ("Measure", "Target", "Measured")
    return table(heading, rows(results)) if results.select("markers") else ""
