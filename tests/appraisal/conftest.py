import pytest

from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.records import Citation, Options, Section
from summarizer.summary import Corpus, summarize, to_paper
from tests.extraction.conftest import MORE
from tests.invented import ENTRIES, build_from


class Reader:
    """From an invented abstract to what the page counts."""

    def __init__(self, vocabulary):
        self.vocabulary, self.extractor = vocabulary, BuiltinExtractor(vocabulary)

    def extraction(self, title, pmid="1", record=None, **sections):
        abstract = tuple(Section(label.upper(), text) for label, text in sections.items())
        return next(self.extractor.extract([Citation(pmid, title, abstract, **record or {})]))

    def paper(self, *arguments, **sections):
        return to_paper(self.extraction(*arguments, **sections), self.vocabulary)

    def summary(self, papers, seed, **options):
        return summarize(Corpus(papers, self.vocabulary), Options((seed,), **options))

    def stances(self, paper, seed, **options):
        summary = self.summary([paper], seed, **options)
        return {
            answer.concept.name: stance
            for answer in (*summary.answers, *summary.unsupported)
            for stance in ("supporting", "against", "studied")
            if getattr(answer.tally, stance)
        }


@pytest.fixture(scope="package")
def reader(tmp_path_factory):
    return Reader(build_from(tmp_path_factory.mktemp("vocabulary"), ENTRIES + MORE))
