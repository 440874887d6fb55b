"""Harms and warnings that an extractor gives, and what the sentence really claims."""

import pytest

from summarizer.appraisal.harms.claims import as_claimed
from summarizer.appraisal.harms.interactions import checked_interactions
from summarizer.records import Mention, Predication, Sentence
from summarizer.summary.voting import evidence_of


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
        ("nausea", "The claim that digoxin causes nausea has been refuted.", "studied"),
        ("nausea", "The myth that digoxin causes nausea keeps people from it.", "studied"),
        ("mortality", "Drug withdrawal increased mortality in the digoxin group.", "studied"),
        ("nausea", "Withdrawal was due to nausea caused by digoxin.", "for"),
        ("nausea", "Relief of pain, and nausea was commoner in patients on digoxin.", "studied"),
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
        ("Digoxin did not raise the risk of stroke.", "against"),
        ("Digoxin did not reduce the risk of stroke.", "studied"),
        ("There is no firm evidence that digoxin raises the risk of stroke.", "studied"),
    ],
)
def test_a_lack_of_benefit_or_of_proof_does_not_deny_a_harm(claimed, text, stance):
    assert claimed("digoxin", "PREDISPOSES", "stroke", text, negated=True) == stance


@pytest.mark.parametrize(
    ("text", "design", "qualifier"),
    [
        ("Digoxin was later withdrawn because of seizures.", "review", "withdrawn"),
        ("Digoxin was later withdrawn because of seizures.", "case-report", ""),
        ("Digoxin was withdrawn in two patients because of seizures.", "review", ""),
    ],
)
def test_a_withdrawal_is_from_the_market_not_a_patient(vocabulary, text, design, qualifier):
    drug, harm = (
        Mention(vocabulary.lookup(name)[0], at, at + len(name))
        for name in ("Digoxin", "seizures")
        for at in [text.index(name)]
    )
    read = Predication(drug, "CAUSES", harm, Sentence(text, 0))
    assert as_claimed(read, design).qualifier == qualifier


@pytest.mark.parametrize(
    ("texts", "stances"),
    [
        (["Digoxin raised the level of warfarin."], ["for"]),
        (["Digoxin is a good alternative to warfarin."], ["studied"]),
        (["No relevant interactions were found between digoxin and warfarin."], ["against"]),
        (["There was no interaction with food, but digoxin raised warfarin levels."], ["for"]),
        (
            [
                "Digoxin together with warfarin was safe.",
                "Digoxin does not interact with warfarin.",
            ],
            ["studied", "against"],
        ),
    ],
)
def test_an_interaction_must_be_stated_and_not_denied(vocabulary, texts, stances):
    def loosely_read(text):
        first, second = (
            Mention(vocabulary.lookup(name)[0], at, at + len(name))
            for name in ("digoxin", "warfarin")
            for at in [text.lower().index(name)]
        )
        return Predication(first, "INTERACTS_WITH", second, Sentence(text, 0), confidence=0.6)

    checked = checked_interactions(list(map(loosely_read, texts)))
    assert [evidence_of(None, p).stance for p in checked] == stances
