from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from semmed import batches, jobs, runtime, searches, storage
from semmed.celery import run_job
from semmed.digests.models import DigestJob
from semmed.models import Batch, Job, Search, StoredCitation, StoredPaper
from semmed.progress import progress
from semmed.summaries import provenance, summarize_search
from summarizer.errors import SemMedError
from summarizer.records import Options
from tests.driving import finish, queued, step
from tests.eutils import DRUGS, trials

pytestmark = pytest.mark.usefixtures("inline")
HYPERTENSION = Options(seeds=("hypertension",))


def run(query="hypertension", **options):
    return finish(searches.start(query, **options))


def tallies(search):
    summary = summarize_search(search, HYPERTENSION)
    return {a.concept.name: a.tally for a in summary.answers}


@pytest.fixture
def extracted(monkeypatch):
    """The PMIDs that went through the extractor, as often as they did."""
    pmids, original = [], batches._extract
    monkeypatch.setattr(
        batches, "_extract", lambda rows: pmids.extend(r.pmid for r in rows) or original(rows)
    )
    return pmids


def test_a_query_becomes_a_treatment_summary(pubmed):
    search = run(limit=24)
    assert progress(search).message == "24 of 30 citations"
    assert set(tallies(search)) == set(DRUGS)
    assert set(tallies(search)["Enalapril"].supporting) == {f"700000{n:02}" for n in (1, 7, 13, 19)}
    assert provenance(search)[0] == 'PubMed searched: "hypertension"[All Fields]'


def test_a_second_search_fetches_and_extracts_nothing(pubmed, extracted):
    first, second = run(), run()
    assert sorted(pubmed.fetched()) == sorted(extracted) == sorted(pubmed.citations)
    assert tallies(first) == tallies(second)


def test_overlapping_searches_extract_each_citation_once(pubmed, extracted):
    pubmed.add(trials(200))
    searches.start("hypertension")
    run("enalapril")
    assert sorted(extracted) == sorted(pubmed.citations)


def test_a_batch_leaves_alone_what_a_running_batch_has_claimed(pubmed):
    first, second = run(limit=10).batches.get(), run(limit=10).batches.get()
    Batch.objects.update(state=Job.State.RUNNING)
    everything = StoredCitation.objects.all()
    assert len(batches._claim(first, everything)) == 10
    assert batches._claim(second, everything) == []
    Batch.objects.filter(pk=first.pk).update(state=Job.State.QUEUED)
    assert len(batches._claim(second, everything)) == 10


def test_a_large_search_does_not_starve_a_small_one(pubmed, settings):
    settings.BATCHES_IN_FLIGHT = 1
    pubmed.add(trials(500))
    large = searches.start("hypertension")
    step()
    small = searches.start("enalapril", limit=5)
    while progress(small).read < 5:
        step()
    assert progress(large).read < 250


def test_a_new_search_s_first_answers_and_a_digest_go_ahead_of_the_queue(pubmed):
    pubmed.add(trials(200))
    large = searches.start("hypertension")
    step(), step()
    small = searches.start("enalapril")
    jobs.enqueue(digest := DigestJob.objects.create(name="Empty"))
    run_job("semmed.Batch", str(large.batches.get(number=1).pk))
    assert progress(small).read == batches.FIRST_BATCH < progress(small).wanted
    assert progress(large).read == batches.FIRST_BATCH + batches.BATCH
    assert digest not in queued()


def test_a_partial_search_can_be_summarized_and_then_grows(pubmed):
    pubmed.add(trials(100))
    search = searches.start("hypertension")
    step(), step()
    assert progress(search).running
    assert summarize_search(search, HYPERTENSION).citations == progress(search).read < 100
    assert summarize_search(finish(search), HYPERTENSION).citations == 100


def test_an_expired_citation_is_fetched_again_and_its_retraction_reaches_old_searches(pubmed):
    earlier = run()
    assert "70000001" in tallies(earlier)["Enalapril"].supporting
    pubmed.add([replace(pubmed.citations["70000001"], retracted=True)])
    StoredCitation.objects.update(fetched=timezone.now() - timedelta(days=31))
    run()
    assert tallies(earlier)["Enalapril"].retracted == ("70000001",)


def test_an_outage_keeps_what_arrived_and_resumes_to_the_same_summary(pubmed, settings):
    settings.PUBMED_PATIENCE = 0.1
    pubmed.add(trials(200))
    pubmed.down, pubmed.healthy = "502", 2
    search = run()
    state = progress(search)
    assert (state.phase, state.read, len(state.missing)) == ("incomplete", 16, 184)
    assert state.unreachable
    assert "Only 16 of 200" in summarize_search(search, HYPERTENSION).warnings[0]
    pubmed.down = None
    searches.resume(search)
    assert progress(finish(search)).phase == "done"
    assert tallies(search) == tallies(run())
    assert not progress(search).missing


def test_a_citation_that_never_arrives_is_named(pubmed):
    pubmed.withheld = {"70000003"}
    search = run()
    assert progress(search).missing == ("70000003",)
    assert "70000003" in " ".join(summarize_search(search, HYPERTENSION).warnings)


def test_with_no_pubmed_the_library_is_offered_and_not_used():
    storage.store_citations(trials(5), "sample")
    state = progress(run())
    assert (state.phase, state.read, state.unreachable) == ("failed", 0, True)
    assert "library" in state.message


def test_results_from_the_sample_are_labelled():
    storage.store_citations(trials(30), "sample")
    search = run(source="library")
    assert set(tallies(search)) == set(DRUGS)
    assert provenance(search)[0] == "2021 sample, not current evidence"


def test_a_citation_that_makes_the_reader_raise_is_reported_and_skipped(pubmed, monkeypatch):
    original = batches.to_paper

    def fussy(extraction, vocabulary):
        if extraction.citation.pmid == "70000001":
            raise RecursionError
        return original(extraction, vocabulary)

    monkeypatch.setattr(batches, "to_paper", fussy)
    search = run()
    assert (progress(search).phase, progress(search).skipped) == ("done", ("70000001",))
    assert len(tallies(search)["Enalapril"].supporting) == 4


def test_cancel_then_resume(pubmed):
    pubmed.add(trials(200))
    search = searches.start("hypertension")
    step(), step()
    searches.cancel(search)
    assert (progress(finish(search)).phase, progress(search).read) == ("cancelled", 16)
    searches.resume(search)
    assert (progress(finish(search)).phase, progress(search).read) == ("done", 200)


def test_a_rerun_marks_what_is_new_and_leaves_the_first_search_alone(pubmed):
    first = run()
    pubmed.add(trials(2, first=80000001))
    second = finish(searches.rerun(first))
    assert searches.new_pmids(second) == {"80000001", "80000002"}
    assert summarize_search(first, HYPERTENSION).citations == 30


def test_a_search_by_an_older_extractor_opens_and_is_read_again_when_asked(pubmed, extracted):
    search = run()
    before = tallies(search)
    StoredPaper.objects.update(version="older")
    assert searches.is_outdated(search)
    assert tallies(search) == before
    searches.read_again(search)
    assert not searches.is_outdated(finish(search))
    assert len(extracted) == 60
    assert runtime.extractor().version in StoredPaper.objects.first().version


def test_the_background_is_a_second_search_that_is_cached_per_seed(pubmed):
    this_year = timezone.now().year
    pubmed.add(replace(trial, year=this_year) for trial in trials(60, first=80000001))
    first, second = run(limit=10), run("enalapril", seed="hypertension")
    assert first.background == second.background == Search.objects.get(is_background=True)
    assert summarize_search(first, HYPERTENSION).background.startswith("60 of 60 citations")


def test_a_thin_background_gives_way_to_the_default_table(pubmed):
    assert "default" in summarize_search(run(), HYPERTENSION).background


def test_no_hits_says_what_to_do(pubmed):
    assert "check the spelling" in progress(run("quokka")).message


@pytest.mark.parametrize(
    ("query", "limit", "cause"),
    [
        ("  ", 5, "empty"),
        ("a" * 10_001, 5, "shorten"),
        ("a", 0, "between"),
        ("a", 50_001, "between"),
    ],
    ids=["empty", "long", "none", "many"],
)
def test_refusals(query, limit, cause):
    with pytest.raises(SemMedError, match=cause):
        searches.start(query, limit=limit)


def test_the_limit_on_running_searches_is_per_user(settings):
    settings.MAX_RUNNING_SEARCHES = 1
    first, second = (User.objects.create(username=name) for name in ("first", "second"))
    searches.start("asthma", owner=first)
    searches.start("asthma", owner=second)
    with pytest.raises(SemMedError, match="cancel one"):
        searches.start("asthma", owner=first)


def test_a_job_delivered_twice_runs_once(pubmed):
    search = searches.start("hypertension")
    assert [jobs.run("semmed.Search", search.pk) for _ in range(2)] == [True, False]


def test_a_dead_workers_job_is_queued_again_but_not_for_ever():
    search = searches.start("hypertension")
    long_ago = timezone.now() - timedelta(hours=1)
    Search.objects.update(state=Job.State.RUNNING, heartbeat=long_ago, attempts=1)
    jobs.requeue_stale()
    assert queued() == [search]
    Search.objects.update(state=Job.State.RUNNING, heartbeat=long_ago, attempts=jobs.MAX_ATTEMPTS)
    jobs.requeue_stale()
    assert "stopped 5 times" in progress(search).message
