import pytest

from summarizer.appraisal.paper import to_paper
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.records import Citation, Section


@pytest.fixture(scope="session")
def read(vocabulary):
    """Reads an invented paper, whose sections are given by their labels."""
    extractor = BuiltinExtractor(vocabulary)

    def read(title, pmid="1", record=None, **sections):
        abstract = tuple(Section(label.upper(), text) for label, text in sections.items())
        [extraction] = extractor.extract([Citation(pmid, title, abstract, **record or {})])
        return to_paper(extraction, vocabulary)

    return read
