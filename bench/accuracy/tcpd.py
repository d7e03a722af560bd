"""Scores `perfward changes` on the univariate series of the Turing Change Point Dataset.

The score is the F1 of van den Burg and Williams (2020), against what five people marked in each.
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from subject import HERE, Json, run

MARGIN = 5


def count_matches(marked: set[int], found: set[int]) -> int:
    left = set(found)
    for mark in sorted(marked):
        near = [(abs(at - mark), at) for at in left if abs(at - mark) <= MARGIN]
        if near:
            left.remove(min(near)[1])
    return len(found) - len(left)


def f1(annotations: Json, changes: list[Json]) -> float:
    """The start of a series counts as a change that everyone found."""
    found = {0, *(int(change["commit"][1:]) for change in changes)}
    marks = [{0, *marked} for marked in annotations.values()]
    precision = count_matches(set().union(*marks), found) / len(found)
    recall = statistics.mean(count_matches(marked, found) / len(marked) for marked in marks)
    return 2 * precision * recall / (precision + recall)


def find_changes(perfward: Path, values: list[float | None]) -> list[Json]:
    rows = (f"series,c{i},{value!r},units" for i, value in enumerate(values) if value is not None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "series.csv").write_text("\n".join(("benchmark,commit,value,unit", *rows)))
        run(perfward, "import", "series.csv", cwd=folder)
        found: Json = json.loads(run(perfward, "changes", "--json", "-", cwd=folder))
    return list(found["changes"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a clone of alan-turing-institute/TCPD")
    parser.add_argument("--perfward", type=Path, default=HERE.parent.parent / "build/bin/perfward")
    options = parser.parse_args()
    annotations = json.loads((options.folder / "annotations.json").read_text())
    datasets = (json.loads(path.read_text()) for path in options.folder.glob("datasets/*/*.json"))
    found = {
        each["name"]: find_changes(options.perfward.resolve(), each["series"][0]["raw"])
        for each in datasets
        if each["n_dim"] == 1
    }
    for title, kinds in {"changes": ("step", "creep"), "steps": ("step",), "nothing": ()}.items():
        score = statistics.mean(
            f1(annotations[name], [change for change in changes if change["kind"] in kinds])
            for name, changes in found.items()
        )
        print(f"{title}: F1 {score:.3f}, over {len(found)} series")


if __name__ == "__main__":
    main()
