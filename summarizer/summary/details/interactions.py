"""Which drug affects which, or that a study found no interaction."""

from collections.abc import Iterator

from summarizer.appraisal.changes.interactions import interaction_in
from summarizer.records import Evidence
from summarizer.summary.details.reading import Reading, mentions_in

NONE_FOUND = "No interaction found"


def interaction(item: Evidence) -> Iterator[Reading]:
    paper, p, stance = item
    if stance == "against":
        yield NONE_FOUND, p.sentence
    if p.certainty == "question" or p.negated:
        return
    if found := interaction_in(p, [p.subject, p.object, *mentions_in(paper, p.sentence)]):
        affects = "may affect" if p.certainty == "hedged" else "affects"
        yield f"{found.acting.name} {affects} {found.affected.name}: {found.change}", p.sentence
