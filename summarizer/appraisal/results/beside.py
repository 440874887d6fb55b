"""The arms' own values that stand beside an estimate, and whether they agree with it."""

import re
from typing import NamedTuple

from summarizer.appraisal.results.arms import is_control
from summarizer.appraisal.results.direction import Sense
from summarizer.appraisal.results.sides import Sides, in_order
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.thread import Thread
from summarizer.appraisal.results.values import Pair, fits, time_pairs
from summarizer.text.statistics import Estimate

_MOVED_ON = re.compile(r", (?:with|for|and) (?:an?|the) |; (?:the|median) ")
_OTHER_VALUES = re.compile(r"[a-z] \((?:median,? )?[\d.]+ vs?\.? [\d.]+ ")


class Own(NamedTuple):
    """The intervention's value, then the comparator's.

    They `are_inverted` if the estimate is the comparator's against the intervention, and
    `are_sure` if the sentence leaves no doubt whose each is.
    """

    numbers: tuple[float, float]
    are_rates: bool
    are_inverted: bool
    are_sure: bool

    def swapped(self) -> "Own":
        return self._replace(numbers=self.numbers[::-1], are_inverted=not self.are_inverted)


class Beside(NamedTuple):
    statement: Statement
    estimate: Estimate
    measure: str
    meaning: Sense

    @property
    def of_survival(self) -> bool:
        return self.meaning.amount > 0 > self.meaning.estimate

    def rates(self, pairs: list[Pair], floor: int, outcome: str) -> Pair | None:
        """The first pair after the outcome's name, if it could have given the estimate."""
        text = self.statement.lower
        named_at = text.find(outcome.lower(), floor)
        later = [pair for pair in pairs if 0 <= named_at < pair.first.start]
        # Rates at two times leave it open which the estimate is of.
        if sum(self._fit(p.numbers) or self._fit(p.numbers[::-1]) for p in later) > 1:
            return None
        for pair in later[:1] or pairs[-1:]:
            # "Response was 9% and 5%, with a longer duration" has moved on from the rates.
            if _MOVED_ON.search(text, pair.second.end, max(0, named_at)):
                continue
            fit = self._fit(pair.numbers) or self._fit(pair.numbers[::-1])
            if fit and not _OTHER_VALUES.search(text, pair.second.end, self.estimate.start):
                return pair
        return None

    def values(self, thread: Thread, sides: Sides, rates: Pair | None, floor: int) -> Own | None:
        """The rates in the arms' order; without them, two median survivals."""
        statement = self.statement
        pair = rates
        if not pair and self.of_survival:
            pair = next(reversed(time_pairs(statement, Span(floor, self.estimate.start))), None)
        named = {pair.first_arm, pair.second_arm} - {frozenset()} if pair else set()
        if not pair or not named <= {sides.intervention, sides.comparator}:
            return None
        numbers = thread.ordered(statement, pair, sides)
        stated = in_order(statement, pair, sides) is not None
        sure = bool(named) or (stated and not is_control(sides.comparator))
        if not rates:
            lean = (self.estimate.value or 0) - self.estimate.no_effect
            inverted = (numbers[0] - numbers[1]) * lean > 0
            return Own(numbers, False, inverted, sure and not is_control(sides.comparator))
        inverted = not self._fit(numbers)
        # Nothing says whose is whose, and the usual order does not give the estimate.
        return None if inverted and not stated else Own(numbers, True, inverted, sure)

    def _fit(self, numbers: tuple[float, float]) -> bool:
        return fits(numbers, self.measure, self.estimate, self.of_survival)
