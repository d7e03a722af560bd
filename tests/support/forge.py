"""A stand-in for GitHub and GitLab on loopback: their APIs, git over HTTP, and Git LFS."""

import base64
import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

TOKEN = "a-secret-token"
READ_TOKEN = "a-token-that-only-reads"
LISTS = ("/repos/team/app/issues/7/comments", "/v4/projects/1/merge_requests/7/notes")
ITEMS = {"PATCH": "/repos/team/app/issues/comments/", "PUT": LISTS[1] + "/"}
ME = {"id": 42, "type": "Bot"}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body, kind="application/json"):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def serve_lfs(self, url, body):
        folder, _, name = url.path.rpartition("/")
        if name != "batch":
            (path,) = Path(self.server.root).rglob(name)
            return self.answer(200, path.read_bytes(), "application/octet-stream")
        objects = [
            {**each, "actions": {"download": {"href": f"{self.server.url}{folder}/{each['oid']}"}}}
            for each in json.loads(body)["objects"]
        ]
        return self.answer(200, {"objects": objects}, "application/vnd.git-lfs+json")

    def serve_git(self, url, body):
        secret = self.headers.get("Authorization", "").removeprefix("Basic ")
        token = base64.b64decode(secret.removeprefix("basic ")).decode().partition(":")[2]
        if token != TOKEN and (token != READ_TOKEN or "receive-pack" in self.path):
            return self.answer(403, {})
        if "/info/lfs/" in url.path:
            return self.serve_lfs(url, body)
        variables = {
            "GIT_PROJECT_ROOT": self.server.root,
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "job",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        output = subprocess.check_output(["git", "http-backend"], input=body, env=variables)
        head, _, data = output.partition(b"\r\n\r\n")
        return self.answer(200, data, head.decode().split("Content-Type: ")[1].split("\r")[0])

    def serve_api(self, url, body):
        comments = self.server.comments
        if self.headers.get("Authorization") != f"Bearer {TOKEN}" or url.path == "/user":
            return self.answer(403, {})
        if url.path == "/v4/user":
            return self.answer(200, ME)
        if url.path == "/repos/team/app/pulls":
            return self.answer(200, self.server.pulls.get(parse_qs(url.query)["head"][0], []))
        if self.command == "GET" and url.path in LISTS:
            page = int(parse_qs(url.query)["page"][0])
            return self.answer(200, comments[100 * (page - 1) : 100 * page])
        if self.command == "POST" and url.path in LISTS:
            self.server.add(json.loads(body)["body"], ME)
            return self.answer(201, comments[-1])
        comments[int(url.path.removeprefix(ITEMS[self.command]))].update(json.loads(body))
        return self.answer(200, {})

    def serve(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests += not url.path.startswith("/team/")
        (self.serve_git if url.path.startswith("/team/") else self.serve_api)(url, body)

    do_GET = do_POST = do_PATCH = do_PUT = serve


class Forge(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root, self.comments, self.requests = str(root), [], 0
        self.pulls = {}  # by their owner and branch
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def add(self, body, user):
        self.comments.append({"id": len(self.comments), "body": body, "user": user})
