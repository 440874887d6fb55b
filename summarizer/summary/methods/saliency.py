"""Conventional saliency: Hahn and Reimer's tests as NLM applies them, and degree centrality."""

from collections import Counter
from collections.abc import Collection, Container, Mapping, Sequence
from statistics import fmean, pstdev

from summarizer.summary.corpus import Statement, count_by

_Triple = tuple[str, str, str]


def hahn_reimer(
    statements: Sequence[Statement], common: Container[str], more_relations: bool = False
) -> list[Statement]:
    """Frequent statements between salient concepts; with `more_relations`, all between them."""
    if not statements:
        return []
    counts = count_by(statements, _triple)
    concepts = _salient_concepts(counts)
    kept = {triple for triple in counts if triple[0] in concepts and triple[2] in concepts}
    if not more_relations:
        balanced = _balanced(counts, common)
        mean = fmean(balanced.values())
        kept = {triple for triple in kept if balanced[triple] > mean}
    return [s for s in statements if _triple(s) in kept]


def centrality(statements: Sequence[Statement], seeds: Container[str]) -> list[Statement]:
    """Statements among the seeds and the concepts with unusually many neighbours."""
    links = {frozenset((s.subject.id, s.object.id)) for s in statements}
    degree = Counter(concept for link in links for concept in link if concept not in seeds)
    threshold = one_deviation_up(degree.values())
    central = {concept for concept, count in degree.items() if count >= threshold}
    return [
        s
        for s in statements
        if all(c.id in central or c.id in seeds for c in (s.subject, s.object))
    ]


def one_deviation_up(counts: Collection[int]) -> float:
    return fmean(counts) + pstdev(counts) if counts else 0.0


def _triple(statement: Statement) -> _Triple:
    return statement.subject.id, statement.label, statement.object.id


def _salient_concepts(counts: Mapping[_Triple, int]) -> set[str]:
    occurrences: Counter[str] = Counter()
    distinct: Counter[str] = Counter()
    for (subject, _, target), count in counts.items():
        for concept in subject, target:
            occurrences[concept] += count
            distinct[concept] += 1
    mean, total, others = fmean(occurrences.values()), distinct.total(), len(distinct) - 1
    return {
        concept
        for concept, count in occurrences.items()
        if count >= mean or distinct[concept] * others >= total - distinct[concept]
    }


def _balanced(counts: Mapping[_Triple, int], common: Container[str]) -> dict[_Triple, int]:
    """Counts with the rarer predicates scaled up, so that the common ones do not swamp the mean."""
    by_predicate: Counter[str] = Counter()
    for (_, label, _), count in counts.items():
        by_predicate[label.removeprefix("NEG_")] += count
    frequent = [count for name, count in by_predicate.items() if name in common]
    others = [count for name, count in by_predicate.items() if name not in common]
    factor = 1 + int(fmean(frequent) / fmean(others)) if frequent and others else 1
    return {
        triple: count if triple[1].removeprefix("NEG_") in common else count * factor
        for triple, count in counts.items()
    }
