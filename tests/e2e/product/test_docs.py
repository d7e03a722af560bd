"""The manual's examples are run, and its links are followed."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from support import BUILD, ROOT, Repo, compile_program, perfward, query, sh, unsanitized

DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md")])
TUTORIAL = DOCS / "tutorial.md"
RECIPES = DOCS / "recipes.md"
# The examples on these pages stand alone. Those of the other two build on each other.
OTHER_PAGES = [page for page in PAGES if page not in (TUTORIAL, RECIPES)]
RESULTS = ROOT / "tests" / "data" / "results"
EVENTLOG = next((ROOT / "tests").rglob("sparks.eventlog"))
# What the examples in C leave to the reader.
PRELUDE = """
#include <perfward.h>
#include <stdlib.h>
#include <string.h>
#define make_keys(n) calloc(n, 1)
#define my_sort(keys, n) PW_KEEP(keys)
#define solve() PW_KEEP(1)
#define handle(request) PW_KEEP(request)
"""


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [text for language, text in found if language in languages]


def each(*languages):
    cases = [(page, text) for page in OTHER_PAGES for text in blocks(page, *languages)]
    return pytest.mark.parametrize(
        "text", [text for _, text in cases], ids=[page.stem for page, _ in cases]
    )


def commands_in(page):
    """Not those that build or test perfward itself, which CI runs."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [line for line in lines if line.startswith(("perfward ", "git ", "cc "))]


def without_figures(report):
    """Its words, but for the sizes of changes and what the counters add to a line."""
    report = re.sub(r": more CPU time.*", "", report)
    return " ".join(re.sub(r"[-+]?[\d.]+(%| [num]?s\b)", "#", report).split())


def script(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f"#!/bin/sh\n{text}\n")
    Path(path).chmod(0o755)


@pytest.fixture(scope="module")
def project(tmp_path_factory, built):
    """A repository with every file, revision and benchmark that the examples name."""
    repo = Repo(tmp_path_factory.mktemp("docs") / "project")
    os.chdir(repo.path)
    repo.add_priced_project(threshold="50%")
    config = json.loads(Path("perfward.json").read_text())
    config["benchmarks"].append({"name": "api", "command": "./solver"})
    repo.configure(**config)
    marked = built("regions")
    for side, program, queens in zip(("old", "new"), marked, built("simple"), strict=True):
        script(f"{side}/solver", f"exec {program} parse 1000")
        script(f"{side}/queens", f"cp {EVENTLOG} run.eventlog")
        script(f"{side}.sh", "cat costs.csv")
        shutil.copy(queens, f"{side}/bench")
        shutil.copy(RESULTS / "pytest.json", f"{side}.json")
        shutil.copy(ROOT / "docs/examples/nginx/nginx.conf", f"{side}.conf")
    shutil.copy("old/solver", "solver")
    shutil.copy("old.json", "results.json")
    shutil.copy(EVENTLOG, "program.eventlog")
    shutil.copy(ROOT / "docs/examples/nginx/serve.sh", ".")
    shutil.copy(ROOT / "docs/examples/likwid.c", "sim.c")
    Path("data").write_text("text " * 1000)
    # Its shortest run is a second, and it would be run dozens of times.
    script("bin/wrk", f'curl -s "$3?[1-500]" >/dev/null; exec cat {RESULTS}/wrk.txt')
    for name in ("before", "after"):
        perfward("profile", "--json", f"{name}.json", "--", marked[0], "causes")
    for tag, cost in (("v1.0", 100), ("v1.2", 100), ("v1.3", 300)):
        repo.price(tag, {"sort/1": 100, "parse": cost})
        repo.git("tag", tag)
    sh("git", "clone", "-q", "--bare", ".", "../origin")
    repo.git("remote", "add", "origin", str(repo.path.parent / "origin"))
    perfward("compare", status=1)
    perfward("push")
    return repo.path


@unsanitized
@pytest.mark.parametrize("page", filter(commands_in, OTHER_PAGES), ids=lambda page: page.stem)
def test_its_commands_run(page, project, tmp_path):
    folder = shutil.copytree(project, tmp_path / "project", ignore=shutil.ignore_patterns("work"))
    env = {
        "PATH": f"{BUILD}/bin:{folder}/bin:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": f"{BUILD}/lib/pkgconfig",
    }
    if page.stem == "counters":
        (folder / "perfward.json").write_text(
            '{"benchmarks": [{"command": "true"}], "threshold": "50%"}'
        )
    blank = Repo(tmp_path / "blank")
    blank.commit("First")
    for line in commands_in(page):
        place = blank.path if line.startswith(("perfward init", "git add")) else folder
        for shard in "1234" if "--shard" in line else "2":
            words = line.replace("2/4", f"{shard}/4").replace("shard-2", f"shard-{shard}")
            sh("sh", "-c", words, cwd=place, env=env, status=(0, 1))


def follow(page_text, folder):
    """Does what a reader would, and returns the last folder and all that was printed."""
    env = {"PATH": f"{BUILD}/bin:{os.environ['PATH']}"}
    outputs = []
    steps = re.findall(r"(.*?)^```(\w+)\n(.*?)^```", page_text, re.MULTILINE | re.DOTALL)
    for prose, language, text in steps:
        if language == "c":
            (folder / re.search(r" as `(.*?)`", prose)[1]).write_text(text)
        elif language == "jsonc":
            (folder / "perfward.json").write_text(text)
        elif language == "text":
            assert without_figures(text) in without_figures(outputs[-1])
        for line in text.splitlines() if language == "sh" else []:
            status = 1 if line.endswith("# exits 1") else 0
            # Link layouts take seconds, and cannot hide a slowdown of this size.
            words = re.sub("perfward (compare|calibrate)", r"\g<0> --layouts 0", line)
            words = words.replace("calibrate", "calibrate --budget 1s")
            outputs.append(sh("sh", "-c", words, cwd=folder, env=env, status=status).stdout)
            folder /= line.partition("&& cd ")[2]
    return folder, "".join(outputs)


@unsanitized
def test_the_tutorial_does_what_it_shows():
    folder, _ = follow(TUTORIAL.read_text(), Path.cwd())
    assert "workflows/perfward.yml" in sh("git", "ls-files", cwd=folder).stdout


@unsanitized
@pytest.mark.parametrize(
    "recipe", RECIPES.read_text().split("\n## ")[1:], ids=lambda text: text.partition("\n")[0]
)
def test_a_recipe_catches_the_slowdown(recipe, tmp_path):
    repo = Repo(tmp_path / "project")
    shutil.copytree(DOCS / "examples/recipes", repo.path, dirs_exist_ok=True)
    (repo.path / ".gitignore").write_text("/data\n")
    (repo.path / "data").mkdir()
    (repo.path / "data/lines.txt").write_text(("a" * 4000 + "\n") * 500)
    repo.commit("First")
    header = repo.path / "include/text.h"
    header.write_text(header.read_text().replace(", n = strlen(text); i < n", "; i < strlen(text)"))
    _, printed = follow(recipe, repo.path)
    assert re.search(r"^swap.* regressed", printed, re.MULTILINE)
    assert ("text.h:" in printed) == ("--explain" in recipe)


@unsanitized
@each("c")
def test_its_c_compiles_and_runs(text):
    text = text.replace("#include <perfward.h>", "").replace("    ...\n", "")
    if "PW_BENCH" not in text:
        statements, _, functions = text.partition("\nvoid ")
        request = 'const struct { const char *path; } request[] = {{"/"}}; (void)request;'
        text = f"PW_BENCH(b, b) {{ {request} PW_LOOP(b) {{ {statements} }} }}\n" + (
            functions and f"void {functions}"
        )
    Path("p.c").write_text(PRELUDE + text + ("" if "PW_MAIN" in text else "PW_MAIN()\n"))
    assert "iterations" in sh(compile_program("./p", "p.c"), "--time", "1ms").stdout


@each("json", "jsonc")
def test_its_configs_and_groups_are_valid(text):
    if '"formula"' in text:
        Path("g.json").write_text(text)
        perfward("doctor", "--group", "g.json")
        return
    if text.startswith(('{ "command"', '{ "exe"')):
        text = '{"benchmarks": [' + text.replace("}\n", "},\n") + "]}"
    elif '"benchmarks"' not in text:
        text = '{"benchmarks": [{"exe": "x"}], ' + (text[1:] if text[0] == "{" else text + "}")
    Path("c.json").write_text(text)
    assert perfward("list", "--config", "c.json", "--cmd", "true").stdout == "true\n"


def test_its_csv_imports_and_its_sql_runs():
    (table,) = blocks(ROOT / "docs" / "import.md", "csv")
    Path("t.csv").write_text(table)
    perfward("import", "t.csv")
    (sql,) = blocks(ROOT / "docs" / "commands.md", "sql")
    assert query(sql)[0][:5] == ("9a431d2", "sort", "time", "ns", 1250500)


def test_the_c_interface_is_the_headers():
    header = (ROOT / "harness/include/perfward.h").read_text()
    declared = "".join(blocks(DOCS / "api.md", "h"))
    # C refuses a second declaration whose types differ. It has no second one of an enum.
    Path("p.c").write_text("#include <perfward.h>\n" + re.sub(r"(?m)^enum .*", "", declared))
    sh("cc", "-fsyntax-only", "-Werror", f"-I{ROOT}/harness/include", "p.c")
    public = r"\b((?:pw|PW)_\w*[^\W_])\("
    names = set(re.findall(public, header.partition("What the macros expand to")[0]))
    assert set(re.findall(public, (DOCS / "api.md").read_text())) == names


def test_it_names_every_command_and_only_real_flags():
    commands = re.findall(r"^  (\w+)  ", perfward("--help").stdout, re.MULTILINE)
    assert [
        name for name in commands if f"`{name}`" not in (DOCS / "commands.md").read_text()
    ] == []
    helps = "".join(perfward(name, "--help").stdout for name in commands)
    # Those of benchmark programs, wrk, clang, Docker and the archive's script.
    others = "--help --list --time --benchmark_min_time --benchmark_filter --benchmark-samples"
    others += " --latency --ld-path --cap-add --native"
    known = {*re.findall(r"--[\w-]+", helps), *others.split()}
    # These two pages quote many flags of other tools.
    for page in set(PAGES) - {DOCS / "accuracy.md", DOCS / "import.md"}:
        spans = re.findall(r"`((?:--|perfward )[^`]*)`", page.read_text())
        assert set(re.findall(r"--\w[\w-]*", " ".join(spans))) <= known, page.name


@unsanitized
def test_the_messages_that_it_explains_are_real():
    said = ""
    for command, *flags in (
        ("sleep 0.05", "--budget", "1ms"),
        ("sleep 60", "--timeout", "100ms"),
        ("false", "--budget", "100ms"),
        ("true", "--gate", "tiem"),
        ("true", "--filter", "nothing"),
    ):
        done = perfward("compare", "--cmd", command, command, *flags, status=3)
        said += done.stdout + done.stderr
    # This one takes a project with two builds, and has tests of its own.
    said += (ROOT / "harness/measure/footprint/own_code.c").read_text()
    messages = re.findall(r'\*\*"(.*?)"\*\*', (DOCS / "troubleshooting.md").read_text())
    assert messages and [m for m in messages if not re.search(m.replace("...", ".*"), said)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
