"""Which drug affects which, or that a study found no interaction."""

from collections.abc import Iterator

from summarizer.appraisal.changes.interactions import interaction_in
from summarizer.records import Evidence
from summarizer.summary.details.reading import Reading, mentions_in
from summarizer.summary.voting import evidence_of, votes
from summarizer.text.sentences import sentences


def interaction(item: Evidence) -> Iterator[Reading]:
    """A conclusion says that two drugs interact; it is often the results that say how."""
    paper, p, stance = item
    if stance == "against" and _is_papers_view(item):
        yield "No interaction found", p.sentence
    if p.certainty == "question" or p.negated:
        return
    pair = p.subject.concept, p.object.concept
    found_here = (s for s in sentences(paper.citation) if s.role in ("results", "conclusions"))
    for sentence in (p.sentence, *(found_here if stance == "for" else ())):
        named = [m for m in mentions_in(paper, sentence) if m.concept in pair]
        if found := interaction_in(sentence, named):
            change = f"possibly {found.change}" if p.certainty == "hedged" else found.change
            yield f"{found.affected.name}: {change} with {found.acting.name}", sentence
            return


def _is_papers_view(item: Evidence) -> bool:
    """A paper that found an interaction may also say what did not change."""
    paper, p, _ = item
    pair = {p.subject.concept, p.object.concept}
    said = (
        evidence_of(paper, other)
        for other in paper.predications
        if other.predicate == p.predicate and {other.subject.concept, other.object.concept} == pair
    )
    return all(vote.stance != "for" for vote in votes(said))
