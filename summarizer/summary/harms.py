"""What the papers of a search say against using an answer."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from summarizer.records import Answer, Edge
from summarizer.summary.corpus import Statement
from summarizer.summary.edges import gather
from summarizer.summary.scope import Scope
from summarizer.summary.type_groups import CONDITION, INTERVENTION

_HARMFUL = frozenset({"CAUSES", "PREDISPOSES", "COMPLICATES"})
_WARNINGS = ("contraindicated", "withdrawn")
_DEATH = re.compile(r"\bmortality\b|^death\b|sudden.* death", re.IGNORECASE)


def with_harms(answers: Sequence[Answer], scope: Scope) -> list[Answer]:
    """The answers with their harms: the gravest first, then the best attested."""
    interventions = {a.concept.id for a in answers if a.concept.type in INTERVENTION}
    statements = [s for s in scope.statements if s.subject.id in interventions and _is_harm(s)]
    harms: dict[str, list[Edge]] = defaultdict(list)
    for edge in gather(statements, scope.corpus.concepts, {}):
        if _flags(edge, scope) or edge.tally.supporting or edge.predicate not in _HARMFUL:
            harms[edge.subject.id].append(edge)
    return [_with(answer, harms[answer.concept.id], scope) for answer in answers]


def _is_harm(statement: Statement) -> bool:
    if statement.evidence.predication.qualifier in _WARNINGS:
        return statement.evidence.stance == "against"
    return statement.predicate in _HARMFUL and (
        (statement.object.type in CONDITION and not statement.vague)
        or bool(_DEATH.search(statement.object.name))
    )


def _flags(edge: Edge, scope: Scope) -> list[str]:
    """A drug that is contraindicated in some other condition has the edge, but no flag."""
    if edge.predicate in _HARMFUL and edge.tally.supporting and _DEATH.search(edge.object.name):
        return ["raised-mortality"]
    said = {item.predication.qualifier for item in edge.evidence}
    if edge.object.id not in scope.under:
        said.discard("contraindicated")
    return [warning for warning in _WARNINGS if warning in said]


def _with(answer: Answer, harms: list[Edge], scope: Scope) -> Answer:
    if not harms:
        return answer
    harms.sort(key=lambda edge: (not _flags(edge, scope), -len(edge.tally.supporting)))
    flags = dict.fromkeys(flag for edge in harms for flag in _flags(edge, scope))
    return replace(answer, harms=tuple(harms), flags=(*answer.flags, *flags))
