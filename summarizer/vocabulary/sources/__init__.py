"""Readers of the vocabularies that are merged into one draft, a module a source."""
