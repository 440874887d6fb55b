"""A full disk, or a database that is down: one line or JSON, and no traceback."""

import errno
import logging
import shutil
import sqlite3
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from semmed import logs, outages, progress, retrieval, searches
from semmed.models import Worker
from semmed.supervisor import Supervisor
from tests.driving import finish
from tests.processes import Installation


def failing(error):
    def fail(*_):
        raise error

    return fail


def full_database():
    """SQLite's own error for a full disk, as Django passes it on."""
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as raised:
        database.execute("CREATE TABLE more (a)")
    error = OperationalError(*raised.value.args)
    error.__cause__ = raised.value
    return error


FAULTS = [
    (full_database(), 503, "disk is full"),
    (OSError(errno.ENOSPC, "No space left on device"), 503, "disk is full"),
    (OperationalError("connection to db.example failed"), 503, "database is not answering"),
    (KeyError("db.example"), 500, "log has the cause"),
]


@pytest.mark.parametrize(("error", "status", "words"), FAULTS)
def test_a_request_that_fails_anywhere_says_why(db, monkeypatch, error, status, words):
    client = Client(raise_request_exception=False)
    with connection.execute_wrapper(failing(error)):
        page, api = client.get("/history/"), client.get("/api/searches")
    monkeypatch.setattr(SessionMiddleware, "process_request", failing(error))
    script = client.get("/", headers={"Accept": "application/json"})
    assert {page.status_code, api.status_code, script.status_code} == {status}
    for text in page.text, api.json()["detail"], script.json()["detail"]:
        assert words in text
        assert "db.example" not in text


@pytest.mark.parametrize(("error", "status", "words"), FAULTS)
def test_the_log_keeps_tracebacks_for_semmed_s_own_faults(error, status, words):
    record = logging.makeLogRecord({"msg": "It failed", "exc_info": (type(error), error, None)})
    assert ("\n" in logs.Formatter([]).format(record)) == (status == 500)


def test_a_job_that_fills_the_disk_fails_at_once_and_says_so(inline, monkeypatch):
    monkeypatch.setattr(retrieval, "find", failing(full_database()))
    search = finish(searches.start("hypertension"))
    assert progress.progress(search).message == outages.DISK_FULL


def test_a_full_disk_shows_in_health_and_on_the_page(client, db, vocabulary, monkeypatch):
    Worker.objects.create(name="one", seen=timezone.now())
    assert not progress.hold_up()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    reply = client.get("/health")
    assert (reply.status_code, reply.json()["disk"]) == (503, "down")
    assert "disk is full" in progress.hold_up()


@pytest.mark.parametrize(("status", "pause"), [(0, True), (1, True), (-9, False), (None, False)])
def test_a_worker_that_ends_by_itself_is_replaced_after_a_pause(monkeypatch, status, pause):
    """On a full disk, each new one ends as soon as it has started."""
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    worker, supervisor = Mock(job=None, process=Mock(poll=lambda: status)), Supervisor(0)
    supervisor.workers, supervisor.started = [worker], True
    supervisor._retire(worker, "ended")
    assert bool(supervisor.vacant[worker.queue]) == pause


@pytest.mark.processes
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_results_sent_to_a_full_disk(tmp_path, vocabulary):
    (tmp_path / "one.nbib").write_text("PMID- 1\nTI  - Enalapril treats hypertension.\n")
    app = Installation(tmp_path / "home", settings.VOCABULARY_DIR)
    with Path("/dev/full").open("w") as full:
        done = app.run("extract", tmp_path / "one.nbib", stdout=full)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, f"semmed: {outages.DISK_FULL}")
    assert "Traceback" not in done.stderr


@pytest.mark.processes
def test_django_s_own_commands_name_a_database_that_is_down(tmp_path):
    app = Installation(tmp_path, None, DATABASE_URL="postgresql://user@127.0.0.1:9/db")
    (line,) = app.run("clearsessions").stderr.splitlines()
    assert "SEMMED_DATABASE_URL" in line
