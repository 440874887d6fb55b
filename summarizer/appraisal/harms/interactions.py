"""Checks an interaction between two drugs against the rest of its paper.

Two drugs in one sentence are far more often rivals in a trial than partners in a patient.
"""

from collections.abc import Iterator, Sequence

from summarizer.appraisal.harms.words import WORDS
from summarizer.records import Predication
from summarizer.text.significance import clause_at
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.type_groups import types

_DRUGS = types("antb orch phsu strd")
# Below this, a reading yields to the paper's denial of the same interaction.
_SURE = 0.8


def is_interaction(p: Predication) -> bool:
    return (
        p.predicate == "INTERACTS_WITH"
        and {p.subject.concept.type, p.object.concept.type} <= _DRUGS
    )


def checked_interactions(predications: Sequence[Predication]) -> Iterator[Predication]:
    read = [_as_claimed(p) for p in predications if is_interaction(p)]
    denied = {_drugs(p) for p in read if p.negated and p.certainty != "question"}
    for p in read:
        outweighed = not p.negated and p.confidence < _SURE and _drugs(p) in denied
        yield p._replace(certainty="question") if outweighed else p


def without_described(read: Sequence[Predication], vocabulary: Vocabulary) -> list[Predication]:
    """In "the beta blocker A interacts with B" nothing is said of other beta blockers."""
    describing = {
        p.object
        for p in read
        if p.predicate == "ISA"
        and (p.subject.start < p.object.start or p.subject.start == p.object.end + 1)
        and not vocabulary.is_class(p.subject.concept.id)
    }
    return [p for p in read if describing.isdisjoint((p.subject, p.object))]


def _as_claimed(p: Predication) -> Predication:
    text = p.sentence.text.lower()
    if not text or p.negated or p.certainty == "question":
        return p
    clauses = {clause_at(text, m.start - p.sentence.start) for m in (p.subject, p.object)}
    if all(map(WORDS["no_interaction"].search, clauses)):
        return p._replace(negated=True)
    said = p.sentence.role != "methods" and WORDS["interacting"].search(text)
    return p if said else p._replace(certainty="question")


def _drugs(p: Predication) -> frozenset[str]:
    return frozenset((p.subject.concept.id, p.object.concept.id))
