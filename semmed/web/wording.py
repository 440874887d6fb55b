"""The words, colours and links that stand for predicates, concepts and flags on a page."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from semmed import runtime
from summarizer.export.naming import familiar_name
from summarizer.records import PRESUMED, UNCLEAR, Concept, Design, Edge, Predication
from summarizer.summary import DESIGNS, FLAGS
from summarizer.tables import read_table
from summarizer.vocabulary.semantic_types import group, type_name

TABLES = Path(__file__).parent / "tables"
_SHORT_DESIGNS = {
    "meta-analysis": "Systematic review",
    "rct": "RCT",
    "observational-meta-analysis": "Pooled observational",
    "trial": "Trial",
    "observational": "Observational",
    "preclinical": "Animal or lab",
}
SOURCES = {"builtin": "SemMed", "semrep": "SemRep", "semmeddb": "SemMedDB"}
GRAVE = frozenset({"contraindicated", "withdrawn", "raised-mortality", "retracted"})
_CERTAINTIES = {"hedged": "hedged", "question": "an aim or a mention, not a finding"}
_QUALIFIERS = {UNCLEAR: "unclear", PRESUMED: "taken for granted"}
_TOLERATED = {"ranks below": "is better tolerated than", "ranks above": "is worse tolerated than"}
_PLURALS = {"does": "do", "is": "are", "was": "were"}
DOUBTFUL = frozenset({"contested", "divided", "mostly-failed"})


class Verb(NamedTuple):
    words: str
    negated: str
    tone: str


class Kind(NamedTuple):
    label: str
    tone: str
    shape: str


class Badge(NamedTuple):
    """`shows` selects the evidence behind a safety warning."""

    flag: str
    label: str
    description: str
    level: str
    shows: str = ""


_VERBS = {
    row["predicate"]: Verb(row["words"], row["negated"], row["tone"])
    for row in read_table(TABLES / "predicates.tsv")
}
_KINDS = {
    name: Kind(row["label"], row["tone"], row["shape"])
    for row in read_table(TABLES / "kinds.tsv")
    for name in row["groups"].split()
}
_RECORDS = {row["prefix"]: row for row in read_table(TABLES / "records.tsv")}


@lru_cache(maxsize=50_000)
def familiar(concept: Concept) -> str:
    return familiar_name(concept, runtime.vocabulary())


def verb(predicate: str) -> Verb:
    words = predicate.lower().replace("_", " ")
    return _VERBS.get(predicate) or Verb(words, f"not: {words}", "grey")


def design(name: Design) -> str:
    return _SHORT_DESIGNS.get(name, DESIGNS[name])


def kind(concept: Concept) -> Kind:
    return _KINDS.get(group(concept.type), _KINDS["*"])


def claim(*edges: Edge) -> str:
    """Of edges that run between the same two concepts."""
    verbs = dict.fromkeys(verb(edge.predicate).words for edge in edges)
    return _statement(edges[0].subject, verbs, edges[0].object)


def reading(predication: Predication) -> str:
    """What the extractor took a sentence to say."""
    said = verb(predication.predicate)
    words = said.negated if predication.negated else said.words
    doubts = _CERTAINTIES.get(predication.certainty), predication.qualifier.replace("-", " ")
    notes = _QUALIFIERS.get(predication.qualifier) or ", ".join(filter(None, doubts))
    # To rank below another in adverse events is to be the better tolerated.
    if predication.qualifier == "adverse-events" and words in _TOLERATED:
        words, notes = _TOLERATED[words], doubts[0] or ""
    statement = _statement(predication.subject.concept, [words], predication.object.concept)
    return f"{statement} ({notes})" if notes else statement


def _statement(subject: Concept, verbs: Iterable[str], target: Concept) -> str:
    if _is_plural(subject):
        verbs = map(_plural, verbs)
    return f"{familiar(subject)} {' or '.join(verbs)} {familiar(target)}"


@lru_cache(maxsize=50_000)
def _is_plural(concept: Concept) -> bool:
    """Only a class's name is known to be: herpes and tacrolimus are singular."""
    return familiar(concept).endswith("s") and runtime.vocabulary().is_class(concept.id)


def _plural(words: str) -> str:
    first, *rest = words.split()
    return " ".join([_PLURALS.get(first, first.removesuffix("s")), *rest])


def badge(flag: str) -> Badge:
    level = "error" if flag in GRAVE else "warning" if flag in DOUBTFUL else ""
    return Badge(flag, *FLAGS[flag], level)


def record_link(concept: Concept) -> tuple[str, str] | None:
    """The label and address of the concept's record at its source."""
    prefix, _, local = concept.id.partition(":")
    row = _RECORDS.get(prefix)
    return (row["label"], row["url"].format(quote(local))) if row else None


def suggestion(concept: Concept) -> dict[str, str]:
    return {"id": concept.id, "name": concept.name, "kind": type_name(concept.type)}
