"""What git cannot get is exit 3 with a way out, and never a prompt or an excuse."""

import os
import pty
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from support import PERFWARD, Repo, document, perfward, report


class Locked(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="test"')
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_POST = do_GET


@pytest.fixture
def locked():
    """The address of a server that asks everyone for a password."""
    with HTTPServer(("127.0.0.1", 0), Locked) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/app.git"
        server.shutdown()


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def test_git_has_no_terminal_to_ask_on(priced, tmp_path):
    ssh = script(tmp_path / "ssh", f"(: </dev/tty); echo $? >{tmp_path}/opened; exit 1")
    priced.git("config", "core.sshCommand", ssh)
    priced.git("remote", "add", "origin", "ssh://127.0.0.1/app.git")
    status = pty.spawn([str(PERFWARD), "pull"], stdin_read=lambda _: b"")
    assert os.waitstatus_to_exitcode(status) == 3
    assert int((tmp_path / "opened").read_text()) != 0


@pytest.mark.parametrize("in_ci", [False, True])
def test_an_askpass_program_serves_a_job_and_never_a_person(
    priced, tmp_path, locked, monkeypatch, in_ci
):
    monkeypatch.delenv("CI", raising=False)
    askpass = script(tmp_path / "askpass", f"touch {tmp_path}/asked; exit 1")
    env = {"GIT_ASKPASS": askpass, "DISPLAY": "none", **({"CI": "true"} if in_ci else {})}
    perfward("pull", locked, env=env, status=3)
    assert (tmp_path / "asked").exists() == in_ci


def test_a_base_that_a_partial_clone_cannot_fetch_is_not_excused(priced, tmp_path):
    priced.price("Head", a=300, b=100)
    priced.git("config", "uploadpack.allowFilter", "true")
    priced.git("config", "uploadpack.allowAnySHA1InWant", "true")
    lazy = {"GIT_NO_LAZY_FETCH": "0"}
    clone = Repo(tmp_path / "partial", "--filter=blob:none", priced.path.as_uri())
    clone.git("remote", "set-url", "origin", (tmp_path / "gone").as_uri())
    assert "git read-tree" in report("ci", "HEAD~", cwd=clone.path, env=lazy, status=3)["reason"]
    clone.git("remote", "set-url", "origin", priced.path.as_uri())
    report("ci", "HEAD~", cwd=clone.path, env=lazy, status=1)


def test_an_lfs_file_is_never_quietly_a_pointer(priced, tmp_path, locked):
    priced.git("lfs", "install", "--local")
    priced.git("lfs", "track", "*.bin")
    priced.git("remote", "add", "origin", locked)
    priced.git("config", "lfs.skipDownloadErrors", "true")
    priced.write("input.bin", "the base's")
    priced.commit("Base")
    shutil.move(".git/lfs/objects", tmp_path / "objects")
    priced.write("input.bin", "today's")
    priced.commit("Head")
    assert "Git LFS could not get a file" in report("ci", "HEAD~", status=3)["reason"]
    found = report("ci", "HEAD~", env={"GIT_LFS_SKIP_SMUDGE": "1"})
    assert "only a pointer in place of input.bin" in found["warnings"][0]
    shutil.copytree(tmp_path / "objects", ".git/lfs/objects", dirs_exist_ok=True)
    assert report("ci", "HEAD~")["warnings"] == []
    assert Path(".perfward/work/0/base/input.bin").read_text() == "the base's"


def test_a_git_that_is_too_old_is_refused(priced, tmp_path):
    script(tmp_path / "bin/git", "echo git version 2.9.5")
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    assert "git 2.9.5 is too old. Put git 2.20" in perfward("run", env=env, status=3).stderr
    assert not document("doctor", env=env)["checks"]["git"]["ok"]


@pytest.mark.parametrize(
    "steps",
    [
        ["update-index --assume-unchanged data/costs.csv"],
        ["update-index --skip-worktree data/costs.csv"],
        ["config core.ignoreStat true", "rm -q --cached data/costs.csv", "add data"],
        ["sparse-checkout set other", "config sparse.expectFilesOutsideOfPatterns true"],
    ],
    ids=["assumed", "skipped", "ignore-stat", "sparse"],
)
def test_the_working_tree_is_what_is_on_the_disk(priced, steps):
    costs = "benchmark,value,unit\na,{},ns\n"
    priced.write("data/costs.csv", costs.format(100))
    priced.write("data/untouched", "")
    entry = {"command": "cat data/untouched data/costs.csv", "results": "-"}
    priced.add_priced_project(benchmarks=[entry])
    priced.commit("Base")
    for step in steps:
        priced.git(*step.split())
    priced.write("data/costs.csv", costs.format(300))
    assert priced.git("status", "--porcelain") == ""
    assert report("compare", "HEAD", status=1).metric("time")["head"] == 300
