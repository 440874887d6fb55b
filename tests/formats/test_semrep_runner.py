import shlex
import sys
from pathlib import Path

import pytest

from summarizer.errors import SemMedError
from summarizer.extraction.semrep import SemRepExtractor
from summarizer.records import Citation, Section
from tests.formats.samples import TITLE, Claim, semrep_full, statements

SENTENCE = "In β-cell disease, Metformin lowers hypertension."


@pytest.fixture
def semrep(save, vocabulary):
    pmids = [*map(str, range(1, 9)), "999000000"]
    recorded = save(semrep_full(Claim(pmid, SENTENCE.replace("β", "beta")) for pmid in pmids))
    command = [sys.executable, "-S", Path(__file__).with_name("replay_semrep.py"), recorded]
    return SemRepExtractor(shlex.join(map(str, command)), vocabulary, timeout=60)


def citation(pmid, title=TITLE):
    return Citation(str(pmid), title, (Section("", SENTENCE),), year=2001)


@pytest.mark.parametrize("pmid", ["1", "local-abc"])
def test_its_predications_index_the_citations_own_text(semrep, pmid):
    (found,) = semrep.extract([citation(pmid)])
    assert (found.citation, found.source) == (citation(pmid), "semrep")
    assert statements([found]) == [
        (pmid, "Metformin", "MESH:D008687", "TREATS", "hypertension", "dsyn")
    ]


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (citation(2, "CRASH"), "status 1: Segmentation fault"),
        (citation(2, "STOP"), "printed nothing"),
        (citation(99), "printed nothing"),
    ],
)
def test_one_bad_citation_does_not_sink_its_batch(semrep, bad, error):
    found = list(semrep.extract([citation(1), bad, citation(3), citation(4)]))
    assert [len(extraction.predications) for extraction in found] == [1, 0, 1, 1]
    assert [bool(extraction.error) for extraction in found] == [False, True, False, False]
    assert error in found[1].error


def test_a_hang_is_ended(semrep):
    semrep.timeout = 0.3
    (found,) = semrep.extract([citation(1, "HANG")])
    assert found.error == "SemRep did not finish within 0.3 s"


def test_a_title_cannot_forge_a_record(semrep):
    (found,) = semrep.extract([citation(1, "Gout.\n\nPMID- oops")])
    assert (found.error, len(found.predications)) == ("", 1)


def test_a_citation_with_no_text_is_no_error(semrep):
    assert [found.error for found in semrep.extract([Citation("1"), citation(2)])] == ["", ""]


def test_failing_on_everything_is_the_installations_fault(semrep):
    with pytest.raises(SemMedError, match="one citation after another"):
        list(semrep.extract([citation(n, "CRASH") for n in range(1, 7)]))


def test_the_command_is_not_given_to_a_shell(vocabulary, tmp_path):
    list(SemRepExtractor(f"echo > {tmp_path}/made", vocabulary).extract([citation(1)]))
    assert not (tmp_path / "made").exists()


def test_a_missing_program_is_named(vocabulary, tmp_path):
    with pytest.raises(SemMedError, match=r"cannot run .*absent"):
        list(SemRepExtractor(f"{tmp_path}/absent -F", vocabulary).extract([citation(1)]))
