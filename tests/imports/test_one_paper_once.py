"""Copies are joined across files and against the library, and the counts add up."""

import csv
import io
from dataclasses import replace

import pytest

from semmed import encoding, searches, storage, summaries
from semmed.imports import collections
from semmed.models import StoredCitation
from tests.driving import finish
from tests.eutils import set_xml, trials
from tests.formats import samples

TRIALS = [replace(c, doi=f"10.5555/{c.pmid}") for c in trials(8)]
PMIDS = [c.pmid for c in TRIALS]


def export(citations, with_pmids=False):
    return "".join(
        f"TY  - JOUR\nTI  - {c.title}\nAB  - {samples.abstract_of(c)}\nPY  - {c.year}\n"
        f"DO  - {c.doi}\n{f'PM  - {c.pmid}' * with_pmids}\nER  - \n"
        for c in citations
    )


def library(query, owner=None):
    return summaries.corpus_of(finish(searches.start(query, source="library", owner=owner))).papers


@pytest.fixture
def ann(django_user_model):
    return django_user_model.objects.create(username="ann")


@pytest.mark.parametrize("step", [1, -1])
def test_two_databases_exports_give_each_paper_once(load, papers, step):
    said = load(*[export(TRIALS, with_pmids=True), export(TRIALS)][::step])
    assert "8 of its 16 records are duplicates" in said
    assert sorted(papers()) == sorted(library("hypertension")) == PMIDS


def test_copies_in_one_file_are_joined(load, papers):
    assert "8 joined as duplicates" in load(export(TRIALS) + export(TRIALS, with_pmids=True))
    assert sorted(papers()) == PMIDS


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("library_first", [False, True])
def test_a_record_with_no_pmid_joins_the_librarys_copy(load, papers, ann, private, library_first):
    owner = ann if private else None
    storage.store_citations(TRIALS * library_first, "pubmed")
    load(export(TRIALS), user=owner and owner.username)
    earlier = finish(collections.start_search(collections.named("mine", owner)))
    storage.store_citations(TRIALS, "pubmed")
    assert sorted(papers(owner=owner)) == sorted(library("hypertension", owner)) == PMIDS
    assert len(storage.load_papers(searches.citation_ids(earlier))) == 8


def test_one_users_upload_lends_nothing_to_another(load, papers, ann, django_user_model):
    bob = django_user_model.objects.create(username="bob")
    load(export(TRIALS, with_pmids=True), user="ann")
    load(export(TRIALS), user="bob")
    assert not set(papers(owner=bob)) & set(PMIDS)


def test_an_upload_without_abstracts_hides_none_in_the_library(load, papers, ann):
    bare = [replace(c, abstract=()) for c in TRIALS]
    storage.store_citations(TRIALS[:4], "sample")
    load(export(bare, with_pmids=True), user="ann")
    storage.store_citations(TRIALS[4:], "pubmed")
    for found in library("hypertension", ann), papers(owner=ann):
        assert [found[c.pmid].citation.abstract for c in TRIALS] == [c.abstract for c in TRIALS]


def test_an_export_gives_pubmeds_record_the_abstract_that_it_lacks(load):
    bare = replace(TRIALS[0], abstract=())
    storage.store_citations([bare], "pubmed")
    load(export(TRIALS[:1]))
    storage.store_citations([bare], "pubmed")
    assert encoding.decode_citation(StoredCitation.objects.get().record).text == TRIALS[0].text


def test_the_prisma_counts_and_the_duplicates_are_exported(load):
    untitled = replace(TRIALS[7], title="=Gout in larks", abstract=())
    load(export(TRIALS[:5], with_pmids=True), export([*TRIALS[3:7], untitled, untitled]))
    assert list(csv.reader(io.StringIO(load(prisma="mine"))))[1:] == [
        ["Records identified", "0.txt", "5"],
        ["Records identified", "1.txt", "6"],
        ["Records identified, in all", "", "11"],
        ["Duplicates removed", "", "3"],
        ["Records after duplicates removed", "", "8"],
        ["Records with no abstract", "", "1"],
        ["Records left, with an abstract", "", "7"],
    ]
    rows = list(csv.DictReader(io.StringIO(load(duplicates="mine"))))
    assert [(row["kept_as"], row["joined_by"], row["first_file"]) for row in rows[:2]] == [
        (pmid, "DOI", "0.txt") for pmid in PMIDS[3:5]
    ]
    assert rows[2]["title"] == "'=Gout in larks"


def test_removing_a_file_keeps_what_another_brought(load, papers):
    load(set_xml(TRIALS[:5]), export(TRIALS[3:], with_pmids=True))
    load(remove="1.txt")
    assert sorted(papers()) == PMIDS[:5]
    assert "Duplicates removed,,0" in load(prisma="mine")
