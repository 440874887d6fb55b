"""SemRep's predications and the built-in extractor's get their certainty from one decision."""

from dataclasses import replace

import pytest

from summarizer.extraction.rules import CLAIM_OF
from summarizer.extraction.semrep.context import in_context
from summarizer.predicates import BENEFITS, HARMS
from summarizer.records import Citation, Section


def read(extractor, text, label=""):
    (extraction,) = extractor.extract([Citation("1", abstract=(Section(label, text),))])
    assert extraction.predications
    return extraction


def as_from_semrep(extraction, change=lambda p: p):
    plain = [change(p._replace(certainty="asserted")) for p in extraction.predications]
    return in_context(replace(extraction, predications=plain, source="semrep"))


@pytest.mark.parametrize(
    ("text", "certainty"),
    [
        ("Aspirin prevents stroke.", "asserted"),
        ("Aspirin prevents stroke and may do more.", "asserted"),
        ("Aspirin may prevent stroke.", "hedged"),
        ("Aspirin appears to prevent stroke.", "hedged"),
        ("These data suggest that aspirin prevents stroke.", "hedged"),
        ("Aspirin reduced the risk of stroke (HR 0.90, 95% CI 0.70-1.15).", "hedged"),
        ("We asked whether aspirin prevents stroke.", "question"),
        ("Does aspirin prevent stroke?", "question"),
    ],
)
def test_both_extractors_agree(extractor, text, certainty):
    own = read(extractor, text)
    for extraction in (own, as_from_semrep(own)):
        assert [p.certainty for p in extraction.predications] == [certainty]


def test_arguments_without_offsets_take_the_sentences_mood(extractor):
    def unplaced(p):
        return p._replace(subject=p.subject._replace(end=p.subject.start))

    (p,) = as_from_semrep(read(extractor, "Aspirin may prevent stroke."), unplaced).predications
    assert p.certainty == "hedged"


@pytest.mark.parametrize(
    ("text", "predicate"),
    [
        ("We asked whether children received heparin.", "ADMINISTERED_TO"),
        ("We asked whether women had asthma.", "PROCESS_OF"),
        ("We asked whether coronary artery bypass using stents is quick.", "USES"),
    ],
)
def test_an_aim_takes_a_description_for_granted(extractor, text, predicate):
    own = read(extractor, text, "OBJECTIVE")
    for extraction in (own, as_from_semrep(own)):
        assert (predicate, "asserted") in {
            (p.predicate, p.certainty) for p in extraction.predications
        }


def test_a_complication_is_a_harm_like_any_other(extractor):
    assert CLAIM_OF.keys() == BENEFITS | HARMS
    (p,) = read(extractor, "Heart failure was complicated by edema.", "METHODS").predications
    assert (p.predicate, p.certainty) == ("COMPLICATES", "question")


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("METHODS", "A woman of 70 developed edema after taking amlodipine.", "asserted"),
        ("METHODS", "Two cases of edema due to amlodipine are described.", "asserted"),
        ("PURPOSE", "To report the occurrence of edema due to amlodipine.", "asserted"),
        ("PURPOSE", "To describe the rate of edema due to amlodipine.", "question"),
        ("METHODS", "We asked whether a patient developed edema after amlodipine.", "question"),
    ],
)
def test_a_case_is_told_under_any_label(extractor, label, text, expected):
    [extraction] = extractor.extract([Citation("1", abstract=(Section(label, text),))])
    assert {p.certainty for p in extraction.predications if p.predicate == "CAUSES"} == {expected}
