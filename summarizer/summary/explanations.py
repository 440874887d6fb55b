"""The words that explain a summary to its reader."""

from collections.abc import Mapping
from typing import NamedTuple

from summarizer.appraisal.designs import DESIGNS, WEIGHTS
from summarizer.summary import methods


class Explanation(NamedTuple):
    label: str
    description: str


RECENT_YEARS = 10
PRESUMPTION_WEIGHT = 0.25

METHODS: Mapping[str, Explanation] = {
    name: Explanation(method.label, method.description) for name, method in methods.METHODS.items()
}

FORMULA = "score = support × agreement × focus"

_WEIGHTS = ", ".join(f"{DESIGNS[name].lower()} {weight:g}" for name, weight in WEIGHTS.items())

SCORE_PARTS: Mapping[str, Explanation] = {
    "support": Explanation(
        "Support",
        f"The papers that found for it, each weighed by design: {_WEIGHTS}."
        " A trial counts once, a preprint for a quarter,"
        f" and a paper that takes it for granted adds {PRESUMPTION_WEIGHT}.",
    ),
    "agreement": Explanation(
        "Agreement", "The weight of the papers for it, as a share of those for and against."
    ),
    "focus": Explanation(
        "Focus",
        "The share of its papers that give it for this condition rather than another, or that"
        " report it as a harm rather than as what was treated. For a gene, the share that speak"
        " of its variants (at least a half), or of the response to treatment.",
    ),
    "occurrences": Explanation(
        "Occurrences", "How often it is stated. Methods other than Evidence rank by this alone."
    ),
}

FLAGS: Mapping[str, Explanation] = {
    "limited": Explanation("Limited", "Rests on a single paper."),
    "contested": Explanation("Contested", "A quarter or more of the evidence is against it."),
    "no-recent-papers": Explanation(
        "No recent papers", f"No paper on it in the last {RECENT_YEARS} years of this search."
    ),
    "contraindicated": Explanation(
        "Contraindicated",
        "A paper says that some or all patients with this condition must avoid it.",
    ),
    "withdrawn": Explanation(
        "Withdrawn", "The US list of withdrawn drugs, or a paper, says that it was withdrawn."
    ),
    "form-withdrawn": Explanation(
        "Some forms withdrawn", "The US list of withdrawn drugs names some of its forms or doses."
    ),
    "boxed-warning": Explanation(
        "Boxed warning", "Its US label carries one. A drug without this mark may not be checked."
    ),
    "pregnancy-warning": Explanation(
        "Pregnancy warning", "Its US label's boxed warning or contraindications speak of pregnancy."
    ),
    "raised-mortality": Explanation("Raised mortality", "A paper says that it raised mortality."),
    "only-studied": Explanation(
        "Only studied", "The papers state an aim, or leave the result unclear."
    ),
    "presumed": Explanation(
        "Taken for granted", "Papers assume that it works, and none of these shows it."
    ),
    "mostly-failed": Explanation(
        "Mostly failed", "Most papers, and most of their weight, are against it."
    ),
    "advised-against": Explanation(
        "Advised against", "The papers that are against it say that it is contraindicated."
    ),
    "divided": Explanation(
        "Divided", "The evidence against it matches that for it, in papers or in weight."
    ),
    "weak": Explanation("Weak", "Too little support, or too uncertain a reading, to be listed."),
    "incidental": Explanation(
        "Incidental",
        "Most papers show it in another role: given for something else, only measured, or"
        " the reason for the treatment rather than its harm.",
    ),
    "retracted": Explanation("Retracted", "Every paper for it was retracted."),
}

STAGES: Mapping[str, Explanation] = {
    "extracted": Explanation("Extracted", "Statements read in the papers that pass the filters."),
    "relevance": Explanation("Relevance", "Those about the seed."),
    "connectivity": Explanation("Connectivity", "With the statements that connect to them."),
    "novelty": Explanation("Novelty", "Less those with a vague argument, such as Patients."),
    "saliency": Explanation("Saliency", "Those prominent enough to keep."),
}
