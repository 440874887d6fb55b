"""From an extraction to the paper that is stored and summarized."""

import re
from collections.abc import Sequence
from dataclasses import replace

from summarizer import versions
from summarizer.appraisal.designs import design
from summarizer.appraisal.participants import participants
from summarizer.appraisal.trials import read_as_study
from summarizer.records import Citation, Extraction, Paper, Predication, Study
from summarizer.vocabulary import Vocabulary

APPRAISAL_VERSION = str(versions.APPRAISAL)

_WITH_PARTICIPANTS = ("meta-analysis", "rct", "trial", "observational", "unknown")
_WITH_ARMS = ("meta-analysis", "rct", "trial")
_CONTROLS = ("placebo", "usual care", "standard care", "sham", "no treatment", "waiting list")
_PLACEBO_RUN_IN = re.compile(r"placebo (?:run-in|wash-?out|lead-in|baseline|period|phase)")


def to_paper(extraction: Extraction, vocabulary: Vocabulary) -> Paper:
    citation = extraction.citation
    if vocabulary.is_retracted(citation.pmid):
        citation = replace(citation, retracted=True)
    study = Study(design(citation))
    if study.design in _WITH_PARTICIPANTS:
        size, population = participants(citation.text)
        study = study._replace(size=size, population=population)
    if study.design in _WITH_ARMS:
        study = study._replace(comparator=_comparator(citation, extraction.predications))
    predications = read_as_study(extraction)
    return Paper(citation, study, extraction.mentions, predications, extraction.source)


def _comparator(citation: Citation, predications: Sequence[Predication]) -> str:
    """The first treatment that another is compared with, and any inactive control."""
    text = _PLACEBO_RUN_IN.sub("", citation.text.lower())
    active = [p.object.concept.name for p in predications if p.predicate == "COMPARED_WITH"]
    inactive = [control for control in _CONTROLS if f" {control}" in text]
    return "; ".join(active[:1] + inactive[:1])
