"""`perfward bisect` on 64 commits, one of which adds 3% more work."""

import json
import random
import time
from collections.abc import Iterator

from subject import KERNELS, Json, Subject, run

COMMITS = 64
# Those for which one default comparison often cannot show 3%.
NOISY = ("bandwidth", "latency")


def hunt(subject: Subject, kernels: tuple[str, ...], runs: int) -> Iterator[Json]:
    """Every commit also moves unrelated code. Two, away from the culprit, do not build."""
    dice = random.Random()
    config = subject.config_for("for_perfward")
    for kernel in (kernels * runs)[:runs]:
        culprit = dice.randint(1, COMMITS)
        broken = dice.sample([i for i in range(1, COMMITS) if i not in (culprit - 1, culprit)], 2)
        commits = [
            subject.commit(
                EXTRA_PER_MILLE=30 * (i >= culprit),
                UNRELATED_AHEAD=f"{dice.randrange(1, 3000)} /* {dice.random()} */",
                UNRELATED_AMID="broken" if i in broken else dice.randrange(1, 3000),
            )
            for i in range(COMMITS + 1)
        ]
        flags = ("--config", config, "--filter", kernel, "--db", subject.fresh_database())
        words = ("bisect", commits[0], commits[-1], *flags, "--json", "-")
        start = time.monotonic()
        found = json.loads(run(subject.perfward, *words, cwd=subject.repo, allowed=(0, 3)))
        yield {
            "name": kernel,
            "right": found["culprit"] == commits[culprit],
            "named": found["culprit"] is not None,
            "reason": found.get("reason"),
            "measurements": len(found["evidence"]),
            "seconds": time.monotonic() - start,
        }


def bisect(subject: Subject, runs: int) -> Iterator[Json]:
    return hunt(subject, tuple(name for name in KERNELS if name not in NOISY), runs)


def bisect_noisy(subject: Subject, runs: int) -> Iterator[Json]:
    return hunt(subject, NOISY, runs)
