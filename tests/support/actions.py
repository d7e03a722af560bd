"""A stand-in for a runner of GitHub Actions, with its own actions as their manuals have them."""

import base64
import json
import os
import re
import shutil
from pathlib import Path

import yaml
from forge import READ_TOKEN, TOKEN
from support import PERFWARD, sh

ON_PATH = {"PATH": f"{PERFWARD.parent}:{os.environ['PATH']}", "no_proxy": "127.0.0.1"}


class Job:
    """One job of a workflow. `artifacts` is a folder that the jobs of a run share."""

    def __init__(self, forge, folder, workflow, name, event, payload, artifacts, **context):
        self.forge, self.artifacts, self.log = forge, artifacts, ""
        self.job = workflow["jobs"][name]
        self.work, self.temporary = folder / "work", folder / "temp"
        self.work.mkdir(parents=True)
        self.temporary.mkdir()
        (self.temporary / "event").write_text(json.dumps(payload))
        is_fork = event == "pull_request" and "stranger" in json.dumps(payload)
        writes = "write" in workflow["permissions"].values() and not is_fork
        self.context = {
            "github.token": TOKEN if writes else READ_TOKEN,
            "github.job": name,
            "github.event.workflow_run.id": "1",
            "runner.temp": str(self.temporary),
            **context,
        }
        files = ("EVENT_PATH", "OUTPUT", "PATH", "STEP_SUMMARY")
        self.env = {
            **ON_PATH,
            **workflow["env"],
            **{f"GITHUB_{f}": str(self.temporary / f.split("_")[0].lower()) for f in files},
            "GIT_CONFIG_GLOBAL": str(self.temporary / "gitconfig"),
            "CI": "true",
            "GITHUB_ACTIONS": "true",
            "GITHUB_EVENT_NAME": event,
            "GITHUB_API_URL": forge.url,
            "GITHUB_SERVER_URL": forge.url,
            "GITHUB_REPOSITORY": "team/app",
            "RUNNER_TEMP": str(self.temporary),
            "RUNNER_ENVIRONMENT": "self-hosted",
        }
        self.inputs = {}
        self.after_checkout = lambda: None

    def expand(self, value):
        text = json.dumps(value) if isinstance(value, bool) else str(value)
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: self.context[match[1]], text)

    def check_out(self, given):
        secret = base64.b64encode(f"x:{self.context['github.token']}".encode()).decode()
        header = f"http.{self.forge.url}/.extraheader=AUTHORIZATION: basic {secret}"
        env = {**self.env, "GIT_LFS_SKIP_SMUDGE": "1"}
        sh("git", "clone", "-q", "-c", header, f"{self.forge.url}/team/app.git", self.work, env=env)
        if given.get("persist-credentials") == "false":
            sh("git", "config", "--unset", header.partition("=")[0], cwd=self.work)
        self.after_checkout()

    def upload(self, given):
        """The folder that all the files are in is left out of their names."""
        paths = [path for glob in given["path"].split() for path in self.work.glob(glob)]
        for path in paths if given.get("include-hidden-files") == "true" else []:
            (self.artifacts / given["name"]).mkdir(parents=True, exist_ok=True)
            shutil.copy(path, self.artifacts / given["name"])

    def download(self, given):
        for artifact in self.artifacts.glob(given["pattern"]):
            shutil.copytree(artifact, Path(given["path"]) / artifact.name)

    def run_script(self, step):
        assert "${{" not in step["run"]
        own = {key: self.expand(value) for key, value in step.get("env", {}).items()}
        words = ("bash", "-eo", "pipefail", "-c", step["run"])
        done = sh(*words, env={**self.env, **own}, cwd=self.work, status=tuple(range(256)))
        self.log += done.stdout + done.stderr
        if "id" in step and not done.returncode:
            key, value = (self.temporary / "output").read_text().splitlines()[-1].split("=")
            self.context[f"steps.{step['id']}.outputs.{key}"] = value
        return done.returncode

    def run_action(self, folder, given):
        self.env["GITHUB_ACTION_PATH"] = str(folder)
        action = yaml.safe_load((folder / "action.yml").read_text())
        for key, declared in action["inputs"].items():
            value = {**given, **self.inputs}.get(key, declared["default"])
            self.context[f"inputs.{key}"] = self.expand(value)
        is_later = self.env["GITHUB_EVENT_NAME"] == "workflow_run"
        for step in action["runs"]["steps"]:
            if is_later and step.get("if") == "github.event_name != 'workflow_run'":
                continue
            if "run" in step and (status := self.run_script(step)):
                return status
        return 0

    def run(self, expected):
        official = {
            "actions/checkout": self.check_out,
            "actions/upload-artifact": self.upload,
            "actions/download-artifact": self.download,
        }
        status = 0
        for step in self.job["steps"]:
            given = {key: self.expand(value) for key, value in step.get("with", {}).items()}
            if status and "!cancelled()" not in step.get("if", ""):
                continue
            if "run" in step:
                status = self.run_script(step)
            elif step["uses"].startswith("./"):
                status = self.run_action(self.work / step["uses"], given)
            else:
                official[step["uses"].partition("@")[0]](given)
        assert status == expected, self.log
        assert TOKEN not in self.log and "could not" not in self.log, self.log
        assert not (self.work / "pwned").exists()
        return self
