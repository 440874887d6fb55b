"""Which two arms a number compares, and which of them is the intervention."""

import re
from typing import NamedTuple

from summarizer.appraisal.results.arms import NO_ARM, Arms, is_control
from summarizer.appraisal.results.namings import Arm, Naming
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.values import Pair
from summarizer.appraisal.results.words import PATTERNS, WORDS

_TRAILS = re.compile(
    r"(?:,(?= for))? (?:with|for|in|on|among|between)\b[^,;(]{0,30}$"
    r"| (?:\w+ )?(?:higher|lower) (?:in|with)[^,;(]{0,20}$"
)
_DOSE_TRAILS = re.compile(
    rf",? (?:for|with|in) (?:the )?({PATTERNS['dose']})(?= (?:dose|group|arm)|[,;)])"
)
_BARE_DOSE = re.compile(rf"(?:\b(?:with|for|and|the)|,) ({PATTERNS['dose']})(?<!/dl)(?<!/l)")
_AGAINST_WORDS = re.compile(
    rf"(?:{PATTERNS['versus']}) (?:(?:in|with) )?(?:the )?[a-z][\w-]*(?![\w-]| \d)"
)
_LISTED = re.compile(r"[^a-z]*(?:and|or) (?:with |the |in )*$")


class Sides(NamedTuple):
    """`stated` means that the sentence puts them in this order beside the estimate itself."""

    intervention: Arm
    comparator: Arm
    dose: str = ""
    stated: bool = False

    def swapped(self) -> "Sides":
        return Sides(self.comparator, self.intervention)


def sides(
    statement: Statement, arms: Arms, place: Span, floor: int, last: Sides, carried: bool = False
) -> Sides:
    """`place` runs from the statistic's name to the interval's end.

    `last` is the result before, which is `carried` on if it is this sentence's.
    """
    if stated := _stated(statement, place):
        return stated
    # A list of results goes on with the same arms until it names others.
    if not statement.namings or (floor and carried and not _own(statement, place, floor)):
        found = last._replace(stated=False)
    else:
        found = _named(statement, arms, place, floor, last)
    untreated = WORDS["untreated"].search(statement.lower, 0, place.start)
    if untreated and not is_control(found.comparator) and len(_distinct(statement)) == 1:
        lacking = frozenset(f"no {part}" for part in found.intervention)
        found = found if is_control(found.intervention) else found._replace(comparator=lacking)
    return found._replace(dose=_dose(statement, place, floor, found))


def _distinct(statement: Statement) -> list[Arm]:
    return list(dict.fromkeys(naming.arm for naming in statement.namings))


def _dose(statement: Statement, place: Span, floor: int, found: Sides) -> str:
    """A later dose may stand without its drug: `zorvex 5 mg (...) and 10 mg (...)`."""
    text = statement.lower
    trailing = _DOSE_TRAILS.match(text, statement.closed(place.end))
    if trailing and statement.runs_on(place):
        return trailing[1].replace("-", " ")
    if not found.dose or any(n.dose for n in _own(statement, place, floor)):
        return found.dose
    bare = [match[1] for match in _BARE_DOSE.finditer(text, floor, place.start)]
    several = len({naming.dose for naming in statement.namings} - {""}) > 1
    return bare[-1] if bare and floor else "" if several and floor else found.dose


def _named(statement: Statement, arms: Arms, place: Span, floor: int, last: Sides) -> Sides:
    near = _nearest_first(statement, place, floor)
    comparator = _comparator(statement, arms, near, floor, place)
    # In "A was better than B (...) and C (...)", B is no intervention for C.
    others = [naming for naming in near if naming.arm != comparator]
    if is_control(comparator):
        others = [naming for naming in others if not is_control(naming.arm)]
    tested = (
        min(others, key=lambda naming: naming.compared, default=None)
        if len({n.arm for n in others}) > 1
        else next(iter(others), None)
    )
    if tested is None:
        usual = last.intervention, arms.intervention, arms.comparator
        return Sides(
            next((a for a in usual if a != comparator and not is_control(a)), NO_ARM), comparator
        )
    if not comparator:
        usual = (last.comparator, arms.comparator, arms.intervention if arms.comparator else NO_ARM)
        comparator = next((arm for arm in usual if arm != tested.arm), NO_ARM)
    return Sides(tested.arm, arms.control_for(tested.arm, comparator), tested.dose)


def _stated(statement: Statement, place: Span) -> Sides | None:
    """`The ratio for A versus B was 0.8`, or `0.8 (0.7 to 0.9) with A versus B`."""
    text = statement.lower
    end = statement.closed(place.end)
    after = statement.named(end, end + 90)
    if not after or not statement.runs_on(place) or not _TRAILS.match(text, end, after[0].start):
        after = []
    for named in (statement.named(*place), after):
        if len(named) > 1 and named[0].arm != named[1].arm:
            first, second = named[:2]
            between = text.endswith(("between ", "between the "), 0, first.start)
            if second.compared and second.start - first.end < 35:
                return Sides(first.arm, second.arm, first.dose, stated=True)
            if between and not is_control(first.arm):
                return Sides(first.arm, second.arm, first.dose)
    return None


def _own(statement: Statement, place: Span, floor: int) -> list[Naming]:
    """The arms named just after a number, then those since the number before, nearest first."""
    end = statement.closed(place.end)
    trailing = [
        naming
        for naming in statement.named(end, end + 45)[:1]
        if statement.runs_on(place) and _TRAILS.match(statement.lower, end, naming.start)
    ]
    return [*trailing, *reversed(statement.named(floor, place.end))]


def _nearest_first(statement: Statement, place: Span, floor: int) -> list[Naming]:
    return [
        *_own(statement, place, floor),
        *reversed(statement.named(0, floor)),
        *statement.named(place.end, len(statement.text)),
    ]


def _comparator(
    statement: Statement, arms: Arms, near: list[Naming], floor: int, place: Span
) -> Arm:
    distinct = _distinct(statement)
    # "The hazard ratio with A was 0.9" is A's against the other.
    inner = {n.arm for n in statement.named(*place) if not n.compared and not is_control(n.arm)}
    if len(inner) == 1 and len(distinct) == 2 and not statement.named(*place)[-1].compared:
        return next(arm for arm in distinct if arm not in inner)
    controls = [naming.arm for naming in near if is_control(naming.arm)]
    compared = [naming for naming in near if naming.compared]
    if len(distinct) == 1:
        # In "B versus the rest", B comes first, though it is the usual comparator.
        leads = _AGAINST_WORDS.search(statement.lower, near[0].end)
        is_usual = distinct[0] == arms.comparator and not leads
        return distinct[0] if controls or compared or is_usual else NO_ARM
    own = statement.named(floor, place.end)
    if compared and compared[0] in own and not (controls and len(distinct) == 2):
        return compared[0].arm
    # "Better than A (...) and B (...)" goes on listing comparators.
    if (
        compared
        and len(own) == 1
        and compared[0] != statement.namings[0]
        and statement.named(0, floor)[-1:] == [compared[0]]
        and _LISTED.match(statement.lower, statement.closed(floor), own[0].start)
    ):
        return own[0].arm
    if controls:
        return controls[0]
    if compared:
        return compared[0].arm
    local = list(dict.fromkeys(naming.arm for naming in own))
    pair = local[-2:] if len(local) > 1 else distinct
    if len(pair) == 2 and (pair[0] < pair[1] or _set_against(statement, own)):
        return pair[0] if pair[0] < pair[1] else pair[1]
    if arms.comparator in pair and (arms.intervention in pair or len(pair) > 2):
        return arms.comparator
    return NO_ARM if is_control(arms.comparator) and len(local) < 2 else pair[-1]


def _set_against(statement: Statement, own: list[Naming]) -> bool:
    """`9% with A vs 12% with B`, where the second arm does not directly follow `vs`."""
    return len(own) > 1 and bool(
        WORDS["versus"].search(statement.lower, own[-2].end, own[-1].start)
    )


def in_order(statement: Statement, pair: Pair, found: Sides) -> bool | None:
    """Whether the pair's first value is the intervention's. None if the sentence does not say."""
    both = found.intervention, found.comparator
    if pair.first_arm in both and pair.first_arm and pair.first_arm != pair.second_arm:
        return pair.first_arm == found.intervention
    if pair.second_arm in both and pair.second_arm:
        return pair.second_arm == found.comparator
    before = [naming.arm for naming in statement.named(0, pair.first.start) if naming.arm in both]
    # "The difference (B - A)" gives the order of the estimate, and not of the values.
    later = [
        naming.arm
        for naming in statement.namings
        if naming.arm in both
        and not any(e.name[0] <= naming.start < e.start for e in statement.estimates if e.kind)
    ]
    named = before or later
    if len(set(named)) == 2:
        # "Compared with B, A did better (1% vs 2%)" gives A's value first.
        first = next(naming for naming in statement.namings if naming.arm in both)
        return first.arm == (found.comparator if first.compared else found.intervention)
    return named[0] == found.intervention if named else None
