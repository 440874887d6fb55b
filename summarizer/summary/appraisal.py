"""Reads, once a citation, how its study was done."""

from dataclasses import replace

from summarizer.records import Extraction, Paper, Study
from summarizer.summary.designs import design
from summarizer.vocabulary import Vocabulary

# Stored papers carry this; change it whenever the same extraction could be appraised differently.
APPRAISAL_VERSION = "1"


def to_paper(extraction: Extraction, vocabulary: Vocabulary) -> Paper:
    citation = extraction.citation
    if vocabulary.is_retracted(citation.pmid):
        citation = replace(citation, retracted=True)
    study = Study(design(citation))
    return Paper(citation, study, extraction.mentions, extraction.predications, extraction.source)
