"""Reads which of two drugs a sentence says was affected, and how."""

from collections.abc import Sequence
from typing import NamedTuple

from summarizer.appraisal.changes.quantities import WORDS, Change, changes
from summarizer.records import Concept, Mention, Sentence
from summarizer.text.significance import clause_around
from summarizer.vocabulary.type_groups import types

_ENZYMES = types("enzy gngm rcpt")
# The INR is theirs, whichever drug is named nearer to it.
_COUMARINS = ("Warfarin", "Acenocoumarol", "Phenprocoumon", "Dicumarol", "Anticoagulants")


class Interaction(NamedTuple):
    acting: Concept
    affected: Concept
    change: str


def interaction_in(sentence: Sentence, mentions: Sequence[Mention]) -> Interaction | None:
    """`mentions` are the sentence's of the two drugs. None if the direction is not plain."""
    pair = list(dict.fromkeys(m.concept for m in mentions))
    # In "X inhibits the metabolism of CYP2D6 substrates" it is not the enzyme that is cleared.
    if len(pair) != 2 or any(concept.type in _ENZYMES for concept in pair):
        return None
    text = sentence.text.lower()
    # What follows on stopping a drug is the opposite of what the drug does.
    if WORDS["on_stopping"].search(text):
        return None
    found: dict[Concept, list[str]] = {}
    for change in changes(text):
        start, clause = clause_around(text, change.start)
        # "X raised its level, while Y lowered it" says nothing of Y until "while".
        if len({m.concept for m in mentions if m.start - sentence.start < start + len(clause)}) < 2:
            continue
        if change.quantity == "inr":
            owners = [concept for concept in pair if concept.name in _COUMARINS]
        else:
            owners = [m.concept for m in mentions if _belongs(change, m, sentence, text)]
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
        # "The analgesic effect of X" names no second drug.
        if text.startswith(" of ", change.end):
            return False
        return bool(WORDS["own"].fullmatch(text, end, change.start))
    acts = change.quantity == "effect" and text.startswith(" on ", end)
    return not acts and bool(WORDS["of"].fullmatch(text, change.end, start))
