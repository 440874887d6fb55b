"""Real processes and real faults. Each ends in the summary of an undisturbed run."""

import json
import re
from contextlib import ExitStack

import psutil
import pytest
from django.conf import settings

from summarizer.records import Citation
from tests.eutils import Eutils, trials
from tests.processes import Installation, Redis, kill_tree, wait_for

pytestmark = pytest.mark.processes
COUNT = 110
KEY = "sesame42"
QUICK = {"STALE_SECONDS": 2, "PUBMED_TIMEOUT": 2, "NCBI_API_KEY": KEY}
BROKERS = ["sqlite", pytest.param("redis", marks=pytest.mark.redis)]


def essence(summary):
    return {key: summary[key] for key in ("citations", "stages", "patterns", "answers", "edges")}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory, vocabulary):
    home = tmp_path_factory.mktemp("undisturbed")
    with Eutils(trials(COUNT)) as pubmed:
        app = Installation(home, settings.VOCABULARY_DIR, pubmed.url, NCBI_API_KEY=KEY)
        summary = json.loads(app.output("search", "hypertension", "--format", "json"))
    assert (summary["citations"], len(summary["answers"])) == (COUNT, 6)
    return essence(summary)


@pytest.fixture
def pubmed():
    with Eutils(trials(COUNT)) as server:
        yield server


@pytest.fixture
def install(tmp_path, vocabulary, pubmed):
    with ExitStack() as stack:

        def install(broker=None, name="home", **variables):
            if broker:
                install.redis = stack.enter_context(Redis()) if broker == "redis" else None
                variables["REDIS_URL"] = install.redis.url if install.redis else ""
            arguments = tmp_path / name, settings.VOCABULARY_DIR, pubmed.url
            return stack.enter_context(Installation(*arguments, **QUICK | variables))

        yield install


def outcome(app, search):
    assert app.finished(search)["phase"] == "done"
    return essence(app.get(f"{search}/summary"))


def search_until_mid_batch(app, pubmed):
    """Leaves one batch read, and the workers inside the next ones."""
    pubmed.down, pubmed.healthy = "hang", 2
    search = app.search("hypertension")
    wait_for(lambda: app.get(search)["progress"]["read"], "a batch is read")
    wait_for(lambda: len(pubmed.requests) > 3, "more batches start")
    return search


def extracted(app):
    return sum(map(int, re.findall(r"Extracted (\d+)", app.log.read_text())))


@pytest.mark.parametrize("broker", BROKERS)
def test_a_worker_killed_in_mid_batch(install, pubmed, undisturbed, broker):
    app = install(broker)
    app.serve("--workers", 0)
    worker = app.start("worker")
    search = search_until_mid_batch(app, pubmed)
    kill_tree(worker.pid)
    pubmed.down = None
    app.start("worker")
    assert outcome(app, search) == undisturbed
    assert re.search(rf"task=\S+ search={search[-36:]} batch=\d: Extracted", app.log.read_text())


def test_serve_replaces_its_own_workers(install, pubmed, undisturbed):
    app = install()
    app.serve()
    search = search_until_mid_batch(app, pubmed)
    for worker in app.workers():
        kill_tree(worker.pid)
    pubmed.down = None
    assert outcome(app, search) == undisturbed


@pytest.mark.redis
def test_redis_restarted(install, pubmed, undisturbed):
    app = install("redis", BATCHES_IN_FLIGHT=2)
    app.serve()
    search = search_until_mid_batch(app, pubmed)
    install.redis.__exit__()
    pubmed.down = None
    wait_for(lambda: "queue is out of reach" in app.log.read_text(), "a message is lost")
    wait_for(lambda: "queue is out" in app.get(search)["progress"]["message"], "the page says so")
    assert app.health()["queue"] == "down"
    install.redis.__enter__()
    assert outcome(app, search) == undisturbed
    wait_for(lambda: app.health()["status"] == "ok", "health is back")


def test_the_whole_app_stopped_and_started_again(install, pubmed, undisturbed):
    app = install()
    server = app.serve()
    search = search_until_mid_batch(app, pubmed)
    family = psutil.Process(server.pid).children(recursive=True)
    assert app.stop(server) == 0
    wait_for(lambda: not any(map(is_alive, family)), "Ctrl-C stops the workers too")
    pubmed.down = None
    app.serve()
    assert outcome(app, search) == undisturbed


def test_workers_end_with_a_supervisor_that_is_killed(install):
    app = install(WORKERS=1)
    server = app.serve()
    (worker,) = app.workers()
    server.kill()
    wait_for(lambda: not is_alive(worker), "the worker ends")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


SEND_AGAIN = """
from semmed.celery import run_job
for job in [*Search.objects.all(), *Batch.objects.all()] * 2:
    run_job.delay(job._meta.label, str(job.pk))
"""


@pytest.mark.parametrize("broker", BROKERS)
def test_tasks_delivered_twice_and_overlapping_searches(install, pubmed, undisturbed, broker):
    app = install(broker, WORKERS=3, STALE_SECONDS=20)
    app.serve()
    search = search_until_mid_batch(app, pubmed)
    overlapping = app.search("enalapril")
    app.output("shell", "--command", SEND_AGAIN)
    pubmed.down = None
    assert outcome(app, search) == undisturbed
    assert app.finished(overlapping)["phase"] == "done"
    assert extracted(app) == COUNT


def test_pubmed_failing_in_every_way_then_staying_down(install, pubmed, undisturbed):
    app = install(PUBMED_PATIENCE=5, PUBMED_TIMEOUT=1, WORKERS=1)
    app.serve()
    pubmed.faults.extend(["429", "empty", "ok", "cut", "hang", "ok", "502", "ok"])
    pubmed.down = "502"
    search = app.search("hypertension")
    progress = app.finished(search)
    assert (progress["phase"], progress["read"], len(progress["missing"])) == (
        "incomplete",
        48,
        62,
    )
    partial = app.get(f"{search}/summary")
    assert len(partial["answers"]) == 6
    assert "Only 48 of 110" in " ".join(partial["warnings"])
    pubmed.down = None
    app.post(f"{search}/resume")
    assert outcome(app, search) == undisturbed
    assert KEY not in app.log.read_text()


def test_a_citation_that_makes_the_extractor_raise(install, pubmed, undisturbed):
    pubmed.add([Citation("80000001", "Enalapril treats hypertension in the quokka.")])
    app = install()
    app.environment["DJANGO_SETTINGS_MODULE"] = "tests.core.fussy_settings"
    app.serve()
    search = app.search("hypertension")
    assert outcome(app, search) == undisturbed | {"citations": COUNT + 1}
    assert "80000001" in " ".join(app.get(f"{search}/summary")["warnings"])
    assert "Skipped citation 80000001" in app.log.read_text()


def test_a_backup_of_a_running_app_restores_elsewhere(install, undisturbed, tmp_path):
    first, second = install(), install(name="second")
    server = first.serve()
    search = first.search("hypertension")
    first.finished(search)
    first.output("backup", tmp_path / "backup.zip")
    assert "is running" in first.run("restore", tmp_path / "backup.zip", "--replace").stderr
    first.stop(server)
    second.output("migrate", "--skip-checks")
    assert "--replace" in second.run("restore", tmp_path / "backup.zip").stderr
    second.output("restore", tmp_path / "backup.zip", "--replace")
    second.serve()
    assert outcome(second, search) == undisturbed
    assert outcome(second, second.search("hypertension", source="library")) == undisturbed
