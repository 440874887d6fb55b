"""Reads each term in its setting: what qualifies it, what leads up to it, and what denies it."""

from collections.abc import Sequence
from typing import NamedTuple

from summarizer.questions.terms import Term

_AGENTS = ("medicine", "treatment", "exposure", "test", "gene")
_SKIPPED = ("filler", "qualifier")
_PEOPLE = ("people", "group")
_AS_PEOPLE = ("ics", "ives", "eurs")


class Phrase(NamedTuple):
    """A term with the kinds of its neighbours, small words aside.

    `marker` is how a condition is brought in: `people` as in "patients with gout", `weak` as in "in
    gout", `for`, or not at all.
    """

    term: Term
    follows: str
    precedes: str
    marker: str = ""
    qualifiers: tuple[str, ...] = ()

    @property
    def whole(self) -> Term:
        return self.term._replace(text=" ".join([*self.qualifiers, self.term.text]))

    @property
    def is_agent(self) -> bool:
        return self.term.kind in _AGENTS

    @property
    def is_undergone(self) -> bool:
        """Whether a procedure describes the patients: "after hip replacement", "on dialysis"."""
        return self.follows == "after" or self.marker == "people"


def read_phrases(terms: Sequence[Term]) -> list[Phrase]:
    terms = _without_denied(terms)
    phrases: list[Phrase] = []
    for place, term in enumerate(terms):
        before = [t.kind for t in terms[:place] if t.kind not in _SKIPPED][::-1] + [""] * 3
        after = [t.kind for t in terms[place + 1 :] if t.kind not in _SKIPPED] + [""] * 2
        if term.concept and term.concept.type == "fndg" and after[:2] == ["for", "condition"]:
            # Weight loss, for arthritis.
            term = term._replace(kind="treatment")
        qualifiers: tuple[str, ...] = ()
        while term.kind == "condition" and phrases and phrases[-1].term.kind == "qualifier":
            qualifiers = (phrases.pop().term.text.lower(), *qualifiers)
        adjoins = [t.kind for t in terms[place + 1 : place + 2]]
        marker = _marker(term, before, adjoins, phrases) if term.concept else ""
        phrases.append(Phrase(term, _lead(before), after[0], marker, qualifiers))
    return phrases


def _lead(before: Sequence[str]) -> str:
    """The cue that governs a term: in "risk factors for stroke" it is not "for"."""
    return before[1] if before[0] == "for" and before[1] in ("factor", "risk") else before[0]


def _marker(term: Term, before: Sequence[str], adjoins: Sequence[str], said: list[Phrase]) -> str:
    if before[0] in ("with", "on", "after") and before[1] in _PEOPLE:
        return "people"
    is_adjective = adjoins and adjoins[0] in _PEOPLE and before[0] in ("in", "for", "")
    is_adjective = is_adjective or (list(adjoins) == ["condition"] and before[0] in ("in", "for"))
    if is_adjective or (term.kind == "condition" and term.text.lower().endswith(_AS_PEOPLE)):
        return "people"
    if list(before[:2]) == ["and", "condition"]:
        return next(p.marker for p in reversed(said) if p.term.kind == "condition")
    if before[0] in ("in", "after") or (before[0] == "with" and before[1] != "link"):
        return "weak"
    return "for" if _lead(before) == "for" else ""


def _without_denied(terms: Sequence[Term]) -> list[Term]:
    """What is denied, as in "without diabetes", must not be searched for, and so goes unused."""
    kept, denying = [], False
    for term in terms:
        kept.append(term._replace(kind="without", concept=None) if denying else term)
        denying = term.kind == "without" or (denying and term.kind in (*_SKIPPED, "in", "on"))
    return kept
