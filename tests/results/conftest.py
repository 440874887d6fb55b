import pytest

from summarizer.appraisal.results import read_results
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.records import Citation, Section

TITLE = "Enalapril in hypertension: a randomized trial."
METHODS = "Patients were randomly assigned to receive enalapril or placebo."


@pytest.fixture(scope="session")
def read(vocabulary):
    """The results of an invented trial whose results section is these sentences."""
    extractor = BuiltinExtractor(vocabulary)

    def results(*sentences, title=TITLE, methods=METHODS, conclusion=""):
        sections = Section("METHODS", methods), Section("RESULTS", " ".join(sentences))
        sections += (Section("CONCLUSIONS", conclusion),) if conclusion else ()
        [extraction] = extractor.extract([Citation("1", title, sections)])
        return read_results(extraction)

    return results
