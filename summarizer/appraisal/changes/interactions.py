"""Reads which of two drugs a sentence says was affected, and how."""

from typing import NamedTuple

from summarizer.appraisal.changes.quantities import WORDS, Change, changes
from summarizer.records import Concept, Mention, Predication, Sentence

# The INR is theirs, whichever drug is named nearer to it.
_COUMARINS = ("Warfarin", "Acenocoumarol", "Phenprocoumon", "Dicumarol", "Anticoagulants")


class Interaction(NamedTuple):
    acting: Concept
    affected: Concept
    change: str


def interaction_in(p: Predication, mentions: list[Mention]) -> Interaction | None:
    """`mentions` are the sentence's, since a drug may be named twice. None if it is not plain."""
    pair = p.subject.concept, p.object.concept
    own = [m for m in mentions if m.concept in pair]
    text = p.sentence.text.lower()
    found: dict[Concept, list[str]] = {}
    for change in changes(text):
        if change.quantity == "inr":
            owners = [concept for concept in pair if concept.name in _COUMARINS]
        else:
            owners = [m.concept for m in own if _belongs(change, m, p.sentence, text)]
        for owner in owners if change.quantity != "risk" else ():
            found.setdefault(owner, []).append(change.words)
    if len(found) != 1:
        return None
    [(affected, words)] = found.items()
    acting = pair[0] if affected == pair[1] else pair[1]
    return Interaction(acting, affected, ", ".join(dict.fromkeys(words)))


def _belongs(change: Change, drug: Mention, sentence: Sentence, text: str) -> bool:
    """As in "the clearance of X" and "X plasma levels", but not "the effect of X on Y"."""
    start, end = drug.start - sentence.start, drug.end - sentence.start
    if end <= change.start:
        return bool(WORDS["own"].fullmatch(text, end, change.start))
    acts = change.quantity == "effect" and text.startswith(" on ", end)
    return not acts and bool(WORDS["of"].fullmatch(text, change.end, start))
