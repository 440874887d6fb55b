"""What was measured: the phrases of a sentence that are neither arms, numbers nor grammar."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from summarizer.appraisal.results.polarity import is_outcome
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.words import PATTERNS, WORDS, ends_with

_SHORT_FORM = re.compile(r" [(\[][A-Za-z][\w+-]{0,9}[A-Z\d]s?[)\]]")
_PIECE = re.compile(r"[^|;:()\[\]=]+")
_FOR = re.compile(r"(?: ?[(\[][\w% ]{2,10}[)\]])* (?:for|of) ")
_TRAILING = re.compile(r" (?:for|in|on) (?:the )?[\"“]?")
_LISTED = re.compile(r",? and |, ")
_ANY_HARM = re.compile(r"adverse (?:event|effect)|side.effect|\b\w*aes?$")
_OF_PEOPLE = re.compile(rf" (?:{PATTERNS['people']})\b")


class Phrase(NamedTuple):
    """`known` means that it holds a word for an outcome, or a disorder."""

    text: str
    start: int
    end: int
    known: bool
    depth: int


class Outcomes:
    def __init__(self, statement: Statement, disorders: Sequence[Span]) -> None:
        self._statement = statement
        self._disorders = disorders
        self._subgroups: list[Span] = []
        self._phrases = list(self._read())

    def of_estimate(self, name: Span, place: Span, floor: int) -> str:
        """The outcome of the estimate at `place`; `floor` is where the one before it ended."""
        text = self._statement.lower
        before = self.before(floor, min(name.start, place.start))
        stated = _FOR.match(text, name.end, place.start) if name.end > name.start else None
        if (
            stated
            and (own := self._between(name.end, place.start))
            and own[0].start - stated.end() < 16
        ):
            # "Overall survival was longer (hazard ratio for death, ...)" is about survival.
            return (
                before
                if "survival" in before.lower() and "free" not in own[0].text
                else own[0].text
            )
        after = None if self._statement.depths[place.start] else self._trailing(place.end)
        if after and (after.known or not before):
            return after.text
        return self.before(floor, place.start)

    def before(self, floor: int, end: int) -> str:
        found = self._between(floor, end)
        known = [phrase for phrase in found if phrase.known]
        if known:
            return min(reversed(known), key=lambda phrase: phrase.depth).text
        return next((p.text for p in reversed(found) if not p.depth and not self._is_aside(p)), "")

    def _is_aside(self, phrase: Phrase) -> bool:
        """Unknown words after `analyses of` or `in patients` describe people, not an outcome."""
        text = self._statement.lower
        return bool(
            _OF_PEOPLE.match(text, phrase.end) or ends_with("aside", text, phrase.start, 20)
        )

    def of_rates(self, floor: int, place: Span, limit: int) -> str:
        """The event before two rates, unless they stand first: `9% and 4% had a rash`."""
        found = self._between(floor, place.start)
        named = [p for p in found if p.known and not _ANY_HARM.search(p.text.lower())]
        if not named and (after := self._trailing(place.end)) and after.known:
            return after.text
        named = named or [phrase for phrase in found if phrase.known]
        if (
            found
            and self._statement.depths[place.start] > found[-1].depth
            and place.start - found[-1].end < 12
        ):
            return found[-1].text
        return named[-1].text if named else self.after(place.start, limit)

    def subgroup_before(self, end: int) -> str:
        """The people last named, unless the sentence has since gone back to all of them."""
        last = next((span for span in reversed(self._subgroups) if span.start < end), None)
        if not last or WORDS["whole_population"].search(self._statement.lower, last.start, end):
            return ""
        return re.sub(r"^\w+ (?:the )?", "", self._statement.text[last.start : last.end]).strip()

    def after(self, start: int, end: int) -> str:
        return next((phrase.text for phrase in self._between(start, end) if phrase.known), "")

    def _trailing(self, end: int) -> Phrase | None:
        lead = _TRAILING.match(self._statement.lower, self._statement.closed(end))
        return next((p for p in self._phrases if lead and 0 <= p.start - lead.end() < 2), None)

    def _between(self, start: int, end: int) -> list[Phrase]:
        return [phrase for phrase in self._phrases if start <= phrase.start < end]

    def _read(self) -> Iterable[Phrase]:
        statement = self._statement
        for piece in _PIECE.finditer(self._masked()):
            text = piece.group()
            lead = WORDS["phrase_lead"].match(text)
            start, end = lead.end() if lead else 0, len(text)
            while end > start and (
                tail := WORDS["phrase_tail"].search(text, max(start, end - 16), end)
            ):
                end = tail.start()
            words = text[start:end]
            if not words or WORDS["empty"].fullmatch(words[:60]):
                continue
            start, end = piece.start() + start, piece.start() + end
            known = (
                is_outcome(words)
                or WORDS["measured"].search(words)
                or WORDS["harm"].search(words)
                or any(start <= disorder.start < end for disorder in self._disorders)
            )
            if words.endswith(("count", "appetite", "level", "ase")):
                changed = ends_with("changed", statement.lower, start, 20)
                start = changed.start() + 1 if changed else start
            shown = _SHORT_FORM.sub("", statement.text[start:end])
            yield Phrase(shown, start, end, bool(known), statement.depths[start])

    def _masked(self) -> str:
        """The sentence with `|` over all that is no part of an outcome's name."""
        statement = self._statement
        text = statement.lower
        spans = [span for e in statement.estimates for span in (e.name, (e.start, e.end))]
        for naming in statement.namings:
            lead, tail = (
                ends_with("arm_lead", text, naming.start),
                WORDS["arm_tail"].match(text, naming.end),
            )
            spans.append(
                (lead.start() if lead else naming.start, tail.end() if tail else naming.end)
            )
        text = _covered(text, (match.span() for match in _SHORT_FORM.finditer(statement.text)), " ")
        text = _covered(text, spans)
        self._subgroups = [Span(*match.span()) for match in WORDS["subgroup"].finditer(text)]
        text = _covered(text, self._subgroups)
        opening = WORDS["opening"].match(text)
        if opening and not any(e.start < opening.end() for e in statement.estimates):
            text = _covered(text, [opening.span()])
        for name in ("quantity", "not_outcome"):
            text = WORDS[name].sub(lambda match: "|" * len(match[0]), text)
        return text


def shared_out(outcome: str, count: int) -> list[str]:
    """`Pain and sleep`, for two estimates that follow it `respectively`."""
    parts = _LISTED.split(outcome)
    return parts if len(parts) == count else [outcome] * count


def _covered(text: str, spans: Iterable[tuple[int, int]], sign: str = "|") -> str:
    for start, end in spans:
        text = text[:start] + sign * (end - start) + text[end:]
    return text
