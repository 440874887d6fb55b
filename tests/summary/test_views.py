import pytest

from tests.summary.papers import names, triples

CASES = [
    ("treatment", "Stroke", "Heparin TREATS Stroke", "Heparin"),
    ("treatment", "Warfarin", "Warfarin TREATS Thrombosis", "Thrombosis"),
    ("prevention", "Obesity", "Exercise PREVENTS Obesity", "Exercise"),
    ("adverse-effects", "Warfarin", "Warfarin CAUSES Bleeding", "Hemorrhage"),
    ("adverse-effects", "Cough", "Enalapril CAUSES Cough", "Enalapril"),
    ("diagnosis", "Stroke", "MRI DIAGNOSES Stroke", "Magnetic Resonance Imaging"),
    ("interactions", "Warfarin", "Amiodarone INTERACTS_WITH Warfarin", "Amiodarone"),
    ("genetics", "Stroke", "TP53 ASSOCIATED_WITH Stroke", "TP53"),
    ("pharmacogenomics", "Warfarin", "CYP2C19 AFFECTS Warfarin", "CYP2C19"),
]


@pytest.mark.parametrize(("view", "seed", "answer"), [(c[0], c[1], c[3]) for c in CASES])
def test_each_view_picks_its_own_answers(papers, view, seed, answer):
    for _, _, claim, _ in CASES:
        papers.add(claim)
    assert names(papers.summary(seed, view=view).answers) == [answer]


@pytest.mark.parametrize(("view", "seed", "claim", "answer"), CASES[:-1])
def test_auto_names_the_prominent_view(papers, view, seed, claim, answer):
    papers.add(claim, times=6)
    papers.add(f"Ibuprofen PREVENTS {seed}", f"{seed} ISA Hypotension")
    summary = papers.summary(seed, view="auto")
    assert (summary.view, summary.found_view) == ("auto", view)
    assert names(summary.answers)[0] == answer


def test_auto_lists_combos_patterns_when_they_belong_to_no_view(papers):
    papers.add("Rhinovirus CAUSES Common cold", times=3)
    summary = papers.summary("Common cold", view="auto")
    assert (summary.found_view, names(summary.answers)) == ("auto", ["Rhinovirus"])


def test_prevention_draws_an_effect_on_a_measure_but_does_not_list_it(papers):
    papers.add("Exercise PREVENTS Hypertension", "Exercise AFFECTS Blood pressure", times=2)
    papers.add("Insulin AFFECTS Blood pressure", times=2)
    summary = papers.summary("Hypertension", view="prevention")
    assert names(summary.answers) == ["Exercise"]
    assert triples(summary.edges)[1] == "Exercise AFFECTS Blood Pressure"


def test_an_interaction_is_one_edge_whichever_drug_is_named_first(papers):
    papers.add("Amiodarone INTERACTS_WITH Warfarin")
    papers.add("Warfarin INTERACTS_WITH Amiodarone")
    [edge] = papers.summary("Warfarin", view="interactions").edges
    assert len(edge.tally.supporting) == 2
