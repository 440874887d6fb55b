"""A plan's parts as a reader sees and changes them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from summarizer.queries.names import familiar, plain
from summarizer.questions.plan import Plan
from summarizer.questions.planning import plan_question
from summarizer.questions.terms import read_terms
from summarizer.vocabulary import Vocabulary

KINDS = {"seed": "About", "focus": "And", "population": "In", "words": "Words"}


class Chip(NamedTuple):
    """`kind` is a key of KINDS."""

    kind: str
    text: str


def chips_of(plan: Plan, vocabulary: Vocabulary) -> list[Chip]:
    seeds = [plan.subtype or familiar(plan.seed, vocabulary)] if plan.seed else []
    return [
        *(Chip("seed", text) for text in seeds),
        *(Chip("focus", familiar(concept, vocabulary)) for concept in plan.focus),
        *(Chip("population", words) for words in plan.populations),
        *(Chip("words", words) for words in plan.words),
    ]


def revise(plan: Plan, chips: Sequence[Chip], vocabulary: Vocabulary) -> Plan:
    """The plan with these parts in place of its own. With no seed, the first focus is the seed."""
    if plan.verbatim:
        return plan
    named = sorted(
        (c for c in chips if c.kind in ("seed", "focus")), key=lambda c: c.kind != "seed"
    )
    parts = [_read(chip.text, plan, vocabulary) for chip in named]
    known = list({part.seed: part for part in parts if part.seed}.values())
    people = [_people(c.text, vocabulary) for c in chips if c.kind == "population"]
    words = [plain(c.text) for c in chips if c.kind == "words"]
    words += [plain(part.question) for part in parts if not part.seed]
    revised = replace(
        plan,
        seed=known[0].seed if known else None,
        subtype=known[0].subtype if known else "",
        focus=tuple(filter(None, (part.seed for part in known[1:]))),
        populations=tuple(dict.fromkeys(filter(None, people))),
        words=tuple(dict.fromkeys(filter(None, words))),
        corrections=(*plan.corrections, *(note for part in known for note in part.corrections)),
    )
    kept = {chip.text for chip in chips_of(revised, vocabulary)}
    removed = [chip.text for chip in chips_of(plan, vocabulary)]
    unused = [*plan.unused, *removed, *(words for part in known for words in _besides(part))]
    return replace(revised, unused=tuple(dict.fromkeys(w for w in unused if w not in kept)))


def _read(text: str, plan: Plan, vocabulary: Vocabulary) -> Plan:
    """A chip that was left alone keeps its concept, whatever else its name may mean."""
    if plan.seed and text == plan.subtype:
        return Plan(text, seed=plan.seed, subtype=text)
    for concept in filter(None, (plan.seed, *plan.focus)):
        if text == familiar(concept, vocabulary):
            return Plan(text, seed=concept)
    if by_id := vocabulary.concept(text):
        return Plan(text, seed=by_id)
    return plan_question(plain(text), vocabulary)


def _besides(part: Plan) -> Iterator[str]:
    """A chip stands for one concept."""
    yield from (part.typed[concept.id] for concept in part.focus)
    yield from (*part.populations, *part.words, *part.unused)


def _people(text: str, vocabulary: Vocabulary) -> str:
    """In the words that the planner would have used: "over 70" is older adults."""
    terms, _ = read_terms(text, vocabulary)
    said = [term for term in terms if term.kind not in ("filler", "people", "with", "in")]
    return said[0].name or said[0].text if len(said) == 1 else plain(text)
