"""Harms that only the paper as a whole gives."""

from dataclasses import replace

import pytest

from summarizer.appraisal.harms import appraise_harms, as_adverse_event, is_harm
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.records import Citation, Result, Section, Study
from summarizer.text.sentences import sentences

TRIAL = "Metformin in patients with obesity: a randomized trial."
WORSE = {"measure": "HR", "low": 1.1, "favours": "comparator"}


@pytest.fixture
def appraised(vocabulary):
    """What appraisal adds by itself: the extractor's own harms are left out."""

    def read(text, title=TRIAL, design="rct", **result):
        citation = Citation("1", title, (Section("RESULTS", text),))
        [extraction] = BuiltinExtractor(vocabulary).extract([citation])
        others = [p for p in extraction.predications if not is_harm(p)]
        results = [Result(sentences(citation)[1], **result)] if result else []
        extraction = replace(extraction, predications=others)
        return appraise_harms(extraction, Study(design), results, vocabulary)

    return read


def stated(harms):
    return [
        f"{p.subject.concept.name}: {p.object.concept.name}"
        for p in harms
        if p.certainty == "asserted"
    ]


@pytest.mark.parametrize(
    ("text", "harms"),
    [
        ("The commonest adverse events were nausea and cough.", ["Nausea", "Cough"]),
        ("Nausea and cough were the most frequent side effects.", ["Nausea", "Cough"]),
        ("Adverse events included nausea (30% vs 9%) and cough (8% vs 9%).", ["Nausea"]),
        ("Side effects were nausea, but no seizures.", ["Nausea"]),
        ("The only adverse event was nausea in patients with asthma.", ["Nausea"]),
        ("Relative to placebo, there were an extra 4 strokes per thousand.", ["Stroke"]),
        ("Cough was more frequent than with placebo.", ["Cough"]),
        ("Side effects were nausea in the metformin arm and cough in the other arm.", ["Nausea"]),
        ("Cough was more frequent with placebo.", []),
        ("Relief of cough was more frequent than with placebo.", []),
        ("Adverse events, such as nausea, were recorded weekly.", []),
        ("There were no adverse events such as nausea.", []),
        ("Nausea was the commonest adverse event in both groups.", []),
        ("Adverse events, including nausea, were similar in the two arms.", []),
        ("Serious adverse events were obesity and death.", []),
    ],
)
def test_listed_events_are_the_tested_drugs(appraised, text, harms):
    assert stated(appraised(text)) == [f"Metformin: {harm}" for harm in harms]


@pytest.mark.parametrize(
    ("text", "harms"),
    [
        ("The commonest adverse event was cough.", []),
        (
            "The main side effects were cough with enalapril and edema with amlodipine.",
            ["Enalapril: Cough", "Amlodipine: Edema"],
        ),
    ],
)
def test_of_two_drugs_only_the_named_one_is_blamed(appraised, text, harms):
    assert stated(appraised(text, "Enalapril or amlodipine in hypertension.")) == harms


def test_a_combination_is_one_arm(appraised):
    harms = appraised("The main side effect was cough.", "Enalapril-amlodipine in hypertension.")
    assert stated(harms) == ["Enalapril: Cough", "Amlodipine: Cough"]


def test_with_no_drug_in_the_title_it_is_the_one_spoken_of(appraised):
    harms = appraised("We gave digoxin. The main side effect was nausea.", "A year on the ward.")
    assert stated(harms) == ["Digoxin: Nausea"]


@pytest.mark.parametrize(
    ("result", "harms"),
    [
        ({"rates": (12.0, 4.0), "harm": True}, ["Metformin: Stroke"]),
        ({"rates": (4.2, 4.0), "harm": True}, []),
        ({"rates": (4.0, 12.0), "harm": True}, []),
        ({"rates": (4.0, 12.0), "harm": True, "comparator": "insulin"}, ["Insulin: Stroke"]),
        ({"rates": (12.0, 4.0), "harm": True, "low": 0.8, "favours": "neither"}, []),
        ({"rates": (4.0, 12.0), "harm": True, "comparator": "no insulin"}, []),
        ({"rates": (9.0, 4.0), "harm": True, "outcome": "tests and stroke"}, ["Metformin: Stroke"]),
        (WORSE, ["Metformin: Stroke"]),
        (WORSE | {"measure": "MD"}, []),
        (WORSE | {"comparator": "insulin"}, []),
        (WORSE | {"outcome": "stroke or dialysis"}, []),
    ],
)
def test_an_event_is_a_harm_of_the_arm_that_had_clearly_more(appraised, result, harms):
    arms = {"intervention": "metformin", "comparator": "placebo", "outcome": "stroke"}
    text = "We counted each stroke on metformin, insulin and placebo."
    assert stated(appraised(text, **arms | result)) == harms


@pytest.mark.parametrize(
    ("title", "text", "harms"),
    [
        ("A trial.", "Bleeding was less frequent with aspirin than with warfarin.", 1),
        ("A trial.", "Bleeding was not less frequent with aspirin than with warfarin.", 0),
        ("A trial.", "Stroke was less frequent with aspirin than with warfarin.", 0),
        (
            "Aspirin for the prevention of bleeding.",
            "Bleeding was less frequent with aspirin than with warfarin.",
            0,
        ),
    ],
)
def test_a_side_effect_that_is_rarer_than_with_a_drug_is_its_harm(appraised, title, text, harms):
    assert stated(appraised(text, title)) == ["Warfarin: Hemorrhage"] * harms


@pytest.mark.parametrize(
    ("title", "text", "harms"),
    [
        (
            "Seizures and fluoxetine in a boy with asthma.",
            "He recovered once fluoxetine was stopped.",
            ["Fluoxetine: Seizures"],
        ),
        ("Seizures and fluoxetine.", "He recovered once fluoxetine was started.", []),
        ("Seizures on stopping fluoxetine.", "He stopped fluoxetine and later recovered.", []),
    ],
)
def test_a_case_blames_the_drug_whose_stopping_ended_it(appraised, title, text, harms):
    assert stated(appraised(text, title, "case-report")) == harms


def test_an_adverse_event_is_told_apart_from_what_was_treated(appraised):
    [event] = as_adverse_event(appraised("The commonest adverse event was nausea."))
    assert event.concept.name == "Nausea"
