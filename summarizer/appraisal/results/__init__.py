"""Reads an abstract's comparisons of two arms: on what, by how much, and who did better."""

from summarizer.appraisal.results.reading import read_results

__all__ = ["read_results"]
