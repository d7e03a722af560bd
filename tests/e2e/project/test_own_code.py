"""Each side builds and runs its own code, whatever leads to the working tree or to the other."""

import os
import shutil
import socket
import sys
from pathlib import Path

import pytest
from support import LOOSE, perfward, report, sh, unsanitized

pytestmark = unsanitized
CAT = {"command": "cat costs.csv", "results": "-"}
MADE = {**CAT, "command": "cat made.csv"}


def costs(found, name="a"):
    time = found.metric("time", name)
    return time["base"], time["head"]


def slow_down(repo, **config):
    repo.add_priced_project(**config)
    repo.commit("Base")
    repo.price("Head", a=300, b=100)


def reason(found):
    return " ".join(b["reason"] for b in found["benchmarks"] if b["verdict"] == "failed")


@pytest.mark.parametrize(
    ("value", "path"),
    [
        ("{root}", "$PLACE/costs.csv"),
        ("{root}/costs.csv", "$PLACE"),
        ("{link}/", "${PLACE}costs.csv"),
        ("/usr:{root}:/opt", "$(echo $PLACE | cut -d: -f2)/costs.csv"),
        ("-O2 -I{root}", "${PLACE#*-I}/costs.csv"),
    ],
)
def test_a_variable_that_leads_to_the_working_tree_leads_to_the_checkout(
    priced, tmp_path, value, path
):
    (tmp_path / "link").symlink_to(priced.path)
    env = {"PLACE": value.format(root=priced.path, link=tmp_path / "link")}
    entries = [
        {**MADE, "name": "built"},
        {**CAT, "name": "run", "command": f"cat {path}"},
        {**CAT, "name": "set", "command": f"cat {path.replace('PLACE', 'OWN')}"},
    ]
    entries[-1]["env"] = {"OWN": env["PLACE"]}
    slow_down(priced, build=f"cp {path} made.csv", benchmarks=entries)
    found = report("ci", env=env, status=1)
    for name in ("built", "run", "set"):
        assert costs(found, f"{name}/a") == (100, 300)
    priced.write("notes", "")
    assert all(b["identical"] for b in report("compare", "HEAD", env=env)["benchmarks"])


@pytest.mark.parametrize("place", ["priced copy", "priced/../other", "priced/.perfward/tool"])
def test_a_variable_that_only_resembles_the_working_tree_is_left_alone(priced, tmp_path, place):
    (tmp_path / place).mkdir(parents=True)
    shutil.copy("costs.csv", tmp_path / place)
    slow_down(priced, build='cp "$PLACE/costs.csv" made.csv', benchmarks=[MADE])
    assert costs(report("compare", env={"PLACE": f"{tmp_path}/{place}"})) == (100, 100)


@pytest.mark.parametrize("how", ["{root}", "../../../..", "../head", "tracked-link"])
def test_a_build_that_reads_another_copy_is_refused_and_not_excused(priced, how):
    Path("tracked-link").symlink_to(priced.path)
    line = f"cp {how.format(root=priced.path)}/costs.csv made.csv"
    slow_down(priced, build=line, benchmarks=[MADE], jobs=1)
    said = perfward("ci", status=2).stderr
    assert "the build of the base" in said and "uses costs.csv of" in said

    priced.add_priced_project(build="cp costs.csv made.csv", benchmarks=[MADE], jobs=1)
    priced.price("The commit that mends the line", a=900, b=100)
    assert costs(report("ci", status=1)) == (300, 900)


def test_a_run_that_reads_the_working_tree_fails_unless_the_file_is_shared(priced):
    priced.write(".gitignore", "/data\n")
    priced.write("data/big", "")
    entries = [
        {**CAT, "name": "tracked", "command": f"cat {priced.path}/costs.csv"},
        {**CAT, "name": "ignored", "command": f"cat {priced.path}/data/big costs.csv"},
    ]
    slow_down(priced, benchmarks=entries)
    said = reason(report("ci", status=3))
    assert "the base uses costs.csv of your working tree" in said and "uses data/big" in said
    priced.add_priced_project(benchmarks=entries[1:], link=["data"])
    assert costs(report("compare", "HEAD~1", status=1), "ignored/a") == (100, 300)


def test_a_failed_build_names_the_variables_that_were_pointed_elsewhere(priced):
    priced.write(".gitignore", "/kit\n")
    priced.write("kit/rules", "")
    env = {"KIT": f"{priced.path}/kit"}
    priced.add_priced_project(build="cat $KIT/rules")
    assert "Paths in KIT were pointed" in perfward("run", env=env, status=3).stderr
    priced.add_priced_project(build="cat $KIT/rules", link=["kit"])
    assert report("run", env=env).metric("time", "a")["head"] == 100


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_that_both_builds_write_outside_is_refused(priced, tmp_path, jobs):
    made = tmp_path / "made.csv"
    entry = {**CAT, "command": f"cat {made}"}
    slow_down(priced, build=f"cat costs.csv >{made}", benchmarks=[entry], jobs=jobs)
    for _ in ("fresh", "kept"):
        assert "wrote outside its checkout" in reason(report("compare", status=3))
    assert report("run").metric("time", "a")["head"] == 300


def test_builds_that_pass_through_one_file_take_turns(priced, tmp_path):
    staged = tmp_path / "staged"
    line = f"cat costs.csv >{staged} && sleep 0.3 && cat {staged} >made.csv"
    slow_down(priced, build=line, benchmarks=[MADE], jobs=2)
    assert costs(report("compare", status=1)) == (100, 300)


def test_a_download_that_the_first_build_keeps_outside_is_shared(priced, tmp_path):
    data = tmp_path / "data"
    entry = {**CAT, "command": f"cat {data} costs.csv"}
    slow_down(priced, build=f"test -e {data} || touch {data}", benchmarks=[entry], jobs=1)
    assert costs(report("compare", status=1)) == (100, 300)


def test_a_program_that_both_setup_steps_make_outside_is_refused(priced, tmp_path):
    def entry(name, folder):
        setup = f"(echo '#!/bin/sh'; sed 's/^/echo /' costs.csv) >{folder}/p; chmod +x {folder}/p"
        return {**CAT, "name": name, "setup": setup, "command": f"{folder}/p"}

    slow_down(priced, benchmarks=[entry("outside", tmp_path), entry("inside", ".")])
    found = report("compare", status=(1, 3))
    assert "the other side's setup step wrote outside" in reason(found)
    assert costs(found, "inside/a") == (100, 300)


SERVER = """import os, socket, sys
verb, place = sys.argv[1:]
port = place.isdigit()
address = ("127.0.0.1", int(place)) if port else place.replace("@", "\\0")
with socket.socket(socket.AF_INET if port else socket.AF_UNIX) as end:
    if verb == "ask":
        end.connect(address)
        sys.exit(print(end.recv(999).decode()))
    try:
        end.bind(address)
    except OSError:
        sys.exit()
    end.listen()
    if os.fork():
        sys.exit()
    os.closerange(0, 3)
    while True:
        with end.accept()[0] as client, open("costs.csv", "rb") as costs:
            client.send(costs.read())
"""


@pytest.mark.parametrize("kind", ["path", "abstract", "port", "own"])
def test_a_server_that_setup_starts_must_be_the_sides_own(priced, mark, kind):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    place = {"path": "../socket", "abstract": f"@{mark}", "port": port, "own": "socket"}[kind]
    priced.write("server.py", SERVER)
    call = f"{sys.executable} -S server.py {{}} {place}"
    entry = {**CAT, "setup": call.format("serve"), "command": call.format("ask")}
    slow_down(priced, benchmarks=[entry])
    if kind == "own":
        assert costs(report("compare", status=1)) == (100, 300)
    else:
        assert "a server that the other side started" in reason(report("compare", status=3))


@pytest.mark.parametrize("copy", ["folder", "program", "origin", "unchanged"])
def test_prebuilt_programs_must_not_load_one_builds_library(tmp_path, copy):
    def build(value):
        Path("work.c").write_text(f"int work(void) {{ return {value}; }}")
        sh("cc", "-shared", "-fPIC", "work.c", "-o", "new/libwork.so")
        rpath = "$ORIGIN" if copy == "origin" else tmp_path / "new"
        sh("cc", "main.c", "-Lnew", "-lwork", f"-Wl,-rpath,{rpath}", "-o", "new/tool")

    Path("new").mkdir()
    Path("main.c").write_text(
        "#include <stdio.h>\nint work(void);\n"
        'int main(void) { printf("benchmark,value,unit\\na,%d,ns\\n", work()); }'
    )
    build(100)
    old = "new/old-tool" if copy == "program" else "old/tool"
    shutil.copytree("new", "old")
    shutil.copy("new/tool", "new/old-tool")
    build(100 if copy == "unchanged" else 300)
    status = {"origin": 1, "unchanged": 0}.get(copy, 3)
    found = report("compare", "--cmd", old, "new/tool", "--results", "-", status=status)
    if status == 3:
        assert f"loads {tmp_path}/new/libwork.so, as the other side does" in reason(found)
    else:
        assert costs(found) == (100, 300 if status else 100)


PRINT = 'printf("benchmark,value,unit\\na,%d,ns\\n", cost());'
MAIN = f"int main(void) {{ {PRINT} }}\n"
COST = "int cost(void) { return COST; }\n"
DRIVER = f"#include <stdio.h>\nint cost(void);\n{MAIN}"


@pytest.mark.parametrize(
    ("files", "why"),
    [
        (
            {"x.c": f"{COST}#ifdef TIMED\n#include <stdio.h>\n{MAIN}#endif\n"},
            "it also compiles without its benchmarks",
        ),
        ({"x.c": f"#include <stdio.h>\nstatic {COST}{MAIN}"}, "its benchmarks use no other code"),
        ({"x.c": f"{DRIVER}{COST}"}, "its benchmarks use no other code"),
        ({"x.c": COST, "x_main.c": DRIVER}, "the carried files use no other code"),
        ({"x.c": COST, "main.c": DRIVER}, "main.c uses it"),
        (
            {"x.h": f"static {COST}", "main.c": f'#include <stdio.h>\n#include "x.h"\n{MAIN}'},
            "main.c uses it",
        ),
        ({"x.c": DRIVER.replace("cost());", "cost() * COST);"), "lib.c": COST}, None),
        (
            {
                "x.c": "int base(void);\nint cost(void) { return base() * COST; }\n",
                "x_main.c": DRIVER,
                "lib.c": "int base(void) { return 1; }\n",
            },
            None,
        ),
    ],
    ids=["conditional", "alone", "declared", "closed", "called", "included", "benchmark", "helper"],
)
def test_code_under_test_is_not_carried(priced, files, why):
    carried = [name for name in files if name.startswith("x")]
    entry = {**CAT, "command": "./p"}
    priced.configure(build="cc -DTIMED *.c -o p", benchmarks=[entry], carry=carried, layouts=0)
    for cost in (100, 300):
        for name, text in files.items():
            priced.write(name, text.replace("COST", str(cost if name == carried[0] else 1)))
        priced.commit("Cost")
    found = report("ci", "--no-explain", status=int(bool(why)))
    assert costs(found) == (100 if why else 300, 300)
    assert (f"holds code under test: {why}" in " ".join(found["warnings"])) == bool(why)


def test_an_interpreter_that_only_the_kernel_loads_counts(priced):
    priced.write("script", "#!./interpreter\n")
    Path("script").chmod(0o755)
    entry = {**CAT, "command": "./script"}
    priced.configure(build="cc -static i.c -o interpreter", benchmarks=[entry], layouts=0)
    for cost in (100, 300):
        priced.write("i.c", f"#include <stdio.h>\n{COST.replace('COST', str(cost))}{MAIN}")
        priced.commit("Cost")
    assert costs(report("compare", status=1)) == (100, 300)


@pytest.mark.parametrize(
    ("base", "head", "failure"),
    [
        ("echo | wc", "ls missing | wc", "head: ls exited with status 2"),
        ("sh -c 'kill -SEGV $$' | cat | wc", "echo | wc", "base: sh was killed by a signal"),
        ("true", "sh -c 'false | head -1'", "exited with status 1"),
        ("grep x /dev/null | wc", "grep y /dev/null | wc", None),
        ("echo | wc", "{ grep x /dev/null || true; } | wc", None),
        ("echo | head -1", "yes | head -1", None),
        ("echo | wc", "echo $(grep x /dev/null) | wc", None),
    ],
)
def test_a_failure_in_front_of_a_pipe_fails_on_one_side_only(base, head, failure):
    flags = (*LOOSE, "--gate", "page_faults=1000%", "--budget", "1s")
    found = report("compare", "--cmd", base, head, *flags, status=3 if failure else 0)
    assert (failure or "") in reason(found) and bool(reason(found)) == bool(failure)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make a program for another user")
def test_a_build_keeps_the_privileges_that_it_needs(priced, tmp_path):
    if os.statvfs(tmp_path).f_flag & os.ST_NOSUID:
        pytest.skip("this file system ignores the setuid bit")
    program = Path(shutil.copy(shutil.which("id"), tmp_path))
    os.chown(program, 4321, 0)
    program.chmod(0o4755)
    line = f"(echo benchmark,value,unit; echo a,$({program} -u),ns) >made.csv"
    priced.add_priced_project(build=line, benchmarks=[MADE])
    assert report("run").metric("time", "a")["head"] == 4321
    assert "could not be seen" in perfward("run").stderr
