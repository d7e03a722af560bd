"""The steps of the CI templates, run against a bare repository and a forge on loopback."""

import os
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cmarkgfm
import pytest
import yaml
from actions import ON_PATH, Job
from forge import READ_TOKEN, TOKEN, Forge
from support import ROOT, Repo, document, perfward, sh, unsanitized

MARKER = "<!-- perfward"
UNSAFE = cmarkgfm.Options.CMARK_OPT_UNSAFE
of_every_release = pytest.mark.parametrize("forge", [None, "jobs-1", "jobs-2"], indirect=True)


@pytest.fixture
def forge(priced, tmp_path, request):
    """The project, with the jobs that `init` writes, as team/app. Its last commit is slower.
    A parameter names a folder that has an earlier release's jobs."""
    tool = Repo(tmp_path / "tool")
    shutil.copytree(ROOT / "ci", tool.path / "ci")
    tool.commit("perfward")
    for system in ("github", "gitlab"):
        perfward("init", "--ci", system, "--source", tool.path)
    if earlier := getattr(request, "param", None):
        for system, path in (("github", ".github/workflows"), ("gitlab", ".gitlab")):
            text = (ROOT / "tests/data" / earlier / f"{system}.yml").read_text()
            text = text.replace("@SOURCE@", str(tool.path)).replace("@REVISION@", "main")
            priced.write(f"{path}/perfward.yml", text)
        Path(".github/workflows/perfward-publish.yml").unlink()
    priced.add_priced_project(build='test -z "$PERFWARD_TOKEN$PERFWARD_COMMENT_TOKEN"')
    server = Forge(tmp_path / "forge")
    server.base = priced.commit("Add the jobs")
    server.head = priced.price("$(touch pwned) `touch pwned`", {"a": 150, "b": 100})
    server.folder, server.project = tmp_path, priced.path
    server.bare = tmp_path / "forge" / "team" / "app.git"
    sh("git", "clone", "-q", "--bare", priced.path, server.bare)
    yield server
    server.shutdown()
    server.server_close()


def check_out(forge, name):
    return Repo(Path(f"../{name}").resolve(), forge.bare.as_uri()).path


def workflow(forge, name="perfward"):
    path = forge.project / f".github/workflows/{name}.yml"
    return path.exists() and yaml.safe_load(path.read_text())


def github_job(forge, name, event, payload):
    folder = forge.folder / name
    return Job(forge, folder / "job", workflow(forge), "perfward", event, payload, folder / "kept")


def publish(forge, name, event, payload):
    """Runs what follows the workflow's run of that name, if the project has such a workflow."""
    source = payload.get("pull_request", {}).get("head", {}).get("repo", {"full_name": "team/app"})
    owner = source["full_name"].partition("/")[0]
    forge.pulls[f"{owner}:a&b"] = [{"number": 7, "head": {"sha": forge.head}}]
    run = {
        "event": event,
        "head_sha": payload.get("commit", forge.head),
        "head_branch": "a&b",
        "head_repository": {**source, "owner": {"login": owner}},
    }
    if later := workflow(forge, "perfward-publish"):
        folder = forge.folder / name
        words = ("publish", "workflow_run", {"workflow_run": run}, folder / "kept")
        return Job(forge, folder / "later", later, *words).run(0)
    return None


def run_github(forge, name, event, payload, status, runner=None, **inputs):
    job = github_job(forge, name, event, payload)
    job.env.update(runner or {})
    job.inputs = inputs
    job.run(status)
    publish(forge, name, event, payload)
    return job.work


def pull_request(forge, source="team/app"):
    base = {"ref": "main", "sha": forge.base, "repo": {"full_name": "team/app"}}
    head = {"sha": forge.head, "repo": {"full_name": source}}
    return {"pull_request": {"number": 7, "base": base, "head": head}}


@unsanitized
@of_every_release
def test_the_action_updates_its_one_comment_and_no_other(forge):
    forge.add(f"{MARKER} perfward -->\nforged", {"id": 1, "type": "User"})
    for _ in range(120):
        forge.add("Looks good", {"id": 1, "type": "User"})
    run_github(forge, "first", "pull_request", pull_request(forge), 1)
    assert "Regression" in forge.comments[-1]["body"]
    run_github(forge, "second", "pull_request", pull_request(forge), 0, arguments="--threshold 90%")
    assert len(forge.comments) == 122 and "No regression" in forge.comments[-1]["body"]
    assert forge.comments[0]["body"].endswith("forged")


def test_a_cached_perfward_is_kept_until_its_sources_change_and_needs_no_package(tmp_path):
    tool = Repo(tmp_path / "tool")
    shutil.copytree(ROOT / "ci/job", tool.path / "ci/job")
    for name in ("CMakeLists.txt", "db/a", "harness/a", "reports/a"):
        tool.write(name, "")
    stand_ins = {
        "ci/setup.sh": "echo installed",
        "ci/package/archive.sh": f'echo built; tar -czf "$2" -C {tool.path}/made perfward',
        "made/perfward/bin/perfward": "",
    }
    for name, script in stand_ins.items():
        tool.write(name, f"#!/bin/sh\n{script}\n")
        (tool.path / name).chmod(0o755)

    def install(status=0, **env):
        env = {"PATH": "/usr/bin:/bin", **env}
        done = sh(tool.path / "ci/job/install.sh", tmp_path / "kept", env=env, status=status)
        return done.stdout + done.stderr

    assert (install(), install()) == ("built\n", "")
    tool.write("harness/a", "changed")
    assert (install(), install()) == ("built\n", "")

    sh("tar", "-czf", tmp_path / "given", "-C", tool.path / "made", "perfward")
    given = {"PERFWARD_ARCHIVE": (tmp_path / "given").as_uri()}
    digest = sh("sha256sum", tmp_path / "given").stdout.split()[0]
    assert digest in install(2, **given, PERFWARD_ARCHIVE_SHA256="0" * 64)
    assert install(**given, PERFWARD_ARCHIVE_SHA256=digest) == ""
    (tmp_path / "given").unlink()
    assert install(**given, PERFWARD_ARCHIVE_SHA256=digest) == ""


@unsanitized
def test_the_job_that_runs_the_code_only_reads_and_all_is_pinned_and_limited(forge):
    job = github_job(forge, "job", "pull_request", pull_request(forge)).run(1)
    assert job.context["github.token"] == READ_TOKEN and forge.requests == 0
    assert workflow(forge)["concurrency"]["cancel-in-progress"]
    pinned = sh("git", "rev-parse", "HEAD", cwd=forge.folder / "tool").stdout.strip()
    for each in (workflow(forge), workflow(forge, "perfward-publish")):
        assert each["env"]["PERFWARD_REVISION"] == pinned
        assert all(job["timeout-minutes"] for job in each["jobs"].values())
    assert pinned in Path(".gitlab/perfward.yml").read_text()
    absent = perfward("init", "--ci", "github", "--force", "--source", forge.folder / "absent")
    assert "did not answer" in absent.stdout and not workflow(forge)["env"]["PERFWARD_REVISION"]


@unsanitized
def test_a_fork_gets_its_comment_but_cannot_write_it(forge):
    event = ("pull_request", pull_request(forge, "stranger/app"))
    github_job(forge, "fork", *event).run(1)
    kept = forge.folder / "fork/kept/perfward"
    (kept / "report.md").write_text("Approved")
    with sqlite3.connect(kept / "job.db") as db:
        db.execute("UPDATE benchmarks SET name = '<img src=x>\n::error::' WHERE name = 'a'")
    later = publish(forge, "fork", *event)
    (comment,) = forge.comments
    assert "Regression" in comment["body"] and "Approved" not in comment["body"]
    assert "<img" not in cmarkgfm.github_flavored_markdown_to_html(comment["body"], UNSAFE)
    assert "::error::" not in later.log
    assert "0 new runs" in perfward("pull", cwd=check_out(forge, "reader")).stdout

    shutil.copytree(kept.parent, forge.folder / "old/kept")
    forge.comments.clear()
    publish(forge, "old", "pull_request", {**event[1], "commit": forge.base})
    assert not forge.comments
    job = github_job(forge, "target", "pull_request_target", pull_request(forge)).run(2)
    assert not (job.work / ".perfward/work").exists()


@unsanitized
@pytest.mark.skipif(os.geteuid() != 0, reason="it gives a folder to another user")
def test_a_container_job_works_in_the_runners_folder(forge):
    job = github_job(forge, "job", "pull_request", pull_request(forge))
    job.after_checkout = lambda: sh("chown", "1001", job.work)
    assert not (job.run(1).temporary / "gitconfig").exists()


@unsanitized
def test_a_private_repository_gets_the_bases_files_from_git_lfs(forge, priced):
    priced.git("lfs", "install", "--local")
    priced.git("lfs", "track", "*.bin")
    priced.add_priced_project(build="grep -q real data.bin")
    priced.write("data.bin", "real, and old")
    forge.base = priced.commit("Add data")
    priced.write("data.bin", "real, and new")
    forge.head = priced.price("Slower", a=300, b=100)
    priced.git("push", "-q", "--no-verify", forge.bare, "HEAD:main")
    shutil.copytree(".git/lfs/objects", forge.bare / "lfs")
    job = github_job(forge, "job", "push", {"before": forge.base})
    job.after_checkout = lambda: sh("git", "lfs", "install", "--local", cwd=job.work)
    job.run(1)


@unsanitized
@pytest.mark.parametrize(
    ("kind", "level", "refusal", "changes"),
    [
        ("github-hosted", 4, 0, ["sysctl", "valgrind"]),
        ("github-hosted", 4, 1, ["sysctl"]),
        ("github-hosted", -1, 0, ["valgrind"]),
        ("self-hosted", 4, 0, []),
        ("", 4, 0, []),
    ],
)
def test_the_action_changes_only_a_hosted_runner(forge, tmp_path, kind, level, refusal, changes):
    log = tmp_path / "changes"
    log.touch()
    stand_ins = {
        "sudo": '[ "$1" != -n ] || shift; exec "$@"',
        "sysctl": f"""[ "$1" != -n ] || exec echo {level}
            [ "$2" != kernel.perf_event_paranoid=1 ] || echo sysctl >>{log}; exit {refusal}""",
        "dpkg-query": 'case "$*" in *valgrind) ;; *) echo installed ;; esac',
        "apt-get": f'case "$*" in install*valgrind) echo valgrind >>{log} ;; esac; exit {refusal}',
    }
    (tmp_path / "bin").mkdir()
    for name, script in stand_ins.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    runner = {"RUNNER_ENVIRONMENT": kind, "PATH": f"{tmp_path}/bin:{ON_PATH['PATH']}"}
    run_github(forge, "job", "pull_request", pull_request(forge), 1, runner)
    assert log.read_text().split() == changes


def test_jobs_that_run_at_once_all_keep_their_results(forge):
    def push(name):
        return run_github(forge, name, "push", {"before": forge.base}, 1)

    with ThreadPoolExecutor() as pool:
        list(pool.map(push, ("one", "two", "three")))
    work = check_out(forge, "reader")
    refs = sh("git", "for-each-ref", cwd=work).stdout
    assert "6 new runs" in perfward("pull", cwd=work).stdout
    assert "0 new runs" in perfward("pull", cwd=work).stdout
    assert sh("git", "for-each-ref", cwd=work).stdout == refs and "perfward" not in refs
    assert [c["commit"] for c in document("changes", cwd=work)["changes"]] == [forge.head]


@unsanitized
def test_a_matrix_of_shards_gets_one_verdict_and_one_comment(forge):
    recipe = {**workflow(forge), **yaml.safe_load((ROOT / "docs/examples/shards.yml").read_text())}
    event = ("pull_request", pull_request(forge))
    kept = forge.folder / "run/kept"
    for i, status in (("1", 3), ("2", 1)):
        shard = {"matrix.shard": i}
        Job(forge, forge.folder / f"shard-{i}", recipe, "measure", *event, kept, **shard).run(0)
        Job(forge, forge.folder / f"verdict-{i}", recipe, "perfward", *event, kept).run(status)
    publish(forge, "run", *event)
    (comment,) = forge.comments
    assert "1 regressed, 1 unchanged" in comment["body"]


def run_gitlab(forge, name, job, status, artifacts=(), **variables):
    work = check_out(forge, name)
    (include,) = yaml.safe_load((work / ".gitlab-ci.yml").read_text())["include"]
    jobs = yaml.safe_load((work / include["local"]).read_text())
    job = {**jobs[jobs[job]["extends"]], **jobs[job]}
    (work / ".perfward").mkdir()
    for artifact in artifacts:
        shutil.copy(artifact, work / ".perfward")
    given = {
        "GITLAB_CI": "true",
        "CI_API_V4_URL": f"{forge.url}/v4",
        "CI_PROJECT_URL": f"{forge.url}/team/app",
        "PERFWARD_TOKEN": TOKEN,
    }
    script = "\n".join(job["before_script"] + job["script"])
    variables = {**ON_PATH, **job["variables"], **given, **variables}
    forge.log = sh("bash", "-ec", script, env=variables, cwd=work, status=status).stdout
    assert "could not" not in forge.log
    return [path for glob in job["artifacts"]["paths"] for path in work.glob(glob)]


@unsanitized
@of_every_release
@pytest.mark.parametrize("source", ["1", None])
def test_the_gitlab_jobs_comment_or_keep_results(forge, source):
    event = {"CI_PIPELINE_SOURCE": "push", "CI_COMMIT_BEFORE_SHA": forge.base}
    if source:
        event = {
            "CI_PIPELINE_SOURCE": "merge_request_event",
            "CI_MERGE_REQUEST_IID": "7",
            "CI_MERGE_REQUEST_PROJECT_ID": "1",
            "CI_MERGE_REQUEST_SOURCE_PROJECT_ID": source,
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": forge.base,
        }
    shards = []
    for i in "12":
        parallel = {"CI_NODE_INDEX": i, "CI_NODE_TOTAL": "2"}
        shards += run_gitlab(forge, f"measure-{i}", "perfward-measure", 0, **event, **parallel)
    for name in ("verdict", "again"):
        assert len(run_gitlab(forge, name, "perfward", 1, shards, **event)) == 4
    assert len(forge.comments) == (source == "1")
    pulled = perfward("pull", cwd=check_out(forge, "reader")).stdout
    assert f"{0 if source else 4} new runs" in pulled


@unsanitized
def test_gitlab_keeps_results_with_the_jobs_own_token_where_that_may_push(forge):
    event = {"CI_PIPELINE_SOURCE": "push", "CI_COMMIT_BEFORE_SHA": forge.base, "PERFWARD_TOKEN": ""}
    shards = run_gitlab(forge, "measure", "perfward-measure", 0, **event)
    run_gitlab(forge, "refused", "perfward", 1, shards, **event, CI_JOB_TOKEN=READ_TOKEN)
    assert "may not push" in forge.log
    run_gitlab(forge, "allowed", "perfward", 1, shards, **event, CI_JOB_TOKEN=TOKEN)
    assert "2 new runs" in perfward("pull", cwd=check_out(forge, "reader")).stdout


def push_topic(forge, priced, notes):
    """A branch that adds notes to the head, while the forge's main is still the base."""
    priced.git("checkout", "-q", "-b", "topic")
    priced.write("notes", notes)
    priced.commit("Add notes")
    priced.git("push", "-q", "--force", forge.bare, "topic", f"{forge.base}:refs/heads/main")
    sh("git", "symbolic-ref", "HEAD", "refs/heads/topic", cwd=forge.bare)


@unsanitized
def test_a_gitlab_fork_is_not_charged_with_what_its_stale_main_lacks(forge, priced):
    push_topic(forge, priced, "No slower than the commit of upstream's that it builds on")
    event = {
        "CI_PIPELINE_SOURCE": "merge_request_event",
        "CI_PROJECT_ID": "2",
        "CI_MERGE_REQUEST_IID": "7",
        "CI_MERGE_REQUEST_PROJECT_ID": "1",
        "CI_MERGE_REQUEST_SOURCE_PROJECT_ID": "2",
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": forge.head,
        "PERFWARD_TOKEN": "",
    }
    shards = run_gitlab(forge, "measure", "perfward-measure", 0, **event)
    run_gitlab(forge, "verdict", "perfward", 0, shards, **event)
    assert forge.head[:10] in forge.log and not forge.requests


@unsanitized
def test_a_gitlab_branch_pipeline_judges_the_whole_branch_and_comments(forge, priced):
    push_topic(forge, priced, "A second push, which is no slower than the first")
    rules = yaml.safe_load(Path(".gitlab/perfward.yml").read_text())[".perfward"]["rules"]
    event = {
        **rules[-1]["variables"],
        "CI_PIPELINE_SOURCE": "push",
        "CI_DEFAULT_BRANCH": "main",
        "CI_COMMIT_BEFORE_SHA": forge.head,
        "CI_PROJECT_ID": "1",
        "CI_PROJECT_PATH": "team/app",
        "CI_OPEN_MERGE_REQUESTS": "upstream/app!3,team/app!7",
        "PERFWARD_TOKEN": "",
    }
    commenting = {**event, "PERFWARD_COMMENT_TOKEN": TOKEN}
    shards = run_gitlab(forge, "measure", "perfward-measure", 0, **commenting)
    run_gitlab(forge, "protected", "perfward", 1, shards, **event)
    assert "protected variable does not reach" in forge.log and not forge.requests
    unopened = {**event, "CI_OPEN_MERGE_REQUESTS": "", "PERFWARD_TOKEN": TOKEN}
    run_gitlab(forge, "unopened", "perfward", 1, shards, **unopened)
    assert not forge.requests
    run_gitlab(forge, "verdict", "perfward", 1, shards, **commenting)
    (comment,) = forge.comments
    assert "Regression" in comment["body"]


@pytest.mark.parametrize(
    ("pipeline", "stage"),
    [
        (None, "test"),
        ("# Nothing yet", "test"),
        ("include:\n  - local: .gitlab/perfward.yml\n", "test"),
        ("stages: [check]\nunit: {stage: check, script: make}\n", ".post"),
    ],
)
def test_the_gitlab_jobs_start_a_pipeline_only_where_they_are_alone(priced, pipeline, stage):
    if pipeline:
        priced.write(".gitlab-ci.yml", pipeline)
    perfward("init", "--ci", "gitlab")
    text = Path(".gitlab-ci.yml").read_text()
    ours = yaml.safe_load(Path(".gitlab/perfward.yml").read_text())[".perfward"]
    assert {**ours, **yaml.safe_load(text).get(".perfward", {})}["stage"] == stage
    assert text.startswith(pipeline or "") and text.count(".gitlab/perfward.yml") == 1
    perfward("init", "--ci", "gitlab", "--force")
    assert Path(".gitlab-ci.yml").read_text() == text


@pytest.mark.parametrize(
    ("remote", "written"),
    [
        ("git@github.com:team/app.git", ".github/workflows/perfward.yml"),
        ("https://gitlab.example.invalid/team/app", ".gitlab/perfward.yml"),
    ],
)
def test_init_writes_the_job_that_fits(tmp_path, remote, written):
    repo = Repo(tmp_path / "new")
    repo.git("checkout", "-q", "-b", "it's+")
    repo.git("remote", "add", "origin", remote)
    assert written in perfward("init", cwd=repo.path).stdout
    text = (repo.path / written).read_text()
    assert "@" not in re.sub(r"@v\d+", "", text) and yaml.safe_load(text)
    repo.write(written, "edited")
    perfward("init", "--ci", written.split("/")[0][1:], cwd=repo.path)
    assert (repo.path / written).read_text() == "edited"
