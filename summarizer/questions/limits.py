"""The limits on a search. Each narrows the query, and is then held to by SemMed's own reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from summarizer.questions.lexicon import TABLES
from summarizer.records import Design, Options
from summarizer.tables import read_table

_ROWS = read_table(TABLES / "limits.tsv")
DESIGN_LIMITS = {row["name"]: row for row in _ROWS if row["kind"] == "design"}
AGE_LIMITS = {row["name"]: row for row in _ROWS if row["kind"] == "age"}


@dataclass(frozen=True)
class Limits:
    """`designs` and `age` are keys of DESIGN_LIMITS and AGE_LIMITS."""

    year_from: int | None = None
    year_to: int | None = None
    designs: Sequence[str] = ()
    age: str = ""
    humans: bool = False

    @property
    def populations(self) -> tuple[str, ...]:
        return (AGE_LIMITS[self.age]["keeps"],) if self.age else ()

    def held(self, options: Options) -> Options:
        """The options, with these limits wherever the reader has set no filter of their own."""
        designs = (kept for name in self.designs for kept in DESIGN_LIMITS[name]["keeps"].split())
        return replace(
            options,
            year_from=options.year_from or self.year_from,
            year_to=options.year_to or self.year_to,
            designs=options.designs or frozenset(cast(Design, name) for name in designs),
            humans_only=options.humans_only or self.humans,
        )
