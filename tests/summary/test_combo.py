from math import log2

import pytest

from summarizer.records import Background
from summarizer.summary import count_background
from summarizer.summary.background import default_background
from summarizer.summary.combo import kld, predscal, rlogf
from tests.summary.papers import names, triples


def test_the_three_terms():
    assert kld({"TREATS": 3, "CAUSES": 1}, {"TREATS": 3, "ISA": 5}) == {"TREATS": 0.75}
    assert rlogf(8, 16) == 1.5
    assert (predscal(4), predscal(1)) == (0.5, 1)


def test_a_pattern_scores_the_product_over_novel_predications(papers):
    papers.add("Enalapril TREATS Hypertension", times=4)
    papers.add("Exercise TREATS Hypertension", "Ibuprofen CAUSES Hypertension", times=2)
    papers.add("Drug TREATS Hypertension", "Hypertension ISA Hypertension", times=5)
    background = Background({"TREATS": 1, "CAUSES": 3}, "")
    summary = papers.summary("Hypertension", method="combo", background=background)
    best = summary.patterns[0]
    assert best[:4] == ("relevance", "phsu", "TREATS", "dsyn")
    assert best.combo == pytest.approx(0.75 * log2(3) * (2 * 4 / 6) * 1)
    assert summary.stages == {
        "extracted": 13,
        "relevance": 13,
        "connectivity": 13,
        "novelty": 8,
        "saliency": 8,
    }


def test_four_patterns_are_kept_and_a_negation_scores_apart(papers):
    for times, subject in enumerate(["Insulin", "Exercise", "Acupuncture", "Atenolol"], 4):
        papers.add(f"{subject} TREATS Hypertension", times=times)
    papers.add("Vitamin D TREATS Hypertension", "Atenolol NEG_TREATS Hypertension", times=2)
    summary = papers.summary("Hypertension", method="combo")
    assert [p.subject_type for p in summary.patterns if p.kept] == ["phsu", "topp", "dora", "horm"]
    assert "NEG_TREATS" in {p.predicate for p in summary.patterns if not p.kept}
    assert "Vitamin D" not in names(summary.answers)
    assert len(summary.answers[0].tally.against) == 2


def test_connectivity_scores_by_type_but_draws_only_what_reaches_the_seed(papers):
    papers.add("Enalapril TREATS Hypertension", "Enalapril CAUSES Cough", times=3)
    papers.add("Cisplatin CAUSES Nausea", "Rhinovirus CAUSES Fever")
    summary = papers.summary("Hypertension", method="combo")
    second = [p for p in summary.patterns if p.tier == "connectivity"]
    assert [(p.subject_type, p.object_type, p.rlogf) for p in second] == [("phsu", "sosy", 2)]
    assert triples(summary.edges) == ["Enalapril TREATS Hypertension", "Enalapril CAUSES Cough"]


def test_a_background_equal_to_the_search_warns_and_spares_the_evidence_method(papers):
    papers.add("Enalapril TREATS Hypertension", "Obesity CAUSES Hypertension", times=3)
    same = count_background(papers.all, papers.vocabulary, "the search")
    combo = papers.summary("Hypertension", method="combo", background=same)
    assert "same as the search" in combo.warnings[0]
    evidence = papers.summary("Hypertension", view="auto", background=same)
    assert (names(evidence.answers), evidence.warnings) == (["Enalapril"], ())


@pytest.mark.parametrize(
    ("counts", "warning"),
    [({"CAUSES": 5}, "background lacks (TREATS)"), ({"TREATS": 99, "CAUSES": 1}, "is rarer")],
)
def test_combo_warns_when_it_may_lose_the_views_predicate(papers, counts, warning):
    papers.add("Enalapril TREATS Hypertension", "Obesity CAUSES Hypertension", times=3)
    background = Background(counts, "")
    summary = papers.summary("Hypertension", method="combo", background=background)
    assert warning in summary.warnings[0]
    assert names(papers.summary("Hypertension", background=background).answers) == ["Enalapril"]


def test_a_background_counts_novel_predications_of_papers_that_stand(papers):
    papers.add("Atenolol NEG_TREATS Asthma", "Drug TREATS Asthma", "Albuterol TREATS Asthma")
    papers.add("Aspirin CAUSES Asthma", retracted=True)
    counted = count_background(papers.all * 2, papers.vocabulary, "mine")
    assert counted == Background({"NEG_TREATS": 1, "TREATS": 1}, "mine")


def test_the_default_background_is_used_and_named(papers):
    papers.add("Enalapril TREATS Hypertension")
    summary = papers.summary("Hypertension", background=None)
    assert "2021 sample" in summary.background
    assert summary.patterns[0].kld > 0
    assert {"TREATS", "NEG_TREATS", "PREVENTS", "CAUSES"} <= set(default_background().counts)
