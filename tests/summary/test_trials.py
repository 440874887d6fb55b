"""A study read as a whole, from the built-in extractor's reading of each sentence."""

import pytest

from summarizer.appraisal.arms import comparators_harms
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.predicates import HARMS
from summarizer.records import Citation, Options, Section
from summarizer.summary import Corpus, summarize, to_paper

TITLE = "Effect of enalapril in patients with hypertension."


@pytest.fixture
def stances(vocabulary):
    def read(results, title=TITLE, conclusions="", seed="Hypertension"):
        sections = Section("RESULTS", results), Section("CONCLUSIONS", conclusions)
        citation = Citation("1", title, tuple(s for s in sections if s.text))
        [extraction] = BuiltinExtractor(vocabulary).extract([citation])
        paper = to_paper(extraction, vocabulary)
        for p in paper.predications:
            assert citation.text[p.sentence.start : p.sentence.end] == p.sentence.text
        summary = summarize(Corpus([paper], vocabulary), Options(seeds=(seed,)))
        return {
            answer.concept.name: stance
            for answer in (*summary.answers, *summary.unsupported)
            for stance in ("supporting", "against", "studied")
            if getattr(answer.tally, stance)
        }

    return read


@pytest.mark.parametrize(
    ("results", "stance"),
    [
        ("Enalapril lowered blood pressure by 12 mm Hg (P < 0.01).", "supporting"),
        ("Enalapril was effective and well tolerated.", "supporting"),
        ("Enalapril was effective, with side effects similar to placebo.", "supporting"),
        ("Enalapril was no better than placebo.", "against"),
        ("Blood pressure did not differ between enalapril and placebo.", "against"),
        ("Enalapril did not lower blood pressure.", "against"),
        ("Follow-up was complete.", "studied"),
        ("Enalapril may lower blood pressure.", "studied"),
        ("Enalapril increased blood pressure.", "studied"),
        ("Enalapril reduced cholesterol.", "studied"),
        ("Enalapril reduced cholesterol in patients with hypertension.", "studied"),
        ("Adverse events did not differ between enalapril and placebo.", "studied"),
        ("Blood pressure fell with enalapril, but this was not significant.", "studied"),
    ],
)
def test_the_result_settles_what_the_title_raised(stances, results, stance):
    assert stances(results)["Enalapril"] == stance


@pytest.mark.parametrize(
    ("results", "enalapril", "atenolol"),
    [
        ("Blood pressure did not differ between enalapril and atenolol.", "studied", "studied"),
        ("Both drugs lowered blood pressure to a similar degree.", "supporting", "supporting"),
        ("Enalapril lowered blood pressure more than atenolol did.", "supporting", "studied"),
    ],
)
def test_an_active_comparator_is_never_against(stances, results, enalapril, atenolol):
    title = "Comparison of enalapril and atenolol in hypertension."
    assert stances(results, title) == {"Enalapril": enalapril, "Atenolol": atenolol}


def test_the_conclusion_outranks_a_result(stances):
    found = stances(
        "Enalapril lowered blood pressure at first.", TITLE, "Enalapril was ineffective."
    )
    assert found == {"Enalapril": "against"}


def test_a_result_goes_to_the_condition_that_it_measures(stances):
    title = "Effect of enalapril in patients with type 2 diabetes and hypertension."
    results = "Enalapril was effective in lowering blood pressure."
    assert stances(results, title) == {"Enalapril": "supporting"}
    assert "supporting" not in stances(results, title, seed="type 2 diabetes").values()


def test_what_the_patients_took_anyway_gets_no_credit(stances):
    results = "Enalapril is effective in patients with hypertension treated with atenolol."
    found = stances(results, "A report.")
    assert found["Enalapril"] == "supporting"
    assert found.get("Atenolol") != "supporting"


@pytest.mark.parametrize(
    ("title", "results", "harms"),
    [
        ("A trial.", "Bleeding was less frequent with aspirin than with warfarin.", ["Warfarin"]),
        ("A trial.", "Bleeding was not less frequent with aspirin than with warfarin.", []),
        ("A trial.", "Stroke was less frequent with aspirin than with warfarin.", []),
        (
            "Aspirin for the prevention of bleeding.",
            "Bleeding was less frequent with aspirin than with warfarin.",
            [],
        ),
    ],
)
def test_a_side_effect_that_is_rarer_than_with_a_drug_is_its_harm(
    vocabulary, title, results, harms
):
    citation = Citation("1", title, (Section("RESULTS", results),))
    [extraction] = BuiltinExtractor(vocabulary).extract([citation])
    compared = [p for p in extraction.predications if p.predicate == "COMPARED_WITH"]
    assert compared
    read = comparators_harms(
        [p for p in extraction.predications if p.predicate not in HARMS], extraction.mentions
    )
    assert [p.subject.concept.name for p in read] == harms
