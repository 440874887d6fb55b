"""Outside a randomized trial, a row is plotted only where its sentence bears out the arms."""

import pytest

from summarizer.appraisal.results.polarity import more_is_good
from summarizer.appraisal.sizes import sample_size
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.records import Citation, Paper, Result, Section, Study
from summarizer.summary.findings.arms import Treatments
from summarizer.text.sentences import sentences

RATIO = "(HR 0.70; 95% CI 0.60 to 0.82)"


@pytest.mark.parametrize(
    ("text", "comparator", "shown_in"),
    [
        (f"Enalapril was linked to fewer deaths {RATIO}.", "", "rct meta-analysis observational"),
        (f"Deaths were fewer {RATIO}.", "placebo", "rct meta-analysis"),
        (f"Younger people {RATIO} died less on enalapril.", "", "rct meta-analysis"),
        (f"Enalapril was linked to fewer deaths {RATIO}.", "atenolol", "rct"),
        (f"Enalapril beat atenolol {RATIO}.", "atenolol", "rct meta-analysis observational"),
        (f"Enalapril did, as did metformin {RATIO}.", "placebo", "rct"),
    ],
)
def test_which_designs_show_a_row(vocabulary, text, comparator, shown_in):
    citation = Citation("1", "Enalapril and atenolol in hypertension.", (Section("", text),))
    [extraction] = BuiltinExtractor(vocabulary).extract([citation])
    result = Result(sentences(citation)[-1], "enalapril", comparator, "death", "HR", 0.7, 0.6, 0.82)
    shown = [
        design
        for design in ("rct", "meta-analysis", "observational")
        if Treatments(Paper(citation, Study(design), extraction.mentions, [])).are_plain(result)
    ]
    assert shown == shown_in.split()


def test_an_independent_risk_factor_is_no_good_outcome():
    assert more_is_good("independent risk factor for mortality") is False
    assert more_is_good("functional independence") is True


@pytest.mark.parametrize(
    ("said", "measure"),
    [("RRR 1.89; 95% CI 1.41 to 2.54", "OTHER"), ("RRR 5%; 95% CI 1% to 9%", "RRR")],
)
def test_rrr_is_a_reduction_only_as_a_percentage(read, said, measure):
    [result] = read(f"Death differed between enalapril and placebo ({said}).")
    assert result.measure == measure


def test_counts_of_trials_are_no_size():
    assert sample_size("We included trials of diet (n = 12) and of exercise (n = 9).") is None
