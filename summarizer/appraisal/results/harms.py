"""Harms that are given as a rate in each arm, with no estimate."""

from collections.abc import Iterator

from summarizer.appraisal.results.abstract import Abstract
from summarizer.appraisal.results.outcomes import Outcomes
from summarizer.appraisal.results.polarity import more_is_good
from summarizer.appraisal.results.sides import sides
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.thread import Thread
from summarizer.appraisal.results.values import Pair
from summarizer.appraisal.results.wording import wording
from summarizer.appraisal.results.words import WORDS, stems
from summarizer.records import Result


def harms(
    abstract: Abstract, thread: Thread, statement: Statement, pairs: list[Pair], outcomes: Outcomes
) -> Iterator[Result]:
    if not _sets_arms_apart(statement, thread):
        return
    # With a third arm, only the arms named beside two rates show whose they are.
    arms_named = {naming.arm for naming in statement.namings}
    if len({naming.dose for naming in statement.namings} - {""}) > 2:
        return
    floor, bound = 0, False
    limits = [pair.first.start for pair in pairs[1:]] + [len(statement.text)]
    for pair, limit in zip(pairs, limits, strict=False):
        place = Span(pair.first.start, pair.second.end)
        name = outcomes.of_rates(floor, place, limit)
        found = sides(statement, abstract.arms, place, floor, abstract.main_sides)
        if found.swapped() == abstract.main_sides:
            found = abstract.main_sides
        named = bool(pair.first_arm or pair.second_arm)
        if len(arms_named) > 2 and {pair.first_arm, pair.second_arm} != set(found[:2]):
            return
        first = named or not floor
        rates = thread.ordered(statement, pair, found) if first else thread.as_before(pair, found)
        floor, bound = place.end, bound or named
        if not (
            found.intervention and found.comparator and _is_harm(abstract, statement, name, place)
        ):
            continue
        # "Rash (9%) and cough (4%)" are two events of one arm.
        others = outcomes.named_within(place)
        if any(WORDS["harm"].search(o.lower()) and not stems(o) & stems(name) for o in others):
            continue
        # "Rash was more common with zorvex (4% vs 9%)" leaves no doubt whose the 9% is.
        said = wording(statement, place, found, name) if statement.namings and not bound else None
        if said and said.amount * (rates[0] - rates[1]) < 0:
            rates = rates[1], rates[0]
        arms = abstract.arm_names(found)
        yield Result(statement.sentence, *arms, abstract.shown(name), rates=rates, harm=True)


def _sets_arms_apart(statement: Statement, thread: Thread) -> bool:
    """Two percentages may as well be two events', two grades' or two years'."""
    named = {naming.arm for naming in statement.namings}
    as_before = thread.first_arm and not named and "respective" in statement.lower
    return bool(len(named) > 1 or as_before or WORDS["versus"].search(statement.lower))


def _is_harm(abstract: Abstract, statement: Statement, name: str, place: Span) -> bool:
    if not name or (
        more_is_good(abstract.spelled_out(name))
        and not name.lower().startswith(("decreased", "abnormal"))
    ):
        return False
    return abstract.is_harm(name, statement.lower[: place.start])
