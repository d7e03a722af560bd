"""`perfward changes` beside asv's step detector, on the same series with planted steps."""

import csv
import json
import math
import random
import statistics
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from subject import Json, Subject, run

Noise = Callable[[random.Random, int], list[float]]

SIGMA = 0.01
LENGTHS = (30, 60, 90)
ASV = """
import json, sys
from asv.step_detect import detect_steps
print(json.dumps([[level[0] for level in detect_steps(y)[1:]] for y in json.load(sys.stdin)]))
"""


def normal(dice: random.Random, count: int) -> list[float]:
    return [dice.gauss(0, SIGMA) for _ in range(count)]


def heavy_tailed(dice: random.Random, count: int) -> list[float]:
    """Student's t with three degrees of freedom, whose variance is 3."""
    return [x / math.sqrt(dice.gammavariate(1.5, 2)) for x in normal(dice, count)]


def with_outliers(dice: random.Random, count: int) -> list[float]:
    return [x + (dice.random() < 0.04) * dice.uniform(5, 30) * SIGMA for x in normal(dice, count)]


def correlated(dice: random.Random, count: int) -> list[float]:
    values = normal(dice, count)
    for i in range(1, count):
        values[i] = 0.3 * values[i - 1] + math.sqrt(1 - 0.3**2) * values[i]
    return values


def real(path: Path) -> Noise:
    """Stretches of real series, in order, less a running median that takes their own steps out."""
    series = defaultdict(list)
    with path.open() as file:
        for row in csv.DictReader(file):
            series[row["benchmark"]].append(math.log(float(row["value"])))
    residuals = [
        [x - statistics.median(values[max(i - 10, 0) : i + 11]) for i, x in enumerate(values)]
        for values in series.values()
        if len(values) >= max(LENGTHS)
    ]

    def draw(dice: random.Random, count: int) -> list[float]:
        values = dice.choice(residuals)
        start = dice.randrange(len(values) - count + 1)
        return values[start : start + count]

    return draw


def plant(dice: random.Random, noise: Noise, task: str, is_real: bool) -> Json:
    count = 20 if task == "three_sigma" else dice.choice(LENGTHS)
    values = noise(dice, count)
    sigma = statistics.stdev(values) if is_real else SIGMA
    sizes = {10: 3.0} if task == "three_sigma" else {}
    for _ in range(dice.randint(1, 3) if task == "mixed" else 0):
        at = dice.randint(10, count - 10)
        if all(abs(at - other) >= 10 for other in sizes):
            sizes[at] = dice.uniform(1.5, 6)
    for at, size in sizes.items():
        rise = dice.choice((-1, 1)) * size * sigma
        values = values[:at] + [x + rise for x in values[at:]]
    return {"task": task, "planted": sorted(sizes), "values": [1000 * math.exp(x) for x in values]}


def plant_many(dice: random.Random, noise: Noise) -> Json:
    """Ten steps of 2.5 to 7.5 sigma, of which many are only ten commits apart."""
    levels: list[float] = []
    planted = []
    for _ in range(11):
        planted.append(len(levels))
        rise = dice.choice((-1, 1)) * dice.uniform(2.5, 7.5) * SIGMA
        levels += [sum(levels[-1:]) + rise] * dice.choice((10, 10, 10, 30, 30, 60, 180))
    values = zip(levels, noise(dice, len(levels)), strict=True)
    return {
        "task": "many",
        "planted": planted[1:],
        "values": [1000 * math.exp(level + x) for level, x in values],
    }


def ask_perfward(subject: Subject, cases: list[Json]) -> list[list[int]]:
    """With no threshold, as asv's detector has none."""
    table, database = subject.folder / "steps.csv", subject.folder / "steps.db"
    rows = (f"{n},c{i},{x!r},ns" for n, c in enumerate(cases) for i, x in enumerate(c["values"]))
    table.write_text("\n".join(("benchmark,commit,value,unit", *rows)))
    database.unlink(missing_ok=True)
    run(subject.perfward, "import", table, "--db", database, cwd=subject.folder)
    words = ("changes", "--threshold", "0%", "--db", database, "--json", "-")
    found: list[list[int]] = [[] for _ in cases]
    for change in json.loads(run(subject.perfward, *words, cwd=subject.folder))["changes"]:
        found[int(change["benchmark"])].append(int(change["commit"][1:]))
    return found


def ask_asv(subject: Subject, cases: list[Json]) -> list[list[int]]:
    home = subject.perfward.parent.parent / "asv"
    if not home.exists():
        run("micromamba", "create", "--yes", "--prefix", home, "--channel", "conda-forge", "asv")
    series = json.dumps([case["values"] for case in cases])
    answer = subprocess.check_output([home / "bin" / "python", "-c", ASV], input=series, text=True)
    found: list[list[int]] = json.loads(answer)
    return found


def steps(subject: Subject, count: int) -> Iterator[Json]:
    dice = random.Random()
    noises: dict[str, Noise] = {
        noise.__name__: noise for noise in (normal, heavy_tailed, with_outliers, correlated)
    }
    real_noises = {path.stem: real(path) for path in subject.noise}
    for name, noise in (noises | real_noises).items():
        tasks = ("flat", "three_sigma", "mixed") * count
        cases = [plant(dice, noise, task, name in real_noises) for task in tasks]
        if name in noises:
            cases += [plant_many(dice, noise) for _ in range(count // 10)]
        answers = zip(cases, ask_perfward(subject, cases), ask_asv(subject, cases), strict=True)
        for case, ours, theirs in answers:
            labels = {"noise": name, "task": case["task"], "planted": case["planted"]}
            yield {**labels, "perfward": ours, "asv": theirs}
