"""How often a harm came, and by how much a factor raised a risk."""

import re
from collections.abc import Iterator

from summarizer.appraisal.harms.arms import outcomes_of
from summarizer.predicates import HARMS
from summarizer.records import Evidence, Mention, Paper, Result, Sentence
from summarizer.summary.details.reading import Reading
from summarizer.text.statistics import RATIOS, Estimate, estimates, plain

_LINKS = HARMS | {"ASSOCIATED_WITH"}
# One arm's rate, in the brackets just after the event: "nausea (12%)", "rash (n = 4, 8%)".
_OWN_RATE = re.compile(
    r" ?[(\[](?:in )?(?:n ?= ?)?(?:\d+(?: of \d+|/\d+)?(?: patients)?[,;]? ?\[?)?"
    r"(\d[\d.]*) ?%\]?(?: of patients)?[)\]]"
)
# What may stand between a factor and the estimate in brackets after it.
_JUST_AFTER = re.compile(
    r"(?: ?\([^()]*\))?[^,;()]{0,45}[(\[][^()]{0,45}(?:\([A-Za-z]+\)[^()]{0,6})?"
)
_FOR = re.compile(r"[^A-Za-z]*(?:[Pp] ?[<=>][^A-Za-z]*)?(?:for|among) (?:[\w-]+ ){0,3}")


def rates(item: Evidence) -> Iterator[Reading]:
    """The arms' rates where the results hold them, or else the treated arm's alone."""
    paper, p, _ = item
    if not p.object.start < p.object.end or (p.certainty == "question" and not paper.results):
        return
    drug = paper.citation.text[p.subject.start : p.subject.end].lower()
    own = [r for r in paper.results if r.sentence == p.sentence and outcomes_of(r, [p.object])]
    for result in own:
        yield (
            _described(
                result,
                bool(drug)
                and drug not in result.intervention.lower()
                and drug in result.comparator.lower(),
            ),
            p.sentence,
        )
    if not own and item.stance == "for":
        rate = _OWN_RATE.match(plain(p.sentence.text), p.object.end - p.sentence.start)
        if (
            said := f"{rate[1]}% of those treated"
            if rate
            else estimate_for(p.object, paper, p.sentence, p.subject)
        ):
            yield said, p.sentence


def estimate(item: Evidence) -> Iterator[Reading]:
    paper, p, stance = item
    if stance != "studied" and (said := estimate_for(p.subject, paper, p.sentence, p.object)):
        yield said, p.sentence


def estimate_for(
    factor: Mention, paper: Paper, sentence: Sentence, other: Mention | None = None
) -> str:
    """The ratio that a sentence gives for this factor. Nothing, if it might be another's."""
    text = plain(sentence.text)
    found = estimates(text)
    if not found or "respectively" in text or factor.start == factor.end:
        return ""
    start, end = factor.start - sentence.start, factor.end - sentence.start
    kinds = [e.kind for e in found if e.kind]
    if not kinds or not RATIOS.issuperset(kinds):
        return ""
    if len(found) == 1:
        rivals = {
            p.subject.concept
            if other is None or other.start != p.subject.start
            else p.object.concept
            for p in paper.predications
            if p.sentence == sentence and p.predicate in _LINKS
        }
        own = found if rivals <= {factor.concept} else _beside(found, text, start, end)
    else:
        own = _beside(found, text, start, end)
    if not own or not own[0].is_sound:
        return ""
    # Only the first of a list is named: "age (OR 2.0, ...), smoking (1.5, ...)".
    kind = own[0].kind or (kinds[0] if len(set(kinds)) == 1 else "")
    return f"{kind} {own[0].value:g} ({own[0].low:g}–{own[0].high:g})" if kind else ""


def _beside(found: list[Estimate], text: str, start: int, end: int) -> list[Estimate]:
    """Either "OR 2 (…) for X" or "X (OR 2, …)". A sentence keeps to one of the two."""
    if all(_FOR.match(text, e.end) for e in found):
        return [e for e in found if _FOR.fullmatch(text, e.end, start)]
    following = [e for e in found if e.start >= end]
    if not following or not _JUST_AFTER.fullmatch(text, end, following[0].start):
        return []
    # In "X and Y raised it (OR 2, …; OR 3, …)" the first is not Y's.
    shared = len(following) > 1 and not re.search(
        r"[)\]][^(\[]*[a-z]{3}", text[following[0].end : following[1].start]
    )
    return [] if shared else following[:1]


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
        parts.append(f"{name} {result.estimate:g} ({result.low:g} to {result.high:g}){whose}")
    return "; ".join(parts)
