"""The vocabulary and extractor that this installation is set up with, opened once a process."""

from functools import lru_cache
from pathlib import Path

from django.conf import settings

from summarizer.records import Extractor
from summarizer.vocabulary import Vocabulary, installed_version


def vocabulary() -> Vocabulary:
    """The installed vocabulary; a running process picks up a newly built one."""
    directory = settings.VOCABULARY_DIR
    return _open(directory, installed_version(directory))


def extractor(wsd: str = "w2w") -> Extractor:
    return _extractor(vocabulary(), settings.SEMREP_COMMAND, wsd)


@lru_cache(maxsize=1)
def _open(directory: Path, version: str) -> Vocabulary:
    return Vocabulary.open(directory)


@lru_cache(maxsize=1)
def _extractor(vocabulary: Vocabulary, semrep_command: str, wsd: str) -> Extractor:
    if semrep_command:
        from summarizer.extraction.semrep import SemRepExtractor

        return SemRepExtractor(semrep_command, vocabulary, timeout=settings.SEMREP_TIMEOUT)
    from summarizer.extraction.builtin import BuiltinExtractor

    return BuiltinExtractor(vocabulary, wsd=wsd)
