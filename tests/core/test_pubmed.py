import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from semmed import backgrounds, batches, logs, searches, storage
from semmed import pubmed as client
from semmed.progress import progress
from semmed.pubmed import client as client_module
from semmed.pubmed.client import read_hits
from summarizer.errors import SemMedError
from tests import eutils
from tests.driving import finish
from tests.eutils import Eutils, trials

pytestmark = pytest.mark.django_db


def test_a_search_asks_for_best_matches_and_reports_the_total(pubmed):
    hits = client.search("hypertension", 5)
    assert (len(hits.pmids), hits.total) == (5, 30)
    assert hits.translation == '"hypertension"[All Fields]'
    assert pubmed.requests[0][1]["sort"] == "relevance"
    assert pubmed.requests[0][1]["tool"] == "semmed"


def test_a_dropped_term_is_named(pubmed):
    assert "zzzovar" in client.search("zzzovar hypertension", 5).warnings[0]


def error(status, message, tag="eFetchResult"):
    return status, f"<{tag}><ERROR>{message}</ERROR></{tag}>"


PASSING = {
    **{name: name for name in ("429", "502", "empty", "cut", "hang", "short")},
    "back end as 400": error(400, "Error: the viewer timed out"),
    "bare 400": (400, "Bad Request"),
    "unheard-of outage": error(200, "The index is being rebuilt", "eSearchResult"),
    "error in a 200": error(200, "Cannot connect to the back end"),
    "limit in a 200": (200, '{"error":"API rate limit exceeded"}'),
}


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
def test_a_passing_fault_loses_nothing(pubmed, settings, fault):
    settings.PUBMED_TIMEOUT = 0.5
    pubmed.faults.extend([fault, "ok", fault])
    pmids = client.search("hypertension", 30).pmids
    assert list(client.fetch(pmids)) == list(pubmed.citations.values())


def test_a_lasting_fault_is_named(pubmed, settings):
    settings.PUBMED_PATIENCE, pubmed.down = 0.5, "502"
    with pytest.raises(client.PubMedUnavailableError, match="HTTP 502"):
        client.search("hypertension", 5)


def test_an_unknown_outage_is_quoted_and_not_blamed_on_the_query(pubmed, settings):
    settings.PUBMED_PATIENCE, pubmed.down = 0.5, PASSING["unheard-of outage"]
    with pytest.raises(client.PubMedUnavailableError, match="being rebuilt") as raised:
        client.search("hypertension", 5)
    assert "reword" not in str(raised.value)


@pytest.mark.parametrize("status", [200, 400])
def test_a_query_that_pubmed_cannot_run_is_not_retried(pubmed, status):
    pubmed.down = error(status, "Search Backend failed: Empty Term in the request", "eSearchResult")
    with pytest.raises(SemMedError, match="reword"):
        client.search("()", 5)
    assert len(pubmed.requests) == 1


@pytest.mark.parametrize("status", [200, 400])
def test_ids_of_which_none_exists_are_no_outage(pubmed, status):
    pubmed.down = error(status, "ID list is empty! Possibly it has no correct IDs.")
    assert list(client.fetch(["999999999"])) == []
    assert b"<article" not in client.fetch_full_text("PMC999999999")
    assert len(pubmed.requests) == 2


def test_a_search_may_take_longer_than_its_failures_are_retried_for(pubmed, settings):
    assert settings.PUBMED_TIMEOUT >= 30
    settings.PUBMED_PATIENCE = 0.9
    pubmed.faults.extend(["slow"])
    assert client.search("hypertension", 5).total == 30


def test_a_search_that_times_out_is_tried_again_however_long_that_took(pubmed, settings):
    settings.PUBMED_TIMEOUT, settings.PUBMED_PATIENCE = 1.5, 1
    pubmed.faults.append("hang")
    assert client.search("hypertension", 5).total == 30


def test_a_list_that_stays_short_of_its_count_is_used_with_a_warning(pubmed):
    pubmed.down = "short"
    hits = client.search("hypertension", 500)
    assert (len(hits.pmids), hits.warnings) == (29, ["PubMed listed only 29 of the 30 asked for."])


@pytest.mark.usefixtures("inline")
class TestAnOutageInMidSearch:
    @pytest.fixture(autouse=True)
    def many_batches(self, pubmed, settings, monkeypatch):
        settings.PUBMED_PATIENCE = 0.01
        monkeypatch.setattr(batches, "_slices", lambda items: storage.chunks(items, 3))
        monkeypatch.setattr(backgrounds, "request", lambda *_: None)

    def test_costs_only_the_batch_that_it_met(self, pubmed):
        pubmed.faults.extend(["ok", "ok", PASSING["back end as 400"]])
        state = progress(finish(searches.start("hypertension")))
        assert (state.phase, state.read, len(state.missing)) == ("incomplete", 27, 3)

    def test_is_given_up_on_when_it_lasts(self, pubmed):
        pubmed.down, pubmed.healthy = "502", 2
        assert progress(finish(searches.start("hypertension"))).read == 3
        assert len(pubmed.requests) == 2 + batches.FAILURES_TO_GIVE_UP


def test_citations_that_do_not_arrive_are_asked_for_again_alone(pubmed):
    pubmed.withheld = {"70000002"}
    assert [c.pmid for c in client.fetch(["70000001", "70000002"])] == ["70000001"]
    assert pubmed.fetched() == ["70000001", "70000002", "70000002", "70000002"]


def test_a_rejected_key_is_not_retried_or_repeated(pubmed, settings):
    settings.NCBI_API_KEY, pubmed.down = "sesame42", "bad-key"
    with pytest.raises(SemMedError, match="SEMMED_NCBI_API_KEY") as raised:
        client.search("hypertension", 5)
    assert "sesame42" not in str(raised.value)
    assert [form["api_key"] for _, form in pubmed.requests] == ["sesame42"]


def test_log_lines_carry_ids_and_hide_the_key():
    record = logging.makeLogRecord({"msg": "failed with api_key=%s", "args": ("sesame42",)})
    with logs.labelled(task="t1"), logs.labelled(search="s1"):
        line = logs.Formatter(["sesame42"]).format(record)
    assert line.endswith("task=t1 search=s1: failed with api_key=[hidden]")


@pytest.mark.parametrize("limit", [25, 1000])
def test_pmid_ranges_go_past_the_ceiling(pubmed, monkeypatch, limit):
    monkeypatch.setattr(client_module, "CEILING", 9)
    monkeypatch.setattr(eutils, "CEILING", 9)
    pubmed.add(trials(10, first=123))
    hits = client.search("hypertension", limit)
    assert len(set(hits.pmids)) == len(hits.pmids) == min(limit, 40)
    assert hits.pmids[:9] == list(pubmed.citations)[:9]
    assert bool(hits.warnings) == (limit < 40)


def test_a_list_that_ranges_cannot_complete_is_called_short(pubmed, monkeypatch):
    monkeypatch.setattr(client_module, "CEILING", 9)
    monkeypatch.setattr(client_module, "HIGHEST_PMID", 70000020)
    assert client.search("hypertension", 30).warnings == [
        "PubMed listed only 20 of the 30 asked for."
    ]


def test_an_error_inside_a_successful_reply_is_an_error():
    with pytest.raises(SemMedError, match="Invalid query"):
        read_hits(b"<eSearchResult><ERROR>Invalid query</ERROR></eSearchResult>")


@pytest.mark.django_db(transaction=True)
def test_the_rate_limit_holds_across_callers(settings):
    def search(_):
        client.search("hypertension", 1)
        connection.close()

    with Eutils(trials(1)) as server, ThreadPoolExecutor(7) as pool:
        settings.EUTILS_URL = server.url
        list(pool.map(search, range(7)))
    arrivals = sorted(when for when, _ in server.requests)
    assert len(arrivals) == 7
    assert all(fourth - first > 1 for first, fourth in zip(arrivals, arrivals[3:], strict=False))
