from dataclasses import replace

import pytest

from semmed import encoding, storage
from semmed.models import StoredCitation
from summarizer.records import (
    Citation,
    Concept,
    Heading,
    Mention,
    Paper,
    Predication,
    Section,
    Sentence,
    Study,
)

pytestmark = pytest.mark.django_db
FULL = Citation(
    "41",
    "Zorvex for β-blight <b>",
    (Section("RESULTS", "It worked\0.", "RESULTS"),),
    year=2020,
    authors=("Larkfield Group",),
    headings=(Heading("Humans", "D006801", ("therapy",), True),),
)


def kept():
    return encoding.decode_citation(StoredCitation.objects.get().record)


def test_a_paper_comes_back_as_it_was_stored():
    drug = Mention(Concept("MESH:C1", "Zorvex", "phsu"), 0, 6)
    disease = Mention(Concept("MESH:D1", "Blight", "dsyn"), 11, 19)
    sentence = Sentence(FULL.title, 0, "title")
    said = Predication(drug, "TREATS", disease, sentence, True, "hedged", 0.5, "withdrawn")
    paper = Paper(FULL, Study("rct", 12, "adults"), (drug, disease), (said,), "semrep")
    storage.store_citations([FULL], "pubmed")
    row = StoredCitation.objects.get()
    storage.store_papers([(row, paper, "")], "v1")
    loaded = storage.load_papers([row.pk])[row.pk]
    assert replace(loaded, mentions=tuple(loaded.mentions)) == paper


def test_storing_twice_changes_nothing():
    first, second = (storage.store_citations([FULL], "import") for _ in range(2))
    assert (first.added, second.added, second.unchanged) == (1, 0, 1)
    assert first.ids == second.ids


@pytest.mark.parametrize(
    ("first", "second", "change", "replaced"),
    [
        ("sample", "pubmed", {"title": "New"}, True),
        ("import", "import", {"title": "New"}, True),
        ("pubmed", "import", {"title": "New"}, False),
        ("pubmed", "import", {"version": 2}, True),
        ("pubmed", "import", {"retracted": True}, True),
        ("import", "import", {"abstract": ()}, False),
        ("import", "sample", {"title": "New"}, False),
    ],
)
def test_the_better_record_is_kept(first, second, change, replaced):
    storage.store_citations([FULL], first)
    storage.store_citations([replace(FULL, **change)], second)
    assert kept() == (replace(FULL, **change) if replaced else FULL)


def test_a_file_cannot_undo_a_retraction():
    storage.store_citations([replace(FULL, retracted=True)], "import")
    storage.store_citations([FULL], "import")
    assert kept().retracted
