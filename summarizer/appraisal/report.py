"""Finds the sentence of an abstract that answers the question which another raised."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from summarizer.appraisal.outcomes import (
    WORDS,
    Goal,
    failed,
    goal,
    helped,
    lost,
    measured,
    measures_another,
    names_sufferers,
)
from summarizer.records import Extraction, Mention, Predication, Sentence
from summarizer.text.sentences import sentences
from summarizer.text.significance import clause_at

# A result read across sentences is this much less sure than the aim that it answers.
_DISCOUNT = 0.85


class _Line(NamedTuple):
    """A sentence that may report a result, in lower case, with each concept's first mention."""

    sentence: Sentence
    text: str
    mentions: dict[str, Mention]
    all_arms: re.Match[str] | None


class Report:
    """The results and conclusions of one study. `aims` are the treatments that it raised."""

    def __init__(self, extraction: Extraction, aims: Sequence[Predication]) -> None:
        self._aims = aims
        self._treatments = {aim.subject.concept.id for aim in aims}
        mentions = sorted(extraction.mentions, key=lambda mention: mention.start)
        starts = [mention.start for mention in mentions]
        self._lines = []
        for s in sentences(extraction.citation):
            if s.role in ("results", "conclusions", ""):
                own = mentions[bisect_left(starts, s.start) : bisect_left(starts, s.end)]
                text, first = s.text.lower(), {m.concept.id: m for m in own[::-1]}
                self._lines.append(_Line(s, text, first, WORDS["all_arms"].search(text)))

    def result(self, aim: Predication) -> Predication | None:
        """The first sentence of the majority, in the conclusions or else in the results."""
        later = [line for line in self._lines if line.sentence.start > aim.sentence.start]
        for concluding in True, False:
            lines = (line for line in later if (line.sentence.role == "conclusions") == concluding)
            found = [reading for line in lines if (reading := self._reading(aim, line))]
            failures = [p for p in found if p.negated]
            successes = [p for p in found if not p.negated]
            if len(failures) != len(successes):
                return max(failures, successes, key=len)[0]
        return None

    def _reading(self, aim: Predication, line: _Line) -> Predication | None:
        sentence, text = line.sentence, line.text
        subject = line.mentions.get(aim.subject.concept.id) or _all_arms(line, aim)
        if not subject:
            return None
        clause = clause_at(text, at := subject.start - sentence.start)
        name = _as_outcome(aim, line)
        judged_by = self._goal(aim, line, clause, name)
        negated = not helped(clause, judged_by, name)
        if negated:
            alone = self._treatments & line.mentions.keys() == {subject.concept.id}
            if not (alone and failed(clause, judged_by, name)):
                return None
        if WORDS["untold"].search(text) or (not negated and lost(text, at)):
            return None
        qualifier = "no-better-than-placebo" if negated and "placebo" in clause else ""
        return _answered(aim, line, subject)._replace(negated=negated, qualifier=qualifier)

    def _goal(self, aim: Predication, line: _Line, clause: str, name: str) -> Goal:
        """A plain "it worked" is about the first condition, unless the clause points elsewhere."""
        own = goal(aim.predicate, aim.object.concept, False)
        rivals = [p for p in self._aims if p.subject.concept == aim.subject.concept]
        treats_another = any(
            p.predicate == "TREATS" and p.object.concept != aim.object.concept for p in rivals
        )
        preventing = name or WORDS["preventing"].search(clause)
        if aim.predicate == "PREVENTS" and treats_another and not preventing:
            return own
        goals = [goal(aim.predicate, p.object.concept, False) for p in rivals]
        if not (name or measured(clause, own)):
            if measures_another(clause, aim.object.concept):
                return own
            elsewhere = any(_as_outcome(p, line) for p in rivals)
            if elsewhere or goals[0] != own or any(measured(clause, other) for other in goals):
                return own
        return goal(aim.predicate, aim.object.concept, True)


def _answered(aim: Predication, line: _Line, subject: Mention) -> Predication:
    end = line.sentence.end
    target = line.mentions.get(aim.object.concept.id, Mention(aim.object.concept, end, end))
    return aim._replace(
        subject=subject._replace(concept=aim.subject.concept),
        object=target._replace(concept=aim.object.concept),
        sentence=line.sentence,
        negated=False,
        certainty="asserted",
        confidence=round(aim.confidence * _DISCOUNT, 2),
        qualifier="",
    )


def _as_outcome(aim: Predication, line: _Line) -> str:
    """The words that name the condition, unless they only say who was studied."""
    mention = line.mentions.get(aim.object.concept.id)
    if not mention or names_sufferers(mention, line.sentence):
        return ""
    return line.text[mention.start - line.sentence.start : mention.end - line.sentence.start]


def _all_arms(line: _Line, aim: Predication) -> Mention | None:
    """Where the sentence includes the treatment in "both drugs"."""
    if arms := line.all_arms:
        start = line.sentence.start
        return Mention(aim.subject.concept, start + arms.start(), start + arms.end())
    return None
