"""Detection rate against planted slowdown, for each tool."""

import statistics
from pathlib import Path

from experiments import COMMANDS, CONDITIONS, LEVELS
from matplotlib.figure import Figure
from results import Results
from subject import KERNELS

LINES = (
    ("perfward, kernels", "perfward", KERNELS, "#0b62d6", "o-"),
    ("perfward, commands", "perfward", COMMANDS, "#0b62d6", "s--"),
    ("Google Benchmark, kernels", "google", KERNELS, "#d9480f", "o-"),
    ("hyperfine, commands", "hyperfine", COMMANDS, "#6b6b6b", "s--"),
)


def draw(results: Results, path: Path) -> None:
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for panel, condition in zip(panels, CONDITIONS, strict=True):
        for label, tool, names, colour, style in LINES:
            runs = [
                r
                for r in results.select("errors", tool=tool, condition=condition)
                if r["name"] in names
            ]
            rates = [
                100 * statistics.mean(r["slower"] for r in runs if r["level"] == level)
                for level in LEVELS
            ]
            panel.plot(range(len(LEVELS)), rates, style, color=colour, label=label)
        panel.set_xticks(range(len(LEVELS)), [f"{level / 10:g}%" for level in LEVELS])
        panel.set(title=condition.capitalize(), xlabel="Extra work planted", ylim=(-3, 103))
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(axis="y", alpha=0.25)
    panels[0].set_ylabel("Trials called slower at p < 0.05 (%)")
    panels[1].legend(
        *panels[0].get_legend_handles_labels(),
        frameon=False,
        loc="upper left",
        bbox_to_anchor=(1, 1),
    )
    figure.savefig(path, dpi=110)
