import pytest

from summarizer.linking.abbreviations import definitions


def pairs(text):
    return [(found.short, text[found.long_start : found.long_end]) for found in definitions(text)]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("Adults with heart failure (HF) took part.", "HF", "heart failure"),
        ("We gave hydrochlorothiazide (HCTZ; n = 40).", "HCTZ", "hydrochlorothiazide"),
        ("Two proton pump inhibitors [PPIs] differed.", "PPIs", "proton pump inhibitors"),
        ("They had diabetes mellitus type 2 (T2DM).", "T2DM", "diabetes mellitus type 2"),
        ("Their quality of life (QOL) rose.", "QOL", "quality of life"),
        (
            "In COPD (chronic obstructive pulmonary disease) it",
            "COPD",
            "chronic obstructive pulmonary disease",
        ),
        ("Rats got 5-fluorouracil (FU) daily.", "FU", "5-fluorouracil"),
        ("It crosses the blood-brain barrier (BBB).", "BBB", "blood-brain barrier"),
    ],
)
def test_a_definition_is_found(text, short, long):
    assert pairs(text) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "Pain fell (P < 0.05).",
        "Ibuprofen was inferior (II).",
        "Any drug(s) taken.",
        "It was given in the morning (Table 2).",
        "Heart rate fell. Few dropped out (HF).",
        "((((" * 50,
    ],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []
