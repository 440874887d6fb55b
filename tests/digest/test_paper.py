"""Sections 4.1, 4.2 and 4.4, on the invented vocabulary."""

import pytest

from summarizer.digest import paper
from summarizer.digest.document import identify_concepts
from summarizer.digest.graph import document_graph, sentence_graph
from summarizer.digest.methods import rank
from summarizer.linking.linker import Linker
from summarizer.records import Article, Paragraph
from tests.invented import build_from


def named(sentence):
    return [mention.concept.name for mention in sentence.mentions]


@pytest.fixture
def edges_of(document_of, vocabulary):
    def edges(text):
        sentences = document_of(text).sentences
        types = {m.concept.id: m.concept.type for s in sentences for m in s.mentions}
        graph = document_graph(
            [sentence_graph(s, vocabulary) for s in sentences], types, vocabulary
        )
        names = [vocabulary.concept(vertex).name for vertex in graph.vertices]
        weights = graph.weights.todok().items()
        return {(names[a], names[b]): weight for (a, b), weight in weights if names[a] < names[b]}

    return edges


def test_general_types_are_dropped(tmp_path):
    entries = "T:1; Zorvitis; dsyn; ; tree=C01.1\nT:2; Fortnight; tmco; ; tree=G01.1"
    linker, text = Linker(build_from(tmp_path, entries)), "Zorvitis lasts a fortnight."
    assert len(linker.link(text)) == 2
    document = identify_concepts(Article("", (Paragraph(text),)), linker)
    assert named(document.sentences[0]) == ["Zorvitis"]


def test_mentions_index_their_own_sentence(document_of):
    second = document_of("Aspirin is old. So is warfarin.", title="Heparin").sentences[1]
    assert [second.text[m.start : m.end] for m in second.mentions] == ["warfarin"]


def test_an_abbreviation_holds_in_later_paragraphs(document_of):
    document = document_of("We studied heart failure (HF).", "Half of them had HF.")
    assert named(document.sentences[1]) == ["Heart Failure"]


def test_disambiguation_uses_the_whole_article(document_of):
    def sense(context, wsd):
        return named(document_of(context, "The cold was severe.", wsd=wsd).sentences[1])

    assert sense("Snow fell all week.", "w2w") == ["Cold Temperature"]
    assert sense("Rhinovirus brought a cough.", "w2w") == ["Common Cold"]
    assert sense("Snow fell all week.", "none") == sense("Rhinovirus brought a cough.", "none")


def test_a_sentence_graph_has_hypernyms_but_no_top_heading(document_of, vocabulary):
    vertices = sentence_graph(document_of("Hypertension is common.").sentences[0], vocabulary)
    assert {vocabulary.concept(v).name for v in vertices} == {"Hypertension", "Vascular Diseases"}


def test_an_edge_weighs_the_smaller_depth_over_the_larger(edges_of):
    inhibitors = "Angiotensin-Converting Enzyme Inhibitors"
    assert edges_of("They took enalapril.") == {
        (inhibitors, "Antihypertensive Agents"): 2 / 3,
        (inhibitors, "Enalapril"): 3 / 4,
    }


def test_related_concepts_are_joined_across_sentences(edges_of):
    assert edges_of("Rhinovirus is small. A common cold is dull.") == {
        ("Common Cold", "Rhinovirus"): 2 / 3
    }


def test_named_concepts_of_associated_types_are_joined(edges_of):
    assert edges_of("Some had a cough. Some had hypertension. Some took digoxin.") == {
        ("Cough", "Hypertension"): 2 / 3,
        ("Hypertension", "Vascular Diseases"): 2 / 3,
    }


def test_two_relations_between_one_pair_make_one_edge(edges_of):
    assert edges_of("A common cold brings a cough.") == {("Common Cold", "Cough"): 1}


def test_the_whole_method(document_of, vocabulary):
    """ACE inhibitors is the one hub of four vertices: 3/4 + 3/4 + 2/3. Rats has no edge."""
    document = document_of("Rats ran. Enalapril works. Enalapril and captopril work. So it goes.")
    assert paper.vote(document, vocabulary).scores == [0, 2 / 4, 2.5 / 4, 0]
    assert rank(document, vocabulary, "paper").ranking == (2, 1, 0, 3)


def test_location_favours_both_ends():
    assert paper.location(5) == [1, 0.5, 0, 0.5, 1]


def test_features_are_mixed_eight_to_one_to_one(document_of):
    document = document_of(
        "It began. Aspirin helped. Aspirin cut stroke.", title="Aspirin in stroke"
    )
    assert paper.with_features(document, [0, 4, 2]) == pytest.approx(
        [0.1, 0.8 + 0.05, 0.4 + 0.1 + 0.1]
    )
