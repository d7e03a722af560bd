"""Google Benchmark and hyperfine, each given a wall time and used as their manuals say."""

import json
import statistics
import sys
import time
from pathlib import Path

from scipy import stats
from subject import Json, run

sys.path.append("/usr/share/benchmark")
from gbench import report as google_report  # noqa: E402

# The fewest for which compare.py trusts its U test is 9.
REPETITIONS = 10


def google_rows(folder: Path, kernel: str, *flags: str) -> list[Json]:
    words = (f"--benchmark_filter=^{kernel}/", "--benchmark_format=json", *flags)
    rows = json.loads(run(folder / "for_google", *words))["benchmarks"]
    return [row for row in rows if row["run_type"] == "iteration"]


def google(base: Path, head: Path, kernel: str, seconds: float) -> Json:
    # It aims 40% past the least time, and first searches for the iteration count.
    least = seconds / 2 / (REPETITIONS + 0.5) / 1.4
    flags = (f"--benchmark_repetitions={REPETITIONS}", f"--benchmark_min_time={least:.4f}")
    start = time.monotonic()
    rows = [google_rows(folder, kernel, *flags) for folder in (base, head)]
    took = time.monotonic() - start
    real, cpu = ([[row[key] for row in side] for side in rows] for key in ("real_time", "cpu_time"))
    _, _, p = google_report.calc_utest(cpu, real)
    change = statistics.mean(real[1]) / statistics.mean(real[0]) - 1
    return {"change": change, "slower": bool(p < 0.05 and change > 0), "seconds": took}


def hyperfine_times(folder: Path, kernel: str, runs: int, *others: Path) -> list[list[float]]:
    output = folder / "hyperfine.json"
    commands = [f"{each / 'for_commands'} {kernel}" for each in (folder, *others)]
    run("hyperfine", "-N", "--warmup", 1, "--runs", runs, "--export-json", output, *commands)
    return [result["times"] for result in json.loads(output.read_text())["results"]]


def hyperfine(base: Path, head: Path, kernel: str, seconds: float) -> Json:
    """It takes a number of runs, not a time, so a short trial finds that number, free of charge."""
    each = statistics.mean(hyperfine_times(base, kernel, 3)[0])
    start = time.monotonic()
    old, new = hyperfine_times(base, kernel, max(round(seconds / 2 / each) - 1, 5), head)
    took = time.monotonic() - start
    p = stats.ttest_ind(old, new, equal_var=False).pvalue
    change = statistics.mean(new) / statistics.mean(old) - 1
    return {"change": change, "slower": bool(p < 0.05 and change > 0), "seconds": took}
