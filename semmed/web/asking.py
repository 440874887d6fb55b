"""Turns what a clinician types, and the limits they choose, into a query."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from semmed.web.wording import TABLES
from summarizer.records import Concept
from summarizer.summary import VIEWS
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.semantic_types import group

_LIMITS = read_table(TABLES / "limits.tsv")
DESIGN_LIMITS = {row["name"]: row for row in _LIMITS if row["kind"] == "design"}
AGE_LIMITS = {row["name"]: row for row in _LIMITS if row["kind"] == "age"}
_CUES = {
    row["view"]: re.compile(
        rf"(?:(?:what|which|how to|best|the|are|is) )*(?:{row['pattern']})"
        rf"(?: of| for| in| with)? (?P<after>.+)|(?P<before>.+?)(?:['’]s)? (?:{row['pattern']})",
        re.IGNORECASE,
    )
    for row in read_table(TABLES / "cues.tsv")
}
_SYNTAX = re.compile(r'[\["“*]|\b(?:AND|OR|NOT)\b')
_SEED_GROUPS = ("DISO", "CHEM", "GENE", "PROC")
_LONGEST_TOPIC = 200
# One so short has other meanings too, and would find their papers.
_LONGEST_ABBREVIATION = 4
# Asking for humans[mh] would lose every citation that is not indexed yet.
_NOT_ANIMALS = "NOT (animals[mh] NOT humans[mh])"


@dataclass(frozen=True)
class Limits:
    year_from: int | None = None
    year_to: int | None = None
    designs: Sequence[str] = ()
    age: str = ""
    humans: bool = False


class Question(NamedTuple):
    """`topic` is the text less any words that named the view; `concept` is what it means."""

    topic: str
    view: str
    concept: Concept | None


def understand(text: str, view: str, vocabulary: Vocabulary) -> Question:
    text = " ".join(text.split())
    if not is_plain(text):
        return Question(text, view, None)
    plain = text.rstrip("?. ")
    cued = [
        (found["after"] or found["before"], name)
        for name, cue in _CUES.items()
        if (found := cue.fullmatch(plain))
    ]
    for topic, its_view in [(plain, view), *cued]:
        senses = [c for c in vocabulary.lookup(topic) if group(c.type) in _SEED_GROUPS]
        if senses:
            return Question(topic, its_view, senses[0])
    return Question(text, view, None)


def is_plain(text: str) -> bool:
    """Whether it could be a concept's name, rather than a query in PubMed's language."""
    return len(text) <= _LONGEST_TOPIC and not _SYNTAX.search(text)


def guided_query(question: Question, limits: Limits, library: bool) -> str:
    """A concept gets its view's query; anything else is searched as typed."""
    query = _about(question, limits, library)
    clauses = list(_clauses(limits))
    if not query or not clauses:
        return query
    return " ".join([query if question.concept else f"({query})", *clauses])


def _about(question: Question, limits: Limits, library: bool) -> str:
    if question.concept is None:
        return question.topic
    view, concept = VIEWS[question.view], question.concept
    write = view.library_query if library else replace(view, trials=False).guided_query
    query = write(concept)
    trials = "" if library or limits.designs else view.guided_query(concept).removeprefix(query)
    # Authors write "statins", and a citation that is not indexed yet has only its authors' words.
    typed = question.topic
    if len(typed) > _LONGEST_ABBREVIATION and typed.lower() not in query.lower():
        query = f"({query} OR ({write(Concept('', typed, concept.type))}))"
    return query + trials


def _clauses(limits: Limits) -> list[str]:
    designs = " OR ".join(DESIGN_LIMITS[name]["clause"] for name in limits.designs)
    age = AGE_LIMITS[limits.age]["clause"] if limits.age else ""
    clauses = [f"AND ({clause})" for clause in (designs, age) if clause]
    if limits.year_from or limits.year_to:
        clauses.append(f"AND {limits.year_from or 1800}:{limits.year_to or 3000}[dp]")
    return [*clauses, _NOT_ANIMALS] if limits.humans else clauses
