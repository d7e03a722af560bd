"""The scratch repository that every tool measures, with a commit for each planted change."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
KERNELS = ("compute", "bandwidth", "latency", "branches", "allocation", "threads")
STALLS = ("periodic", "random", "sleep", "worker")
LIBRARIES = ("lz4", "zlib")

Json = dict[str, Any]


def run(*words: object, cwd: Path | None = None, allowed: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run([str(word) for word in words], cwd=cwd, capture_output=True, text=True)
    if done.returncode not in allowed:
        raise RuntimeError(f"{words} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


class Subject:
    def __init__(
        self, folder: Path, build: Path, noise: list[Path], suites: list[list[Path]]
    ) -> None:
        self.suites = suites
        self.noise = noise
        self.released: Path | None = None  # a build of the first release
        self.folder = folder
        self.perfward = build / "bin" / "perfward"
        self.repo = folder / "repo"
        self.commits: dict[tuple[tuple[str, int | str], ...], str] = {}
        os.environ["PKG_CONFIG_PATH"] = str(build / "lib" / "pkgconfig")
        shutil.copytree(HERE / "subject", self.repo)
        commands = [{"name": f"command/{k}", "command": f"./for_commands {k}"} for k in KERNELS]
        config = {
            "build": "make -j2 for_perfward for_commands",
            "benchmarks": [{"exe": "for_perfward"}, *commands],
        }
        (self.repo / "perfward.json").write_text(json.dumps(config))
        self.git("init", "-q")
        self.base = self.commit()

    def git(self, *words: str) -> str:
        identity = ("-c", "user.name=accuracy", "-c", "user.email=accuracy@example.invalid")
        return run("git", *identity, *words, cwd=self.repo).strip()

    def commit(self, **edits: int | str) -> str:
        """A commit that differs from the base by these values in edit.h, or by nothing."""
        key = tuple(sorted(edits.items()))
        if key not in self.commits:
            text = (HERE / "subject" / "edit.h").read_text()
            for name, value in key:
                text = re.sub(rf"(#define {name}) \d+", rf"\1 {value}", text)
            (self.repo / "edit.h").write_text(text)
            self.git("add", "--all")
            self.git("commit", "-q", "--allow-empty", "-m", "A change")
            self.commits[key] = self.git("rev-parse", "HEAD")
        return self.commits[key]

    def config_for(self, program: str, *entries: Json) -> Path:
        """A config that builds only that, and runs it as an `exe` unless entries are given."""
        path = self.folder / f"{program}.json"
        config = {"build": f"make -j2 {program}", "benchmarks": entries or [{"exe": program}]}
        path.write_text(json.dumps(config))
        return path

    def fresh_database(self) -> Path:
        path = self.folder / "results.db"
        path.unlink(missing_ok=True)
        return path

    def plain_build(self, commit: str, side: str) -> Path:
        """The programs for the other tools, compiled separately for each side."""
        folder = self.folder / f"{side}-{commit}"
        if not folder.exists():
            folder.mkdir()
            self.git("--work-tree", str(folder), "restore", "--source", commit, ".")
            run("make", "-j2", "for_google", "for_commands", "for_perfward", cwd=folder)
        return folder

    def compare(self, head: str, names: tuple[str, ...], *flags: str) -> Json:
        """The report, with the command's whole wall time as `seconds`."""
        filters = [word for name in names for word in ("--filter", name)]
        database = self.fresh_database()
        # Sides that are the same bytes would otherwise pass with no test.
        flags = (*flags, "--measure-identical", "--db", str(database), "--json", "-")
        words = ("compare", self.base, head, *filters, *flags)
        start = time.monotonic()
        text = run(self.perfward, *words, cwd=self.repo, allowed=(0, 1, 3))
        return {**json.loads(text), "seconds": time.monotonic() - start}

    def build(self, head: str) -> None:
        """Fills perfward's cache, so that compiling is in no tool's time."""
        self.compare(head, ("compute",), "--budget", "1ms")
