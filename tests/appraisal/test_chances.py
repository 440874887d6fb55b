"""What the judge makes of the network's chances, whatever the weights."""

import numpy as np
import pytest

from summarizer.appraisal.verdicts import network
from summarizer.appraisal.verdicts.candidates import candidates
from summarizer.appraisal.verdicts.passage import passage
from summarizer.text.sentences import sentences
from summarizer.vocabulary.vagueness import vagueness


@pytest.mark.parametrize(
    ("chances", "stance", "qualifier"),
    [
        ((0.9, 0.05, 0.05), "supporting", ""),
        ((0.05, 0.9, 0.05), "against", ""),
        ((0.4, 0.35, 0.25), "studied", "unclear"),
        ((0.05, 0.05, 0.9), "studied", ""),
    ],
)
def test_an_unsure_judge_says_unclear(reader, monkeypatch, chances, stance, qualifier):
    fixed = network.Chances(np.array([[chances]]), np.zeros((1, 1)), np.array([[[0.1, 0.9]]]))
    monkeypatch.setattr(network, "chances", lambda *_: fixed)
    paper = reader.paper("Enalapril for asthma.", conclusions="The outcome was as we had feared.")
    assert reader.stances(paper, "asthma") == {"Enalapril": stance}
    (said,) = paper.predications
    assert said.qualifier == qualifier
    assert (said.sentence.role == "conclusions") == (chances[2] < 0.5)


def read(reader, title, **sections):
    extraction = reader.extraction(title, **sections)
    parts = sentences(extraction.citation)
    named = candidates(
        extraction.citation, extraction.mentions, parts, vagueness(reader.vocabulary)
    )
    return passage(parts, named)


def test_the_passage_masks_treatments_and_puts_statistics_into_words(reader):
    found = read(
        reader,
        "Enalapril in asthma.",
        results="Asthma eased with enalapril (HR 0.9; 95% CI 0.7 to 1.2) and atenolol (P = 0.01).",
        conclusions="Funded by a guild of pilots.",
    )
    assert " ".join(" ".join(piece.words for piece in found.pieces).split()) == (
        "drug in asthma . disease eased with drug (not significant) and drug (significant) ."
    )


@pytest.mark.parametrize(
    ("title", "methods", "names"),
    [
        ("Effect of choral singing on asthma: a pilot trial.", "", ["Choral singing"]),
        ("Efficacy and safety of high-dose enalapril in severe asthma.", "", []),
        (
            "A trial in asthma.",
            "Men were randomized to receive a salt lamp or placebo.",
            ["Salt lamp"],
        ),
        ("Asthma and quality of life (NCT01234567).", "", []),
    ],
)
def test_names_proposed_for_a_treatment_outside_the_vocabulary(reader, title, methods, names):
    treatments = [
        own[0].concept for own in read(reader, title, methods=methods).candidates.treatments
    ]
    assert [concept.name for concept in treatments if concept.id.startswith("TEXT:")] == names
