"""Readings that an extractor gives, and what the sentence really claims."""

import pytest

from summarizer.appraisal.claims import as_claimed
from summarizer.records import Citation, Concept, Extraction, Mention, Predication, Sentence
from summarizer.summary import to_paper


@pytest.fixture
def claimed(vocabulary):
    def read(subject, predicate, target, text, role="", **more):
        ends = [
            Mention(vocabulary.lookup(name)[0], at, at + len(name))
            for name in (subject, target)
            for at in [text.lower().index(name)]
        ]
        p = as_claimed(Predication(ends[0], predicate, ends[1], Sentence(text, 0, role), **more))
        return p and ("studied" if p.certainty != "asserted" else "against" if p.negated else "for")

    return read


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Digoxin is used in heart failure.", "for"),
        ("Digoxin eased symptoms and was effective in patients with heart failure.", "for"),
        ("Digoxin has a place in the treatment of patients with heart failure.", "for"),
        ("Digoxin was well tolerated in patients with heart failure.", "studied"),
        ("Digoxin was effective in lowering cholesterol in heart failure patients.", "studied"),
        ("Ten women in heart failure received digoxin.", "studied"),
        ("Captopril did more for heart failure than digoxin.", "studied"),
        ("More trials are needed of digoxin for heart failure.", "studied"),
        ("In heart failure, digoxin gave no improvement in symptoms over placebo.", "against"),
        ("In heart failure, digoxin was effective, with no more nausea than placebo.", "for"),
        ("Evidence is insufficient to judge digoxin for heart failure.", "studied"),
        ("There is no evidence to support digoxin for heart failure.", "studied"),
        ("This short article reviews the place of digoxin in heart failure.", "studied"),
        ("Digoxin use did not prevent admission for heart failure.", "studied"),
        ("Digoxin was effective in hypertensive patients with heart failure.", "studied"),
        ("Withholding digoxin relieved heart failure.", None),
        ("Stopping digoxin relieved heart failure.", None),
        ("A digoxin (DX-2) antagonist relieved heart failure.", None),
    ],
)
def test_a_benefit(claimed, text, stance):
    assert claimed("digoxin", "TREATS", "heart failure", text) == stance


@pytest.mark.parametrize(
    ("title", "stance"),
    [
        ("Effects of digoxin in asthma.", "studied"),
        ("Digoxin in asthma.", "studied"),
        ("Digoxin therapy in the asthma epidemic.", "studied"),
        ("Digoxin as a treatment of asthma.", "for"),
        ("Digoxin relieves asthma: a trial.", "for"),
    ],
)
def test_a_title_that_states_a_topic_is_no_finding(claimed, title, stance):
    assert claimed("digoxin", "TREATS", "asthma", title, "title") == stance


@pytest.mark.parametrize(
    ("target", "text", "stance"),
    [
        ("mortality", "Digoxin increased mortality.", "for"),
        ("mortality", "Mortality was higher with digoxin.", "for"),
        ("mortality", "Mortality was lower with digoxin.", "studied"),
        ("mortality", "Mortality was higher with captopril than with digoxin.", "studied"),
        ("mortality", "Mortality among those given digoxin was 4%.", "studied"),
        ("mortality", "Mortality was higher with digoxin than with placebo.", "for"),
        ("mortality", "Mortality was higher with digoxin than with captopril.", "studied"),
        ("mortality", "Digoxin increased mortality by 9% (P = 0.4).", "studied"),
        ("mortality", "High levels of digoxin increased mortality.", "studied"),
        ("mortality", "Those who discontinue digoxin have increased mortality.", None),
        ("mortality", "Age was linked with higher digoxin use and higher mortality.", "studied"),
        ("nausea", "Nausea was commoner with captopril, and rash with digoxin.", "studied"),
        ("nausea", "Rash was commoner with captopril, and nausea with digoxin.", "for"),
        ("nausea", "Rash, itch, and nausea were more frequent with digoxin.", "for"),
        ("nausea", "Digoxin does not slow the gut, cause rash or induce nausea.", "studied"),
        ("nausea", "Captopril added to digoxin caused nausea.", "studied"),
        ("nausea", "Digoxin was associated with nausea (HR = 0.71).", "studied"),
        ("nausea", "Digoxin was associated with nausea (HR = 1.71).", "for"),
        ("nausea", "The rate of nausea was numerically higher with digoxin.", "studied"),
        ("nausea", "Nausea occurred with digoxin.", "for"),
        ("nausea", "Digoxin increased the risk of nausea, but not significantly.", "studied"),
        ("nausea", "Resolution of nausea was commoner with digoxin.", "studied"),
        ("nausea", "There was less nausea with captopril than with digoxin.", "for"),
    ],
)
def test_a_harm(claimed, target, text, stance):
    assert claimed("digoxin", "CAUSES", target, text) == stance


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Atenolol is contraindicated in asthma.", "against"),
        ("Atenolol was formerly contraindicated in asthma.", "studied"),
        ("Atenolol should not be used alone in asthma.", "studied"),
        ("Atenolol is contraindicated for asthma.", "against"),
        ("There is no contraindication to atenolol in asthma.", "studied"),
        ("Atenolol should not be taken during an asthma attack by smokers.", "studied"),
        ("After a stroke, atenolol for asthma is contraindicated.", "studied"),
    ],
)
def test_a_contraindication_must_still_hold(claimed, text, stance):
    more = {"negated": True, "qualifier": "contraindicated"}
    assert claimed("atenolol", "TREATS", "asthma", text, **more) == stance


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Atenolol is not effective in hypertension.", "against"),
        ("Atenolol had no effect on blood pressure in patients with hypertension.", "against"),
        ("At equal blood pressure, atenolol had no effect on sleep in hypertension.", "studied"),
        ("Atenolol is not recommended as first-line therapy for hypertension.", "studied"),
        ("Atenolol was not better for hypertension when compared with captopril.", "studied"),
        ("Captopril eased hypertension in men who failed to benefit from atenolol.", "studied"),
        ("Zinc in combination with atenolol does not reduce hypertension.", "studied"),
    ],
)
def test_a_denial_is_against_only_if_the_treatment_failed(claimed, text, stance):
    assert claimed("atenolol", "TREATS", "hypertension", text, negated=True) == stance


def test_an_unsure_denial_is_not_against(claimed):
    text, unsure = "Atenolol is not effective in asthma.", {"negated": True, "confidence": 0.5}
    assert claimed("atenolol", "TREATS", "asthma", text, **unsure) == "studied"


def test_to_be_as_safe_as_placebo_is_no_failure(claimed):
    text = "Atenolol was similar to placebo and so is the safer drug in asthma."
    more = {"negated": True, "qualifier": "no-better-than-placebo"}
    assert claimed("atenolol", "TREATS", "asthma", text, **more) == "studied"


def test_an_operation_does_not_prevent_what_follows_it():
    text = "Atenolol lowered the incidence of stroke after cardiac surgery."
    subject, target = (
        Mention(Concept(name, name, kind), at, at + len(name))
        for name, kind in (("cardiac surgery", "topp"), ("stroke", "dsyn"))
        for at in [text.index(name)]
    )
    read = Predication(subject, "PREVENTS", target, Sentence(text, 0))
    assert as_claimed(read).certainty == "question"


@pytest.mark.parametrize(
    ("text", "certainty"),
    [
        ("Aspirin prevents stroke.", "asserted"),
        ("Aspirin may prevent stroke.", "hedged"),
        ("We asked whether aspirin prevents stroke.", "question"),
    ],
)
def test_semreps_aims_and_hedges_are_marked(vocabulary, text, certainty):
    subject, target = (
        Mention(vocabulary.lookup(name)[0], at, at + len(name))
        for name in ("aspirin", "stroke")
        for at in [text.lower().index(name)]
    )
    read = [Predication(subject, "PREVENTS", target, Sentence(text, 0, "title"))]
    paper = to_paper(Extraction(Citation("1", text), (), read, "semrep"), vocabulary)
    assert [p.certainty for p in paper.predications] == [certainty]
