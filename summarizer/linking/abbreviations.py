"""Finds the abbreviations that a text defines, after Schwartz and Hearst (2003).

Their search for the short form's letters runs last, behind a stricter one for initials.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

# "(ACE)", "[ACE]", "(ACE; n = 40)" and "(ACE, 5 mg)".
_BRACKETED = re.compile(r"[(\[]\s?([^\s()\[\];,][^()\[\];]{0,79}?)\s?(?:[)\]]|[;,:] )")
_CLAUSE_BREAK = re.compile(r"[.;:!?,]\s|\s[(\[](?![^\s()\[\]]+[)\]])")
_WORD = re.compile(r"[^\W_]+")
_NOT_SHORT = re.compile(
    r"[=<>%±]|\+/-|^(?:[IVX]+|[ivx]+|e\.?g\.?|i\.?e\.?|n|and|or|the|in|vs\.?)$|^\W|^[\d.]+ "
    r"|^(?:group|fig|figure|table|see|from|or|and|in|type|grade|stage|phase|day|week)\b",
    re.IGNORECASE,
)
_FUNCTION_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
_VERBS = frozenset({"is", "are", "was", "were", "had", "has", "have", "that", "which", "than"})
_LONGEST_SHORT_FORM = 12
_WINDOW = 160


class Definition(NamedTuple):
    short: str
    short_start: int
    long_start: int
    long_end: int


def definitions(text: str) -> list[Definition]:
    return [found for bracket in _BRACKETED.finditer(text) if (found := _defined(text, bracket))]


def is_short_form(candidate: str) -> bool:
    return (
        1 <= len(candidate) <= _LONGEST_SHORT_FORM
        and candidate.count(" ") < 2
        and not _NOT_SHORT.search(candidate)
        and any(map(str.isalpha, candidate))
        and (not candidate.islower() or (1 < len(candidate) < 7 and " " not in candidate))
    )


def _defined(text: str, bracket: re.Match[str]) -> Definition | None:
    inside, opening = bracket[1], bracket.start()
    short_inside = is_short_form(inside)
    if not short_inside and (len(inside) < 8 or "=" in inside or not inside[-1].isalnum()):
        return None
    start = max(0, opening - _WINDOW)
    before = _CLAUSE_BREAK.split(text[start:opening].rstrip())[-1]
    end = start + len(text[start:opening].rstrip())
    if short_inside:
        # "poly(ADP)" and "drug(s)" define nothing.
        attached = end == opening and (len(inside) < 3 or inside.islower())
        at = None if attached else _long_form(inside, before)
        if at is None:
            return None
        return Definition(inside, bracket.start(1), end - len(before) + at, end)
    short = before.rpartition(" ")[2]
    capitals = sum(map(str.isupper, short))
    if capitals > 1 and is_short_form(short) and _long_form(short, inside) == 0:
        return Definition(short, end - len(short), *bracket.span(1))
    return None


def _long_form(short: str, before: str) -> int | None:
    """Where, in the words before the bracket, the long form starts."""
    if short[-1] == "s" and short[-2:-1].isupper():
        short = short[:-1]
    letters = "".join(_WORD.findall(short)).lower()
    lowered = before.lower()
    if len(lowered) != len(before):
        return None
    words = list(_WORD.finditer(lowered))[-(len(letters) + 6) :]
    for at in _candidates(letters, lowered, words):
        # Take the whole of a hyphenated word: "N-methyl", "5-fluoro".
        while at and not before[at - 1].isspace() and before[at - 1] not in '/"“([':
            at -= 1
        if _is_plausible(short, letters, before[at:]):
            return at
    return None


def _candidates(letters: str, lowered: str, words: list[re.Match[str]]) -> Iterator[int]:
    content = [word for word in words if word[0] not in _FUNCTION_WORDS]
    for chosen in (words[-len(letters) :], content[-len(letters) :]):
        if "".join(word[0][0] for word in chosen) == letters:
            yield chosen[0].start()
    at = len(lowered)
    for letter in reversed(letters[1:]):
        at = lowered.rfind(letter, 0, at)
        if at < 0:
            break
    else:
        starts = [word.start() for word in content if word[0][0] == letters[0]]
        yield from [start for start in starts if start < at][-1:]
    # The initials in another order: "diabetes mellitus type 2 (T2DM)".
    chosen = content[-len(letters) :]
    if len(letters) > 2 and sorted(word[0][0] for word in chosen) == sorted(letters):
        yield chosen[0].start()


def _is_plausible(short: str, letters: str, long: str) -> bool:
    words = long.split()
    unused = [w for w in words if w.lower() not in _FUNCTION_WORDS and w[0].lower() not in letters]
    return (
        len(long) > len(short) + 1
        and short not in words
        and len(words) <= (min(len(letters) + 5, 2 * len(letters)) if len(letters) > 1 else 1)
        and len(unused) <= 1 + len(letters) // 4 + (len(letters) > 2)
        and _VERBS.isdisjoint(words)
        and long.count("(") == long.count(")")
    )
