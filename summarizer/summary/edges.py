"""Gathers statements into edges, which hold a predication and its negation together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from summarizer.predicates import SYMMETRIC
from summarizer.records import Concept, Edge, Evidence
from summarizer.summary.corpus import Statement
from summarizer.summary.voting import is_contested, strongest_first, tally, votes

_Ends = tuple[Concept, str, Concept]


def gather(
    statements: Iterable[Statement], concepts: Mapping[str, Concept], under: Mapping[str, Concept]
) -> list[Edge]:
    """One edge a triple. `under` gives the seed that each narrower concept counts under."""
    named: dict[_Ends, list[Statement]] = defaultdict(list)
    for s in statements:
        named[_ends(concepts[s.subject.id], s.predicate, concepts[s.object.id])].append(s)
    folded: dict[_Ends, list[Edge]] = defaultdict(list)
    for ends in sorted(named):
        subject, predicate, target = ends
        first, second = under.get(subject.id, subject), under.get(target.id, target)
        if first.id != second.id:
            folded[_ends(first, predicate, second)].append(_edge(ends, merged(named[ends])))
    return [_fold(ends, parts) for ends, parts in folded.items()]


def merged(parts: Sequence[Statement] | Sequence[Edge]) -> tuple[Evidence, ...]:
    if len(parts) == 1:
        return parts[0].evidence
    return strongest_first(item for part in parts for item in part.evidence)


def _ends(subject: Concept, predicate: str, target: Concept) -> _Ends:
    swapped = predicate in SYMMETRIC and target.id < subject.id
    return (target, predicate, subject) if swapped else (subject, predicate, target)


def _edge(ends: _Ends, evidence: tuple[Evidence, ...], named: Sequence[Edge] = ()) -> Edge:
    cast = votes(evidence)
    return Edge(*ends, tally(cast), evidence, is_contested(cast), tuple(named))


def _fold(ends: _Ends, parts: list[Edge]) -> Edge:
    if len(parts) == 1 and (parts[0].subject, parts[0].predicate, parts[0].object) == ends:
        return parts[0]
    return _edge(ends, merged(parts), parts)
