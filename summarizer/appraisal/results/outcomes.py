"""Which of a sentence's phrases is the outcome of each number, and which the people."""

import re

from summarizer.appraisal.results.phrases import Mentioned, Phrase, phrases
from summarizer.appraisal.results.polarity import EVENT, rank
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.words import WORDS, ends_with

_FOR = re.compile(r"(?: ?[(\[][\w% ]{2,10}[)\]])* (?:for|of) ")
_TRAILING = re.compile(r" (?:for|in|on) (?:the )?[\"“]?")
_LISTED = re.compile(r",? and |, ")
_ANY_HARM = re.compile(r"adverse (?:event|effect)|side.effect|\b\w*aes?$")
_AND_A_NUMBER = re.compile(r",? and [-+]? ?\d")
_AFTER_NUMBERS = re.compile(r"[\d%][)\]],? and (?:the )?$")
_PREPOSITION = re.compile(r"(?i)^(?:in|among|for|of) (?:the |an? )?")
_NEXT_TO = 16
# Room for the number in "study 2 (".
_NUMBERING = 4


class Outcomes:
    def __init__(self, statement: Statement, mentioned: Mentioned) -> None:
        self._statement = statement
        self._phrases, self._subgroups = phrases(statement, mentioned)

    def of_estimate(self, name: Span, place: Span, floor: int) -> str:
        """The outcome of the estimate at `place`; `floor` is where the one before it ended."""
        before = self._before(floor, min(name.start, place.start))
        stated = _FOR.match(self._statement.lower, name.end, place.start)
        own = self._between(name.end, place.start) if name.end > name.start else []
        if stated and own and own[0].start - stated.end() < _NEXT_TO:
            # "Overall survival was longer (hazard ratio for death, ...)" is about survival.
            hazard = self._statement.lower.startswith(("hazard", "hr"), name.start)
            of_survival = hazard and "survival" in before.lower() and "free" not in own[0].text
            return before if of_survival or (before and not own[0].known) else own[0].text
        if not self._statement.depths[place.start] and (within := self.after(*place)):
            return within
        after = self._trailing(place.end) if self._statement.runs_on(place) else None
        # "Pain and sleep improved (2, ... for pain; 3, ... for sleep)".
        if after and after.text in before:
            return after.text
        if after and (after.known or not (before or self._statement.lower[after.start - 3] == "i")):
            return after.text
        return self._before(floor, place.start)

    def of_rates(self, floor: int, place: Span, limit: int) -> str:
        """The event before two rates, unless they stand first: `9% and 4% had a rash`."""
        found = self._between(floor, place.start)
        known = [phrase for phrase in found if phrase.known and not self._only_occurs(phrase)]
        named = [phrase for phrase in known if not _ANY_HARM.search(phrase.text.lower())]
        after = self._trailing(place.end)
        if after and after.known and not named:
            return after.text
        depth = self._statement.depths[place.start]
        # In "9% v 4% for rash, 8 (5%) v ...", the rash is the first two rates' own.
        spent = floor and found and found[-1] == self._trailing(floor)
        if found and depth > found[-1].depth and place.start - found[-1].end < 12 and not spent:
            return found[-1].text
        if after and WORDS["harm"].search(after.text.lower()):
            return after.text
        named = named or known or [phrase for phrase in found if phrase.known]
        return named[-1].text if named else self.after(place.start, limit)

    def named_within(self, place: Span) -> list[str]:
        return [phrase.text for phrase in self._between(*place) if phrase.known]

    def all_before(self, end: int) -> list[str]:
        return [
            phrase.text for phrase in self._between(0, end) if phrase.known and not phrase.depth
        ]

    def after(self, start: int, end: int) -> str:
        return next((phrase.text for phrase in self._between(start, end) if phrase.known), "")

    def subgroup(self, place: Span) -> str:
        """The people named just after a number, or last before it and not since left for all."""
        text = self._statement.lower
        end = self._statement.closed(place.end)
        found = [
            span for span in self._subgroups if span.start < place.start or span.start == end + 1
        ]
        if not found or WORDS["whole_population"].search(
            text, found[-1].start, max(place.start, found[-1].end)
        ):
            return ""
        return _PREPOSITION.sub("", self._statement.text[slice(*found[-1])]).strip(" .")

    def goes_on_listing(self, floor: int, end: int, name: str) -> bool:
        """Whether `name` is one more subgroup, after one that stood just before its numbers."""
        text, depths = self._statement.lower, self._statement.depths
        last = max((span for span in self._subgroups if span.start < floor), default=None)
        if not last or any(floor <= span.start < end for span in self._subgroups):
            return False
        since = "".join(text[at] for at in range(last.end, end) if not depths[at])
        is_item = name.lower() in since and not WORDS["new_outcome"].search(since)
        before = any(phrase.known and phrase.end <= last.start for phrase in self._phrases)
        return before and is_item and (rank(name) > EVENT or name.startswith("without "))

    def is_a_label(self, name: str, last_start: int) -> bool:
        """In `pain fell in the knee (...) and the hip (...)`, the hip is no new outcome."""
        if not name or any(phrase.known for phrase in self._phrases if phrase.text == name):
            return False
        earlier = [phrase for phrase in self._between(0, last_start) if not phrase.depth]
        if len(earlier) < 2 or earlier[-1].known or not any(p.known == 2 for p in earlier):
            return False
        text, depths = self._statement.lower, self._statement.depths
        is_next_to_it = all(depths[earlier[-1].end + _NUMBERING : last_start])
        return is_next_to_it and bool(ends_with("placed", text, earlier[-1].start, 16))

    def _before(self, floor: int, end: int) -> str:
        """The last known phrase outside brackets; failing those, any that is unexplained."""
        found = self._between(floor, end)[::-1]
        if found and self._heads_its_bracket(found, end):
            return found[0].text
        if known := [phrase for phrase in found if phrase.known]:
            return min(known, key=lambda p: (p.depth, self._is_gloss(p), -p.known)).text
        return next((p.text for p in found if not p.depth and not self._is_aside(p, floor)), "")

    def _only_occurs(self, phrase: Phrase) -> bool:
        """The last words of a long subject: `rash that was blamed on the regimen occurred`."""
        return phrase.known == 1 and bool(
            WORDS["cue_after"].match(self._statement.lower, phrase.end)
        )

    def _is_gloss(self, phrase: Phrase) -> bool:
        """`As measured by ...` or `after the first attack` says more of the outcome before it."""
        return bool(ends_with("gloss", self._statement.lower, phrase.start, 30))

    def _heads_its_bracket(self, found: list[Phrase], end: int) -> bool:
        """In `response (9% v 5%) and DOR (HR ...`, the first outcome has had its numbers."""
        last, text = found[0], self._statement.lower
        return (
            not last.depth
            and bool(_AFTER_NUMBERS.search(text, max(0, last.start - 12), last.start))
            and text.startswith((" (", " ["), last.end)
            and all(self._statement.depths[last.end + 2 : end])
        )

    def _is_aside(self, phrase: Phrase, floor: int) -> bool:
        """Unknown words may describe people, or a place where the last outcome was measured."""
        text = self._statement.lower
        placed = floor and ends_with("elsewhere", text, phrase.start, 12)
        return bool(placed or ends_with("aside", text, phrase.start, 20))

    def _trailing(self, end: int) -> Phrase | None:
        """`... for pain`, which may follow the second of two numbers and serve for both."""
        statement = self._statement
        end = statement.closed(end)
        if _AND_A_NUMBER.match(statement.lower, end):
            later = (statement.closed(e.end) for e in statement.estimates if e.start > end)
            end = next(later, end)
        lead = _TRAILING.match(statement.lower, end)
        return next((p for p in self._phrases if lead and 0 <= p.start - lead.end() < 2), None)

    def _between(self, start: int, end: int) -> list[Phrase]:
        return [phrase for phrase in self._phrases if start <= phrase.start < end]


def shared_out(outcome: str, count: int) -> list[str]:
    """`Pain and sleep`, for two estimates that follow it `respectively`."""
    parts = _LISTED.split(outcome)
    return parts if len(parts) == count else [outcome] * count
