import pytest

from summarizer.export.summary_json import summary_to_dict
from summarizer.summary import SeedError, suggest_seeds
from tests.summary.papers import names, triples


@pytest.mark.parametrize(
    "seed",
    [
        "MESH:D006973",
        "mesh:d006973",
        "D006973",
        "C0020538",
        " High  blood pressure ",
        "HYPERTENSION",
    ],
)
def test_a_seed_is_an_id_a_name_or_a_synonym(papers, seed):
    papers.add("Enalapril TREATS Hypertension")
    assert names(papers.summary(seed).answers) == ["Enalapril"]


def test_a_seed_may_be_known_only_to_the_predications(papers):
    papers.add("Zorvex/phsu TREATS Zorvitis/dsyn")
    assert names(papers.summary("zorvitis").answers) == ["Zorvex"]


def test_semreps_concept_of_the_same_name_joins_the_seed(papers):
    papers.add("Albuterol TREATS Asthma/dsyn")
    assert names(papers.summary("MESH:D001249", narrower=False).answers) == ["Albuterol"]


def test_a_misspelt_seed_gets_suggestions(papers):
    with pytest.raises(SeedError, match="did you mean: Hypertension") as raised:
        papers.summary("hypertenshun")
    assert raised.value.suggestions[0].id == "MESH:D006973"


def test_an_unknown_seed_is_told_what_the_papers_are_about(papers):
    papers.add("Albuterol TREATS Asthma")
    with pytest.raises(SeedError, match="mostly about: Asthma"):
        papers.summary("qqq")


def test_an_ambiguous_seed_is_settled_by_the_papers_or_else_by_the_reader(papers):
    with pytest.raises(SeedError, match="ambiguous") as raised:
        papers.summary("cold")
    assert {c.name for c in raised.value.suggestions} == {"Common Cold", "Cold Temperature"}
    papers.add("Ibuprofen TREATS Common cold")
    assert papers.summary("cold").seeds[0].name == "Common Cold"


def test_a_seed_with_no_predications_names_the_next_step(papers):
    papers.add("Albuterol TREATS Asthma")
    summary = papers.summary("Epilepsy")
    assert not summary.edges
    assert (
        "no predications about Epilepsy; choose another seed, such as Asthma" in summary.warnings[0]
    )


def test_a_narrower_concept_counts_under_the_seed_and_keeps_its_name(papers):
    papers.add("Enalapril TREATS Hypertension")
    papers.add("Enalapril TREATS Essential hypertension")
    summary = papers.summary("Hypertension")
    assert len(summary.answers[0].tally.supporting) == 2
    assert triples(summary.edges) == ["Enalapril TREATS Hypertension"]
    exported = {edge["object"]["name"] for edge in summary_to_dict(summary)["edges"]}
    assert exported == {"Hypertension", "Essential Hypertension"}
    assert len(papers.summary("Hypertension", narrower=False).answers[0].tally.supporting) == 1


@pytest.mark.parametrize(
    ("seed", "other"),
    [("Hypertension", "Pulmonary hypertension"), ("Stroke", "Hemorrhagic stroke")],
)
def test_a_different_condition_is_not_folded_in(papers, seed, other):
    papers.add(f"Bosentan/phsu TREATS {other}", times=5)
    papers.add(f"Aspirin TREATS {seed}")
    assert names(papers.summary(seed).answers) == ["Aspirin"]


def test_several_seeds_share_one_list(papers):
    papers.add("Atenolol TREATS Hypertension")
    papers.add("Atenolol TREATS Angina")
    [answer] = papers.summary("Hypertension", "Angina", "MESH:D006973").answers
    assert (len(answer.tally.supporting), len(answer.edges)) == (2, 2)


def test_a_class_as_seed_takes_in_its_drugs(papers):
    papers.add("Enalapril CAUSES Cough")
    assert names(papers.summary("ACE inhibitors", view="adverse-effects").answers) == ["Cough"]


def test_a_vague_seed_is_still_summarized(papers):
    papers.add("Aspirin PREVENTS Cardiovascular diseases")
    assert names(papers.summary("Cardiovascular diseases").answers) == ["Aspirin"]


@pytest.mark.parametrize(
    ("query", "view", "best"),
    [
        ("", "treatment", "Heart Failure"),
        ("", "auto", "Hypertension"),
        ("", "interactions", "Warfarin"),
        ("warfarin in congestive heart failure?", "treatment", "Heart Failure"),
        ("warfarin in congestive heart failure", "adverse-effects", "Warfarin"),
        ('"Heart Failure/drug therapy"[Mesh] AND 2020[dp]', "treatment", "Heart Failure"),
        ("(drug OR therapy) NOT (asthma OR stroke) AND heart failure", "auto", "Heart Failure"),
        ("metformin", "treatment", "Metformin"),
        ("epilepsy", "treatment", "Epilepsy"),
    ],
)
def test_suggestions_come_from_the_query_and_then_the_results(papers, query, view, best):
    papers.add("Hypertension PROCESS_OF Patients", "Warfarin TREATS Patients", times=3)
    papers.add("Digoxin TREATS Heart failure")
    papers.add("Digoxin TREATS Heart failure", "Metformin TREATS Asthma")
    assert suggest_seeds(papers.corpus(), query, view, 3)[0].name == best
