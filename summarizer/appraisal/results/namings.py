"""The places where an abstract names an arm."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from summarizer.appraisal.results.terms import ANY_CONTROL, ANY_INTERVENTION
from summarizer.appraisal.results.words import PATTERNS, WORDS, ends_with

# The treatments that an arm was given: one, or several in combination.
Arm = frozenset[str]

_DOSE = PATTERNS["dose"]
_DOSE_AFTER = re.compile(rf" {_DOSE}")
_DOSE_BEFORE = re.compile(rf"(?<![\w.]){_DOSE} $")
_LACKING = re.compile(r"\b(?:no|non|not (?:on|taking|given|receiv(?:e|ing))|(?<!or )without)[ -]$")
_LOOSE_LINKS = (" and ", " with ")
_ALONE = re.compile(r"[ -](?:alone|only|monotherapy)\b")
_TWO_ARMS = re.compile(r"[ -](?:alone|only|monotherap|groups|arms)|,? respectively")
_LONGEST_DEFINITION = 90


class Naming(NamedTuple):
    """`compared` means after `than` or `compared with`."""

    arm: Arm
    start: int
    end: int
    dose: str = ""
    compared: bool = False


class _Place(NamedTuple):
    start: int
    end: int
    name: str


def namings(text: str, terms: Mapping[str, str]) -> list[Naming]:
    """In lower-case text. The longest name wins, and neighbours joined by `plus` are one arm."""
    places = sorted(_places(text.replace("-", " "), terms), key=lambda p: (p.start, -p.end))
    found = [_with_dose(text, naming) for naming in _joined(text, places)]
    return sorted([*found, *_lettered(text, found)], key=lambda naming: naming.start)


def _places(text: str, terms: Mapping[str, str]) -> Iterator[_Place]:
    for term, name in terms.items():
        start = text.find(term)
        while start >= 0:
            place = _Place(start, start + len(term), name)
            if _names_an_arm(text, term, place):
                yield place
            start = text.find(term, place.end)


def _names_an_arm(text: str, term: str, place: _Place) -> bool:
    start, end, name = place
    in_a_word = text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
    if in_a_word or WORDS["not_naming"].match(text, end) or ends_with("a_level", text, start, 12):
        return False
    if name not in (ANY_CONTROL, ANY_INTERVENTION) or term in ("controls", "ig", "cg"):
        return True
    # "Treatment" and "control" name an arm only as a label, or after "the" or "than".
    if term == ANY_INTERVENTION and text.endswith("the ", 0, start):
        return True
    compared = term == ANY_CONTROL and ends_with("compared", text, start)
    return bool(compared or WORDS["labelled"].match(text, end))


def _joined(text: str, places: list[_Place]) -> Iterator[Naming]:
    shared = _given_to_both(text, places)
    added = _added_together(text, places)
    held: Naming | None = None
    for start, end, name in places:
        if held and start < held.end:
            continue
        link = text[held.end : start] if held else ""
        is_added = held and held.arm | {name} in added and not _are_two_arms(text, held.start, end)
        loosely = link in _LOOSE_LINKS and (name in shared or is_added)
        joins = loosely or WORDS["joined"].fullmatch(link)
        if held and joins and not _is_arithmetic(text, held, _Place(start, end, name)):
            held = held._replace(arm=held.arm | {name}, end=end)
            continue
        if held:
            yield held
        lacking = _LACKING.search(text, max(0, start - 15), start)
        arm = frozenset({f"no {name}" if lacking else name})
        held = Naming(arm, lacking.start() if lacking else start, end)
    if held:
        yield held


def _is_arithmetic(text: str, held: Naming, place: _Place) -> bool:
    """`The zorvex-placebo difference`, or the ratio `zorvex/placebo`, is of two arms."""
    link = text[held.end : place.start]
    if link in ("-", "/") and place.name == "placebo":
        return not WORDS["labelled"].match(text, place.end)
    return link == "-" and (
        text.startswith(" difference", place.end) or text.endswith("difference ", 0, held.start)
    )


def _added_together(text: str, places: list[_Place]) -> set[Arm]:
    """`A with B` is one arm, if some sentence sets it beside `A alone`."""
    alone = [place for place in places if _ALONE.match(text, place.end)]
    return {
        frozenset({one.name, other.name})
        for one, other in pairwise(places if alone else [])
        if text[one.end : other.start] in _LOOSE_LINKS
        and not WORDS["reference"].search(f"{one.name}, {other.name}")
        and not _are_two_arms(text, one.start, other.end)
        and any(
            ". " not in text[min(a.end, other.end) : max(a.start, one.start)].replace("vs. ", "")
            for a in alone
            if a.name in (one.name, other.name)
        )
    }


def _are_two_arms(text: str, start: int, end: int) -> bool:
    return bool(_TWO_ARMS.match(text, end)) or text.endswith(("between ", "between the "), 0, start)


def _given_to_both(text: str, places: list[_Place]) -> set[str]:
    """A treatment that is added to placebo: `zorvex and B` is then one arm, not two."""
    return {
        other.name
        for one, other in pairwise(places)
        if one.name == "placebo"
        and (
            WORDS["joined"].fullmatch(link := text[one.end : other.start])
            or link == " with "
            or (link == " and " and text.startswith((" group ", " arm "), other.end))
        )
        and not text.startswith((" groups", " arms"), other.end)
    }


def _with_dose(text: str, naming: Naming) -> Naming:
    arm, start, end, *_ = naming
    dose = _DOSE_AFTER.match(text, end) or _DOSE_BEFORE.search(text, max(0, start - 16), start)
    if not dose:
        return naming
    return Naming(arm, min(start, dose.start()), max(end, dose.end()), dose.group().strip())


def _lettered(text: str, named: list[Naming]) -> Iterator[Naming]:
    """`Arm A` stands for the treatment beside which the label first appears, or for itself."""
    meant: dict[str, Arm] = {}
    for label in WORDS["lettered"].finditer(text):
        if label[1] not in meant:
            arm = _beside(text, label, named)
            meant[label[1]] = arm if arm and arm not in meant.values() else frozenset({label[0]})
        yield Naming(meant[label[1]], *label.span())


def _beside(text: str, label: re.Match[str], named: list[Naming]) -> Arm | None:
    """`Zorvex (arm A)`, or `arm A received zorvex`."""
    at = bisect_left(named, label.start(), key=lambda naming: naming.start)
    if at and text.endswith(("(", "["), 0, label.start()):
        near, gap = named[at - 1], text[named[at - 1].end : label.start()]
    elif at < len(named) and WORDS["label_defined"].match(text, label.end()):
        near, gap = named[at], text[label.end() : named[at].start]
    else:
        return None
    return near.arm if len(gap) < _LONGEST_DEFINITION and ". " not in gap else None
