"""A stage's version changes when its output does, and stored papers follow it."""

import pytest

from semmed import batches, runtime, searches, storage
from semmed.models import StoredPaper
from tests.driving import finish
from tests.versions.fingerprints import of_building, of_reading, recorded, undeclared

REMEDY = (
    "raise the stage's number in summarizer/versions.py if its output changed, "
    "then run `semmed setup` and `python -m tests.versions.fingerprints`"
)


def test_reading_is_as_recorded_for_its_versions(vocabulary):
    now = of_reading(vocabulary)
    assert now == {stage: recorded()[stage] for stage in now}, REMEDY


@pytest.mark.real_vocabulary
def test_the_vocabulary_is_as_recorded_for_its_version(real_vocabulary):
    assert of_building(real_vocabulary)["VOCABULARY"] == recorded()["VOCABULARY"], REMEDY


@pytest.mark.parametrize(
    ("change", "refused"),
    [
        ({"output": "new"}, True),
        ({"output": "new", "version": 3}, False),
        ({"output": "new", "input": "new"}, False),
        ({}, False),
    ],
)
def test_a_new_output_is_not_recorded_under_the_old_version(change, refused):
    old = {"version": 2, "input": "old", "output": "old"}
    assert undeclared(old, old | change) == refused


def test_a_new_appraisal_does_not_extract_again(inline, pubmed, monkeypatch):
    def read():
        finish(searches.start("hypertension", limit=5))
        stored = StoredPaper.objects.values_list("pk", "version")
        papers = storage.load_papers(pk for pk, _ in stored)
        return {version for _, version in stored}, {k: p.predications for k, p in papers.items()}

    def extract(citations):
        assert not list(citations)
        return iter(())

    _, first = read()
    monkeypatch.setattr(batches, "APPRAISAL_VERSION", "later")
    monkeypatch.setattr(runtime.extractor(), "extract", extract)
    assert read() == ({f"{runtime.extractor().version}/later"}, first)
    assert first
    assert all(first.values())
