import pytest

from summarizer.digest.document import identify_concepts
from summarizer.linking.linker import Linker
from summarizer.records import Article, Paragraph


@pytest.fixture
def document_of(vocabulary):
    def make(*paragraphs, title="", wsd="w2w"):
        paragraphs = tuple(Paragraph(p) if isinstance(p, str) else p for p in paragraphs)
        return identify_concepts(Article(title, paragraphs), Linker(vocabulary, wsd))

    return make
