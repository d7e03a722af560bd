"""Which functions differ between two builds, for each compiler, linker and processor."""

import platform
import shutil
import subprocess
from random import Random

import pytest
from mutations import SITES, build_line, write_sources
from support import BUILD, sh

PROBE = BUILD / "tests" / "image_probe"
ARM64 = "aarch64-linux-gnu-gcc"
TOOLCHAINS = [
    ("gcc", "", False),
    ("gcc", "-g -Wl,-z,pack-relative-relocs", True),
    ("gcc", "-flto -fuse-ld=gold", False),
    ("gcc", "-O3 -no-pie -fno-pie", False),
    ("gcc", "-O0 -fno-plt -fuse-ld=mold", True),
    ("gcc", "-static", False),
    ("clang", "", True),
    ("clang", "-flto=thin -fuse-ld=lld", False),
    ("clang", "-no-pie -fno-pic -ffunction-sections -fdata-sections -Wl,--gc-sections", False),
    (ARM64, "", False),
    (ARM64, "-flto", True),
    (ARM64, "-O3 -no-pie -fno-pie", False),
    ("clang", "--target=aarch64-linux-gnu -fuse-ld=lld", False),
]


def build(folder, line, site=None, random=None):
    write_sources(folder, site, random)
    sh("sh", "-c", line, cwd=folder)
    return folder


def differences(old, new):
    names = [name for name in ("tool", "libparts.so") if (old / name).exists()]
    lines = sh(PROBE, *[side / name for name in names for side in (old, new)]).stdout.splitlines()
    return {name: kind for kind, name in map(str.split, lines)}


@pytest.mark.parametrize(("compiler", "flags", "shared"), TOOLCHAINS)
def test_a_changed_line_shows_in_its_function_and_few_others(tmp_path, compiler, flags, shared):
    if "aarch64" in compiler + flags and not shutil.which("aarch64-linux-gnu-g++"):
        pytest.skip(f"there is no compiler for arm64 on this {platform.machine()} machine")
    line = build_line(compiler, flags, shared)
    old = build(tmp_path / "old", line)
    random = Random(line)
    sites = random.sample(SITES, 8)
    precise = 0
    for site in sites:
        found = differences(old, build(tmp_path / "new", line, site, random))
        assert any(site.is_in(name) or name == "*" for name in found), (site, found)
        changed = [name for name, kind in found.items() if kind == "changed"]
        precise += site.owner == "*" or ("*" not in found and len(changed) <= 2)
    assert precise >= len(sites) - 2


@pytest.mark.parametrize("flags", ["-s", "-falign-functions=128", "-Wl,-z,now"])
def test_other_flags_leave_all_in_doubt(tmp_path, flags):
    old = build(tmp_path / "old", build_line("gcc", "-s" * (flags == "-s"), False))
    new = build(tmp_path / "new", build_line("gcc", flags, False), SITES[0], Random(1))
    assert "*" in differences(old, new)


def test_a_damaged_program_is_read_safely(tmp_path):
    old = build(tmp_path / "old", build_line("gcc", "", False)) / "tool"
    random = Random(1)
    for _ in range(150):
        damaged = bytearray(old.read_bytes())
        for _ in range(random.choice([1, 20, 400])):
            damaged[random.randrange(len(damaged))] = random.choice([0, 1, 0x80, 0xFF])
        (tmp_path / "damaged").write_bytes(damaged)
        done = subprocess.run([PROBE, old, tmp_path / "damaged"], capture_output=True, timeout=60)
        assert done.returncode in (0, 1) and not done.stderr


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        ("_Alignas(64) char a[64] = {1}, b = 1; X char used[200] = {1};", "_Alignas(64)", ""),
        ("const char a = 1; X const char used[200] = {1};", "_Alignas(64)", ""),
        ('char used[1]; __attribute__((section("pool"))) char room[X];', "300", "3000"),
    ],
    ids=["variable", "constant", "section"],
)
def test_what_only_an_address_shows_is_a_change(tmp_path, source, old, new):
    for side, value in (("old", old), ("new", new)):
        (tmp_path / side).mkdir()
        main = "int main(void) { return (long)used % 64; }"
        (tmp_path / "main.c").write_text(source.replace("X", value) + main)
        sh("gcc", "-O2", "-fno-toplevel-reorder", "main.c", "-o", tmp_path / side / "tool")
    assert {"main", "*"} & set(differences(tmp_path / "old", tmp_path / "new"))
