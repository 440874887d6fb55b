"""Scores summaries against a reader's list of expected interventions, as the paper does."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from summarizer.records import Concept, Options, Summary
from summarizer.summary.corpus import Corpus
from summarizer.summary.filters import relevance
from summarizer.summary.inquiry import Inquiry, select
from summarizer.summary.seeds import SeedError, named_in, resolve
from summarizer.summary.views import VIEWS
from summarizer.vocabulary.type_groups import CONDITION

Stage = Literal["retrieval", "extraction", "summary"]


class Expected(NamedTuple):
    """A line of the list, and the concepts that would meet it. With none, no answer can."""

    name: str
    concepts: tuple[Concept, ...]


@dataclass(frozen=True)
class Evaluation:
    """`missed` gives the first stage at which each name was lost; `extra` is not on the list."""

    method: str
    recall: float
    precision: float
    f1: float
    found: tuple[str, ...]
    missed: Mapping[str, Stage]
    extra: tuple[str, ...]


def interpret(names: Iterable[str], corpus: Corpus) -> list[Expected]:
    """Each line as a concept; advice, such as "limit alcohol use", as the concepts that it names.

    Lines that mean the same count once.
    """
    expected: dict[object, Expected] = {}
    for name in names:
        try:
            concepts: tuple[Concept, ...] = (resolve(name, corpus),)
        except SeedError:
            concepts = tuple(corpus.vocabulary.lookup(_as_activity(name))[:1]) or tuple(
                c
                for c in named_in(name, corpus)
                if not corpus.is_vague(c) and c.type not in CONDITION
            )
        expected.setdefault(concepts or name.casefold(), Expected(name, concepts))
    return list(expected.values())


def _as_activity(advice: str) -> str:
    """`Reduce salt intake` as papers word it: `reducing salt intake`."""
    return re.sub(r"e? ", "ing ", advice, count=1)


def evaluate(
    summary: Summary, expected: Sequence[Expected], corpus: Corpus, options: Options
) -> Evaluation:
    """A drug meets an expected class that it belongs to."""
    meets = {answer.concept: _with_class(answer.concept, corpus) for answer in summary.answers}
    listed = {id for ids in meets.values() for id in ids}
    wanted = {concept.id for item in expected for concept in item.concepts}
    found = [item for item in expected if any(c.id in listed for c in item.concepts)]
    recall = len(found) / len(expected) if expected else 0.0
    extra = tuple(concept.name for concept, ids in meets.items() if not ids & wanted)
    precision = 1 - len(extra) / len(meets) if meets else 0.0
    inquiry = select(corpus, options, "")
    stated = _stated(inquiry, summary.found_view)
    named = {mention.concept for paper in inquiry.papers for mention in paper.mentions}
    mentioned = {id for concept in named for id in _with_class(concept, corpus)}
    return Evaluation(
        method=summary.method,
        recall=recall,
        precision=precision,
        f1=2 * precision * recall / (precision + recall) if found else 0.0,
        found=tuple(item.name for item in found),
        missed={
            item.name: _lost_at(item, inquiry, stated, mentioned)
            for item in expected
            if item not in found
        },
        extra=extra,
    )


def _with_class(concept: Concept, corpus: Corpus) -> set[str]:
    return {concept.id, (corpus.vocabulary.drug_class(concept.id) or concept).id}


def _stated(inquiry: Inquiry, view: str) -> set[str]:
    """The concepts that some predication joins to the seed in the way that the view asks."""
    patterns = VIEWS[view].answers
    return {
        id
        for s in relevance([*inquiry.statements, *inquiry.retracted], inquiry.under)
        if s.pattern in patterns or not patterns
        for concept in (s.subject, s.object)
        for id in _with_class(concept, inquiry.corpus)
    }


def _lost_at(item: Expected, inquiry: Inquiry, stated: set[str], mentioned: set[str]) -> Stage:
    ids = {concept.id for concept in item.concepts}
    if ids & stated:
        return "summary"
    words = re.compile(rf"(?<!\w){re.escape(item.name)}(?!\w)", re.IGNORECASE)
    if ids & mentioned or any(words.search(paper.citation.text) for paper in inquiry.papers):
        return "extraction"
    return "retrieval"
