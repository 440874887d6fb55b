"""Which two arms a number compares, and which of them is the intervention."""

import re
from typing import NamedTuple

from summarizer.appraisal.results.arms import NO_ARM, Arms, is_control
from summarizer.appraisal.results.namings import Arm, Naming
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.values import Pair
from summarizer.appraisal.results.words import WORDS

_TRAILS = re.compile(
    r" (?:with|for|in|on|among|between)\b[^,;(]{0,30}$"
    r"| (?:\w+ )?(?:higher|lower) (?:in|with)[^,;(]{0,20}$"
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
    namings = statement.namings
    # A list of results goes on with the same arms until it names others.
    if not namings or (floor and carried and not _own(statement, place, floor)):
        return last._replace(stated=False)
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
    distinct = list(dict.fromkeys(naming.arm for naming in statement.namings))
    # "The hazard ratio with A was 0.9" is A's against the other.
    inner = {n.arm for n in statement.named(*place) if not n.compared and not is_control(n.arm)}
    if len(inner) == 1 and len(distinct) == 2 and not statement.named(*place)[-1].compared:
        return next(arm for arm in distinct if arm not in inner)
    controls = [naming.arm for naming in near if is_control(naming.arm)]
    compared = [naming for naming in near if naming.compared]
    if len(distinct) == 1:
        return distinct[0] if controls or compared or distinct[0] == arms.comparator else NO_ARM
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
    named = before or [naming.arm for naming in statement.namings if naming.arm in both]
    if len(set(named)) == 2:
        # "Compared with B, A did better (1% vs 2%)" gives A's value first.
        first = next(naming for naming in statement.namings if naming.arm in both)
        return first.arm == (found.comparator if first.compared else found.intervention)
    return named[0] == found.intervention if named else None
