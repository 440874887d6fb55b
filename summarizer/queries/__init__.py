"""Writes PubMed and library queries for a concept and a point of view."""
