"""Sentences, clauses and the statistics in them. Knows no concepts."""
