"""The page takes no side where the judge and another reader disagree."""

from unittest.mock import patch

import numpy as np
import pytest

from summarizer.appraisal.verdicts import network

FOR, AGAINST = (0.9, 0.05, 0.05), (0.05, 0.9, 0.05)
TITLE = "Enalapril in heart failure: a randomized trial."
METHODS = (
    "We randomly assigned 900 patients to enalapril or placebo. "
    "The primary outcome was hospitalization for heart failure."
)
PRIMARY = "The primary outcome occurred in fewer patients with enalapril than with placebo "


def judged_as(stances):
    """A network that is sure of its verdict, and takes it from the last sentence."""

    def chances(passage, *_):
        shape = tuple(map(len, passage.candidates[:2]))
        last = np.broadcast_to(np.arange(len(passage.sentences)), (*shape, len(passage.sentences)))
        return network.Chances(np.broadcast_to(stances, (*shape, 3)), np.zeros(shape), last)

    return patch.object(network, "chances", chances)


@pytest.mark.parametrize(
    ("judged", "last", "stance"),
    [
        (FOR, "Enalapril was effective in heart failure.", "supporting"),
        (FOR, "Enalapril was similar to placebo for heart failure.", "studied"),
        (FOR, PRIMARY + "(HR 0.7, 95% CI 0.6-0.9).", "supporting"),
        (FOR, PRIMARY + "(HR 0.9, 95% CI 0.7-1.2).", "studied"),
        (AGAINST, PRIMARY + "(HR 0.9, 95% CI 0.7-1.2).", "against"),
        (AGAINST, PRIMARY + "(HR 0.7, 95% CI 0.6-0.9).", "studied"),
    ],
)
def test_a_disputed_verdict_is_not_counted(reader, judged, last, stance):
    with judged_as(judged):
        paper = reader.paper(TITLE, methods=METHODS, results=last)
    assert reader.stances(paper, "heart failure") == {"Enalapril": stance}
