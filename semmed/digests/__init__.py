"""Digests of single articles: their jobs and their pages."""
