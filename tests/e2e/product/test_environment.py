"""The places that perfward must work in: few rights, few resources, and odd paths and locales."""

import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from support import (
    BUILD,
    LOOSE,
    PERFWARD,
    PROGRAMS,
    Repo,
    compile_program,
    parse_report,
    report,
    sh,
    unsanitized,
)

NOBODY = (
    ("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") if os.geteuid() == 0 else ()
)
pytestmark = unsanitized


def compare(*prefix, flags=(), program=PERFWARD, **options):
    """The repository's slower working tree is caught, whatever stands before the command."""
    found = parse_report(
        sh(*prefix, program, "compare", *flags, "--json", "-", status=1, **options).stdout
    )
    assert found.verdicts() == {"changing": "regressed", "steady": "unchanged"}
    assert found.metric("time", "changing")["change"] > 1
    return found


@pytest.fixture
def home():
    """An ordinary user's folder, with perfward installed in it under a name that needs quoting."""
    with tempfile.TemporaryDirectory() as name:
        sh("cmake", "--install", BUILD, "--prefix", Path(name, "perfward é"))
        repo = Repo(Path(name, "my 项目 $x"))
        repo.add_simple_project(layouts=8)
        repo.write("sub folder/file", "")
        repo.commit("First")
        repo.git("checkout", "-q", "--detach")
        repo.set_factor(4)
        if NOBODY:
            sh("chown", "-R", "65534:65534", name)
        yield Path(name)
        sh("chmod", "-R", "u+w", name)


def test_an_ordinary_user_in_a_subfolder_with_odd_paths(home):
    (home / "tmp ü").mkdir()
    (home / "tmp ü").chmod(0o777)
    options = {
        "cwd": home / "my 项目 $x" / "sub folder",
        "env": {"HOME": str(home), "TMPDIR": str(home / "tmp ü")},
    }
    flags = (
        "--explain",
        "--gate",
        "factor",
        "--gate",
        "time=50%",
        "--filter",
        "changing",
        "--json",
        "-",
    )
    program = home / "perfward é" / "bin" / "perfward"
    found = parse_report(
        sh(*NOBODY, program, "compare", "HEAD", *flags, status=1, **options).stdout
    ).benchmark()
    assert found["method"]["layouts"] == 8
    assert found["culprits"] or "paranoid" in found["culprits_note"]


def test_a_read_only_folder_can_be_read_and_is_not_changed(home):
    program, folder = home / "perfward é" / "bin" / "perfward", home / "my 项目 $x"
    options = {"cwd": folder, "env": {"HOME": str(home)}}
    sh(*NOBODY, program, "run", "--cmd", "true", *LOOSE, **options)
    sh("chmod", "-R", "a-w", folder)
    before = sh("ls", "-lRA", "--full-time", folder).stdout
    assert "1 measured" in sh(*NOBODY, program, "report", **options).stdout
    assert "PERFWARD_CACHE" in sh(*NOBODY, program, "run", status=3, **options).stderr
    (home / "table.csv").write_text("benchmark,value,unit\na,1,ms\n")
    assert "read-only" in sh(*NOBODY, program, "import", "../table.csv", status=3, **options).stderr
    assert (
        "is writable"
        in sh(*NOBODY, program, "report", "--json", "r.json", status=2, **options).stderr
    )
    done = sh(*NOBODY, program, "run", "--cmd", "true", *LOOSE, **options)
    assert "will not be stored" in done.stderr and "1 measured" in done.stdout
    assert sh("ls", "-lRA", "--full-time", folder).stdout == before


def test_with_perf_event_open_refused(repo, tmp_path):
    container = compile_program(tmp_path / "container", PROGRAMS / "forbidding.c")
    repo.set_factor(4)
    # Traced benchmarks must not be measured at once, however many CPUs are idle.
    flags = ("--explain", "--metrics", "cycles,migrations", "--jobs", "2")
    found = compare(container, flags=flags).benchmark("changing")
    assert "system call is refused" in found["metrics"]["cycles"]["unavailable"]
    assert "refused" in found["metrics"]["migrations"]["unavailable"]
    assert found["culprits"] == [] and "refused" in found["culprits_note"]
    for command in ("profile", "trace"):
        assert (
            "--cap-add PERFMON" in sh(container, PERFWARD, command, "--", "true", status=3).stderr
        )


def test_with_one_cpu(repo, built):
    one = ("taskset", "-c", min(os.sched_getaffinity(0)))
    repo.set_factor(4)
    assert compare(*one)["machine"]["cpus"] == 1
    done = sh(
        *one,
        PERFWARD,
        "run",
        "--exe",
        built("threads")[0],
        *LOOSE,
        env={"OMP_WAIT_POLICY": "passive"},
    )
    assert "failed" not in done.stdout


def test_under_a_decimal_comma(repo, tmp_path):
    sh("localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8")
    env = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE.UTF-8"}
    assert sh("env", "printf", "%.1f", "1", env=env).stdout == "1,0"
    adopt = "#include <locale.h>\n__attribute__((constructor))\n"
    adopt += 'static void adopt(void) { setlocale(LC_ALL, ""); }\n'
    repo.write("simple.c", adopt + (PROGRAMS / "simple.c").read_text())
    repo.commit("Adopt the locale")
    repo.set_factor(4)
    found = compare(flags=("--threshold", "50.5%", "--budget", "9.5s", "--group", "OS"), env=env)
    assert found["settings"]["threshold"] == 0.505
    compile_program("bench", "simple.c")
    sh("./bench", "--time", "1.5ms", env=env)
    sh(PERFWARD, "trace", "--png", "t.png", "--json", "t.json", "--", "sleep", "0.01", env=env)


def test_a_large_suite_needs_few_descriptors(priced):
    few = ("prlimit", "--nofile=64", PERFWARD)
    priced.price("Base", {f"b{n}": 100 for n in range(2000)})
    priced.price("Head", {f"b{n}": 100 + (n == 1234) * 50 for n in range(2000)})
    assert "1 regressed, 1999 unchanged" in sh(*few, "compare", status=1).stdout
    # As many kernels as descriptors are measured, so that one lost for each would show.
    Path("many.c").write_text(
        '#include <perfward.h>\nPW_BENCH(k, b) { if (pw_arg(b, 0) > 64) pw_skip(b, "enough"); '
        "PW_LOOP(b) { PW_KEEP(b); } }\nPW_STEPS(k, 1, 200, 1)\nPW_MAIN()\n"
    )
    compile_program("many", "many.c")
    flags = ("--threshold", "1000%", "--metrics", "time", "--json", "-", "--quiet")
    found = parse_report(sh(*few, "run", "--exe", "many", *flags).stdout)
    assert len(found["benchmarks"]) == 200
    assert all(found.metric("time", f"k/{n}")["head"] > 0 for n in range(1, 65))
    outcomes = Counter((each["verdict"], each.get("reason")) for each in found["benchmarks"])
    assert outcomes == {("measured", None): 64, ("incomparable", "skipped: enough"): 136}


LISTENER = """#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    dup(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                &(struct sock_fprog){1, &allow}));
    execv(argv[1], argv + 1);
}"""


def test_another_seccomp_listener_is_named_and_doctor_gives_its_cost():
    Path("listener.c").write_text(LISTENER)
    sh("cc", "-w", "listener.c", "-o", "listener")
    said = sh("./listener", PERFWARD, "doctor").stdout
    assert "another program is already watching" in said and "programs alternate whole" in said
    said = sh("./listener", PERFWARD, "compare", "--cmd", "ls", "ls", *LOOSE).stdout
    assert "WSL2" in said and "5.8" not in said


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        ("mpirun --host localhost:2 ./a --hostname=b", None),
        ("mpirun --host localhost,far ./a", "run on other hosts"),
        ("srun ./a", "the batch system starts"),
    ],
)
def test_only_ranks_that_start_elsewhere_get_a_warning(words, warning):
    for name in ("mpirun", "srun"):
        shutil.copy("/bin/true", name)
    warnings = report("run", "--cmd", f"./{words}", *LOOSE).benchmark().get("warnings", [])
    assert [warning in each for each in warnings] == ([True] if warning else [])
