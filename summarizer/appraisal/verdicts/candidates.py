"""The treatments and conditions of a paper that are worth a verdict."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from summarizer.appraisal.verdicts.unlisted import unlisted_treatments
from summarizer.extraction.proposals import NEVER_TREATMENTS
from summarizer.predicates import BENEFITS
from summarizer.records import Citation, Concept, Mention, Predication, Sentence
from summarizer.vocabulary.type_groups import CONDITION, INTERVENTION

MAX_TREATMENTS = 10
MAX_UNLISTED = 4
MAX_CONDITIONS = 4


class Candidates(NamedTuple):
    """Each treatment and condition as its mentions; the most prominent come first.

    `other_drugs` are named too seldom to be judged.
    """

    treatments: list[list[Mention]]
    conditions: list[list[Mention]]
    other_drugs: list[Mention]


def candidates(
    citation: Citation,
    found: Iterable[Mention],
    sentences: Sequence[Sentence],
    is_vague: Callable[[Concept], bool],
    claims: Iterable[Predication] = (),
) -> Candidates:
    """`claims` are the extraction's predications."""
    mentions = [m for m in found if m.start < m.end]
    title_end = len(citation.title)
    given = (
        m
        for m in mentions
        if m.concept.type in INTERVENTION and m.concept.id not in NEVER_TREATMENTS
    )
    treatments = _by_concept((m for m in given if not is_vague(m.concept)), title_end)
    unlisted = unlisted_treatments(citation, mentions, [own[0].concept for own in treatments])
    conditions = _by_concept(
        (
            m
            for m in mentions
            if m.concept.type in CONDITION and (m.start < title_end or not is_vague(m.concept))
        ),
        title_end,
    )
    closing = min((s.start for s in sentences if s.role == "conclusions"), default=title_end)
    # A condition outside the title matters if it is the most named, or recurs in the conclusions.
    prominent = [
        own
        for place, own in enumerate(conditions)
        if place == 0 or own[0].start < title_end or (len(own) > 1 and own[-1].start >= closing)
    ]
    concluded = _concluded(claims, sentences)
    also = [own for own in conditions if own[0].concept in concluded and own not in prominent]
    others = [m for own in treatments[MAX_TREATMENTS:] for m in own]
    return Candidates(
        treatments[:MAX_TREATMENTS] + unlisted[:MAX_UNLISTED],
        [*prominent, *also][:MAX_CONDITIONS],
        others,
    )


def _concluded(claims: Iterable[Predication], sentences: Sequence[Sentence]) -> set[Concept]:
    """What the conclusions, or else the last sentence, say was or was not helped."""
    closing = {s.start for s in sentences if s.role == "conclusions"}
    closing = closing or {s.start for s in sentences[-1:]}
    return {
        p.object.concept
        for p in claims
        if p.predicate in BENEFITS and p.certainty == "asserted" and p.sentence.start in closing
    }


def _by_concept(mentions: Iterable[Mention], title_end: int) -> list[list[Mention]]:
    found: dict[str, list[Mention]] = defaultdict(list)
    for mention in sorted(mentions, key=lambda mention: mention.start):
        found[mention.concept.id].append(mention)
    return sorted(found.values(), key=lambda own: (own[0].start >= title_end, -len(own)))
