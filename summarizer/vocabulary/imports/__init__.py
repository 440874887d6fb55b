"""Reads the files that a user can add to the vocabulary, a module a format."""
