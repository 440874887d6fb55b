"""The phrases of a sentence that are neither arms, numbers nor grammar, and so may be outcomes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from summarizer.appraisal.results.polarity import is_outcome
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.words import PATTERNS, WORDS, ends_with

_SHORT_FORM = re.compile(r" [(\[][A-Za-z][\w+-]{0,9}[A-Z\d]s?[)\]]")
_PIECE = re.compile(r"[^|;:()\[\]=]+")
_OF_PEOPLE = re.compile(rf" (?:{PATTERNS['people']})\b")
_VALUE = re.compile(r"\S+(?: percent)?")
_AFTER_HYPHEN = re.compile(r"(?<=[a-z]-)(?:being|reported|adjusted|weighted|confirmed|required)")
_LONGEST_VALUE = 25
# A harm keeps the word that says which way it went: "decreased appetite".
_CHANGES = ("count", "appetite", "level", "ase")


class Mentioned(NamedTuple):
    """Where a sentence names disorders, which may be outcomes, and drugs, which alone are not."""

    disorders: Sequence[Span]
    drugs: Sequence[Span]


class Phrase(NamedTuple):
    """`known` is 2 if it holds a word for an outcome or follows one like `risk of`; 1 if it only
    names a disorder or is what `occurred`; else 0.
    """

    text: str
    start: int
    end: int
    known: int
    depth: int


def phrases(statement: Statement, mentioned: Mentioned) -> tuple[list[Phrase], list[Span]]:
    """The phrases, and apart from them the spans that name a subgroup of people."""
    text = _covered(statement.lower, (m.span() for m in _SHORT_FORM.finditer(statement.text)), " ")
    text = _covered(text, _numbers_and_arms(statement))
    subgroups = [Span(*match.span()) for match in WORDS["subgroup"].finditer(text)]
    text = _covered(text, subgroups)
    opening = WORDS["opening"].match(text)
    if opening and WORDS["analysis_of"].match(text):
        text = _covered(text, [(0, text.index(" of "))])
    elif opening and not any(estimate.start < opening.end() for estimate in statement.estimates):
        text = _covered(text, [opening.span()])
    text = WORDS["quantity"].sub(lambda match: "|" * len(match[0]), text)
    text = WORDS["not_outcome"].sub(_unless_in_a_compound, text)
    # "Improvement" is the outcome itself where people who had one are counted.
    counts = any(estimate.kind in ("OR", "RR", "RD", "NNT") for estimate in statement.estimates)
    counts = counts or (WORDS["share_of_people"].search(statement.lower) is not None)
    lead_in = WORDS["effect_on" if counts else "gain_in"]
    spans = [
        span
        for span in (_trimmed(piece, lead_in) for piece in _PIECE.finditer(text))
        if span and span not in mentioned.drugs and not _OF_PEOPLE.match(statement.lower, span.end)
    ]
    return [_phrase(statement, span, mentioned.disorders) for span in spans], subgroups


def _unless_in_a_compound(match: re.Match[str]) -> str:
    """`Being` is grammar, but not in `well-being`."""
    kept = _AFTER_HYPHEN.match(match.string, match.start())
    return match[0] if kept else "|" * len(match[0])


def _numbers_and_arms(statement: Statement) -> Iterator[tuple[int, int]]:
    for estimate in statement.estimates:
        yield estimate.name
        # Words may stand between a value and its interval: "a 24% fall in deaths (95% CI ...)".
        apart = estimate.interval_start - estimate.start > _LONGEST_VALUE
        value = _VALUE.match(statement.lower, estimate.start) if apart else None
        if value:
            yield value.span()
        yield estimate.interval_start if value else estimate.start, estimate.end
    for naming in statement.namings:
        lead = ends_with("arm_lead", statement.lower, naming.start)
        tail = WORDS["arm_tail"].match(statement.lower, naming.end)
        yield lead.start() if lead else naming.start, tail.end() if tail else naming.end


def _trimmed(piece: re.Match[str], lead_in: re.Pattern[str]) -> Span | None:
    text = piece.group()
    start, end = _past_lead(text, 0), len(text)
    if (told := lead_in.match(text, start)) and not is_outcome(told[1]):
        start = _past_lead(text, told.end())
    while end > start and (tail := WORDS["phrase_tail"].search(text, max(start, end - 16), end)):
        end = tail.start()
    if WORDS["empty"].fullmatch(text, start, min(end, start + 60)):
        return None
    return Span(piece.start() + start, piece.start() + end)


def _past_lead(text: str, start: int) -> int:
    lead = WORDS["phrase_lead"].match(text, start)
    return lead.end() if lead else start


def _phrase(statement: Statement, span: Span, disorders: Sequence[Span]) -> Phrase:
    start, end = span
    words = statement.lower[start:end]
    known = 0
    listed = is_outcome(words) or WORDS["measured"].search(words) or WORDS["harm"].search(words)
    if listed or ends_with("cue_before", statement.lower, start, 40):
        known = 2
    elif WORDS["cue_after"].match(statement.lower, end) or any(
        start <= disorder.start < end for disorder in disorders
    ):
        known = 1
    if words.endswith(_CHANGES) and (changed := ends_with("changed", statement.lower, start, 20)):
        start = changed.start() + 1
    # "Pressure below 140" is the opposite of pressure, so a threshold belongs to the name.
    if known and (threshold := WORDS["threshold"].match(statement.lower, end)):
        end = threshold.end()
    shown = _SHORT_FORM.sub("", statement.text[start:end]).strip('"“”')
    return Phrase(shown, start, end, known, statement.depths[start])


def _covered(text: str, spans: Iterable[tuple[int, int]], sign: str = "|") -> str:
    for start, end in spans:
        text = text[:start] + sign * (end - start) + text[end:]
    return text
