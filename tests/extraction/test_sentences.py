import pytest

from summarizer.records import Citation, Section
from summarizer.text.sentences import sentences, split_sentences


@pytest.mark.parametrize(
    "parts",
    [
        [],
        ["It fell.", "Did it rise?", "No!"],
        ["Growth of S. aureus was slow (p < 0.05).", "p53 rose."],
        ["Some, e.g. Drug A vs. Drug B, failed.", "12 patients left."],
        ["As Smith et al. (2001) found, it fell.[3,4]", "It rose later."],
        ["They took 5 mg b.i.d. for a week.", "All took 12. 5 mg later."],
        ["It was given with vitamin D.", "Pain fell."],
    ],
)
def test_splitting(parts):
    text = " " + "  ".join(parts) + "\n"
    assert [text[start:end] for start, end in split_sentences(text)] == parts


def roles(*sections, title=""):
    citation = Citation("1", title, sections)
    found = sentences(citation)
    assert all(citation.text[s.start : s.end] == s.text for s in found)
    return [(s.role, s.text) for s in found]


def test_title_is_one_sentence_and_labels_stay_outside():
    found = roles(Section("AIMS", "One. Two."), Section("FINDINGS", "Three."), title="A. Trial.")
    assert found == [
        ("title", "A. Trial."),
        ("objective", "One."),
        ("objective", "Two."),
        ("results", "Three."),
    ]


def test_category_outranks_label():
    assert roles(Section("PATIENTS", "One.", "RESULTS")) == [("results", "One.")]


def test_labels_run_into_the_text_are_found():
    found = roles(Section("", "METHODS: One. Two. Conclusions: Three."))
    assert found == [("methods", "One."), ("methods", "Two."), ("conclusions", "Three.")]


def test_unlabelled_abstract_is_read_by_cues_and_position():
    text = "Pain hurts. We aimed to ease it. Ten were enrolled. It fell significantly. Try it."
    found = [role for role, _ in roles(Section("", text))]
    assert found == ["", "objective", "methods", "results", "conclusions"]
