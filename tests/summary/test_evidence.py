from math import prod

import pytest

from summarizer.export.summary_text import summary_to_text
from summarizer.summary import FLAGS, SCORE_PARTS, to_graph
from tests.summary.papers import names, triples

FOR, AGAINST = "Digoxin TREATS Heart failure", "Digoxin NEG_TREATS Heart failure"


def only(summary):
    [answer] = *summary.answers, *summary.unsupported
    return answer


@pytest.mark.parametrize(
    ("claims", "stance"),
    [
        ([FOR, FOR, FOR], "supporting"),
        ([f"{FOR} ?"], "studied"),
        ([f"{FOR} ~"], "studied"),
        ([f"{AGAINST} ~"], "studied"),
        ([f"{FOR} @objective ?", f"{FOR} @results"], "supporting"),
        ([f"{FOR} @background", f"{FOR} @title", f"{AGAINST} @results"], "against"),
        ([f"{AGAINST} @results", f"{FOR} @conclusions"], "supporting"),
        ([f"{FOR} @background", f"{AGAINST} @results", f"{FOR} @results"], "studied"),
        ([f"{FOR} @background", f"{AGAINST} @conclusions ~"], "studied"),
    ],
)
def test_a_paper_has_one_voice(papers, claims, stance):
    pmids = papers.add(*claims)
    tally = only(papers.summary("Heart failure")).tally
    assert getattr(tally, stance) == pmids == tally.supporting + tally.against + tally.studied


def test_stronger_designs_and_agreement_rank_higher(papers):
    papers.add("Atenolol TREATS Hypertension", times=4, design="case-report")
    papers.add("Enalapril TREATS Hypertension", times=3)
    papers.add("Losartan TREATS Hypertension", times=3)
    papers.add("Losartan NEG_TREATS Hypertension")
    answers = papers.summary("Hypertension").answers
    assert names(answers) == ["Enalapril", "Losartan", "Atenolol"]
    assert answers[1].parts == {"support": 6, "agreement": 0.75, "focus": 1}
    assert answers[1].score == prod(answers[1].parts.values())
    assert set(answers[1].parts) <= set(SCORE_PARTS)
    assert answers[1].flags == ("contested",)
    assert answers[1].edges[0].contested


def test_what_failed_or_was_only_studied_is_listed_apart(papers):
    papers.add(FOR)
    papers.add("Nifedipine TREATS Heart failure")
    papers.add("Nifedipine NEG_TREATS Heart failure", times=2)
    papers.add("Insulin TREATS Heart failure ?", times=9)
    papers.add("Exercise TREATS Heart failure")
    papers.add("Exercise NEG_TREATS Heart failure")
    summary = papers.summary("Heart failure")
    assert [(a.concept.name, a.flags) for a in (*summary.answers, *summary.unsupported)] == [
        ("Digoxin", ("limited",)),
        ("Exercise", ("divided",)),
        ("Nifedipine", ("mostly-failed",)),
        ("Insulin", ("only-studied",)),
    ]


def test_one_strong_paper_against_one_weak_is_divided(papers):
    papers.add(FOR, design="review")
    papers.add(AGAINST, design="meta-analysis")
    assert only(papers.summary("Heart failure")).flags == ("divided",)


def test_a_retracted_paper_is_shown_and_counts_for_nothing(papers):
    retracted = papers.add(FOR, times=3, retracted=True)
    summary = papers.summary("Heart failure")
    answer = only(summary)
    assert (summary.answers, answer.flags, answer.score) == ((), ("retracted",), 0)
    assert (answer.tally.retracted, answer.tally.supporting) == (retracted, ())
    assert summary.warnings[-1].startswith("Every paper here was retracted")
    assert (summary.citations, summary.patterns) == (3, ())


def test_a_drug_with_no_recent_papers_is_flagged(papers):
    papers.add(FOR, times=2, year=1999)
    papers.add("Losartan TREATS Heart failure", times=2, year=2020)
    digoxin, losartan = papers.summary("Heart failure").answers
    assert (digoxin.flags, losartan.flags) == (("no-recent-papers",), ())
    assert digoxin.papers_by_year == {1999: 2}


@pytest.mark.parametrize(
    ("claim", "flag"),
    [
        ("Digoxin CAUSES Mortality", "raised-mortality"),
        (f"{AGAINST} #contraindicated", "contraindicated"),
        ("Digoxin NEG_TREATS Patients #withdrawn", "withdrawn"),
    ],
)
def test_a_grave_harm_is_flagged_and_listed_first(papers, claim, flag):
    papers.add(FOR, "Digoxin CAUSES Nausea", "Digoxin NEG_CAUSES Edema", times=5)
    grave = papers.add(claim)
    [answer] = papers.summary("Heart failure").answers
    assert answer.flags == (flag,)
    assert flag in FLAGS
    assert answer.harms[0].evidence[0].paper.citation.pmid == grave[0]
    assert triples(answer.harms[1:]) == ["Digoxin CAUSES Nausea"]


def test_deaths_only_observed_with_a_drug_are_listed_without_the_flag(papers):
    papers.add(FOR, times=2)
    papers.add("Digoxin PREDISPOSES Mortality @results", design="observational")
    [answer] = papers.summary("Heart failure").answers
    assert (answer.flags, triples(answer.harms)) == ((), ["Digoxin PREDISPOSES Death"])


def test_death_and_mortality_are_one_harm(papers):
    papers.add(FOR, "Digoxin CAUSES Death", times=2)
    papers.add("Digoxin CAUSES Mortality/qnco")
    [harm] = papers.summary("Heart failure").answers[0].harms
    assert (harm.object.name, len(harm.tally.supporting)) == ("Death", 3)


def test_the_text_names_contraindications_in_other_conditions(papers):
    papers.add(FOR, "Digoxin NEG_TREATS Asthma #contraindicated", times=2)
    summary = papers.summary("Heart failure")
    assert summary.answers[0].flags == ()
    assert "said to be contraindicated in: Asthma" in summary_to_text(summary)


def test_a_denied_or_doubted_harm_raises_no_flag(papers):
    papers.add(FOR, "Digoxin NEG_CAUSES Mortality", "Digoxin PREDISPOSES Mortality ?", times=2)
    [answer] = papers.summary("Heart failure").answers
    assert (answer.flags, answer.harms) == ((), ())


def test_answers_are_grouped_by_class_with_non_drugs_apart(papers):
    for subject in "Enalapril", "ACE inhibitors", "Exercise", "Acupuncture", "Digoxin":
        papers.add(f"{subject} TREATS Hypertension")
    assert {a.concept.name: a.group for a in papers.summary("Hypertension").answers} == {
        "Enalapril": "Angiotensin-Converting Enzyme Inhibitors",
        "Angiotensin-Converting Enzyme Inhibitors": "Angiotensin-Converting Enzyme Inhibitors",
        "Exercise": "Diet, exercise and behaviour",
        "Acupuncture Therapy": "Procedures and care",
        "Digoxin": "Other drugs and substances",
    }


def test_head_to_head_comparisons(papers):
    both = "Losartan TREATS Hypertension", "Atenolol TREATS Hypertension"
    papers.add(both[0])
    better = papers.add(*both, "Atenolol LOWER_THAN Losartan")
    worse = papers.add(*both, "Atenolol HIGHER_THAN Losartan", "Losartan COMPARED_WITH Atenolol")
    same = papers.add(*both, "Losartan SAME_AS Atenolol")
    other_scale = papers.add(*both, "Losartan HIGHER_THAN Atenolol #cost")
    papers.add("Losartan HIGHER_THAN Atenolol", "Losartan TREATS Migraine")
    summary = papers.summary("Hypertension")
    [c] = summary.comparisons
    assert (c.first.name, c.first_better, c.second_better) == ("Losartan", better, worse)
    assert (c.no_difference, c.compared) == (same, other_scale)
    assert not any(answer.tally.against for answer in summary.answers)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"year_from": 2010}, {"Losartan", "Insulin"}),
        ({"year_to": 2000}, {"Atenolol"}),
        ({"designs": frozenset({"review", "preclinical"})}, {"Atenolol", "Insulin"}),
        ({"humans_only": True}, {"Atenolol", "Losartan", "Exercise"}),
        ({"min_papers": 5}, {"Insulin"}),
    ],
)
def test_filters_apply_before_summarizing(papers, options, expected):
    papers.add("Atenolol TREATS Hypertension", year=2000, design="review", times=2)
    papers.add("Losartan TREATS Hypertension", year=2010)
    papers.add("Insulin TREATS Hypertension", year=2020, design="preclinical", times=8)
    papers.add("Exercise TREATS Hypertension")
    summary = papers.summary("Hypertension", **options)
    assert set(names(summary.answers)) == expected
    assert {edge.subject.name for edge in summary.edges} == expected
    assert summary.citations == 12


def test_a_hidden_sentence_no_longer_counts(papers):
    papers.add(f"{FOR} @background", f"{AGAINST} @results")
    misread = next(
        e for e in papers.summary("Heart failure").edges[0].evidence if e.stance != "for"
    )
    assert names(papers.summary("Heart failure", hidden={misread.key}).answers) == ["Digoxin"]


def test_the_graph_keeps_the_best_nodes_and_parallel_edges(papers):
    papers.add("Aspirin TREATS Stroke", "Aspirin PREVENTS Stroke", "Aspirin CAUSES Stroke", times=3)
    papers.add("Warfarin PREVENTS Stroke", times=2)
    papers.add("Heparin TREATS Stroke")
    summary = papers.summary("Stroke")
    graph = to_graph(summary, nodes=3)
    assert [c.name for _, c in graph.nodes(data="concept")] == ["Stroke", "Aspirin", "Warfarin"]
    assert set(graph["MESH:D001241"]["MESH:D020521"]) == {"TREATS", "PREVENTS", "CAUSES"}
    assert len(to_graph(summary, nodes=None)) == 4


def test_the_graph_shows_failures_before_context_and_goes_on_only_through_answers(papers):
    papers.add("Heart failure ISA Heart diseases", "Angina ISA Heart diseases", times=9)
    papers.add("Ethanol/hops CAUSES Heart failure", times=8)
    papers.add(FOR, times=4)
    papers.add(FOR, times=2)
    papers.add("Nifedipine NEG_TREATS Heart failure", times=3)
    papers.add("Losartan TREATS Heart failure", times=2)
    assert [edge.subject.name for edge in papers.summary("Heart failure").edges] == [
        "Digoxin",
        "Nifedipine",
        "Losartan",
        "Ethanol",
        "Heart Failure",
    ]
