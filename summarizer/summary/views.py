"""Points of view: the patterns that answer each, and the query that finds its literature."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path

from summarizer.queries.guided import library_query, pubmed_query
from summarizer.records import Concept
from summarizer.tables import read_table
from summarizer.vocabulary.type_groups import CONDITION, SUBSTANCE, types

TypePattern = tuple[str, str, str]


@dataclass(frozen=True)
class View:
    """A row of `views.tsv` with its patterns: subject type, predicate and object type."""

    name: str
    label: str
    question: str
    answers: frozenset[TypePattern]
    patterns: frozenset[TypePattern]
    schema: frozenset[TypePattern]
    names: frozenset[str]
    dead_ends: frozenset[str]
    common: frozenset[str]
    for_disorder: str
    for_substance: str
    words: tuple[str, ...]
    trials: bool

    @cached_property
    def predicates(self) -> frozenset[str]:
        """Those of the statements that answer it."""
        return frozenset(predicate for _, predicate, _ in self.answers)

    def guided_query(self, concept: Concept) -> str:
        """A PubMed query: by MeSH for indexed citations, and by words for the rest."""
        return pubmed_query(concept, self.subheading(concept), self.words, self.trials)

    def library_query(self, concept: Concept) -> str:
        """The same question in the words that the local library understands."""
        return library_query(concept, self.words)

    def subheading(self, concept: Concept) -> str:
        if concept.type in CONDITION:
            return self.for_disorder
        return self.for_substance if concept.type in SUBSTANCE else ""


def _expand(rows: Iterable[Mapping[str, str]]) -> frozenset[TypePattern]:
    return frozenset(
        pattern
        for row in rows
        for pattern in product(
            types(row["subjects"]), row["predicates"].split(), types(row["objects"])
        )
    )


def _view(row: Mapping[str, str], schemas: Iterable[Mapping[str, str]]) -> View:
    own = [schema for schema in schemas if schema["view"] == row["name"]]
    return View(
        name=row["name"],
        label=row["label"],
        question=row["question"],
        answers=_expand(schema for schema in own if schema["role"] == "answer"),
        patterns=_expand(own),
        schema=_expand([schema for schema in own if schema["origin"] == "nlm"] or own),
        names=frozenset(row["names"].split()),
        dead_ends=frozenset(row["dead_ends"].split()),
        common=frozenset(row["common"].split()),
        for_disorder=row["for_disorder"],
        for_substance=row["for_substance"],
        words=tuple(filter(None, row["words"].split("|"))),
        trials=bool(row["trials"]),
    )


_SCHEMAS = read_table(Path(__file__).parent / "tables/schemas.tsv")
VIEWS: Mapping[str, View] = {
    row["name"]: _view(row, _SCHEMAS)
    for row in read_table(Path(__file__).parent / "tables/views.tsv")
}
