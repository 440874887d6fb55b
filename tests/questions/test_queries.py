import pytest

from semmed.backgrounds import _query as background_query
from semmed.library.query import parse
from summarizer.questions import plan_question, write_query
from summarizer.records import Concept
from summarizer.summary import VIEWS


def query_for(question, vocabulary, **options):
    return write_query(plan_question(question, vocabulary), vocabulary, **options)


def test_a_guided_query_finds_indexed_and_new_citations(vocabulary):
    query = VIEWS["prevention"].guided_query(vocabulary.lookup("type 2 diabetes")[0])
    assert query.startswith('("Diabetes Mellitus, Type 2/prevention and control"[mh] OR (')
    assert '"type 2 diabetes"[tiab:~0]' in query
    assert '"T2DM"[tiab]' in query
    assert "(prevent*[tiab] OR prophyla*[tiab])" in query
    assert '"meta-analysis"[pt]' in query


@pytest.mark.parametrize(
    ("concept", "start"),
    [
        (Concept("MESH:D1", "Warfarin", "phsu"), '("Warfarin/adverse effects"[mh] OR'),
        (Concept("MESH:C1", "zorvamab", "phsu"), '("zorvamab"[nm] OR "zorvamab"[tiab]) AND ('),
        (Concept("UMLS:C1", 'Zor "B" [x]', "phsu"), '"zor b x"[tiab:~0] AND ('),
        (Concept("MONDO:1", "wren infectious disease", "dsyn"), '("wren infection"[tiab:~0] OR'),
        (Concept("MONDO:2", "wren fever, type 2", "dsyn"), '"wren fever type 2"[tiab:~0] AND'),
    ],
)
def test_a_guided_query_uses_the_field_that_knows_the_concept(concept, start):
    assert VIEWS["adverse-effects"].guided_query(concept).startswith(start)


def test_a_library_query_has_no_tags_and_says_it_as_authors_do(vocabulary):
    query = VIEWS["prevention"].library_query(vocabulary.lookup("breast cancer")[0])
    assert query.startswith('("breast cancer" OR "breast carcinoma" OR ')
    assert query.endswith(" AND (prevent* OR prophyla*)")


def test_a_question_s_query_has_each_part_and_no_preprints(vocabulary):
    query = query_for("do statins prevent a heart attack in children", vocabulary)
    for term in '"heart attack"[tiab:~0]', '"simvastatin"[tiab]', '"Child"[mh]', "[pt]":
        assert term in query
    assert query.endswith(" NOT preprint[pt]")
    # A reader who edited it may send it to the library when PubMed is down.
    assert parse(query).translation.endswith("NOT preprint[pt]")


def test_a_search_in_pregnancy_does_not_keep_to_trials(vocabulary):
    assert "randomized" not in query_for("asthma in pregnancy", vocabulary)


@pytest.mark.usefixtures("vocabulary")
def test_a_background_tags_only_mesh_as_mesh():
    query = background_query(Concept("MONDO:1", "wren fever", "dsyn"), "pubmed")
    assert query.startswith('"wren fever"[tiab:~0] AND 20')
