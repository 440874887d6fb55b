"""What the last result was about, since the next often leaves that unsaid."""

from dataclasses import dataclass, field

from summarizer.appraisal.results.sides import Sides, in_order
from summarizer.appraisal.results.statement import Statement
from summarizer.appraisal.results.values import Pair
from summarizer.text.statistics import Kind


@dataclass
class Thread:
    """`first_arm` is the arm whose value came first, where that was last made clear."""

    sides: Sides
    kind: Kind = ""
    outcome: str = ""
    first_arm: frozenset[str] = frozenset()
    primaries: set[tuple[str, str, str]] = field(default_factory=set)

    def ordered(self, statement: Statement, pair: Pair, sides: Sides) -> tuple[float, float]:
        """The intervention's value, then the comparator's. Authors keep to one order."""
        stated = in_order(statement, pair, sides)
        if stated is not None:
            self.first_arm = sides.intervention if stated else sides.comparator
        return self.as_before(pair, sides)

    def as_before(self, pair: Pair, sides: Sides) -> tuple[float, float]:
        first, second = pair.numbers
        reverse = self.first_arm and self.first_arm == sides.comparator
        return (second, first) if reverse else (first, second)
