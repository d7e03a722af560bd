"""Bursts of load on every core: busy and idle in turn, for 200 ms on average, each by itself."""

import multiprocessing
import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

MEAN_SECONDS = 0.2


def burst(cpu: int, parent: int) -> None:
    os.sched_setaffinity(0, {cpu})
    dice = random.Random()
    while os.getppid() == parent:
        end = time.monotonic() + dice.expovariate(1 / MEAN_SECONDS)
        while time.monotonic() < end:
            pass
        time.sleep(dice.expovariate(1 / MEAN_SECONDS))


@contextmanager
def machine(condition: str) -> Iterator[None]:
    cpus = os.sched_getaffinity(0) if condition == "loaded" else set()
    hogs = [multiprocessing.Process(target=burst, args=(cpu, os.getpid())) for cpu in cpus]
    for hog in hogs:
        hog.start()
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.join()
