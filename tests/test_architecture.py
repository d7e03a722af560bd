"""The rules of docs/architecture.md."""

import re
from graphlib import TopologicalSorter

import pytest
from support import ROOT

SOURCES = [path for top in ("harness", "db", "reports") for path in (ROOT / top).rglob("*.[ch]")]


def folder_of(path):
    return str(path.parent.relative_to(ROOT)).removeprefix("harness/")


def test_dependencies_between_folders_run_one_way():
    uses = {}
    for path in SOURCES:
        named = set(re.findall(r'#include "(.*)/', path.read_text()))
        uses.setdefault(folder_of(path), set()).update(named - {folder_of(path), "embedded"})
    order = list(TopologicalSorter(uses).static_order())
    assert order.index("base") < order.index("stats") < order.index("cli")
    assert uses["runtime"] == {"base", "counters"} and uses["stats"] == {"base"}


@pytest.mark.parametrize(
    ("header", "folder"),
    [("sqlite3.h", "db"), ("papi.h", "counters"), ("elfutils/", "observe"), ("cairo", "reports")],
)
def test_each_library_is_known_to_one_folder(header, folder):
    assert {folder_of(path) for path in SOURCES if f"<{header}" in path.read_text()} == {folder}
