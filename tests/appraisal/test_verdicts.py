"""The trained judge on invented trials, none of which it was trained on."""

from dataclasses import replace

import pytest

from summarizer.export.appraisal_output import appraisal_to_dict, appraisal_to_text
from summarizer.records import Sentence
from summarizer.summary import to_paper

TITLE = "Enalapril in patients with heart failure: a randomized trial."
METHODS = "We randomly assigned 900 patients to enalapril or placebo."
MET = (
    "The primary outcome of death or admission occurred in 12% with enalapril and 19% with placebo"
    " (hazard ratio, 0.62; 95% CI, 0.48 to 0.80)."
)
MISSED = (
    "The primary outcome of death or admission occurred in 18% with enalapril and 19% with placebo"
    " (hazard ratio, 0.96; 95% CI, 0.78 to 1.18)."
)


def trial(reader, results, conclusions, title=TITLE, **more):
    return reader.paper(title, methods=METHODS, results=results, conclusions=conclusions, **more)


@pytest.mark.parametrize(
    ("results", "conclusions", "stance"),
    [
        (
            MET,
            "The risk of death or admission was lower with enalapril than with placebo.",
            "supporting",
        ),
        (MET, "Enalapril improved outcomes, and did not cause more adverse events.", "supporting"),
        (MISSED, "Enalapril did not significantly reduce death or admission.", "against"),
        (MISSED, "These data show a lack of benefit with enalapril.", "against"),
        (MISSED, "Our findings do not support its routine use.", "against"),
        (MISSED, "Heart failure was not improved by enalapril.", "against"),
    ],
)
def test_a_trial_is_counted_by_what_it_found(reader, results, conclusions, stance):
    paper = trial(reader, results, conclusions)
    assert reader.stances(paper, "heart failure") == {"Enalapril": stance}
    verdict = paper.predications[0]
    assert verdict.sentence.text in (results, conclusions)
    assert paper.citation.text[verdict.sentence.start :].startswith(verdict.sentence.text)


def test_a_condition_that_only_the_conclusion_names_is_judged(reader):
    paper = reader.paper(
        "Propranolol in ferry crews with hypertension.",
        conclusions="Propranolol was effective in the treatment of migraine.",
    )
    assert reader.stances(paper, "migraine") == {"Propranolol": "supporting"}


def test_a_null_result_about_something_else_is_not_against(reader):
    paper = reader.paper(
        "Pharmacokinetics of enalapril in patients with heart failure.",
        methods="Twelve patients took one dose with and without food.",
        results="Peak concentrations did not differ between the two occasions.",
        conclusions="Food does not alter the absorption of enalapril.",
    )
    assert set(reader.stances(paper, "heart failure").values()) <= {"studied"}


def test_a_tie_between_two_drugs_is_against_neither(reader):
    paper = reader.paper(
        "Enalapril versus atenolol in hypertension.",
        results="Blood pressure fell with both drugs, with no difference between them.",
        conclusions="Enalapril and atenolol are equally effective in hypertension.",
    )
    expected = {"Enalapril": "supporting", "Atenolol": "supporting"}
    assert reader.stances(paper, "hypertension") == expected


def test_a_drugs_name_does_not_sway_the_verdict(reader):
    def verdict(drug):
        paper = reader.paper(
            f"{drug} for migraine.", conclusions=f"{drug} was no better than placebo in migraine."
        )
        return paper.predications[0][4:7]

    assert verdict("Sumatriptan") == verdict("Warfarin")
    assert verdict("Warfarin")[:2] == (True, "asserted")


def test_prevention_is_told_from_treatment(reader):
    paper = reader.paper(
        "Warfarin for the prevention of stroke: a randomized trial.",
        conclusions="Warfarin significantly reduced the risk of stroke compared with placebo.",
    )
    assert reader.stances(paper, "stroke", view="prevention") == {"Warfarin": "supporting"}


@pytest.mark.parametrize(("name", "key"), [("Zorvalimab", "zorvalimab"), ("QX-4471", "qx-4471")])
def test_a_tested_treatment_outside_the_vocabulary_is_a_concept_of_its_own(reader, name, key):
    paper = reader.paper(
        f"{name} in severe asthma: a randomized trial.",
        methods=f"We assigned 400 adults to {name} or placebo.",
        conclusions=f"{name} significantly reduced exacerbations of asthma compared with placebo.",
    )
    (answer,) = reader.summary([paper], "asthma").answers
    assert (answer.concept[:2], answer.tally.supporting) == ((f"TEXT:{key}", name), ("1",))


def test_what_a_paper_takes_for_granted_is_not_its_finding(reader):
    paper = reader.paper(
        "Where inhalers are kept: a survey of homes.",
        background="Budesonide is an effective treatment for asthma.",
        methods="We telephoned 300 families.",
        results="Most inhalers were kept in the kitchen, and a third had expired.",
        conclusions="Families need advice on storage.",
    )
    summary = reader.summary([paper], "asthma")
    assert not summary.answers
    assert [(a.concept.name, a.flags) for a in summary.unsupported] == [
        ("Budesonide", ("presumed",))
    ]


def test_semrep_goes_through_the_judge_where_there_is_text(reader):
    extraction = reader.extraction(TITLE, conclusions="Enalapril was no better than placebo.")
    imported = replace(extraction, source="semrep")
    paper = to_paper(imported, reader.vocabulary)
    assert reader.stances(paper, "heart failure") == {"Enalapril": "against"}
    assert len(paper.predications) == len(extraction.predications)

    bare = [p._replace(sentence=Sentence("", 0)) for p in extraction.predications]
    paper = to_paper(replace(imported, predications=bare, source="semmeddb"), reader.vocabulary)
    assert reader.stances(paper, "heart failure") == {"Enalapril": "supporting"}


def test_appraise_prints_what_the_page_counts(reader):
    paper = trial(reader, MISSED, "Enalapril did not reduce death or admission. NCT01234567.")
    record, text = appraisal_to_dict(paper), paper.citation.text
    (verdict,) = [v for v in record["verdicts"] if v["condition"]["name"] == "Heart Failure"]
    assert (verdict["intervention"]["name"], verdict["stance"]) == ("Enalapril", "against")
    assert "nalapril" in text[verdict["sentence"]["start"] : verdict["sentence"]["end"]]
    assert (record["study"]["size"], record["study"]["registrations"]) == (900, ("NCT01234567",))
    assert (record["results"][0]["estimate"], record["results"][0]["favours"]) == (0.96, "neither")
    assert "Verdict: Enalapril TREATS Heart Failure: against" in appraisal_to_text(paper)


@pytest.mark.parametrize(
    "text",
    ["\ue000\ue012 \ue001(", "enalapril, " * 3000, "(" * 5000, "µ" * 900, "1. " * 4000],
    ids=["private characters", "a list", "brackets", "one word", "tiny sentences"],
)
def test_odd_text_is_read_without_error(reader, text):
    paper = reader.paper(f"Enalapril in asthma {text}", results=f"Enalapril {text} asthma.")
    for p in paper.predications:
        assert paper.citation.text[p.sentence.start : p.sentence.end] == p.sentence.text
