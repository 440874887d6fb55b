"""What a sentence says of a treatment by way of the other treatments that it names."""

from collections.abc import Iterator, Sequence

from summarizer.appraisal.claims import is_benefit
from summarizer.appraisal.outcomes import WORDS, beside
from summarizer.records import Mention, Predication
from summarizer.text.significance import clause_around, significance
from summarizer.vocabulary.type_groups import CONDITION, MEDICINE

# A harm read from a comparison is this much less sure than the comparison.
_DISCOUNT = 0.9


def is_background_therapy(p: Predication, benefits: Sequence[Predication]) -> bool:
    """As digoxin is in "X helps patients with heart failure who take digoxin"."""
    if p.certainty != "asserted" or p.subject.start < p.object.start:
        return False
    another = any(o.sentence == p.sentence and o.subject.end <= p.object.start for o in benefits)
    before, _ = beside(p.subject, p.sentence, p.sentence.text.lower())
    return another and bool(WORDS["taken_anyway"].search(before))


def comparators_harms(
    predications: Sequence[Predication], mentions: Sequence[Mention]
) -> Iterator[Predication]:
    """Reads "less bleeding with X than with warfarin" as a harm of warfarin."""
    for p in predications:
        if p.predicate != "COMPARED_WITH" or p.object.concept.type not in MEDICINE:
            continue
        said = p.certainty == "asserted" and p.sentence.role not in ("objective", "methods")
        for harm in _lessened(p, mentions) if said else ():
            if not any(_settles(other, p.object, harm) for other in predications):
                confidence = round(p.confidence * _DISCOUNT, 2)
                yield Predication(p.object, "PREDISPOSES", harm, p.sentence, confidence=confidence)


def _lessened(comparison: Predication, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """The side effects that were rarer than with the comparator."""
    sentence = comparison.sentence
    text = sentence.text.lower()
    if not WORDS["side_effect"].search(text) or WORDS["untold"].search(text):
        return
    at = comparison.object.start - sentence.start
    start, clause = clause_around(text, at)
    stated = text[start:at]
    if WORDS["not_rarer"].search(stated) or significance(clause) != "difference":
        return
    if WORDS["rarer"].search(stated):
        first = sentence.start + start
        for m in mentions:
            if first <= m.start < comparison.object.start and m.concept.type in CONDITION:
                name = text[m.start - sentence.start : m.end - sentence.start]
                if WORDS["side_effect"].search(name):
                    yield m


def _settles(p: Predication, comparator: Mention, harm: Mention) -> bool:
    """Whether the sentence's harm is read already, or is what the study set out to treat."""
    if p.object.concept != harm.concept:
        return False
    own = p.subject.concept == comparator.concept
    if is_benefit(p):
        return own or p.sentence.role in ("title", "objective")
    return own and p.object == harm
