"""On what, and for whom, where the outcome's name alone would mislead or say nothing."""

import pytest

from tests.results.conftest import METHODS


@pytest.mark.parametrize(
    ("sentence", "outcome"),
    [
        ("There was a 36% reduction in mortality (OR 0.64, 95% CI 0.49-0.82).", "mortality"),
        ("More had a 50% reduction in pain (OR 2.1, 95% CI 1.4-3.1).", "50% reduction in pain"),
        ("HbA1c <6.5% was more likely with enalapril (OR 3.0, 95% CI 2.6-3.4).", "HbA1c <6.5%"),
        ("The hazard ratio for zorbling was 0.7 (95% CI 0.5-0.9).", "zorbling"),
        ("Pain improved in 15% with enalapril and 10% with placebo (OR 1.6, CI 1.1-2.2).", "pain"),
        (
            "Quality of life was lower (better) with enalapril than with placebo (MD -19, 95% CI "
            "-25 to -13).",
            "quality of life",
        ),
        (
            "The change in pain was greater with enalapril than with placebo (MD -1.6, 95% CI -2.3 "
            "to -0.9).",
            "pain",
        ),
    ],
)
def test_a_benefit_is_read_with_its_outcome(read, sentence, outcome):
    assert [(r.outcome, r.favours) for r in read(sentence)] == [(outcome, "intervention")]


@pytest.mark.parametrize(
    ("conclusion", "favours"),
    [
        ("Enalapril is effective in hypertension.", "intervention"),
        ("Enalapril is effective in hypertension, but at a price.", None),
        ("Enalapril is effective and noninferior.", None),
        ("", None),
    ],
)
def test_an_unknown_event_follows_a_conclusion_without_reserve(read, conclusion, favours):
    [result] = read("The odds ratio for zorbling was 1.7 (95% CI 1.2-2.4).", conclusion=conclusion)
    assert result.favours == favours


def test_finding_more_cases_is_not_presumed_good(read):
    [result] = read(
        "Detection was compared: the risk ratio for zorbling was 1.7 (95% CI 1.2-2.4).",
        conclusion="Enalapril is effective in hypertension.",
    )
    assert result.favours is None


def test_a_greater_hazard_of_something_unknown_names_no_winner(read):
    [result] = read("The hazard ratio for zorbling was 1.7 (95% CI 1.2-2.4).")
    assert result.favours is None


def test_a_loss_on_what_the_authors_praise_names_no_winner(read):
    [result] = read(
        "The risk ratio for antibiotics for pneumonia was 3.5 (95% CI 1.8-7.0).",
        conclusion="Enalapril improved the giving of antibiotics for pneumonia.",
    )
    assert result.favours is None


def test_the_key_secondary_end_point_is_not_the_primary(read):
    results = read(
        "Enalapril reduced the primary end point (HR 0.85, 95% CI 0.79-0.92) and the key secondary "
        "end point (HR 0.80, 95% CI 0.73-0.88).",
        methods=f"{METHODS} The primary end point was stroke. The secondary end point was death.",
    )
    assert [(r.outcome, r.primary) for r in results] == [("stroke", True), ("death", False)]


def test_a_list_of_places_keeps_its_outcome(read):
    results = read(
        "Mortality was lower with enalapril in Zorland (HR 0.5, 95% CI 0.3-0.8) and Quopia (HR "
        "0.6, 95% CI 0.4-0.9)."
    )
    assert [result.outcome for result in results] == ["mortality", "mortality"]
