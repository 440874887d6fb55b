"""A question as it was understood."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self

from summarizer.records import Concept

PROGNOSIS = "prognosis"


@dataclass(frozen=True)
class Plan:
    """`seed` is the condition asked about, or the first drug if there is none or the question is
    about its harms. `focus` is every other treatment, test or harm named.

    `subtype` is the seed as it was narrowed, such as "resistant hypertension". `words` are no
    concept's name and are searched for as they are; `unused` are not searched for at all.
    `readings` say how a name was taken, and `corrections` how a misspelling was. `typed` holds the
    words for each concept, by its id. A `verbatim` question is a query already.
    """

    question: str
    view: str = "treatment"
    seed: Concept | None = None
    focus: tuple[Concept, ...] = ()
    populations: tuple[str, ...] = ()
    subtype: str = ""
    words: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()
    corrections: tuple[str, ...] = ()
    typed: Mapping[str, str] = field(default_factory=dict)
    verbatim: bool = False

    @property
    def people(self) -> tuple[str, ...]:
        """What a paper must have studied to count."""
        return (*filter(None, [self.subtype]), *self.populations)

    @property
    def warnings(self) -> list[str]:
        """Where the search departs from what was typed."""
        unused = ", ".join(f"“{words}”" for words in self.unused)
        return [*self.corrections, *([f"Not used from the question: {unused}"] if unused else [])]

    @property
    def notes(self) -> list[str]:
        return [*self.readings, *self.warnings]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {
            "seed": self.seed and self.seed._asdict(),
            "focus": [concept._asdict() for concept in self.focus],
            "population": ", ".join(self.populations),
            "notes": self.notes,
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        values = {f.name: stored[f.name] for f in fields(cls) if f.name in stored}
        values = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
        values["seed"] = stored["seed"] and Concept(**stored["seed"])
        values["focus"] = tuple(Concept(**concept) for concept in stored["focus"])
        return cls(**values)
