"""Real SemMed processes, and the servers they use, each in a scratch folder on loopback."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

import psutil
import psycopg
import pytest
from django.conf import settings

ROOT = Path(__file__).parents[1]
REDIS_DATABASES = 256
_queues = cycle(range(1, REDIS_DATABASES))


def wait_for(condition, what, seconds=120):
    """The time-out only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.05)
    raise AssertionError(f"never happened: {what}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def certificate(folder):
    """A self-signed certificate for loopback, and its key."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not on PATH")
    files = folder / "certificate.pem", folder / "key.pem"
    kind = "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2"
    names = "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"
    command = ["openssl", "req", *kind, *names, "-out", files[0], "-keyout", files[1]]
    subprocess.run(command, check=True, capture_output=True)
    return files


def kill_tree(pid):
    """As a power cut would."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def new_database(server_url):
    name = f"semmed_{uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


def new_queue(server_url):
    """Installations that shared a Redis database would take each other's messages."""
    return f"{server_url.rpartition('/')[0]}/{next(_queues)}"


class Installation:
    """A home of its own, with a copy of the vocabulary. Use it as a context manager.

    `variables` are settings without their prefix, such as `REDIS_URL`.
    """

    def __init__(self, home, vocabulary_dir, eutils_url="http://127.0.0.1:9/", **variables):
        self.home, self.processes, self.url = Path(home), [], None
        if vocabulary_dir:
            shutil.copytree(vocabulary_dir, self.home / "vocabulary")
        self.home.mkdir(parents=True, exist_ok=True)
        self.log = self.home / "log.txt"
        self.program, self.folder = [sys.executable, "-m", "semmed"], ROOT
        services = {"EUTILS_URL": eutils_url, "OPENFDA_URL": "off"}
        variables = {"HOME": self.home, "WORKERS": 2, **services, **variables}
        if "DATABASE_URL" not in variables and (
            server := getattr(settings, "TEST_DATABASE_URL", "")
        ):
            variables["DATABASE_URL"] = new_database(server)
        if "REDIS_URL" not in variables and (server := getattr(settings, "TEST_REDIS_URL", "")):
            variables["REDIS_URL"] = new_queue(server)
        self.environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith("SEMMED_")},
            **{f"SEMMED_{name}": str(value) for name, value in variables.items()},
            "DJANGO_SETTINGS_MODULE": "semmed.settings",
        }

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        for process in self.processes:
            if process.poll() is None:
                kill_tree(process.pid)
            process.wait()
        if kind and self.log.exists():
            print(self.log.read_text())

    def run(self, *words, stdin="", stdout=subprocess.PIPE):
        command = [*self.program, *map(str, words)]
        options = {"env": self.environment, "cwd": self.folder, "encoding": "utf-8", "timeout": 180}
        streams = {"input": stdin, "stdout": stdout, "stderr": subprocess.PIPE}
        return subprocess.run(command, check=False, **streams, **options)

    def output(self, *words, stdin=""):
        done = self.run(*words, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, *words):
        command = [*self.program, *map(str, words)]
        with self.log.open("a") as log:
            process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def serve(self, *options):
        """Starts `semmed serve` and sets `url`, which ends in a slash."""
        offset = self.log.stat().st_size if self.log.exists() else 0
        process = self.start("serve", "--port", 0, "--no-browser", *options)

        def port():
            assert process.poll() is None, self.log.read_text()
            return re.search(rb"SemMed is at http://\S+:(\d+)/", self.log.read_bytes()[offset:])

        self.url = f"http://127.0.0.1:{int(wait_for(port, 'the server starts')[1])}/"
        return process

    def workers(self):
        return psutil.Process(self.processes[-1].pid).children()

    def health(self):
        try:
            return self.get("health")
        except HTTPError as reply:
            with reply:
                return json.load(reply)

    def stop(self, process):
        if sys.platform == "win32":
            pytest.skip("Windows cannot send Ctrl-C to one process")
        process.send_signal(signal.SIGINT)
        return process.wait(60)

    def get(self, path):
        with urlopen(self.url + path, timeout=120) as reply:
            return json.load(reply)

    def post(self, path, **body):
        headers = {"Content-Type": "application/json"}
        with urlopen(Request(self.url + path, json.dumps(body).encode(), headers)) as reply:
            return json.load(reply)

    def search(self, query, **options):
        """Starts a search, and returns its path in the API."""
        return f"api/searches/{self.post('api/searches', query=query, **options)['id']}"

    def finished(self, search, seconds=120):
        """Waits for a search to end, and returns its progress."""

        def ended():
            progress = self.get(search)["progress"]
            return None if progress["running"] else progress

        return wait_for(ended, "the search ends", seconds)


class Redis:
    def __init__(self):
        if not shutil.which("redis-server"):
            pytest.skip("redis-server is not on PATH")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        options = "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""
        options += "--databases", str(REDIS_DATABASES)
        self.process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        wait_for(lambda: not socket.create_connection(("127.0.0.1", self.port)).close(), "Redis")
        return self

    def __exit__(self, *_):
        """Everything it held is lost."""
        self.process.kill()
        self.process.wait()


@contextmanager
def postgres():
    """Starts a scratch server, and yields the address of its `postgres` database."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ["PATH"], *map(str, installed)])
    if not (initdb := shutil.which("initdb", path=path)):
        pytest.skip("PostgreSQL is not installed")
    # PostgreSQL refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="semmed-postgres-") as folder:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder, "check": True, "stdout": subprocess.DEVNULL}
        cluster = "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C.UTF-8"
        subprocess.run([initdb, "--no-sync", *cluster, "data"], **options)
        control, port = [Path(initdb).with_name("pg_ctl"), "--pgdata=data"], free_port()
        server = f"-h 127.0.0.1 -p {port} -k {folder} -c fsync=off"
        subprocess.run([*control, "--log=log", "-o", server, "start"], **options)
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            subprocess.run([*control, "--mode=immediate", "stop"], **options)
