import gzip
import json
from dataclasses import replace
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from semmed import searches, storage, summaries
from semmed.imports import collections, loading, readings
from semmed.imports.models import Collection, ImportedRow
from semmed.models import StoredCitation
from summarizer.errors import SemMedError
from summarizer.records import Options
from tests.driving import finish
from tests.eutils import set_xml, trials
from tests.formats import samples
from tests.formats.samples import Claim, article, article_set, deletion, table

TRIALS = trials(12)
CLAIMS = [Claim(str(pmid), "Metformin lowers hypertension.") for pmid in range(1, 7)]


def stored():
    citations = StoredCitation.objects.values_list("pmid", "record", "deleted", "revision")
    return sorted(citations), sorted(ImportedRow.objects.values_list("key", "content"))


@pytest.mark.parametrize("write", [samples.medline, samples.ris, set_xml])
def test_a_collection_is_summarized_like_a_search(load, write):
    assert "12 added, 0 updated, 0 skipped" in load(gzip.compress(write(TRIALS).encode()))
    search = finish(collections.start_search(collections.named("mine")))
    summary = summaries.summarize_search(search, Options(seeds=("hypertension",)))
    assert summary.citations == 12
    assert "Enalapril" in [answer.concept.name for answer in summary.answers]


@pytest.mark.parametrize(
    "content",
    [samples.ris(TRIALS[:6]), samples.semrep_full(CLAIMS), samples.predication_table(CLAIMS)],
    ids=["citations", "semrep", "semmeddb"],
)
def test_repeating_an_import_changes_nothing(load, content):
    load(content)
    before = stored()
    assert "nothing changed" in load(content)
    assert "0 added, 0 updated, 0 skipped, 6 unchanged" in load(content.replace("\n", "\r\n"))
    assert "holds 6 citation(s)" in load.said
    assert stored() == before


def test_update_files_revise_and_delete_by_version(load, papers):
    baseline = article_set(article(1, "Old."), article(2, "Two.", version=2), article(3))
    update = article_set(article(1, "New."), article(2, "One."), deletion(2), deletion(3))
    said = load(baseline, update)
    assert (
        "0 added, 1 updated, 0 skipped, 1 passed over for a later or fuller copy, 1 deleted" in said
    )
    assert {pmid: p.citation.title for pmid, p in papers().items()} == {"1": "New.", "2": "Two."}


def test_a_bad_record_is_reported_by_line_and_the_rest_are_kept(load):
    said = load(article_set(article(1), article("x"), article(2)))
    assert "0.txt, line 4: 'x' is not a PMID" in said
    assert "2 added, 0 updated, 1 skipped, 2 without an abstract" in said


def test_a_file_with_no_good_record_fails(load):
    with pytest.raises(SemMedError, match="no record in it could be used"):
        load(article_set(article("x")))


def test_a_cut_off_file_is_marked_until_a_whole_one_comes(load):
    whole = set_xml(TRIALS)
    with pytest.raises(SemMedError, match="cut off"):
        load(whole[:-200])
    assert "INCOMPLETE; so far 11 added" in load.said
    with pytest.raises(SemMedError, match="cut off"):
        load(whole[:-200])
    collection = collections.named("mine")
    assert "0.txt was not imported whole" in collections.start_search(collection).warnings[0]
    assert "1 added, 0 updated, 0 skipped, 11 unchanged" in load(whole)
    assert collections.start_search(collection).warnings == []


def test_an_unknown_file_stops_everything_before_it_starts(load):
    with pytest.raises(SemMedError, match=r"1\.txt: the format is not recognised"):
        load(set_xml(TRIALS), "Dear Ann")
    assert not Collection.objects.exists()


def test_pmids_are_fetched_once_and_those_that_pubmed_lacks_are_placed(load, papers, pubmed):
    said = load("70000001\n999\n70000002\n70000001\n")
    assert "line 2: PubMed has no citation 999" in said
    assert "2 added, 0 updated, 1 skipped, 1 unchanged" in said
    assert papers()["70000002"].citation.abstract
    pubmed.articles.clear()
    assert "1 unchanged" in load("PMID,Title\n70000001,x\n", name="other")


def test_a_list_goes_on_when_pubmed_is_back(load, pubmed, settings):
    settings.PUBMED_PATIENCE, settings.EUTILS_URL = 0.01, "http://127.0.0.1:9/"
    with pytest.raises(SemMedError, match="Try again later"):
        load("70000001\n")
    settings.EUTILS_URL = pubmed.url
    assert "1 added" in load("70000001\n")


def test_an_interrupted_table_resumes_without_storing_a_row_twice(load, monkeypatch):
    store, keys = readings.store_rows, []

    def interrupted_once(rows, scope):
        keys.extend(row.key for row in rows)
        counts = store(rows, scope)
        if len(keys) == 4:
            raise KeyboardInterrupt
        return counts

    monkeypatch.setattr(loading, "_CHUNK", 2)
    monkeypatch.setattr(readings, "store_rows", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        load(samples.predication_table(CLAIMS))
    assert ImportedRow.objects.count() == 2
    said = load(samples.predication_table(CLAIMS))
    assert "resuming after 2 records" in said
    assert "6 added, 0 updated" in said
    assert keys == list("12343456")


def test_semmeddb_alone_gives_papers_with_sentences_and_years(load, papers):
    years = table([[1, "0006-291X", "1975 Jun", "1975-6-1", 1975]])
    load(samples.sentence_table(CLAIMS), years, samples.predication_table(CLAIMS))
    paper = papers()["1"]
    assert (paper.source, paper.citation.year) == ("semmeddb", 1975)
    assert paper.predications[0].sentence.text == "Metformin lowers hypertension."


def test_tables_that_come_later_reach_papers_already_read(load, papers):
    load(samples.predication_table(CLAIMS))
    (before,) = papers()["1"].predications
    load(samples.sentence_table(CLAIMS))
    (after,) = papers()["1"].predications
    load(table([[1, "C0025598", "Metformin"]]))
    (last,) = papers()["1"].predications
    assert (before.sentence.text, after.sentence.text) == ("", "Metformin lowers hypertension.")
    assert (after.novel, last.novel) == (True, False)


def test_a_search_uses_imported_rows_and_extracts_the_rest(load, pubmed):
    def search():
        found = finish(searches.start("hypertension", limit=30))
        return found, summaries.corpus_of(found).papers

    search()
    trial = trials(1)[0]
    claim = Claim(trial.pmid, trial.abstract[-1].labelled, ("C0014025", "Enalapril", "phsu"))
    load(samples.predication_table([claim]), samples.sentence_table([claim]))
    found, read = search()
    (said,) = read[trial.pmid].predications
    assert trial.text[said.subject.start : said.sentence.end] == trial.abstract[-1].text
    assert "Predications from SemMed's extractor (29), SemMedDB (1)" in summaries.provenance(found)
    answers = summaries.summarize_search(found, Options(seeds=("hypertension",))).answers
    (enalapril,) = (answer for answer in answers if answer.concept.name == "Enalapril")
    assert {trial.pmid, "70000007"} <= set(enalapril.tally.supporting)

    load(delete="mine")
    assert search()[1][trial.pmid].source == "builtin"


def test_semreps_output_leaves_a_known_citation_as_it_was(load, papers):
    trial = TRIALS[0]
    load(set_xml([trial]), samples.semrep_full([CLAIMS[0]._replace(pmid=trial.pmid)]))
    paper = papers()[trial.pmid]
    assert (paper.source, paper.citation) == ("semrep", trial)


def test_a_limit_by_pmids(load, save):
    said = load(samples.predication_table(CLAIMS), pmids=save("2\n3\n", "wanted"))
    assert "2 added, 0 updated, 0 skipped, 4 outside the limits" in said


@pytest.mark.parametrize("concept", ["C0014025", "enalapril", "MESH:D004656"])
def test_a_limit_by_concept_keeps_whole_citations(load, concept):
    wanted = Claim("2", "Enalapril lowers hypertension.", ("C0014025", "Enalapril", "phsu"))
    claims = [*CLAIMS[:2], wanted, CLAIMS[2]]
    load(samples.sentence_table(claims), samples.predication_table(claims), concept=[concept])
    assert sorted(ImportedRow.objects.values_list("source", "key")) == [
        (source, key) for source in ("PREDICATION", "SENTENCE") for key in "23"
    ]


def test_deleting_keeps_what_another_collection_has(load):
    load(samples.predication_table(CLAIMS))
    load(samples.predication_table(CLAIMS[:2]), name="other")
    load(delete="mine")
    assert load(list=True).split() == ["2", "other"]
    assert sorted(ImportedRow.objects.values_list("pmid", flat=True)) == ["1", "2"]


@pytest.mark.parametrize("write", [samples.semrep_full, samples.predication_table])
def test_predications_go_with_their_collection_though_another_has_the_citation(load, papers, write):
    load(set_xml(TRIALS), name="citations")
    load(write([CLAIMS[0]._replace(pmid=TRIALS[0].pmid)]), samples.sentence_table(CLAIMS))
    assert papers("citations")[TRIALS[0].pmid].source != "builtin"
    load(delete="mine")
    assert papers("citations")[TRIALS[0].pmid].source == "builtin"
    assert not ImportedRow.objects.exists()


def test_an_interrupted_deletion_is_made_good_by_importing_again(load, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    load(samples.predication_table(CLAIMS))
    monkeypatch.setattr(Collection, "delete", interrupt)
    with pytest.raises(KeyboardInterrupt):
        load(delete="mine")
    assert "holds 6 citation(s)" in load(samples.predication_table(CLAIMS))


def test_a_second_download_makes_good_a_cut_off_one_under_another_name(load):
    with pytest.raises(SemMedError, match="cut off"):
        load(set_xml(TRIALS)[:-200])
    collection = collections.named("mine")
    collection.files.update(name="export.xml")
    load(set_xml(TRIALS[1:]))
    assert collections.gaps(collection)
    load(set_xml(TRIALS))
    assert not collections.gaps(collection)


def test_a_collection_answers_to_the_name_as_it_was_typed(load):
    load(set_xml(TRIALS), name=" Journal  club ")
    assert collections.named(" Journal  club ") == collections.named("Journal club")


def test_repeating_a_list_brings_what_was_missing_and_later_retractions(load, papers, pubmed):
    pubmed.withheld = {"70000002"}
    load("70000001\n70000002\n")
    pubmed.withheld = set()
    assert "1 added, 0 updated, 0 skipped, 1 unchanged" in load("70000001\n70000002\n")
    pubmed.add([replace(pubmed.citations["70000001"], retracted=True)])
    assert "0 added, 0 updated, 0 skipped, 2 unchanged" in load("70000001\n70000002\n")
    StoredCitation.objects.update(fetched=timezone.now() - timedelta(days=31))
    load("70000001\n70000002\n")
    assert papers()["70000001"].citation.retracted


def test_an_owners_older_export_hides_no_retraction(load, papers, django_user_model):
    ann = django_user_model.objects.create(username="ann")
    load(set_xml(TRIALS), user="ann")
    storage.store_citations([replace(TRIALS[0], retracted=True)], "pubmed")
    assert papers(owner=ann)[TRIALS[0].pmid].citation.retracted


@pytest.mark.parametrize("content", ["70000002\n70000001\n", "PMID,T\n70000002,x\n70000001,y\n"])
def test_pmids_give_what_a_file_of_their_citations_gives(load, save, pubmed, content):
    def printed(*words):
        output = StringIO()
        call_command(*words, stdout=output, stderr=StringIO())
        return output.getvalue()

    with pytest.raises(SemMedError, match="extract --collection"):
        printed("extract", save(content, "list.txt"))
    load(content)
    export = save(set_xml([TRIALS[1], TRIALS[0]]), "export.xml")
    extracted = printed("extract", "--collection=mine", "--format=jsonl")
    assert "TREATS" in extracted
    assert extracted == printed("extract", export, "--format=jsonl")
    searched = json.loads(printed("search", "mine", "--source=collection", "--format=json"))
    summarized = json.loads(printed("summarize", export, "--format=json"))
    assert searched["answers"] == summarized["answers"] != []


def test_overlong_ids_are_never_stored(load):
    ids = ["C0014025", "C0025598|" + "1" * 300, "2" * 300]
    assert "2 added, 0 updated, 1 skipped" in load(table([[1, cui, "A name"] for cui in ids]))
    assert sorted(ImportedRow.objects.values_list("key", flat=True)) == ["C0014025", "C0025598"]
