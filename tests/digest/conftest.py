import pytest

from summarizer.digest.document import identify_concepts
from summarizer.digest.records import Article, Paragraph
from summarizer.extraction.linking import Linker


@pytest.fixture
def document_of(vocabulary):
    def make(*paragraphs, title="", wsd="w2w"):
        paragraphs = tuple(Paragraph(p) if isinstance(p, str) else p for p in paragraphs)
        return identify_concepts(Article(title, paragraphs), Linker(vocabulary, wsd))

    return make
