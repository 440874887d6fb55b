import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from semmed import logs
from semmed import pubmed as client
from semmed.pubmed import client as client_module
from semmed.pubmed.client import read_hits
from summarizer.errors import SemMedError
from tests import eutils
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


@pytest.mark.parametrize("fault", ["429", "502", "empty", "cut", "hang"])
def test_a_passing_fault_loses_nothing(pubmed, settings, fault):
    settings.PUBMED_TIMEOUT = 0.5
    pubmed.faults.extend([fault, "ok", fault])
    pmids = client.search("hypertension", 30).pmids
    assert list(client.fetch(pmids)) == list(pubmed.citations.values())


def test_a_lasting_fault_is_named(pubmed, settings):
    settings.PUBMED_PATIENCE, pubmed.down = 0.5, "502"
    with pytest.raises(client.PubMedUnavailableError, match="HTTP 502"):
        client.search("hypertension", 5)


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
