import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.vocabulary import semantic_types, spelling


def names(concepts):
    return [concept.name for concept in concepts]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("haemorrhages", "Hemorrhage"),
        ("β-blockers", "beta blocker"),
        ("non-steroidal", "nonsteroidal"),
        ("IL6", "IL-6"),
        ("Sjögren’s", "Sjogren"),
        ("tumours", "cancer"),
        ("metastases", "metastasis"),
        ("sulphonylureas", "sulfonylurea"),
        ("apnoea", "apnea"),
        ("immunisation", "immunization"),
        ("abscesses", "abscess"),
    ],
)
def test_spellings_share_a_key(one, other):
    assert spelling.key(one) == spelling.key(other)


@pytest.mark.parametrize(("one", "other"), [("AIDS", "aid"), ("a trophy", "atrophy")])
def test_different_words_do_not(one, other):
    assert spelling.key(one) != spelling.key(other)


@pytest.mark.parametrize("typed", ["type II diabetes", " Diabetes mellitus, type 2 "])
def test_lookup_takes_names_as_typed(vocabulary, typed):
    assert names(vocabulary.lookup(typed)) == ["Diabetes Mellitus, Type 2"]


def test_lookup_takes_a_symbol_in_any_case(vocabulary):
    assert names(vocabulary.lookup("brca1")) == ["BRCA1"]


def test_lookup_gives_every_sense(vocabulary):
    assert names(vocabulary.lookup("cold")) == ["Common Cold", "Cold Temperature"]


def test_completion_works_in_mid_word(vocabulary):
    assert names(vocabulary.complete("breast canc", 5)) == ["Breast Neoplasms"]


def test_completion_puts_disorders_before_anatomy(vocabulary):
    found = names(vocabulary.complete("hear", 10))
    assert found.index("Heart Failure") < found.index("Heart")


def test_similar_mends_a_misspelling(vocabulary):
    assert names(vocabulary.similar("metfromin", 1)) == ["Metformin"]
    assert vocabulary.similar("qqqqqq", 3) == []


def test_relations_run_both_ways(vocabulary):
    assert "MESH:D004656" in vocabulary.children("MESH:D000806")
    assert "MESH:D004656" in vocabulary.related("MESH:D000806")


def test_an_unknown_id_has_nothing(vocabulary):
    id = "UMLS:C9999999"
    assert vocabulary.concept(id) is None
    assert (vocabulary.ancestors(id), vocabulary.depth(id), vocabulary.is_vague(id)) == (
        (),
        0,
        False,
    )


@given(typed=st.text(st.characters(), max_size=12))
def test_anything_typed_gets_an_answer_within_the_limit(vocabulary, typed):
    assert len(vocabulary.complete(typed, 2)) <= 2
    assert len(vocabulary.similar(typed, 2)) <= 2
    assert all(vocabulary.concept(found.id) == found for found in vocabulary.lookup(typed))
    assert vocabulary.by_xref(typed) is None


def test_semantic_groups():
    assert semantic_types.group_name(semantic_types.group("phsu")) == "Chemicals & Drugs"
    assert semantic_types.type_name("dsyn") == "Disease or Syndrome"
