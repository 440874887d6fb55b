"""Tells a question's point of view from its cues and from the kinds of thing that it names."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizer.questions.lexicon import TABLES
from summarizer.questions.terms import Term
from summarizer.tables import read_table

_RULES = [
    (
        row["view"],
        [set(need.split("/")) for need in row["needs"].split()],
        set(row["lacks"].split()),
    )
    for row in read_table(TABLES / "views.tsv")
]
_TAKEN = ("medicine", "exposure")
_TAKEN_TYPES = ("food", "plnt")
# What a concept's own name says of the question.
_IMPLIED = {
    "toxic": "toxicity",
    "induced": "toxicity",
    "vaccin": "vaccine",
    "fall": "mishap",
    "recurren": "mishap",
}
_DRUG_TYPES = ("phsu", "antb")


def view_of(terms: Sequence[Term], default: str) -> str:
    """`terms` are without the populations that are known as such already."""
    facts = {term.kind for term in terms} | set(_facts(terms))
    fitting = (
        view
        for view, needs, lacks in _RULES
        if all(need & facts for need in needs) and not lacks & facts
    )
    return next(fitting, default)


def _facts(terms: Sequence[Term]) -> Iterator[str]:
    kinds = [term.kind for term in terms]
    taken = {
        t.concept
        for t in terms
        if t.concept and (t.kind in _TAKEN or t.concept.type in _TAKEN_TYPES)
    }
    if "medicine" in kinds:
        yield "treatment"
        if len(taken) > 1:
            yield "substances"
    for term in terms:
        name = f"{term.text} {term.concept.name if term.concept else ''}".lower()
        yield from (fact for word, fact in _IMPLIED.items() if word in name)
    if "group" in kinds:
        yield "population"
    said = [term for term in terms if term.kind not in ("filler", "people", "qualifier", "group")]
    said = [b for a, b in pairwise([Term(""), *said]) if (a.kind, b.kind) != ("in", "on")]
    for first, joint, second in zip(said, said[1:], said[2:], strict=False):
        if _is_reaction(first, joint, second):
            yield "reaction"


def _is_reaction(first: Term, joint: Term, second: Term) -> bool:
    """As in "cough on lisinopril", "rash after amoxicillin" or "statins and myalgia"."""
    if (first.kind, second.kind) == ("condition", "medicine"):
        return joint.kind in ("on", "with", "after")
    is_drug = bool(first.concept and first.concept.type in _DRUG_TYPES)
    return is_drug and (joint.kind, second.kind) == ("and", "condition")
