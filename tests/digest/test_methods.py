import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.digest.coverage import fitted_weights
from summarizer.digest.length import within_ratio, within_words
from summarizer.digest.methods import METHODS, make_digest, rank
from summarizer.digest.output import digest_to_text, glossary
from summarizer.digest.reading import parse_article
from summarizer.digest.records import BodySentence, Digest, Document
from summarizer.linking.linker import Linker
from summarizer.records import Paragraph
from tests.digest import article


@pytest.fixture
def digest(vocabulary):
    return make_digest(parse_article(article.jats().encode()), vocabulary, Linker(vocabulary))


def texts(digest, numbers):
    return [digest.document.sentences[n].text for n in numbers]


def place(digest, words):
    return next(n for n, text in enumerate(texts(digest, digest.ranking)) if words in text)


def of_lengths(lengths, ranking):
    sentences = tuple(BodySentence("word " * length, 0) for length in lengths)
    return Digest(Document(None, sentences, frozenset(), {}), tuple(ranking))


def test_a_short_digest_has_the_aim_the_participants_the_finding_and_the_conclusion(digest):
    openings = [" ".join(text.split()[:3]) for text in texts(digest, within_words(digest, 62))]
    assert openings == [
        "The aim of",
        "We randomly assigned",
        "Blood pressure fell",
        "Adding LWP to",
    ]


@pytest.mark.parametrize("words", ["shown in Table 1", "This was seen", "Quill et al."])
def test_pointers_dangling_sentences_and_others_findings_rank_low(digest, words):
    assert place(digest, words) > len(digest.ranking) / 2


def test_the_small_topics_stand_apart_from_the_main_one(digest):
    hubs = [{hub.name for hub in topic.hubs} for topic in digest.topics]
    assert {"Diabetes Mellitus", "Metformin", "Insulin"} in hubs
    assert {"Headache", "Nausea", "Dizziness"} in hubs
    assert any("Enalapril" in names for names in hubs)


def test_an_abbreviation_that_the_vocabulary_lacks_becomes_a_concept(digest):
    assert "Larkfield walking programme" in {hub.name for t in digest.topics for hub in t.hubs}


def test_the_glossary_has_only_what_the_digest_leaves_unexplained(digest):
    use, definition = (digest.ranking[place(digest, words)] for words in ("Adding LWP", "(LWP)"))
    assert glossary(digest.document, [use]) == {"LWP": "Larkfield walking programme"}
    assert glossary(digest.document, [definition, use]) == {}


def test_a_sentence_said_again_gives_way_to_a_new_one(document_of, vocabulary):
    claim = "Warfarin prevented stroke in older adults with atrial fibrillation"
    other = "Bleeding from the nose was the only harm that anyone reported."
    document = document_of(f"{claim}. {claim} too. {claim}. {other}")
    digest = rank(document, vocabulary, "coverage")
    assert digest.ranking[-1] == 2
    assert digest.ranking.index(3) < 3


def test_a_tables_cells_rank_last(document_of, vocabulary):
    cells = "Stroke 12 (4.1) 30 (9.9) 0.41 (0.2-0.8) 14 (5.5) 19 (6.0) P = 0.01."
    document = document_of(Paragraph(cells, ("Results",)), "Nothing else of note was seen.")
    assert rank(document, vocabulary, "coverage").ranking == (1, 0)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "text",
    ["Yes.", "Aspirin.", "We met. We talked. We left.", "Aspirin helps. Fever hurts.", "… ."],
)
def test_every_sentence_of_a_tiny_document_is_ranked_once(document_of, vocabulary, method, text):
    document = document_of(text)
    assert sorted(rank(document, vocabulary, method).ranking) == [*range(len(document.sentences))]


def test_lead_keeps_the_order_and_random_repeats_its_shuffle(digest, vocabulary):
    lead, first, second = (rank(digest.document, vocabulary, m) for m in ("lead", *["random"] * 2))
    assert list(lead.ranking) == sorted(digest.ranking)
    assert first.ranking == second.ranking != lead.ranking


def test_a_known_retraction_is_said(vocabulary):
    retracted = parse_article(article.jats(pmid="99000001").encode())
    digest = make_digest(retracted, vocabulary, Linker(vocabulary))
    assert "has been retracted" in digest_to_text(digest, [0], "")


def test_text_without_headings_gives_sections_no_weight():
    assert fitted_weights(False)["sentence"]["opens conclusions"] == 0
    assert fitted_weights(True)["sentence"]["opens conclusions"] > 0


def test_a_sentence_that_does_not_fit_is_passed_over():
    assert within_words(of_lengths([5, 30, 10, 8], [2, 1, 0, 3]), 20) == [0, 2]


@pytest.mark.parametrize(("ratio", "expected"), [(0.3, [7, 8, 9]), (0.35, [7, 8, 9]), (0.01, [9])])
def test_a_ratio_is_of_sentences(ratio, expected):
    assert within_ratio(of_lengths([5] * 10, range(9, -1, -1)), ratio) == expected


@given(st.lists(st.integers(1, 60), min_size=1), st.integers(1, 300), st.randoms())
def test_a_digest_is_in_order_within_budget_and_empty_only_if_nothing_fits(lengths, budget, random):
    chosen = within_words(
        of_lengths(lengths, random.sample(range(len(lengths)), len(lengths))), budget
    )
    assert chosen == sorted(set(chosen))
    assert sum(lengths[n] for n in chosen) <= budget
    assert bool(chosen) == (min(lengths) <= budget)


def test_without_a_heading_the_conclusions_close_the_discussion(document_of):
    texts = "We walked.", "In summary, it helped.", "Our thanks to all."
    document = document_of(*(Paragraph(text, ("Discussion",)) for text in texts))
    assert [s.part for s in document.sentences] == ["discussion", "conclusions", "discussion"]
