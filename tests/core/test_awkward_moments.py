"""Searches that are stopped, resumed or deleted in the middle of something."""

import logging
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import DataError, OperationalError
from django.utils import timezone

from semmed import batches, retrieval, searches
from semmed.models import Batch, Job, Search, StoredPaper
from semmed.progress import progress
from semmed.summaries import summarize_search
from summarizer.errors import SemMedError
from summarizer.records import Options
from tests.driving import finish, queued, step
from tests.eutils import trials

pytestmark = pytest.mark.usefixtures("inline", "pubmed")


def background_of(search):
    return summarize_search(search, Options(seeds=("hypertension",))).background


@pytest.fixture
def recent(pubmed):
    pubmed.add(replace(trial, year=timezone.now().year) for trial in trials(60, first=80000001))


@pytest.mark.usefixtures("recent")
def test_cancel_ends_the_wait_for_a_background_that_others_may_still_use():
    search = searches.start("hypertension", limit=10)
    step(), step()
    assert progress(search).phase == "background"
    searches.cancel(search)
    assert progress(search).phase == "done"
    assert background_of(finish(search)).startswith("60 of 60")


@pytest.mark.usefixtures("recent")
def test_cancelling_a_finished_search_leaves_its_background():
    search = finish(searches.start("hypertension", limit=10))
    searches.cancel(search)
    assert finish(search).background


@pytest.mark.usefixtures("recent")
def test_resuming_also_finishes_the_background_that_the_outage_took(pubmed, settings):
    settings.PUBMED_PATIENCE = 0.01
    pubmed.down, pubmed.healthy = "502", 2
    search = finish(searches.start("hypertension"))
    assert (progress(search).phase, search.background.state) == ("incomplete", "failed")
    pubmed.down = None
    searches.resume(search)
    assert background_of(finish(search)).startswith("60 of 60")


def test_deleting_a_search_under_its_batch_is_no_error(monkeypatch, caplog):
    search, fetch = searches.start("hypertension"), batches._fetch
    monkeypatch.setattr(batches, "_fetch", lambda b: Search.objects.all().delete() and fetch(b))
    step(), step()
    assert not Batch.objects.exists()
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
    for action in (progress, searches.resume):
        with pytest.raises(SemMedError, match="deleted"):
            action(search)


def test_a_job_interrupted_by_ctrl_c_is_free_for_the_next_command(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    search = searches.start("hypertension")
    monkeypatch.setattr(retrieval, "find", interrupt)
    with pytest.raises(KeyboardInterrupt):
        step()
    assert queued() == [search]


def test_searches_left_by_killed_commands_do_not_use_up_the_limit(settings):
    settings.MAX_RUNNING_SEARCHES = 1
    searches.start("hypertension")
    step()
    with pytest.raises(SemMedError, match="limit"):
        searches.start("asthma")
    Batch.objects.update(state=Job.State.RUNNING, heartbeat=timezone.now() - timedelta(hours=1))
    assert searches.start("asthma").state == Job.State.QUEUED


@pytest.mark.parametrize("given", [{"query": "caf\udce9"}, {"query": "gout", "seed": "caf\udce9"}])
def test_bytes_that_are_not_utf8_are_refused(given):
    with pytest.raises(SemMedError, match="UTF-8"):
        searches.start(**given)


def test_a_nul_is_a_space():
    search = searches.start("heart\0failure", seed="heart\0failure")
    assert search.query == search.seed == "heart failure"


@pytest.mark.parametrize(("error", "state"), [(DataError, "failed"), (OperationalError, "running")])
def test_a_database_error_is_retried_only_if_it_may_pass(monkeypatch, error, state):
    def fail(_):
        raise error

    monkeypatch.setattr(retrieval, "find", fail)
    assert finish(searches.start("hypertension")).state == state


@pytest.mark.parametrize("again", [searches.rerun, searches.read_again])
def test_a_skipped_citation_gets_another_try_when_asked(monkeypatch, again):
    with monkeypatch.context() as outage:
        outage.setattr(batches, "to_paper", None)
        search = finish(searches.start("hypertension", limit=2))
    skipped = set(progress(search).skipped)
    assert len(skipped) == 2
    search = finish(again(search) or search)
    found = searches.pmids_of(search)
    assert skipped <= found
    assert (progress(search).read, progress(search).skipped) == (len(found), ())


def during_the_fetch(monkeypatch, action):
    fetch = batches._fetch

    def interrupted(batch):
        monkeypatch.setattr(batches, "_fetch", fetch)
        action()
        return fetch(batch)

    monkeypatch.setattr(batches, "_fetch", interrupted)


def test_the_count_is_final_once_a_search_is_cancelled(monkeypatch):
    search = searches.start("hypertension")
    during_the_fetch(monkeypatch, lambda: searches.cancel(search))
    assert (progress(finish(search)).phase, progress(search).read) == ("cancelled", 0)


@pytest.mark.usefixtures("recent")
def test_cancel_ends_a_batch_at_the_next_paper_and_starts_no_background(monkeypatch):
    search, appraise = searches.start("hypertension", seed="hypertension"), batches._appraise
    monkeypatch.setattr(batches, "_appraise", lambda e: searches.cancel(search) or appraise(e))
    assert (finish(search).background, StoredPaper.objects.count()) == (None, 1)


def test_a_cancelled_run_cannot_end_the_run_that_resumed_it(monkeypatch):
    def resume_elsewhere():
        searches.cancel(search)
        searches.resume(search)
        Batch.objects.update(state=Job.State.RUNNING, attempts=1, run=uuid4())

    search = searches.start("hypertension")
    during_the_fetch(monkeypatch, resume_elsewhere)
    step(), step()
    assert progress(search).phase == "reading"
