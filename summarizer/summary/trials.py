"""Reads a study as a whole: one sentence raises a treatment, and another reports how it did.

An extractor sees one sentence at a time, so it takes "Effect of X in asthma" for a claim, and
misses "X did no better than placebo", which does not name the asthma.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from summarizer.extraction.sentences import sentences
from summarizer.records import Extraction, Mention, Predication, Sentence
from summarizer.summary.findings import clause_at
from summarizer.summary.outcomes import (
    WORDS,
    Goal,
    failed,
    goal,
    helped,
    lost,
    measured,
    names_sufferers,
)
from summarizer.summary.type_groups import CONDITION

BENEFITS = frozenset({"TREATS", "PREVENTS"})
# Less sure than anything read within one sentence, so it is shown after that.
_CONFIDENCE = 0.5


class _Reported(NamedTuple):
    """A sentence that may report a result. `text` is in lower case."""

    sentence: Sentence
    text: str
    mentions: Sequence[Mention]


def read_as_study(extraction: Extraction) -> list[Predication]:
    """The predications, with aims marked as such, and the result of each aim where one is given."""
    predications = [
        p._replace(certainty="question") if _is_benefit(p) and _is_aim(p) else p
        for p in extraction.predications
    ]
    raised: dict[tuple[str, str, str], Predication] = {}
    settled = set()
    for p in filter(_is_benefit, predications):
        triple = p.subject.concept.id, p.predicate, p.object.concept.id
        if p.certainty == "asserted" and p.sentence.role in ("results", "conclusions"):
            settled.add(triple)
        if p.sentence.role != "background":
            raised.setdefault(triple, p)
    if aims := [p for triple, p in raised.items() if triple not in settled]:
        report = list(_report(extraction))
        for aim in aims:
            rivals = [p for p in raised.values() if p.subject.concept == aim.subject.concept]
            predications += _result(aim, rivals, report, set(raised))
    return predications


def _is_benefit(p: Predication) -> bool:
    return p.predicate in BENEFITS and p.object.concept.type in CONDITION


def _is_aim(p: Predication) -> bool:
    """Whether the sentence says only that the treatment was tried, or to whom it was given."""
    if p.certainty != "asserted" or p.negated:
        return False
    role, text = p.sentence.role, p.sentence.text.lower()
    if role in ("objective", "methods"):
        return True
    if role == "title" and WORDS["topic"].search(text) and not WORDS["claim"].search(text):
        return True
    if p.object.start == p.object.end or not names_sufferers(p.object, p.sentence):
        return False
    if WORDS["caring_for"].search(text) and not WORDS["untold"].search(text):
        return False
    clause = clause_at(text, p.subject.start - p.sentence.start)
    return not helped(clause, goal(p.predicate, p.object.concept, True))


def _report(extraction: Extraction) -> Iterator[_Reported]:
    mentions = sorted(extraction.mentions, key=lambda mention: mention.start)
    starts = [mention.start for mention in mentions]
    for s in sentences(extraction.citation):
        if s.role in ("results", "conclusions", ""):
            own = mentions[bisect_left(starts, s.start) : bisect_left(starts, s.end)]
            yield _Reported(s, s.text.lower(), own)


def _result(
    aim: Predication,
    rivals: Sequence[Predication],
    report: Sequence[_Reported],
    raised: set[tuple[str, str, str]],
) -> list[Predication]:
    """The first sentence of the majority, in the conclusions or else in the results.

    `rivals` are all the aims of this treatment. Plain "it worked" is about the first condition.
    """
    condition = aim.object.concept
    own = goal(aim.predicate, condition, False)
    first = rivals[0].object.concept
    general = goal(
        aim.predicate, condition, first == condition or own == goal(aim.predicate, first, False)
    )
    others = [goal(p.predicate, p.object.concept, False) for p in rivals]
    treatments = {subject for subject, _, _ in raised}
    for conclusions in True, False:
        found = [
            reading
            for line in report
            if (line.sentence.role == "conclusions") == conclusions
            and line.sentence.start > aim.sentence.start
            and (reading := _reading(aim, line, own, general, others, treatments))
        ]
        failures = [p for p in found if p.negated]
        successes = [p for p in found if not p.negated]
        if len(failures) != len(successes):
            return max(failures, successes, key=len)[:1]
    return []


def _reading(
    aim: Predication,
    line: _Reported,
    own: Goal,
    general: Goal,
    others: Sequence[Goal],
    treatments: set[str],
) -> Predication | None:
    sentence, text = line.sentence, line.text
    subject = _treatment_in(line, aim)
    if not subject:
        return None
    clause = clause_at(text, at := subject.start - sentence.start)
    target = next((m for m in line.mentions if m.concept.id == aim.object.concept.id), None)
    name = ""
    if target and not names_sufferers(target, sentence):
        name = text[target.start - sentence.start : target.end - sentence.start]
    judged_by = general
    if not measured(clause, own) and any(measured(clause, other) for other in others):
        judged_by = own
    if aim.predicate == "PREVENTS" and not (name or WORDS["preventing"].search(clause)):
        judged_by = own
    negated = not helped(clause, judged_by, name)
    if negated:
        alone = {m.concept.id for m in line.mentions} & treatments == {subject.concept.id}
        if not (alone and failed(clause, judged_by, name)):
            return None
    if WORDS["untold"].search(text) or (not negated and lost(text, at)):
        return None
    return Predication(
        subject._replace(concept=aim.subject.concept),
        aim.predicate,
        Mention(aim.object.concept, *(target[1:] if target else (sentence.end, sentence.end))),
        sentence,
        negated=negated,
        confidence=_CONFIDENCE,
        qualifier="no-better-than-placebo" * (negated and "placebo" in clause),
        novel=aim.novel,
    )


def _treatment_in(line: _Reported, aim: Predication) -> Mention | None:
    """Where the sentence names the treatment, or includes it in "both drugs"."""
    for mention in line.mentions:
        if mention.concept.id == aim.subject.concept.id:
            return mention
    if arms := WORDS["all_arms"].search(line.text):
        start = line.sentence.start
        return Mention(aim.subject.concept, start + arms.start(), start + arms.end())
    return None
