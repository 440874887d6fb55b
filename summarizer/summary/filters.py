"""Semantic MEDLINE's first three filters, each a function from statements to statements.

The fourth, saliency, is in `combo` and `saliency`.
"""

from collections.abc import Container, Iterable

from summarizer.summary.corpus import Statement


def relevance(statements: Iterable[Statement], seeds: Container[str]) -> list[Statement]:
    """Statements with a seed as an argument."""
    return [s for s in statements if s.subject.id in seeds or s.object.id in seeds]


def connectivity(
    statements: Iterable[Statement], relevant: Iterable[Statement], seeds: Container[str]
) -> list[Statement]:
    """The paper's form: others that share a semantic type with a non-seed argument."""
    shared = {c.type for s in relevant for c in (s.subject, s.object) if c.id not in seeds}
    return [
        s
        for s in statements
        if (s.subject.type in shared or s.object.type in shared)
        and not (s.subject.id in seeds or s.object.id in seeds)
    ]


def concept_connectivity(
    statements: Iterable[Statement], relevant: Iterable[Statement], seeds: Container[str]
) -> list[Statement]:
    """NLM's form: others that share a non-seed argument itself."""
    shared = {c.id for s in relevant for c in (s.subject, s.object) if c.id not in seeds}
    return [
        s
        for s in statements
        if (s.subject.id in shared or s.object.id in shared)
        and not (s.subject.id in seeds or s.object.id in seeds)
    ]


def novelty(statements: Iterable[Statement], seeds: Container[str] = ()) -> list[Statement]:
    """Statements with no vague argument. A seed is never too vague: the reader chose it."""
    return [s for s in statements if not s.vague or all(c in seeds for c in s.vague)]
