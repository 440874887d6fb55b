"""Points of view: the patterns that answer each, and the query that finds its literature."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from summarizer.records import Concept
from summarizer.summary.type_groups import CONDITION, SUBSTANCE, TABLES, types
from summarizer.tables import read_table

TypePattern = tuple[str, str, str]

# Publication types come with indexing, so the words of a new trial must do as well.
_TRIALS = (
    '("clinical trial"[pt] OR "randomized controlled trial"[pt] OR "practice guideline"[pt]'
    ' OR "meta-analysis"[pt] OR "systematic review"[pt] OR randomized[tiab] OR randomised[tiab])'
)
_WORDINGS = [
    (re.compile(row["heading"]), row["wordings"].split("|"))
    for row in read_table(TABLES / "wordings.tsv")
]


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

    def guided_query(self, concept: Concept) -> str:
        """A PubMed query: by MeSH for indexed citations, and by words for the rest."""
        phrases = [f'"{phrase}"[tiab]' for phrase in _phrases(concept)]
        words = " OR ".join(f"{_quoted(word)}[tiab]" for word in self.words)
        subheading = self._subheading(concept)
        if not concept.id.startswith("MESH:"):
            query = _both(_any_of(phrases), words)
        elif concept.id.startswith("MESH:C"):
            query = _both(_any_of([f'"{concept.name}"[nm]', *phrases]), words)
        elif subheading:
            query = f'("{concept.name}/{subheading}"[mh] OR ({_both(_any_of(phrases), words)}))'
        else:
            query = _both(_any_of([f'"{concept.name}"[mh]', *phrases]), words)
        return f"{query} AND {_TRIALS}" if self.trials else query

    def library_query(self, concept: Concept) -> str:
        """The same question in the words that the local library understands."""
        name = _any_of([_quoted(phrase) for phrase in _phrases(concept)])
        return _both(name, " OR ".join(word for word in self.words if " " not in word))

    def _subheading(self, concept: Concept) -> str:
        if concept.type in CONDITION:
            return self.for_disorder
        return self.for_substance if concept.type in SUBSTANCE else ""


def _phrases(concept: Concept) -> list[str]:
    """A heading as authors write it: `Neoplasms, Breast` is also `breast cancer`."""
    name = " ".join(reversed(concept.name.lower().split(", ")))
    name = " ".join(re.sub(r'["*()\[\]]', " ", name).split())
    others = (
        pattern.sub(wording, name)
        for pattern, wordings in _WORDINGS
        if pattern.search(name)
        for wording in wordings
    )
    return [name, *others]


def _any_of(terms: Sequence[str]) -> str:
    return terms[0] if len(terms) == 1 else f"({' OR '.join(terms)})"


def _quoted(words: str) -> str:
    return words if re.fullmatch(r"\w+\*?", words) else f'"{words}"'


def _both(topic: str, words: str) -> str:
    return f"{topic} AND ({words})" if words else topic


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


_SCHEMAS = read_table(TABLES / "schemas.tsv")
VIEWS: Mapping[str, View] = {
    row["name"]: _view(row, _SCHEMAS) for row in read_table(TABLES / "views.tsv")
}
