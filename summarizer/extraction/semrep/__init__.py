"""Runs an installed SemRep, and fits its reading to the citation and the vocabulary."""

from summarizer.extraction.semrep.runner import SemRepExtractor

__all__ = ["SemRepExtractor"]
