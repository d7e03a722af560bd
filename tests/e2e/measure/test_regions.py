"""Regions in real programs. Calls are exact, and planted slowdowns are huge."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import (
    BUILD,
    LOOSE,
    NASTY,
    PROGRAMS,
    ROOT,
    compile_program,
    document,
    perfward,
    query,
    report,
    sh,
    unsanitized,
)

EXAMPLES = ROOT / "docs" / "examples"
BRIEF = ("--name", "p", "--budget", "3s", "--threshold", "50%")
AS_ROOT = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
MPIRUN = "mpirun --oversubscribe --mca btl self,vader -n 2"
# A sibling's own clock runs on while other programs have its CPU, so it is held to its CPU time.
ON_CPU = ("--gate", "cpu_time", "--gate-regions", "*", *LOOSE, "--name", "p")


def regions_of(found):
    return {b["name"].split("::", 1)[1]: b for b in found["benchmarks"] if b["kind"] == "region"}


def run(command, *flags, **options):
    found = report("run", "--cmd", command, *BRIEF, *flags, **options)
    return found, regions_of(found)


def heads(regions, metric):
    return {name: region["metrics"][metric]["head"] for name, region in regions.items()}


def regressed(found):
    return {name for name, region in regions_of(found).items() if region["verdict"] == "regressed"}


def flags_of(package):
    folders = {"PKG_CONFIG_PATH": str(BUILD / "lib" / "pkgconfig")}
    return sh("pkg-config", "--cflags", "--libs", package, env=folders).stdout.split()


def plant(example, constant, *build):
    """Builds the example as ./old, and with the constant raised as ./new."""
    text = (EXAMPLES / example).read_text()
    for name, value in (("old", 1), ("new", 12)):
        Path("p.c").write_text(text.replace(f"define {constant} 1", f"define {constant} {value}"))
        sh(build[0], "-O2", "p.c", "-o", name, *build[1:])


def test_regions_nest_overlap_and_recurse(built):
    _, regions = run(f"{built('regions')[0]} shapes")
    calls, time, own = (heads(regions, metric) for metric in ("calls", "time", "exclusive_time"))
    assert calls == {
        **{"outer": 1, "inner": 3, "recursive": 1000, "first": 1, "second": 1},
        **{"state-0": 3, "state-1": 6},
    }
    parents = {name: region["parent"] for name, region in regions.items()}
    assert parents == {**dict.fromkeys(calls, "p::outer"), "outer": "p", "second": "p::first"}
    assert sum(own.values()) == pytest.approx(time["outer"], rel=1e-6)
    assert 2e6 < time["recursive"] < time["outer"]
    assert own["recursive"] == pytest.approx(time["recursive"], rel=1e-6)
    assert time["second"] > 4e6 and time["first"] > 2e6 > own["first"]
    assert heads(regions, "cpu_time")["second"] < time["second"] / 2


def test_threads_and_children_are_gathered_even_if_killed(built):
    _, regions = run(f"{built('regions')[0]} family")
    assert heads(regions, "calls") == {"parent": 1, "shared": 10, "child": 5}
    shared = regions["shared"]
    threads = shared["threads"][1]
    assert [(t["rank"], t["thread"], t["metrics"]["calls"]) for t in threads] == [
        (None, 0, 1),
        (None, 1, 9),
    ]
    total = sum(thread["metrics"]["time"] for thread in threads)
    assert total == pytest.approx(shared["metrics"]["time"]["head"], rel=0.5)
    assert 1.3 < shared["metrics"]["thread_imbalance"]["head"] < 2
    assert "thread 1" in perfward("report", "--verbose").stdout


def test_unbalanced_markers_are_reported_and_the_rest_kept(built):
    found, regions = run(f"{built('regions')[0]} unbalanced")
    warnings = " ".join(found.benchmark("p")["warnings"])
    assert '"never ended" is left out, since it began 1000 more times' in warnings
    assert '"never begun" is left out, since it ended 1 more time ' in warnings
    assert regions["never ended"]["metrics"] == {} and found["verdict"] == "measured"
    sound = regions["sound"]
    assert (sound["metrics"]["calls"]["head"], sound["parent"]) == (1000, "p")
    assert sound["metrics"]["exclusive_time"]["head"] == sound["metrics"]["time"]["head"]
    perfward("report", "--gate-regions", "never ended", status=3)


def test_more_calls_are_told_from_slower_calls(built):
    commands = (f"{program} causes" for program in built("regions"))
    found = report("compare", "--cmd", *commands, *ON_CPU, status=1)
    assert regressed(found) == {"more", "slower"}
    assert found.metric("calls", "p::more")["change"] == 3
    assert found.metric("calls", "p::slower")["change"] == 0
    rows = {
        line.split()[0]: line for line in perfward("report", status=1).stdout.splitlines() if line
    }
    assert {name for name in rows if name.startswith("p::")} >= {"p::more:", "p::slower:"}
    quiet = perfward("report", "--gate", "calls", status=1).stdout
    assert "\np::more" in quiet and "\np::slower" not in quiet and "\n  slower" in quiet
    assert "more calls (+300%)" in rows["more:"] and "more calls" not in rows["slower:"]


def test_regions_gate_only_when_told_to(built):
    program = built("regions")[0]
    commands = ("--cmd", f"{program} a 10", f"{program} a 40", "--name", "p", *LOOSE)
    Path("c.json").write_text(
        '{"benchmarks": [{"exe": "x"}], "overrides": {"p*": {"gate": "page_faults"}}}'
    )
    found = report("compare", *commands, "--config", "c.json")
    calls = found.metric("calls", "p::a")
    assert (calls["verdict"], calls["gates"], found["verdict"]) == ("regressed", False, "unchanged")
    config = {
        "benchmarks": [{"exe": "x"}],
        "gate": "page_faults",
        "overrides": {"*::a": {"gate": "calls"}},
    }
    Path("c.json").write_text(json.dumps(config))
    found = report("compare", *commands, "--config", "c.json", "--junit", "r.xml", status=1)
    assert found.verdicts() == {"p": "unchanged", "p::a": "regressed"}
    assert 'name="p::a"' in Path("r.xml").read_text()


def test_regions_are_chosen_with_no_rebuild(built):
    command = f"{built('regions')[0]} shapes"
    found, regions = run(
        command, "--regions", "outer,state-*,iner", env={"PERFWARD_REGIONS": "inner"}
    )
    assert set(regions) == {"outer", "state-0", "state-1"}
    assert found["warnings"] == ['No region matches "iner". The nearest is "inner".']
    found, regions = run(command, env={"PERFWARD_REGIONS": "inner"})
    assert (set(regions), regions["inner"]["parent"], found["warnings"]) == ({"inner"}, "p", [])


@unsanitized
def test_counters_are_scaled_up_from_a_sample_of_visits(built):
    found, regions = run(f"{built('regions')[0]} faults", "--metrics", "perf::PAGE-FAULTS")
    touch = regions["touch"]
    assert touch["counted_share"][1] < 0.2
    for metric in ("page_faults", "perf::PAGE-FAULTS"):
        assert touch["metrics"][metric]["head"] == pytest.approx(6000, rel=0.03)
        each = [thread["metrics"][metric] for thread in touch["threads"][1]]
        assert each == pytest.approx([3000, 3000], rel=0.03)
    notes = " ".join(found["notes"])
    assert "random sample of them: p::touch" in notes and "Region markers took" in notes


@unsanitized
def test_memory_does_not_grow_with_visits_or_names(built):
    program = built("regions")[0]
    few, many = (run(f"{program} a {visits}")[0] for visits in (10, 1_000_000))
    assert many.metric("calls", "p::a")["head"] == 1_000_000
    assert many.metric("max_rss", "p")["head"] < few.metric("max_rss", "p")["head"] + 500_000
    found, regions = run(f"{program} names")
    assert len(regions) == 1000 and "room for 1000 names" in found.benchmark("p")["warnings"][0]
    assert "975 more with --verbose" in perfward("report").stdout


def test_a_kernels_regions_are_for_each_iteration(built):
    flags = ("--gate", "cpu_time", "--gate-regions", "*", "--metrics", "perf::TASK-CLOCK")
    # On a busy machine a region's verdict needs 16 pairs, which the default may not have time for.
    flags += ("--budget", "15s")
    found = report("compare", "--exe", *built("regions"), *flags, *LOOSE, status=1)
    regions = regions_of(found)
    assert heads(regions, "calls") == {"steady": 2, "planted": 1}
    assert regressed(found) == {"planted"}
    for metric in ("cpu_time", "perf::TASK-CLOCK"):
        assert regions["planted"]["metrics"][metric]["head"] > 0


def test_regions_are_stored_merged_exported_and_kept_as_text(built, repo, browser):
    command = f'{built("regions")[0]} "$REGION" 7; {built("regions")[0]} family'
    repo.configure(benchmarks=[{"name": "p", "command": command, "env": {"REGION": NASTY}}])
    repo.commit("Regions")
    first = report("run", "--threshold", "50%", "--html", "../r.html", "--markdown", "../r.md")
    perfward("merge", "--db", "../merged.db", ".perfward/results.db")
    assert report("report", "--db", "../merged.db")["benchmarks"] == first["benchmarks"]
    perfward("export", "--json", "../all.json")
    perfward("import", "--db", "../imported.db", "../all.json")
    for table in ("regions", "thread_figures"):
        sql = f"SELECT count(*) FROM {table}"
        assert query(sql, db="../imported.db") == query(sql) != [(0,)]
    assert query("SELECT DISTINCT rank FROM thread_figures") == [(None,)]
    assert {s["benchmark"] for s in document("history", "p")["series"]} == set(first.verdicts())
    shown = perfward("history", "p").stdout
    assert shown.index("Regions") < shown.index("p::shared")
    assert "<img" not in Path("../r.md").read_text()
    browser.open(Path("../r.html"))
    assert f"p::{NASTY}" in browser.texts(".name")
    browser.all("summary.result")[browser.texts(".result .name").index("p::shared")].click()
    assert browser.one(".thread").text.startswith("head, thread 1 1.00")
    browser.check(1200, "light")


def test_regions_stay_regions_through_a_sorted_csv_file(built):
    report("run", "--cmd", f"{built('regions')[0]} shapes", *BRIEF, "--name", "Mesh::p")
    heading, *rows = perfward("export", "--csv", "-").stdout.splitlines(keepends=True)
    Path("all.csv").write_text(heading + "".join(sorted(rows, reverse=True)))
    perfward("import", "all.csv", "--db", "all.db")
    tree = (
        "SELECT outcomes.benchmark, kind, regions.benchmark, parent"
        " FROM regions JOIN outcomes ON id = outcome_id ORDER BY 1"
    )
    assert query(tree, db="all.db") == query(tree) != []
    assert query("SELECT DISTINCT overhead_ns FROM regions", db="all.db") == [(None,)]
    found = report("compare", "--files", "all.csv", "all.csv")
    assert found.benchmark("Mesh::p::inner")["overhead_ns"] == [None, None]
    Path("part.csv").write_text(heading + "".join(row for row in rows if "::inner," in row))
    said = perfward("import", "part.csv", "--db", "part.db")
    assert "came without its benchmark" in said.stdout + said.stderr
    assert query(tree, db="part.db") == []


@unsanitized
def test_cpus_confines_processes_and_binds_threads(built):
    cpus = sorted(os.sched_getaffinity(0))[:2]
    command = f"{built('regions')[0]} places"
    assert set(run(command, "--cpus", str(cpus[-1]))[1]) == {f"1 CPUs, on {cpus[-1]}"}
    both = ("--cpus", ",".join(map(str, cpus)))
    assert set(run(command, *both)[1]) == {f"1 CPUs, on {cpu}" for cpu in cpus}
    assert "CPU 1023" in perfward("run", "--cmd", "true", "--cpus", "0,1023", status=2).stderr
    assert "0-3,8" in perfward("run", "--cmd", "true", "--cpus", "3-1", status=2).stderr


@unsanitized
def test_cxx_fortran_and_shared_libraries():
    Path("l.cc").write_text(
        '#include <perfward.h>\nextern "C" void inner_();\n'
        'void inner_() { try { PW_REGION("c++"); throw 1; } catch (int) {} }\n'
    )
    compile_program("libl.so", "l.cc", "-shared", "-fPIC", compiler="c++")
    Path("p.f90").write_text(
        "program p\nuse perfward\ncharacter(len=20) :: name = 'fortran'\n"
        "call pw_region_begin(name)\ncall inner()\ncall inner()\ncall pw_mark('x')\n"
        "call pw_region_end('fortran')\nend program\n"
    )
    sh("gfortran", "p.f90", "-o", "p", "./libl.so", *flags_of("perfward"))
    sh("./p")
    _, regions = run("./p")
    assert heads(regions, "calls") == {"fortran": 1, "c++": 2}
    assert regions["c++"]["parent"] == "p::fortran"
    needed = sh("readelf", "-d", BUILD / "lib" / "libperfward.so").stdout
    assert "mpi" not in needed and "papi" not in needed


@unsanitized
def test_the_openmp_example():
    plant("openmp.c", "SWEEPS", "cc", "-fopenmp", *flags_of("perfward"))
    env = {"OMP_NUM_THREADS": "2", "OMP_WAIT_POLICY": "passive"}
    found = report("compare", "--cmd", "./old", "./new", *ON_CPU, status=1, env=env)
    assert regressed(found) == {"step", "smooth"}
    assert found.metric("calls", "p::smooth")["head"] == 200


@unsanitized
def test_the_mpi_example():
    plant("mpi.c", "LAST_RANK_PASSES", "mpicc", *flags_of("perfward"))
    commands = (f"{MPIRUN} ./old", f"{MPIRUN} ./new")
    found = report("compare", "--cmd", *commands, *ON_CPU, status=1, env=AS_ROOT)
    assert regressed(found) == {"integrate"}
    region = found.benchmark("p::integrate")
    least, mean, most, time = (
        region["metrics"][name]["head"]
        for name in ("rank_time_min", "rank_time_mean", "rank_time_max", "time")
    )
    assert least < mean < most == time
    assert [thread["rank"] for thread in region["threads"][1]] == [0, 1]


def test_ranks_that_do_not_report_are_missed(built):
    ranks = "OMPI_COMM_WORLD_SIZE=3 OMPI_COMM_WORLD_RANK"
    program = built("regions")[0]
    found, regions = run(f"{ranks}=0 {program} a 1; {ranks}=2 {program} a 100000")
    assert "only 2 of its 3 ranks" in found.benchmark("p")["warnings"][0]
    assert heads(regions, "calls") == {"a": 100000}


@unsanitized
def test_a_command_whose_ranks_may_be_elsewhere_says_what_it_leaves_out(built):
    Path("hosts").write_text("localhost slots=2\n")
    for hosts in ("", "--host localhost:2", "--hostfile hosts"):
        found, regions = run(f"{MPIRUN} {hosts} {built('regions')[0]} a 5", env=AS_ROOT)
        assert heads(regions, "calls") == {"a": 5}
        assert ("leave out ranks" in str(found.benchmark("p"))) == ("hostfile" in hosts)


@unsanitized
@pytest.mark.parametrize("library", ["ours", "the real one"])
def test_the_likwid_example(library):
    flags = flags_of("perfward-likwid") if library == "ours" else ["-llikwid"]
    plant("likwid.c", "SUBSTEPS", "cc", "-DLIKWID_PERFMON", *flags)
    assert ("liblikwid.so" in sh("readelf", "-d", "new").stdout) == (library != "ours")
    Path("run.sh").write_text("#!/bin/sh\nexec ./new\n")
    Path("run.sh").chmod(0o755)
    found = report("compare", "--cmd", "./old", "./run.sh", *ON_CPU, status=1)
    assert regressed(found) == {"psolve", "state-gate"}
    assert heads(regions_of(found), "calls") == {"psolve": 1, "state-gate": 300, "update": 300}


@unsanitized
def test_likwids_other_calls_and_its_fortran_names():
    shutil.copy(PROGRAMS / "likwid_calls.c", "p.c")
    sh("cc", "-Wall", "-Wpedantic", "-Werror", "p.c", "-o", "p", *flags_of("perfward-likwid"))
    assert heads(run("./p")[1], "calls") == {"a": 1, "a (host time only)": 2}
    Path("f.f90").write_text(
        "program f\nuse likwid\ncall likwid_markerInit()\ncall likwid_markerStartRegion('f ')\n"
        "call likwid_markerStopRegion('f')\ncall likwid_markerWriteFile('out')\n"
        "call likwid_markerClose()\nend program\n"
    )
    sh("gfortran", "f.f90", "-o", "f", *flags_of("perfward-likwid"))
    assert heads(run("./f")[1], "calls") == {"f": 1}
    sh("cc", EXAMPLES / "likwid.c", "-o", "unmarked", *flags_of("perfward-likwid")[:1])


def test_a_gate_on_regions_applies_or_fails(built):
    program = built("regions")[0]
    commands = ("--cmd", f"{program} Mesh::a 10", f"{program} Mesh::a 40", "--name", "p", *LOOSE)

    def compare(overrides, status):
        config = {
            "benchmarks": [{"exe": "x"}],
            "gate": ["page_faults", "calls"],
            "overrides": overrides,
        }
        Path("c.json").write_text(json.dumps(config))
        return report("compare", *commands, "--config", "c.json", status=status)

    assert compare({"p": {"gate_regions": "Mesh::a"}}, 1).verdicts()["p::Mesh::a"] == "regressed"
    assert compare({"p": {"gate_regions": "Mesh::a", "gate": "calls=900%"}}, 0)
    only = ("--gate", "page_faults")
    assert (
        'region "a" was not' in report("report", *only, "--gate-regions", "a", status=3)["reason"]
    )
    for overrides in ({"p::b": {"gate": "time"}}, {"p::*": {"gate": "cals"}}):
        assert compare({"p": {"gate": "page_faults"}, **overrides}, 3)["verdict"] == "failed"
    assert set(report("report", *only, "--filter", "*Mesh::a", status=(0, 1)).verdicts()) == {
        "p",
        "p::Mesh::a",
    }


@unsanitized
@pytest.mark.parametrize("more", ["a", "new"])
def test_new_markers_alone_are_no_regression(built, more):
    """The head does twice the base's work, all of which is entering regions."""
    both = f"{built('regions')[0]} a 500000; {built('regions')[0]} {more}"
    commands = ("--cmd", f"{both} 0", f"{both} 500000", "--name", "p", "--gate", "cpu_time")
    found = report("compare", *commands, "--threshold", "40%", "--seed", "1")
    assert found["verdict"] == "inconclusive" and found.metric("cpu_time", "p")["change"] > 0.4
    assert "the head enters more regions" in found.benchmark("p")["reason"]


@unsanitized
def test_markers_excuse_only_what_they_cost(built):
    program = built("regions")[0]
    commands = ("--cmd", f"{program} a 0", f"{program} a 1000000", "--gate", "cpu_time", *LOOSE)
    found = report("compare", *commands, "--name", "p", status=(0, 1))
    added = found.metric("cpu_time", "p")["head"] - found.metric("cpu_time", "p")["base"]
    assert added / 5 < found.benchmark("p::a")["overhead_ns"][1] < added * 5
    for overhead, verdict, status in ((added, "inconclusive", 0), (added / 2, "regressed", 1)):
        query("UPDATE regions SET overhead_ns = ?", overhead)
        assert report("report", status=status)["verdict"] == verdict


@unsanitized
def test_markers_do_not_harm_cancelled_threads_unloaded_plug_ins_or_each_other():
    Path("plug.c").write_text('#include <perfward.h>\nvoid plug(void) { PW_REGION("plug-in"); }\n')
    library = BUILD / "lib" / "libperfward.a"
    hidden = "-Wl,--exclude-libs,ALL"
    sh(
        "cc",
        "-shared",
        "-fPIC",
        "plug.c",
        "-o",
        "plug.so",
        flags_of("perfward")[0],
        library,
        hidden,
    )
    compile_program(
        "p", PROGRAMS / "awkward.c", *flags_of("perfward"), *flags_of("perfward-likwid")
    )
    _, regions = run("./p", "--timeout", "20s")
    assert heads(regions, "calls") == {"cancelled": 1, "plug-in": 1, "likwid": 1}
