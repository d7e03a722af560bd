"""What `init` writes for a project with no benchmarks."""

import pytest
from support import LOOSE, Repo, perfward, report, unsanitized

STRICT = """cmake_minimum_required(VERSION 3.16)
project(Shapes {language})
set(CMAKE_C_FLAGS "-std=c89 -pedantic -Werror")
add_library(decoy STATIC decoy.{suffix})
add_subdirectory(source)
"""


@unsanitized
def test_init_gives_a_repository_with_no_benchmarks_a_working_one(tmp_path):
    repo = Repo(tmp_path / "new")
    repo.commit("Nothing yet")
    perfward("init", cwd=repo.path)
    assert perfward("list", cwd=repo.path).stdout == "sum/1024\nsum/65536\n"
    assert set(report("compare", *LOOSE, cwd=repo.path).verdicts().values()) == {"unchanged"}


@unsanitized
@pytest.mark.parametrize(("language", "suffix"), [("C", "c"), ("CXX", "cc")])
def test_the_example_can_call_a_cmake_projects_library_on_older_commits(tmp_path, language, suffix):
    repo = Repo(tmp_path / "with spaces")
    repo.write("CMakeLists.txt", STRICT.format(language=language, suffix=suffix))
    repo.write(f"decoy.{suffix}", "int sides(void) { return 0; }\n")
    repo.write(
        "source/CMakeLists.txt",
        f"add_library(shapes shapes.{suffix})\ntarget_include_directories(shapes PUBLIC .)\n",
    )
    repo.write("source/shapes.h", "int sides(void);\n")
    for sides in (3, 6):
        repo.write(f"source/shapes.{suffix}", f"int sides(void) {{ return {sides}; }}\n")
        repo.commit(f"{sides} sides")
    perfward("init", cwd=repo.path)
    example = repo.path / "bench" / f"perfward_example.{suffix}"
    call = 'pw_set_metric(b, "sides", sides(), NULL, PW_LOWER_IS_BETTER); pw_set_items('
    example.write_text("#include <shapes.h>\n" + example.read_text().replace("pw_set_items(", call))
    repo.commit("Add a benchmark")
    flags = ("--gate", "sides", "--filter", "sum/1024", "--layouts", "0")
    assert report("compare", "HEAD~2", *flags, status=1, cwd=repo.path).metric("sides")["base"] == 3

    written = (repo.path / "perfward.json").read_text()
    assert "perfward.cmake" not in perfward("init", "--force", cwd=repo.path).stdout
    assert (repo.path / "perfward.json").read_text() == written and "sides()" in example.read_text()


@unsanitized
@pytest.mark.parametrize("cmake", [False, True])
def test_a_gate_on_the_unedited_example_alone_fails(tmp_path, cmake):
    repo = Repo(tmp_path / "new")
    if cmake:
        repo.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(p C)\n")
    repo.commit("Nothing yet")
    assert "`perfward ci` fails until" in perfward("init", cwd=repo.path).stdout
    example = repo.path / "bench/perfward_example.c"
    example.write_text(example.read_text().replace("    ", "\t"))
    repo.commit("Add a gate, formatted")
    flags = ("HEAD", *LOOSE, "--layouts", "0")
    refusal = perfward("ci", *flags, cwd=repo.path, status=2).stderr
    assert "unedited example, bench/perfward_example.c" in refusal

    example.write_text(example.read_text().replace("1024, 65536", "512"))
    repo.commit("Edit it")
    assert "sum/512" in report("ci", *flags, cwd=repo.path).verdicts()
