import json
from dataclasses import replace

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.export.summary_json import summary_to_dict
from summarizer.export.summary_text import summary_to_text
from summarizer.records import Options
from summarizer.summary import (
    DESIGNS,
    FLAGS,
    METHODS,
    VIEWS,
    Corpus,
    count_background,
    summarize,
    to_graph,
)
from tests.summary.papers import BACKGROUND, Papers

CLAIMS = st.builds(
    "{} {}{} {}{}{}".format,
    st.sampled_from(["Enalapril", "Atenolol", "Exercise", "Drug", "TP53", "MRI", "Hypertension"]),
    st.sampled_from(["", "", "NEG_"]),
    st.sampled_from(["TREATS", "TREATS", "PREVENTS", "CAUSES", "INTERACTS_WITH", "HIGHER_THAN"]),
    st.sampled_from(
        ["Hypertension", "Hypertension", "Essential hypertension", "Cough", "Atenolol"]
    ),
    st.sampled_from(["", " @background", " @conclusions"]),
    st.sampled_from(["", "", " ?"]),
)
DETAILS = st.fixed_dictionaries(
    {
        "design": st.sampled_from(list(DESIGNS)),
        "year": st.sampled_from([None, 1990, 2020]),
        "retracted": st.sampled_from([False, False, False, True]),
        "times": st.integers(1, 3),
    }
)
LITERATURE = st.lists(st.tuples(st.lists(CLAIMS, max_size=4), DETAILS), max_size=10)
OPTIONS = st.builds(
    Options,
    seeds=st.sampled_from([(), ("Hypertension",), ("Atenolol",)]),
    view=st.sampled_from(["treatment"] * 4 + list(VIEWS)),
    method=st.sampled_from(list(METHODS)),
    more_relations=st.booleans(),
    min_papers=st.integers(1, 2),
)
quick = settings(max_examples=120, deadline=None)


def written(vocabulary, literature):
    papers = Papers(vocabulary)
    for claims, details in literature:
        papers.add(*claims, **details)
    return papers


@quick
@given(literature=LITERATURE, options=OPTIONS, random=st.randoms())
def test_order_and_duplicates_change_nothing(vocabulary, literature, options, random):
    papers = written(vocabulary, literature)
    shuffled = papers.all + random.sample(papers.all, len(papers.all) // 2)
    random.shuffle(shuffled)
    again = summarize(Corpus(shuffled, vocabulary), options, BACKGROUND)
    assert again == summarize(papers.corpus(), options, BACKGROUND)


@quick
@given(literature=LITERATURE, options=OPTIONS)
def test_every_edge_traces_to_a_stored_sentence(vocabulary, literature, options):
    corpus = written(vocabulary, literature).corpus()
    for edge in summary_to_dict(summarize(corpus, options, BACKGROUND))["edges"]:
        pmids = edge["for"] + edge["against"] + edge["studied"] + edge["retracted"]
        assert len(pmids) == len(set(pmids)) > 0
        wanted = edge["predicate"], {edge["subject"]["id"], edge["object"]["id"]}
        for paper in map(corpus.papers.get, pmids):
            assert wanted in [
                (p.predicate, {p.subject.concept.id, p.object.concept.id})
                for p in paper.predications
                if p.sentence.text in paper.citation.text
            ]


@quick
@given(literature=LITERATURE, options=OPTIONS, same=st.booleans())
def test_any_corpus_gives_a_result_or_a_message(vocabulary, literature, options, same):
    papers = written(vocabulary, literature)
    background = count_background(papers.all, vocabulary, "") if same else BACKGROUND
    summary = summarize(papers.corpus(), options, background)
    assert summary.answers or summary.warnings
    assert json.dumps(summary_to_dict(summary), allow_nan=False)
    assert "nan" not in summary_to_text(summary).split()
    assert summary.stages["saliency"] <= summary.stages["novelty"] <= summary.stages["connectivity"]
    assert {flag for a in summary.answers + summary.unsupported for flag in a.flags} <= set(FLAGS)


@quick
@given(literature=LITERATURE, options=OPTIONS, nodes=st.integers(1, 8))
def test_the_graph_is_connected_at_any_size(vocabulary, literature, options, nodes):
    summary = summarize(written(vocabulary, literature).corpus(), options, BACKGROUND)
    graph = to_graph(summary, nodes)
    assert len(graph) <= nodes
    assert not summary.seeds or networkx.is_weakly_connected(graph)


@quick
@given(literature=LITERATURE, options=OPTIONS)
def test_retracted_papers_change_no_answer(vocabulary, literature, options):
    papers = written(vocabulary, literature)
    options = replace(options, seeds=("Hypertension",))
    standing = [paper for paper in papers.all if not paper.citation.retracted]
    first, second = (
        [(a.concept, a.score, a.flags) for a in summarize(c, options, BACKGROUND).answers]
        for c in (papers.corpus(), Corpus(standing, vocabulary))
    )
    assert first == second


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("view", VIEWS)
def test_no_citations_give_a_plain_message(papers, method, view):
    assert papers.summary(method=method, view=view).warnings == (
        "There are no citations to summarize; broaden the search.",
    )


def test_of_two_records_of_a_paper_the_later_counts_and_a_retraction_holds(papers):
    papers.add("Aspirin TREATS Asthma", retracted=True)
    papers.add("Albuterol TREATS Asthma", version=2)
    old, new = papers.all
    new = replace(new, citation=replace(new.citation, pmid=old.citation.pmid))
    for order in [old, new], [new, old]:
        [paper] = Corpus(order, papers.vocabulary).papers.values()
        assert (paper.predications, paper.citation.retracted) == (new.predications, True)
