"""Seeded one-line changes to tests/programs/reach, and the ways to build it."""

import re
import shutil
from typing import NamedTuple

from support import PROGRAMS

SOURCES = PROGRAMS / "reach"
BENCHMARKS = re.findall(r"use_\w+", (SOURCES / "tool.c").read_text().split("benchmarks[]")[1])


class Site(NamedTuple):
    file: str
    line: int
    owner: str  # a function that must differ, or * for the whole program

    def is_in(self, symbol):
        return any(name in symbol for name in self.owner.split("|"))


SITES = [
    Site(path.name, number, found[1])
    for path in sorted(SOURCES.iterdir())
    for number, line in enumerate(path.read_text().splitlines())
    if (found := re.search(r"/\* @(\S+) \*/$", line))
]


def mutated(line, random):
    code, mark, comment = line.rpartition("/* @")
    *_, last = re.finditer(r'"[^"]*"|\d+', code)
    if last[0].startswith('"'):
        new = last[0][:2] + random.choice(["Q", "Xy", "Zebra crossing"]) + last[0][3:]
    else:
        new = str(int(last[0]) + (1 if len(last[0]) == 1 else random.randint(1, 200)))
    return code[: last.start()] + new + code[last.end() :] + mark + comment


def write_sources(folder, site=None, random=None):
    shutil.copytree(SOURCES, folder, dirs_exist_ok=True)
    if site:
        lines = (folder / site.file).read_text().splitlines()
        lines[site.line] = mutated(lines[site.line], random)
        (folder / site.file).write_text("\n".join(lines) + "\n")


def build_line(compiler, flags, shared):
    """Makes `tool`, and with `shared` the `libparts.so` that it loads."""
    cc = f"{compiler} -O2 {flags}"
    parts = "parts.c -x c++ classes.cpp -x none -lstdc++"
    if not shared:
        return f"{cc} tool.c {parts} -o tool"
    return (
        f"{cc} -fPIC -shared {parts} -o libparts.so && "
        f"{cc} tool.c -L. -lparts -Wl,-rpath,'$ORIGIN' -o tool"
    )
