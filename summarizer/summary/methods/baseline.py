"""The paper's baseline: the terms that a reader skimming the abstracts would see most."""

from collections import Counter
from collections.abc import Iterator

from summarizer.records import Concept, Mention, Paper
from summarizer.summary.inquiry import Inquiry
from summarizer.summary.methods.saliency import one_deviation_up
from summarizer.summary.views import View
from summarizer.text.sentences import sentences
from summarizer.vocabulary.type_groups import CONDITION, SUBSTANCE


def frequent_terms(inquiry: Inquiry, view: View) -> dict[Concept, int]:
    """Concepts of the kind that the view lists, named over a standard deviation above the mean."""
    papers = (paper for paper in inquiry.papers if not paper.citation.retracted)
    if view.name == "prevention":
        counts = Counter(m.concept for paper in papers for m in _beside_prevention(paper))
        wanted = {concept.type for concept in counts} - CONDITION
    else:
        counts = Counter(m.concept for paper in papers for m in paper.mentions)
        wanted = set(_listed_types(inquiry, view))
    terms = {
        concept: count
        for concept, count in counts.items()
        if concept.type in wanted
        and concept.id not in inquiry.under
        and not inquiry.corpus.is_vague(concept)
    }
    threshold = one_deviation_up(terms.values())
    return {concept: count for concept, count in terms.items() if count > threshold}


def _listed_types(inquiry: Inquiry, view: View) -> frozenset[str]:
    seed_types = {seed.type for seed in inquiry.seeds}
    if view.name == "auto" or (view.name == "treatment" and seed_types <= CONDITION):
        return SUBSTANCE
    subjects = {subject for subject, _, target in view.answers if target in seed_types}
    objects = {target for subject, _, target in view.answers if subject in seed_types}
    return frozenset(subjects | objects)


def _beside_prevention(paper: Paper) -> Iterator[Mention]:
    if "prevent" in paper.citation.text.lower():
        for sentence in sentences(paper.citation):
            if "prevent" in sentence.text.lower():
                yield from (m for m in paper.mentions if sentence.start <= m.start < sentence.end)
