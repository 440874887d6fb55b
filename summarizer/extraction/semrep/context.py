"""Adds what SemRep does not print: a sentence's part in its abstract, and how sure it is."""

from bisect import bisect_right
from dataclasses import replace

from summarizer.extraction.certainty import certainty, mood_of
from summarizer.records import Extraction
from summarizer.text.sentences import sentences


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
        predications.append(p._replace(certainty=certainty(p, mood_of(p))))
    return replace(extraction, predications=predications)
