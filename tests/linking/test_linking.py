from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.errors import SemMedError
from summarizer.linking.linker import Linker
from tests.invented import ENTRIES, build_from

MORE = """
MESH:D010051; Ovarian Neoplasms; neop
MESH:D006505; Hepatitis; dsyn
MESH:D056486; Chemical and Drug Induced Liver Injury; dsyn
MESH:D007023; Hypotension, Controlled; topp; induced hypotension
MESH:D011188; Potassium; elii
MESH:D016232; Endothelins; aapp
MESH:D003520; Cyclophosphamide; phsu
MESH:D004926; Escherichia coli; bact; E. coli
MESH:D000163; AIDS; dsyn
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    return build_from(tmp_path_factory.mktemp("vocabulary"), ENTRIES + MORE)


@pytest.fixture(scope="module")
def read(extended):
    """Each mention as "its words=its concept"."""

    def read(text, wsd="w2w"):
        mentions = Linker(extended, wsd).link(text)
        return [f"{text[m.start : m.end]}={m.concept.name}" for m in mentions]

    return read


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("calcium antagonists", "calcium antagonists=Calcium Channel Blockers"),
        ("in Type II diabetes.", "Type II diabetes=Diabetes Mellitus, Type 2"),
        ("β‑blockers", "β‑blockers=Adrenergic beta-Antagonists"),
        ("heart\u00a0failure", "heart\u00a0failure=Heart Failure"),
        ("amiodarone-induced", "amiodarone=Amiodarone"),
        ("losartan potassium", "losartan potassium=Losartan"),
        ("E. coli", "E. coli=Escherichia coli"),
        ("as in asthma12,13", "asthma=Asthma"),
        ("AIDS and hearing aids", "AIDS=AIDS"),
    ],
)
def test_one_mention(read, text, mention):
    assert read(text) == [mention]


@pytest.mark.parametrize(
    "text", ["", "non-diabetic", "an endothelin receptor antagonist", "BRCA12", "MRI-7", "心不全"]
)
def test_no_mention(read, text):
    assert read(text) == []


@pytest.mark.parametrize("gap", [". ", ", ", "; ", " - ", "\n\n", " ("])
def test_a_term_does_not_cross_punctuation(read, gap):
    assert read(f"heart{gap}failure") == ["heart=Heart"]


@pytest.mark.parametrize("joint", [" and ", " or ", " and/or ", "/"])
def test_coordinated_terms_share_their_head(read, joint):
    assert read(f"breast{joint}ovarian cancer") == [
        "breast=Breast Neoplasms",
        "ovarian cancer=Ovarian Neoplasms",
    ]


def test_part_of_a_chemical_name_is_not_linked(read):
    assert read("4-(phenylethynyl)morpholinyl-aspirin") == []


def test_a_cause_is_not_swallowed(read):
    assert read("captopril-induced hypotension")[1] == "hypotension=Hypotension"


def test_a_drug_induced_disorder_keeps_that_sense(read):
    injury = "Chemical and Drug Induced Liver Injury"
    assert read("Aspirin-induced hepatitis. Hepatitis ended.")[2] == f"Hepatitis={injury}"
    assert read("aspirin hepatitis")[1] == f"hepatitis={injury}"
    assert read("aspirin, hepatitis")[1] == "hepatitis=Hepatitis"
    assert read("Rhinovirus-induced hepatitis")[1] == "hepatitis=Hepatitis"


def test_an_abbreviation_holds_before_and_after_its_definition(read):
    assert read("AF: atrial fibrillation (AF). Two AFs; no af.") == [
        f"{words}=Atrial Fibrillation" for words in ("AF", "atrial fibrillation", "AF", "AFs")
    ]


def test_an_abbreviation_does_not_outlive_its_document(extended):
    linker = Linker(extended)
    linker.link("atrial fibrillation (AF)")
    assert linker.link("AF") == []


def test_a_definition_overrides_the_vocabulary(read):
    assert read("The mean risk index (MRI) rose. MRI fell.") == []


def test_a_term_runs_through_a_definition(read):
    words = "angiotensin-converting enzyme (ACE) inhibitors"
    assert read(words) == [f"{words}=Angiotensin-Converting Enzyme Inhibitors"]


@pytest.mark.parametrize(
    ("phrase", "name"),
    [("systolic HF", "Heart Failure, Systolic"), ("CC blockers", "Calcium Channel Blockers")],
)
def test_a_term_holds_an_abbreviation(read, phrase, name):
    assert (
        read(f"Heart failure (HF), calcium channel (CC). Then {phrase}.")[-1] == f"{phrase}={name}"
    )


def test_an_unknown_long_form_takes_its_head(read):
    assert read("Severe brittle asthma (SBA). SBA eased.")[-1] == "SBA=Asthma"
    assert read("Fear of pain (FOP). FOP eased.") == ["pain=Pain"]


def test_an_informal_abbreviation(read):
    assert read("Cyclophosphamide (CPX). CPX")[-1] == "CPX=Cyclophosphamide"


@pytest.mark.parametrize(
    ("wsd", "text", "sense"),
    [
        ("w2w", "cold and snow", "Cold Temperature"),
        ("w2w", "cold from rhinovirus", "Common Cold"),
        ("ppr", "cold and snow", "Cold Temperature"),
    ],
)
def test_context_decides_the_sense(read, wsd, text, sense):
    assert read(text, wsd)[0] == f"cold={sense}"


def test_without_disambiguation_or_context_the_first_sense_wins(read):
    assert read("cold and snow", "none")[0] == read("cold")[0] == "cold=Common Cold"


def test_an_unknown_method_is_named(extended):
    with pytest.raises(SemMedError, match="none, ppr, w2w"):
        Linker(extended, "best")


def test_a_long_text_gives_one_mention_a_name(read):
    assert len(read("aspirin (AS), " * 10_000)) == 20_000


PIECES = "heart|failure|(HF)|HF|and|ovarian|breast|cancer|sodium|aspirin|(|)|-|, | | | |2|İ|'s|(+)"


@settings(max_examples=300)
@given(
    pieces=st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=2)),
    gap=st.sampled_from(["", " "]),
)
def test_mentions_are_ordered_and_apart(extended, pieces, gap):
    text = gap.join(pieces)
    mentions = Linker(extended).link(text)
    assert all(0 <= mention.start < mention.end <= len(text) for mention in mentions)
    assert all(one.end <= other.start for one, other in pairwise(mentions))
