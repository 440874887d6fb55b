"""Adds what SemRep does not print: a sentence's part in its abstract, and how sure it is."""

import re
from bisect import bisect_right
from dataclasses import replace

from summarizer.records import Certainty, Extraction, Predication
from summarizer.text.sentences import sentences

# An aim takes these for granted: "in patients with gout", "statins such as simvastatin".
_PRESUPPOSED = ("ISA", "PROCESS_OF", "PART_OF", "LOCATION_OF", "ADMINISTERED_TO", "USES")
_HEDGE = re.compile(r"\b(?:may|might|could|possibl[ey]|potential(?:ly)?|putative)\b")


def in_context(extraction: Extraction) -> Extraction:
    """SemRep prints an aim as it does a finding, and an aim must not count as support."""
    if not extraction.predications:
        return extraction
    own = sentences(extraction.citation)
    ends = [sentence.end for sentence in own]
    predications = []
    for p in extraction.predications:
        index = bisect_right(ends, p.sentence.start)
        if p.sentence.text and index < len(own):
            p = p._replace(sentence=p.sentence._replace(role=own[index].role))
        predications.append(p._replace(certainty=_certainty(p)))
    return replace(extraction, predications=predications)


def _certainty(p: Predication) -> Certainty:
    if p.predicate in _PRESUPPOSED:
        return "asserted"
    if p.sentence.role in ("objective", "methods") or p.sentence.text.endswith("?"):
        return "question"
    first, last = sorted((p.subject.start - p.sentence.start, p.object.start - p.sentence.start))
    return "hedged" if _HEDGE.search(p.sentence.text, first, last) else "asserted"
