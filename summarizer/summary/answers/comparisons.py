"""Head-to-head comparisons between answers, in the papers about the seed."""

from collections import defaultdict
from collections.abc import Container, Sequence

from summarizer.predicates import COMPARATIVES
from summarizer.records import Answer, Comparison, Concept, Evidence
from summarizer.summary.inquiry import Inquiry
from summarizer.summary.voting import strongest_first


def head_to_head(
    answers: Sequence[Answer], pmids: Container[str], inquiry: Inquiry
) -> list[Comparison]:
    """Most papers first. The answer that ranks higher is `first`."""
    rank = {answer.concept.id: place for place, answer in enumerate(answers)}
    by_pair: dict[tuple[int, int], list[Evidence]] = defaultdict(list)
    for s in inquiry.statements:
        if s.predicate in COMPARATIVES and s.subject.id in rank and s.object.id in rank:
            places = rank[s.subject.id], rank[s.object.id]
            evidence = (item for item in s.evidence if item.paper.citation.pmid in pmids)
            by_pair[min(places), max(places)] += evidence
    comparisons = [
        _comparison(answers[first].concept, answers[second].concept, evidence)
        for (first, second), evidence in sorted(by_pair.items())
        if evidence and not _is_own_class(answers[first], answers[second], inquiry)
    ]
    return sorted(comparisons, key=lambda c: -len({e.paper.citation.pmid for e in c.evidence}))


def _is_own_class(first: Answer, second: Answer, inquiry: Inquiry) -> bool:
    """A drug is not compared with the class that it belongs to."""
    is_class = inquiry.corpus.vocabulary.is_class
    return first.group == second.group and is_class(first.concept.id) != is_class(second.concept.id)


def _comparison(first: Concept, second: Concept, evidence: list[Evidence]) -> Comparison:
    ordered = strongest_first(evidence)
    found: dict[str, set[str]] = defaultdict(set)
    for item in ordered:
        found[item.paper.citation.pmid].add(_outcome(item, first))
    pmids: dict[str, list[str]] = {"first": [], "second": [], "same": [], "compared": []}
    for pmid, outcomes in found.items():
        decided = outcomes - {"compared"}
        # A paper that favours one on some outcomes only has not picked a winner.
        pmids[decided.pop() if len(decided) == 1 else "compared"].append(pmid)
    first_better, second_better, same, compared = map(tuple, pmids.values())
    return Comparison(first, second, first_better, second_better, same, compared, ordered)


def _outcome(item: Evidence, first: Concept) -> str:
    p = item.predication
    # A qualifier names a scale other than efficacy; SemRep's scale is not known at all.
    on_efficacy = not p.qualifier and item.paper.source == "builtin"
    if item.stance != "for" or p.predicate == "COMPARED_WITH" or not on_efficacy:
        return "compared"
    if p.predicate == "SAME_AS":
        return "same"
    subject_won = p.predicate == "HIGHER_THAN"
    return "first" if subject_won == (p.subject.concept.id == first.id) else "second"
