"""Copies of one paper are joined, and different papers never are."""

from contextlib import closing
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.formats.copies import Register, marks_of, merged, register
from summarizer.formats.spool import Spool
from summarizer.records import Citation, Heading, Section

TEXT = "We gave zorvex to forty larks with gout, and counted their attacks for a year."
PAPER = Citation(
    "7",
    "Zorvex for β-gout in larks: a randomized trial.",
    (Section("", TEXT),),
    2020,
    authors=("van der Lärk AB", "Quay C"),
    doi="10.5555/Lark.1",
)
COPY = replace(PAPER, pmid="local-a")


def joined(*citations):
    with closing(Spool()) as spool:
        for citation in citations:
            spool.add(citation)
        return list(spool)


@pytest.mark.parametrize(
    "change",
    [
        {"doi": "10.5555/lark.1", "year": 2019, "authors": (), "abstract": ()},
        {"title": "ZORVEX FOR BETA GOUT IN LARKS - A RANDOMISED TRIAL", "abstract": ()},
        {"title": "Zorvex for β-gout in larks", "abstract": ()},
        {"title": "Zorvex bei Gicht", "language": "German", "abstract": ()},
        {"doi": "", "abstract": (), "authors": ("Van Der Lark, Ann B.",)},
        {"doi": "", "abstract": (), "authors": ("Ann van der Lark",)},
        {"doi": "", "abstract": (), "title": f"{PAPER.title} [Review] [12 refs]"},
        {"doi": "", "authors": ()},
    ],
)
def test_a_copy_is_joined_under_the_pmid_in_either_order(change):
    copy = replace(COPY, **change)
    for order in (PAPER, copy), (copy, PAPER):
        assert [(c.pmid, c.text) for c in joined(*order)] == [("7", PAPER.text)]


@pytest.mark.parametrize(
    "change",
    [
        {"pmid": "8"},
        {"publication_types": ("Published Erratum",)},
        {"title": f"Correction to: {PAPER.title}"},
        {"title": f"{PAPER.title} (vol 3, pg 12, 2020)"},
        {"title": f"Retraction Note: {PAPER.title}"},
        {"title": f"Re: {PAPER.title}"},
        {"title": PAPER.title.replace("Zorvex", "Melvex"), "abstract": ()},
        {"doi": "10.5555/preprint.1"},
        {"doi": "", "year": 2021},
        {"doi": "", "authors": ("Quay C",)},
        {"doi": "", "authors": (), "abstract": ()},
    ],
)
def test_another_paper_is_not(change):
    other = replace(COPY, **change)
    assert len(joined(PAPER, other)) == len(joined(other, PAPER)) == 2


@pytest.mark.parametrize(
    "title", ["Editorial", "Letter to the editor", "Gout.", "Case of the week"]
)
def test_a_generic_title_joins_nothing(title):
    first = Citation("local-a", title, year=2020, authors=("Lark A",))
    assert len(joined(first, replace(first, pmid="local-b"))) == 2


def test_two_copies_of_an_erratum_are_one_erratum():
    erratum = replace(PAPER, title=f"Erratum: {PAPER.title}", abstract=())
    assert len(joined(erratum, replace(erratum, pmid="local-a"))) == 1


def test_one_record_can_show_two_others_to_be_copies():
    by_title = replace(PAPER, doi="")
    by_doi = replace(COPY, pmid="local-b", title="Zorvex for β-gout in larks", abstract=())
    for order in permutations([by_title, by_doi, COPY]):
        assert joined(*order) == [PAPER]


def test_a_record_with_no_doi_does_not_tie_two_dois_together():
    others = replace(COPY, pmid="local-b", doi=""), replace(COPY, pmid="local-c", doi="10.5555/2")
    assert {len(joined(*order)) for order in permutations([COPY, *others])} == {2}


def test_the_fullest_copy_is_kept_and_its_gaps_are_filled():
    indexed = replace(PAPER, abstract=(), headings=(Heading("Gout"),), retracted=True)
    cut = replace(COPY, abstract=(Section("", TEXT[:-9] + "..."),))
    for order in permutations([indexed, cut, replace(COPY, pmid="local-b")]):
        assert joined(*order) == [replace(indexed, abstract=PAPER.abstract)]
    assert merged(PAPER, replace(PAPER, version=2, abstract=())).abstract == ()


def test_what_was_joined_is_reported():
    with closing(Spool()) as spool:
        for citation in COPY, PAPER, PAPER, replace(COPY, pmid="local-b", doi=""):
            spool.add(citation)
        repeated, duplicates = spool.notes()
    assert repeated.startswith("1 repeated")
    assert duplicates.startswith("2 duplicate")
    assert "(1 by DOI, 1 by title): 'Zorvex for" in duplicates


def test_records_that_share_a_doi_are_not_all_compared(monkeypatch):
    compared = []
    monkeypatch.setattr("summarizer.formats.copies.Marks.agrees", lambda *_: compared.append(1))
    with closing(Register()) as papers:
        for n in range(200):
            papers.add(f"local-{n}", marks_of(Citation("", f"Poster {n}", doi="10.5555/meeting")))
    assert len(compared) <= 200 * register.MAX_RIVALS < 200 * 199 / 2


@given(st.lists(st.tuples(st.integers(1, 5), st.booleans(), st.booleans(), st.booleans())))
def test_each_paper_comes_out_once_whatever_its_copies_lack(copies):
    citations = [
        Citation(
            str(paper) if has_pmid else f"local-{n}",
            f"Zorvex in larks of flock {paper}",
            PAPER.abstract * has_abstract,
            2020,
            authors=PAPER.authors,
            doi=f"10.5555/{paper}" * has_doi,
        )
        for n, (paper, has_pmid, has_doi, has_abstract) in enumerate(copies)
    ]
    found = joined(*citations)
    assert sorted(c.title for c in found) == sorted({c.title for c in citations})
    for c in found:
        own = [copy for copy in citations if copy.title == c.title]
        assert c.pmid.isdecimal() == any(copy.pmid.isdecimal() for copy in own)
        assert (c.doi, c.abstract) == (max(o.doi for o in own), max(o.abstract for o in own))
