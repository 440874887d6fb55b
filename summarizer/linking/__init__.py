"""Finds the vocabulary's concepts in a text."""
