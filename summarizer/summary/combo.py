"""Saliency by Combo (Workman, Fiszman and Hurdle 2012): KLD × RlogF × PredScal."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from math import log2
from typing import Literal

from summarizer.records import Pattern
from summarizer.summary.corpus import Statement, count_by

KEPT_PER_TIER = 4

# Subject type, predicate, object type, and the type that RlogF appraises.
_Occurrence = tuple[str, str, str, str]


def kld(search: Mapping[str, int], background: Mapping[str, int]) -> dict[str, float]:
    """Each shared predicate's term of the Kullback–Leibler divergence."""
    in_search, in_background = sum(search.values()), sum(background.values())
    return {
        label: count / in_search * log2((count / in_search) / (background[label] / in_background))
        for label, count in search.items()
        if background.get(label)
    }


def rlogf(with_type: int, with_predicate: int) -> float:
    return log2(with_type) * with_type / with_predicate


def predscal(predicates: int) -> float:
    return 1 / log2(predicates) if predicates > 1 else 1.0


def combo(
    relevant: Sequence[Statement],
    connected: Iterable[Statement],
    seeds: Container[str],
    search: Mapping[str, int],
    background: Mapping[str, int],
) -> list[Pattern]:
    """Every pattern of both tiers, best first within each. All statements must be novel."""
    divergence, scale = kld(search, background), predscal(len(search))
    first = count_by(
        relevant, lambda s: (s.subject.type, s.label, s.object.type, _non_seed_type(s, seeds))
    )
    patterns = _tier("relevance", first, divergence, scale)
    winners = {p[1:4] for p in patterns if p.kept}
    shared = {occurrence[3] for occurrence in first if occurrence[:3] in winners}
    triples = count_by(connected, lambda s: (s.subject.type, s.label, s.object.type))
    second = {
        (subject, label, target, target if subject in shared else subject): count
        for (subject, label, target), count in triples.items()
        if subject in shared or target in shared
    }
    return patterns + _tier("connectivity", second, divergence, scale)


def salient(
    statements: Iterable[Statement], patterns: Iterable[Pattern], tier: str
) -> list[Statement]:
    """The statements of a tier that fit one of its kept patterns."""
    kept = {p[1:4] for p in patterns if p.kept and p.tier == tier}
    return [s for s in statements if (s.subject.type, s.label, s.object.type) in kept]


def _non_seed_type(statement: Statement, seeds: Container[str]) -> str:
    return statement.object.type if statement.subject.id in seeds else statement.subject.type


def _tier(
    tier: Literal["relevance", "connectivity"],
    occurrences: Mapping[_Occurrence, int],
    divergence: Mapping[str, float],
    scale: float,
) -> list[Pattern]:
    with_type: Counter[tuple[str, str]] = Counter()
    with_predicate: Counter[str] = Counter()
    for (_, label, _, appraised), count in occurrences.items():
        with_type[label, appraised] += count
        with_predicate[label] += count
    scored = []
    for (subject, label, target, appraised), count in occurrences.items():
        if label in divergence:
            weight = rlogf(with_type[label, appraised], with_predicate[label])
            score = divergence[label] * weight * scale
            pattern = Pattern(
                tier, subject, label, target, divergence[label], weight, scale, score, False
            )
            scored.append((-score, -count, pattern))
    best: dict[tuple[str, ...], Pattern] = {}
    for _, _, pattern in sorted(scored):
        best.setdefault(pattern[1:4], pattern)
    return [p._replace(kept=rank < KEPT_PER_TIER) for rank, p in enumerate(best.values())]
