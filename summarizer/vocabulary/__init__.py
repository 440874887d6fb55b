"""Concepts, their names and their relations, compiled once into a store that processes share."""

from summarizer.vocabulary.reader import Vocabulary
from summarizer.vocabulary.store import installed_version

__all__ = ["Vocabulary", "installed_version"]
