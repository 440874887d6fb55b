"""How often a harm came, and by how much a factor raised a risk."""

import re
from collections.abc import Iterator

from summarizer.appraisal.harms.arms import outcome_of
from summarizer.records import Evidence, Result
from summarizer.summary.details.ratios import estimate_of, interval, written
from summarizer.summary.details.reading import Reading
from summarizer.text.statistics import plain
from summarizer.vocabulary.type_groups import CONDITION

# One arm's rate, in the brackets just after the event: "nausea (12%)", "rash (n = 4, 8%)".
_OWN_RATE = re.compile(
    r" ?[(\[](?:in )?(?:n ?= ?)?(?:\d+(?: of \d+|/\d+)?(?: patients)?[,; ]+\[?)?"
    r"(\d[\d.]*) ?%\]?(?: of patients)?[)\]]"
)


def rates(item: Evidence) -> Iterator[Reading]:
    """The arms' rates where the results hold them, or else the treated arm's alone."""
    paper, p, stance = item
    drug = paper.citation.text[p.subject.start : p.subject.end].lower()
    start, end = p.sentence.start, p.sentence.end
    events = [m for m in paper.mentions if start <= m.start < end and m.concept.type in CONDITION]
    here = [r for r in paper.results if r.sentence == p.sentence and outcome_of(r, [p.object])]
    # The rate of "nausea and vomiting" is that of neither.
    own = [r for r in here if outcome_of(r, [*events, p.object])]
    for result in own:
        compared = drug in result.comparator.lower() and drug not in result.intervention.lower()
        if said := _described(result, of_comparator=compared):
            yield said, p.sentence
    if here or stance != "for" or p.object.start == p.object.end:
        return
    if rate := _OWN_RATE.match(plain(p.sentence.text), p.object.end - p.sentence.start):
        yield f"{rate[1]}% of those treated", p.sentence
    else:
        yield from estimate(item)


def estimate(item: Evidence) -> Iterator[Reading]:
    paper, p, stance = item
    found = estimate_of(p, paper) if stance != "studied" else None
    # A ratio below 1 beside a raised risk is for the other arm.
    if found and (stance == "against" or found.high > 1):
        yield written(found), p.sentence


def _described(result: Result, of_comparator: bool) -> str:
    parts = []
    if result.rates:
        own, other = result.rates[:: -1 if of_comparator else 1]
        arm = result.intervention if of_comparator else result.comparator
        parts.append(f"{own:g}% v {other:g}%" + (f" with {arm}" if arm else ""))
    if result.estimate is not None and result.low is not None and result.high is not None:
        whose = (
            f" for {result.intervention}"
            if of_comparator
            else f" v {result.comparator}" * (bool(result.comparator) and not result.rates)
        )
        name = result.measure if result.measure not in (None, "OTHER") else "estimate"
        parts.append(f"{name} {interval(result.estimate, result.low, result.high)}{whose}")
    return "; ".join(parts)
