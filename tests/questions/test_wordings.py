"""Questions as clinicians type them, against the real vocabulary."""

from pathlib import Path

import pytest

from semmed.library.query import parse
from summarizer.questions import plan_question, write_query
from summarizer.tables import read_table

pytestmark = pytest.mark.real_vocabulary
CASES = read_table(Path(__file__).with_name("questions.tsv"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["question"])
def test_a_question_gets_its_plan(real_vocabulary, case):
    plan = plan_question(case["question"], real_vocabulary)
    assert plan.view == case["view"]
    expected = [case["seed"], *filter(None, case["focus"].split("|"))]
    for concept, name in zip([plan.seed, *plan.focus], expected, strict=True):
        assert concept in real_vocabulary.lookup(name)
    assert bool(plan.populations) == bool(case["population"])
    assert case["population"] in ", ".join(plan.populations)
    assert parse(write_query(plan, real_vocabulary, library=True)).wanted


@pytest.mark.parametrize(
    ("question", "written", "unwritten"),
    [
        ("MRSA", '"MRSA"[tiab]', "infectious disease"),
        ("CML", '"chronic myeloid leukemia"[tiab:~0]', "positive chronic"),
        ("HFrEF", '"reduced ejection fraction"[tiab:~0]', '"heart failure"[tiab'),
        ("SGLT2 inhibitors for heart failure", '"dapagliflozin"[tiab]', '"metformin"'),
        ("resistant hypertension", '"refractory hypertension"[tiab:~2]', "[mh]"),
    ],
)
def test_a_query_says_it_as_authors_do(real_vocabulary, question, written, unwritten):
    query = write_query(plan_question(question, real_vocabulary), real_vocabulary)
    assert written in query
    assert unwritten not in query


@pytest.mark.parametrize(
    "word", ["never", "couch", "better", "strike", "remission", "conclusion", "hyposplenia"]
)
def test_an_ordinary_word_is_not_corrected_into_a_disease(real_vocabulary, word):
    assert not plan_question(f"aspirin for headache {word}", real_vocabulary).corrections


def test_every_everyday_wording_names_a_concept(real_vocabulary):
    from summarizer.questions.lexicon import TABLES

    rows = read_table(TABLES / "everyday.tsv")
    assert [row["concept"] for row in rows if not real_vocabulary.lookup(row["concept"])] == []
