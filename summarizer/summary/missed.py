"""What a summary passed over: the papers that yielded nothing, and the concepts with no claim."""

from collections import defaultdict
from dataclasses import dataclass

from summarizer.records import Concept, Summary
from summarizer.summary.filters import relevance
from summarizer.summary.inquiry import Inquiry
from summarizer.summary.views import VIEWS
from summarizer.vocabulary.type_groups import CONDITION, types

MOST_CONCEPTS = 20
_FEWEST_PAPERS = 3
# Named far more often as something measured than as something given.
_MEASURED = types("endogenous gene fndg")
# Words of every abstract, such as quality of life and universities.
_COMMONPLACE = types("physiology hlca edac acty socb")


@dataclass(frozen=True)
class Missed:
    """`silent` are the PMIDs of papers that gave no answer anything, for it or against.

    `concepts` could have been answers, with the PMIDs that name each, the most named first.
    """

    silent: tuple[str, ...]
    concepts: dict[Concept, tuple[str, ...]]


def missed(inquiry: Inquiry, summary: Summary) -> Missed:
    ranked = (*summary.answers, *summary.unsupported)
    evidence = [item for answer in ranked for edge in answer.edges for item in edge.evidence]
    evidence += [item for comparison in summary.comparisons for item in comparison.evidence]
    heard = {item.paper.citation.pmid for item in evidence}
    papers = [paper for paper in inquiry.papers if not paper.citation.retracted]
    about_seed = relevance(inquiry.statements, inquiry.under)
    claimed = {*inquiry.under, *(c.id for s in about_seed for c in (s.subject, s.object))}
    kinds = _answering_types(summary)
    naming: dict[Concept, list[str]] = defaultdict(list)
    for paper in papers:
        for concept in {mention.concept for mention in paper.mentions}:
            if concept.type in kinds and concept.id not in claimed:
                naming[concept].append(paper.citation.pmid)
    often = [
        c for c in naming if len(naming[c]) >= _FEWEST_PAPERS and not inquiry.corpus.is_vague(c)
    ]
    often.sort(key=lambda concept: (-len(naming[concept]), concept.name))
    return Missed(
        tuple(paper.citation.pmid for paper in papers if paper.citation.pmid not in heard),
        {concept: tuple(naming[concept]) for concept in often[:MOST_CONCEPTS]},
    )


def _answering_types(summary: Summary) -> set[str]:
    seeds = {seed.type for seed in summary.seeds}
    view = VIEWS[summary.found_view if VIEWS[summary.found_view].answers else "treatment"]
    kinds = {subject for subject, _, target in view.answers if target in seeds}
    if not seeds <= CONDITION:
        kinds |= {target for subject, _, target in view.answers if subject in seeds}
    return kinds - _COMMONPLACE - (_MEASURED if view.trials else set())
