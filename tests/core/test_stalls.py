"""One real server with one worker, which is stalled in each way that a restart used to cure."""

import psycopg
import pytest
from django.conf import settings

from tests.eutils import Eutils, trials
from tests.processes import Installation, wait_for

pytestmark = pytest.mark.processes


@pytest.fixture(scope="module")
def running(tmp_path_factory, vocabulary):
    # Signs that mean something in the queue's address, and a letter outside ASCII.
    home = tmp_path_factory.mktemp("stalls") / "José 100%41 #2"
    quick = {"WORKERS": 1, "STALE_SECONDS": 4, "JOB_SECONDS": 4, "NCBI_API_KEY": "sesame42"}
    with (
        Eutils(trials(6)) as pubmed,
        Installation(home, settings.VOCABULARY_DIR, pubmed.url, **quick) as app,
    ):
        app.environment["DJANGO_SETTINGS_MODULE"] = "tests.core.fussy_settings"
        app.serve()
        yield app


@pytest.fixture
def app(running):
    wait_for(lambda: running.health()["status"] == "ok", "the server is well")
    running.log.write_text("")
    yield running
    print(running.log.read_text())


def assert_work_goes_on(app, fault):
    assert app.finished(app.search("hypertension"))["read"] == 6
    assert f"A worker {fault}" in app.log.read_text()


def test_an_idle_worker_is_killed(app):
    app.workers()[0].kill()
    assert_work_goes_on(app, "ended")


def test_a_worker_is_frozen(app):
    app.workers()[0].suspend()
    assert_work_goes_on(app, "stopped")


def test_a_worker_that_lives_but_takes_no_tasks_is_not_called_healthy(app):
    app.finished(app.search("earplugs"))
    wait_for(lambda: app.health()["workers"] == "down", "health says so")
    assert_work_goes_on(app, "stopped taking tasks")


def test_cancel_stops_a_job_that_is_deep_in_the_database(app):
    search = app.search("treacle")
    wait_for(lambda: "Stuck" in app.log.read_text(), "the job starts")
    assert app.post(f"{search}/cancel")["progress"]["phase"] == "cancelled"
    assert_work_goes_on(app, "went on with a job that is no longer wanted")
    if address := app.environment.get("SEMMED_DATABASE_URL"):
        wait_for(lambda: not endless_queries(address), "PostgreSQL drops the query")


def endless_queries(address):
    with psycopg.connect(address) as database:
        asked = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'WITH RECURSIVE n(i)%'"
        return database.execute(asked).fetchall()


def test_a_job_fails_at_its_time_limit(app):
    progress = app.finished(app.search("treacle", source="library"))
    assert progress["phase"] == "failed"
    assert "time limit of 4 s" in progress["message"]
    assert_work_goes_on(app, "ran past")
