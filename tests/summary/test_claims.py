"""Readings that an extractor gives, and what the sentence really claims."""

import pytest

from summarizer.records import Citation, Extraction, Mention, Predication, Sentence
from summarizer.summary import to_paper
from summarizer.summary.appraisal.claims import as_claimed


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
        ("Stopping digoxin relieved heart failure.", None),
        ("A digoxin (DX-2) antagonist relieved heart failure.", None),
    ],
)
def test_a_benefit(claimed, text, stance):
    assert claimed("digoxin", "TREATS", "heart failure", text) == stance


@pytest.mark.parametrize(
    ("title", "stance"),
    [("Effects of digoxin in asthma.", "studied"), ("Digoxin relieves asthma: a trial.", "for")],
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
    ],
)
def test_a_contraindication_must_still_hold(claimed, text, stance):
    more = {"negated": True, "qualifier": "contraindicated"}
    assert claimed("atenolol", "TREATS", "asthma", text, **more) == stance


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
