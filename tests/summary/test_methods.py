import pytest

from summarizer.errors import SemMedError
from summarizer.summary import METHODS
from tests.summary.papers import names, triples


@pytest.fixture
def literature(papers):
    papers.add("Enalapril TREATS Hypertension", times=12)
    papers.add("Atenolol TREATS Hypertension", times=8)
    papers.add("Exercise TREATS Hypertension", times=9)
    papers.add("Enalapril TREATS Heart failure", times=8)
    papers.add("Atenolol PREVENTS Heart failure")
    for drug in "Losartan", "Captopril", "Nifedipine":
        papers.add(f"{drug} TREATS Hypertension")
    return papers


def test_the_schema_keeps_frequent_predications_that_fit_nlms_patterns(literature):
    summary = literature.summary("Hypertension", method="schema")
    assert names(summary.answers) == ["Enalapril", "Atenolol"]
    assert "Enalapril TREATS Heart Failure" in triples(summary.edges)
    assert "Atenolol PREVENTS Heart Failure" not in triples(summary.edges)


def test_more_relations_keeps_a_rare_predication_between_salient_concepts(literature):
    summary = literature.summary("Hypertension", method="schema", more_relations=True)
    assert "Atenolol PREVENTS Heart Failure" in triples(summary.edges)
    assert "Losartan" not in names(summary.answers)


def test_process_of_does_not_swamp_the_schemas_mean(papers):
    papers.add("Asthma PROCESS_OF Children", times=30)
    papers.add("Albuterol TREATS Asthma", "Albuterol PREVENTS Asthma", times=6)
    papers.add("Albuterol TREATS Asthma", "Albuterol TREATS Cough", times=2)
    papers.add("Budesonide TREATS Asthma", "Insulin TREATS Asthma", "Aspirin TREATS Asthma")
    assert names(papers.summary("Asthma", method="schema").answers) == ["Albuterol"]


def test_the_schema_does_not_expand_through_coexistence(papers):
    papers.add("Obesity COEXISTS_WITH Hypertension", "Metformin TREATS Obesity", times=5)
    summary = papers.summary("Hypertension", method="schema", more_relations=True)
    assert summary.stages["connectivity"] == 5


def test_centrality_keeps_the_well_connected(literature):
    assert names(literature.summary("Hypertension", method="centrality").answers) == ["Enalapril"]


def test_the_baseline_lists_frequent_substances_whatever_is_said(literature):
    literature.add("Calcium NEG_TREATS Hypertension", "Drug CAUSES Cough", times=25)
    summary = literature.summary("Hypertension", method="baseline")
    assert names(summary.answers) == ["Calcium", "Enalapril"]


def test_the_prevention_baseline_reads_only_sentences_about_preventing(papers):
    papers.add("Exercise PREVENTS Stroke", times=6)
    papers.add("Aspirin PREVENTS Stroke")
    papers.add("Warfarin PREVENTS Stroke")
    papers.add("Heparin TREATS Stroke", times=9)
    summary = papers.summary("Stroke", method="baseline", view="prevention")
    assert names(summary.answers) == ["Exercise"]


@pytest.mark.parametrize("method", METHODS)
def test_neither_view_nor_method_alters_the_patterns(literature, method):
    other = literature.summary("Hypertension", view="genetics", method=method)
    assert other.patterns == literature.summary("Hypertension").patterns


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "no method is called “best”; use one of evidence"),
        ({"view": "cure"}, "no point of view"),
        ({"designs": frozenset({"poll"})}, "no study design"),
        ({"year_from": 2020, "year_to": 2010}, "swap them"),
    ],
)
def test_bad_options_are_explained(literature, options, message):
    with pytest.raises(SemMedError, match=message):
        literature.summary("Hypertension", **options)
