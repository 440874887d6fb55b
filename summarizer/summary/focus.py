"""Tells a treatment for the seed from one that its patients take for something else.

Trials of enalapril in diabetes are many, but nearly all also name hypertension or nephropathy.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from summarizer.records import Concept, Edge, Paper
from summarizer.summary.outcomes import goal, measured
from summarizer.summary.scope import Scope
from summarizer.summary.trials import BENEFITS
from summarizer.summary.type_groups import CONDITION

# A drug with few papers is judged mostly by its class, which counts as this many papers.
_CLASS_PAPERS = 2


def focus(edges: Mapping[Concept, Sequence[Edge]], scope: Scope) -> dict[Concept, float]:
    """For each treatment, the share of its papers that give it for no other condition."""
    is_rival = cache(lambda concept: _is_rival(concept, scope))
    papers: Counter[str] = Counter()
    focused: Counter[str] = Counter()
    classes = {}
    for concept, own in edges.items():
        treating = (e for e in own if e.predicate == "TREATS" and e.subject == concept)
        sources = {item.paper.citation.pmid: item.paper for e in treating for item in e.evidence}
        standing = [paper for paper in sources.values() if not paper.citation.retracted]
        alone = sum(not any(map(is_rival, _conditions(paper, concept))) for paper in standing)
        drug_class = scope.corpus.vocabulary.drug_class(concept.id) or concept
        classes[concept] = f"class {drug_class.id}"
        for key in concept.id, classes[concept]:
            papers[key] += len(standing)
            focused[key] += alone
    shares = {}
    for concept, key in classes.items():
        prior = (focused[key] + 1) / (papers[key] + 1)
        share = (focused[concept.id] + _CLASS_PAPERS * prior) / (papers[concept.id] + _CLASS_PAPERS)
        shares[concept] = share if papers[concept.id] else 1.0
    return shares


def _conditions(paper: Paper, treatment: Concept) -> set[Concept]:
    """What the paper gives the treatment for, and what else its title speaks of."""
    found = set()
    for p in paper.predications:
        if p.sentence.role == "title":
            found |= {p.subject.concept, p.object.concept}
        elif p.predicate in BENEFITS and p.subject.concept.id == treatment.id:
            found.add(p.object.concept)
    return found


def _is_rival(concept: Concept, scope: Scope) -> bool:
    """Another disease: not the seed, a broader name for it, or one of its symptoms."""
    if concept.type not in CONDITION or concept.type in ("sosy", "fndg"):
        return False
    if concept.id in scope.under or scope.corpus.is_vague(concept):
        return False
    return not any(
        concept.id in scope.corpus.vocabulary.ancestors(seed.id)
        or measured(concept.name.lower(), goal("TREATS", seed, True))
        for seed in scope.seeds
    )
