"""Where the other readers contradict the judge, so that the page takes no side."""

from collections.abc import Sequence

from summarizer.records import Extraction, Mention, Predication, Result


def is_disputed(
    verdict: Predication, claims: Sequence[Predication], results: Sequence[Result], read: Extraction
) -> bool:
    """`claims` are the extractor's on the same pair."""
    if not verdict.negated:
        said = {p.negated for p in claims if p.sentence.start == verdict.sentence.start}
        return said == {True}
    # A trial that missed one end point is not against a condition that is its other, and was met.
    treatment, condition = _spellings(verdict.subject, read), _spellings(verdict.object, read)
    own = [
        result
        for result in results
        if not (result.harm or result.subgroup)
        and any(name in result.intervention.lower() for name in treatment)
        and any(name in result.outcome.lower() for name in condition)
    ]
    return any(r.primary for r in own) and all(r.favours == "intervention" for r in own)


def _spellings(mention: Mention, read: Extraction) -> set[str]:
    text = read.citation.text
    return {text[m.start : m.end].lower() for m in read.mentions if m.concept == mention.concept}
