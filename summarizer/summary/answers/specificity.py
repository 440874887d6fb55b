"""Tells a treatment for the seed from one that its patients take for something else.

Trials of enalapril in diabetes are many, but nearly all also name hypertension or nephropathy.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from summarizer.appraisal.measures import GENERAL_MEASURES, own_measures
from summarizer.predicates import BENEFITS, HARMS
from summarizer.records import Concept, Edge, Evidence, Paper
from summarizer.summary.answers.genes import gene_share
from summarizer.summary.answers.indications import Indications
from summarizer.summary.filters import relevance
from summarizer.summary.inquiry import Inquiry
from summarizer.vocabulary.type_groups import CONDITION, types

_IN_THE_BODY = types("endogenous")
# A drug with few papers is judged mostly by its class, which counts as this many papers.
_CLASS_PAPERS = 2


def specificity(edges: Mapping[Concept, Sequence[Edge]], inquiry: Inquiry) -> dict[Concept, float]:
    """For a treatment, harm or gene, the share of its papers that bear on the question; else 1."""
    harms = {concept: own[0] for concept, own in edges.items() if own[0].predicate in HARMS}
    indications = Indications(harms.values(), inquiry)
    shares = {concept: indications.harm_share(edge) for concept, edge in harms.items()}
    genes = {concept: gene_share(own, inquiry.options.view) for concept, own in edges.items()}
    genes = {concept: share for concept, share in genes.items() if share < 1}
    return dict.fromkeys(edges, 1.0) | shares | genes | _of_treatments(edges, inquiry)


def _of_treatments(
    edges: Mapping[Concept, Sequence[Edge]], inquiry: Inquiry
) -> dict[Concept, float]:
    is_rival = cache(lambda concept: _is_rival(concept, inquiry))
    papers: Counter[Concept] = Counter()
    focused: Counter[Concept] = Counter()
    for concept, own in edges.items():
        treating = (e for e in own if e.predicate in BENEFITS and e.subject == concept)
        evidence = [i for e in treating for i in e.evidence if not i.paper.citation.retracted]
        papers[concept] = len({item.paper.citation.pmid for item in evidence})
        focused[concept] = _focused_papers(evidence, is_rival)
    classes = {c: inquiry.corpus.vocabulary.drug_class(c.id) or c for c in edges}
    class_papers: Counter[Concept] = Counter()
    class_focused: Counter[Concept] = Counter()
    for concept, drug_class in classes.items():
        class_papers[drug_class] += papers[concept]
        class_focused[drug_class] += focused[concept]
    naming = _papers_naming({c.id for c in +papers if c.type in _IN_THE_BODY}, inquiry)
    shares = {}
    for concept in +papers:
        prior = (class_focused[classes[concept]] + 1) / (class_papers[classes[concept]] + 1)
        count = papers[concept]
        if concept.type in _IN_THE_BODY:
            # Most papers that name angiotensin or calcium measure it rather than give it.
            count = max(count, len(naming[concept.id]))
        shares[concept] = (focused[concept] + _CLASS_PAPERS * prior) / (count + _CLASS_PAPERS)
    return shares


def _papers_naming(ids: set[str], inquiry: Inquiry) -> dict[str, set[str]]:
    pmids: dict[str, set[str]] = {id: set() for id in ids}
    for s in relevance(inquiry.statements, ids):
        for id in ids & {s.subject.id, s.object.id}:
            pmids[id].update(item.paper.citation.pmid for item in s.evidence)
    return pmids


def _focused_papers(evidence: Sequence[Evidence], is_rival: Callable[[Concept], bool]) -> int:
    """Those that name no other disease, or show a benefit in the seed's own measure.

    What prevents one disease is usually given for another, so prevention always counts.
    """
    found: dict[str, bool] = {}
    for paper, p, stance in evidence:
        pmid = paper.citation.pmid
        if pmid not in found:
            found[pmid] = not any(map(is_rival, _conditions(paper, p.subject.concept)))
        if p.predicate == "PREVENTS":
            found[pmid] = True
        elif not found[pmid] and stance == "for":
            found[pmid] = bool(own_measures(p.object.concept).search(p.sentence.text.lower()))
    return sum(found.values())


def _conditions(paper: Paper, treatment: Concept) -> set[Concept]:
    """What the paper gives the treatment for, and what else its title speaks of."""
    found = set()
    for p in paper.predications:
        if p.sentence.role == "title":
            found |= {p.subject.concept, p.object.concept}
        elif p.predicate in BENEFITS and p.subject.concept.id == treatment.id:
            found |= set() if p.qualifier == "contraindicated" else {p.object.concept}
    return found


def _is_rival(concept: Concept, inquiry: Inquiry) -> bool:
    """Another disease: not the seed, a broader name for it, or one of its symptoms."""
    if concept.type not in CONDITION or concept.type in ("sosy", "fndg"):
        return False
    if concept.id in inquiry.under or inquiry.corpus.is_vague(concept):
        return False
    name = concept.name.lower()
    return not any(
        concept.id in inquiry.corpus.vocabulary.ancestors(seed.id)
        or own_measures(seed).search(name)
        or GENERAL_MEASURES.search(name)
        for seed in inquiry.seeds
    )
