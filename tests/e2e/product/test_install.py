"""The packages, and a project outside the checkout that uses each."""

import shutil
from pathlib import Path

import pytest
from support import BUILD, LOOSE, PERFWARD, ROOT, Repo, parse_report, perfward, sh, unsanitized

pytestmark = unsanitized


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    sh("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, cwd=folder)
    return {path.suffix: path for path in folder.glob("perfward*")}


def cmake_project(lines, path):
    repo = Repo(path)
    repo.add_simple_project(
        build="cmake -S . -B out -DCMAKE_BUILD_TYPE=Release && cmake --build out --target b -j 2",
        benchmarks=[{"exe": "out/b"}],
    )
    repo.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(user C)\n"
        f"{lines}\nadd_executable(b simple.c)\ntarget_link_libraries(b perfward::perfward)\n",
    )
    repo.commit("First")
    repo.set_factor(4)
    return repo


def first_comparison(program, repo):
    found = parse_report(sh(program, "compare", "--json", "-", cwd=repo.path, status=1).stdout)
    assert found.verdicts() == {"changing": "regressed", "steady": "unchanged"}


def test_the_tarball_works_wherever_it_is_unpacked(packages, tmp_path):
    Path("opt").mkdir()
    sh("tar", "-xf", packages[".gz"], "-C", "opt", "--strip-components=1")
    repo = cmake_project("find_package(perfward 1.0 REQUIRED)", tmp_path / "project")
    first_comparison(tmp_path / "opt" / "bin" / "perfward", repo)
    (program,) = repo.path.glob(".perfward/work/0/head/out/b")
    assert str(tmp_path / "opt") in sh("ldd", program).stdout


def test_an_installed_command_finds_what_it_preloads():
    sh("cmake", "--install", BUILD, "--prefix", "opt")
    built = {path.name for path in BUILD.glob("lib/perfward/libperfward-*.so")}
    assert built and built == {path.name for path in Path("opt").rglob("libperfward-*.so")}
    words = ("run", "--cmd", "ls", "--gate", "allocations", "--json", "-", *LOOSE)
    assert parse_report(sh("opt/bin/perfward", *words).stdout).metric("allocations")["head"] > 0


def test_the_deb_names_what_it_needs_and_shadows_nothing(packages, tmp_path):
    depends = sh("dpkg-deb", "--field", packages[".deb"], "Depends").stdout
    for name in (
        "git",
        "libc6",
        "libcairo2",
        "libcjson1",
        "libdw1",
        "libexpat1",
        "libpapi",
        "libpcre2",
        "libsqlite3",
    ):
        assert name in depends
    sh("apt-get", "install", "--simulate", packages[".deb"])
    sh("dpkg-deb", "--extract", packages[".deb"], "root")
    for name in (
        "man/man1/perfward.1",
        "bash-completion/completions/perfward",
        "zsh/vendor-completions/_perfward",
    ):
        assert (Path("root/usr/share") / name).stat().st_size > 1000
    assert {path.parts[-3] for path in Path("root").rglob("*likwid.[hs]*")} == {"perfward"}

    repo = Repo(tmp_path / "project")
    sh(tmp_path / "root/usr/bin/perfward", "init", "--ci", "none", cwd=repo.path)
    repo.commit("First")
    repo.commit("Second")
    done = sh(tmp_path / "root/usr/bin/perfward", "compare", "--threshold", "50%", cwd=repo.path)
    assert "No regression" in done.stdout
    flags = sh(
        "pkg-config",
        "--cflags",
        "--libs",
        "perfward-likwid",
        env={"PKG_CONFIG_PATH": "root/usr/lib/pkgconfig"},
    )
    sh(
        "cc",
        "-DLIKWID_PERFMON",
        ROOT / "docs/examples/likwid.c",
        "-o",
        "marked",
        *flags.stdout.split(),
    )
    assert (
        "psolve"
        in sh("root/usr/bin/perfward", "run", "--cmd", "./marked", "--threshold", "50%").stdout
    )


def test_fetch_content_from_a_git_address(tmp_path):
    source = Repo(tmp_path / "perfward")
    for name in sh(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", "-z", cwd=ROOT
    ).stdout.split("\0"):
        if (ROOT / name).is_file():
            (source.path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source.path / name)
    source.commit("perfward")
    fetch = f'FetchContent_Declare(perfward GIT_REPOSITORY "{source.path.as_uri()}" GIT_TAG main)'
    lines = f"include(FetchContent)\n{fetch}\nFetchContent_MakeAvailable(perfward)"
    first_comparison(PERFWARD, cmake_project(lines, tmp_path / "project"))


def test_the_man_page_has_every_command_and_flag():
    Path("perfward.1").write_text(perfward("generate", "man").stdout)
    done = sh("man", "--warnings", "-l", "perfward.1", env={"MANWIDTH": "200", "LC_ALL": "C"})
    assert done.stderr == ""
    for text in ("perfward bisect", "--gate-regions LIST", "--cmd 'gzip -6", "EXIT STATUS"):
        assert text in done.stdout


def test_bash_completes_commands_flags_and_branches(repo):
    repo.git("branch", "ma$(touch${IFS}ran)")
    Path("../completion").write_text(perfward("generate", "bash").stdout)

    def complete(*words):
        script = '. ../completion; COMP_WORDS=(perfward "$@"); COMP_CWORD=$#; _perfward'
        script += '; echo "${COMPREPLY[*]}"'
        return sh("bash", "-c", script, "-", *words).stdout.split()

    assert complete("c") == ["compare", "ci", "calibrate", "changes", "compact"]
    assert complete("compare", "--gate") == ["--gate", "--gate-regions"]
    assert complete("merge", "--") == ["--help", "--db"]
    assert complete("compare", "ma")[1] == "main" and not Path("ran").exists()
    assert complete("compare", "--threshold", "") == []


def test_zsh_completes_commands_and_flags():
    Path("_perfward").write_text(perfward("generate", "zsh").stdout)
    script = """
        zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D'
        zpty -w shell 'perfward() { echo "got:$*:"end }'
        zpty -w shell $'perfward compar\\t--no-ear\\t--thres\\t2%'
        zpty -r shell seen '*:end*'; print -r -- $seen
    """
    assert "got:compare --no-early-stop --threshold=2%:end" in sh("zsh", "-c", script).stdout


@pytest.mark.parametrize("installed", [False, True])
def test_fortran_finds_the_module_through_cmake(installed):
    if installed:
        sh("cmake", "--install", BUILD, "--prefix", "opt")
    Path("p.f90").write_text(
        "use perfward\ncall pw_region_begin('r')\ncall pw_region_end('r')\nend"
    )
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(user Fortran)\n"
        "find_package(perfward REQUIRED)\nadd_executable(p p.f90)\n"
        "target_link_libraries(p perfward::perfward)\n"
    )
    prefix = Path("opt").resolve() if installed else BUILD
    sh("cmake", "-S", ".", "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}")
    sh("cmake", "--build", "out")
    assert "p::r" in perfward("run", "--cmd", "out/p", "--name", "p", "--json", "-", *LOOSE).stdout
