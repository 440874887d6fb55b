"""Papers that support nothing, or count for less."""

import pytest

CLAIM = "Enalapril is effective in the treatment of hypertension."
TITLE = "Enalapril lowers blood pressure in hypertension: a randomized trial."


@pytest.mark.parametrize(
    ("kind", "title", "record", "methods"),
    [
        ("notice", f"Retraction Note: {TITLE}", {}, ""),
        ("notice", TITLE, {"publication_types": ("Retraction Notice",)}, ""),
        ("notice", f"Expression of concern: {TITLE}", {}, ""),
        ("erratum", f"Correction to: {TITLE}", {}, ""),
        ("erratum", TITLE, {"publication_types": ("Published Erratum",)}, ""),
        ("comment", f"Comment on “{TITLE}”", {}, ""),
        ("comment", TITLE, {"publication_types": ("Letter", "Comment")}, ""),
        ("protocol", "Enalapril in hypertension: study protocol for a trial.", {}, ""),
        ("protocol", TITLE, {}, "Four hundred adults will be randomly assigned."),
        ("model", "Enalapril in hypertension: an in silico study.", {}, ""),
        ("model", TITLE, {}, "We built a Markov model."),
    ],
)
def test_a_paper_with_no_findings_of_its_own_supports_nothing(reader, kind, title, record, methods):
    paper = reader.paper(title, record=record, methods=methods, conclusions=CLAIM)
    assert paper.kind == kind
    assert reader.stances(paper, "hypertension") == {"Enalapril": "studied"}


@pytest.mark.parametrize(
    "title",
    [
        "Correction of hypertension with enalapril.",
        "Response to enalapril in hypertension.",
        "A stepped protocol of enalapril in hypertension.",
        "Eyelid retraction and enalapril in hypertension.",
    ],
)
def test_an_ordinary_paper_may_use_the_same_words(reader, title):
    assert reader.paper(title, conclusions=CLAIM).kind == ""


@pytest.mark.parametrize("record", [{"publication_types": ("Preprint",)}, {"journal": "medRxiv"}])
def test_a_preprint_counts_after_a_peer_reviewed_paper(reader, record):
    preprint = reader.paper(TITLE, "1", record, conclusions=CLAIM)
    reviewed = reader.paper("Enalapril in hypertension.", "2", conclusions=CLAIM)
    (answer,) = reader.summary([preprint, reviewed], "hypertension").answers
    assert (preprint.kind, answer.tally.supporting) == ("preprint", ("2", "1"))
    assert answer.parts["support"] == 2 * 0.25 + 0.75
