"""The judge's training examples: labelled abstracts, read as the product reads them."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scripts.judge.labels import Labeller, Labels
from summarizer.appraisal.designs import design
from summarizer.appraisal.results import read_results
from summarizer.appraisal.verdicts.candidates import MAX_CONDITIONS, candidates
from summarizer.appraisal.verdicts.inputs import TREATMENTS
from summarizer.appraisal.verdicts.network import STANCES
from summarizer.appraisal.verdicts.passage import Passage, passage
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.predicates import BENEFITS
from summarizer.records import Citation, Design, Extraction, Result
from summarizer.text.sentences import sentences
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.vagueness import vagueness

UNLABELLED = -1
# One paper in this many is never trained on; it sets the temperature and the thresholds.
_HELD_OUT = 10


class Example(NamedTuple):
    """`stances` and `prevents` have a row a treatment and a column a condition."""

    pmid: str
    passage: Passage
    design: Design
    results: Sequence[Result]
    stances: NDArray[np.int64]
    prevents: NDArray[np.int64]
    sentence: int

    @property
    def held_out(self) -> bool:
        return self.pmid.isdecimal() and zlib.crc32(self.pmid.encode()) % _HELD_OUT == 0


def examples(
    labelled: Iterable[tuple[Citation, Labeller]], vocabulary: Vocabulary
) -> Iterator[Example]:
    extractor, is_vague = BuiltinExtractor(vocabulary), vagueness(vocabulary)
    for citation, labeller in labelled:
        (extraction,) = extractor.extract([citation])
        parts = sentences(citation)
        named = candidates(citation, extraction.mentions, parts, is_vague, extraction.predications)
        example = _example(extraction, passage(parts, named), labeller(named))
        if (example.stances != UNLABELLED).any():
            yield example


def _example(extraction: Extraction, read: Passage, by_condition: Mapping[str, Labels]) -> Example:
    stances, prevents = np.full((2, TREATMENTS, MAX_CONDITIONS), UNLABELLED)
    for column, mentions in enumerate(read.candidates.conditions):
        if not (labels := by_condition.get(mentions[0].concept.id)):
            continue
        for row, own in enumerate(read.candidates.treatments):
            label = labels.by_treatment.get(own[0].concept.id, "either")
            if label != "either":
                stances[row, column] = STANCES.index("studied" if label == "none" else label)
            if label in ("for", "against"):
                prevents[row, column] = _prevents(
                    labels, (own[0].concept.id, mentions[0].concept.id), extraction
                )
    start = next(filter(None, (labels.sentence_start for labels in by_condition.values())), None)
    within = (n for n, s in enumerate(read.sentences) if start and s.start <= start < s.end)
    citation, results = extraction.citation, read_results(extraction)
    return Example(
        citation.pmid, read, design(citation), results, stances, prevents, next(within, UNLABELLED)
    )


def _prevents(labels: Labels, pair: tuple[str, str], extraction: Extraction) -> int:
    """Where the set does not say, by the extractor's predications if they agree."""
    if labels.prevents is not None:
        return labels.prevents
    said = {
        p.predicate
        for p in extraction.predications
        if (p.subject.concept.id, p.object.concept.id) == pair
    } & BENEFITS
    return "PREVENTS" in said if len(said) == 1 else UNLABELLED
