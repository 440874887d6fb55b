import json
from io import StringIO

import pytest
from django.core.management import call_command

from summarizer.errors import SemMedError
from summarizer.summary import Corpus
from summarizer.summary.evaluation import interpret
from summarizer.summary.expected_list import read_expected

pytestmark = pytest.mark.usefixtures("vocabulary")

ABSTRACTS = [
    *["Enalapril is effective in the treatment of hypertension."] * 3,
    "Exercise is effective in the treatment of hypertension.",
    "We tested whether atenolol is effective in the treatment of hypertension.",
    "Losartan was dispensed by the pharmacy.",
]


@pytest.fixture
def citations(tmp_path):
    path = tmp_path / "search.nbib"
    records = (
        f"PMID- {pmid}\nDP  - {2000 + pmid}\nTI  - Report.\nAB  - {abstract}\n"
        for pmid, abstract in enumerate(ABSTRACTS, 1)
    )
    path.write_text("\n".join(records))
    return path


def run(*arguments):
    out, err = StringIO(), StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_summarize_prints_the_contract(citations):
    summary = json.loads(run("summarize", citations, "--format", "json")[0])
    assert summary["seed"] == {"id": "MESH:D006973", "name": "Hypertension", "type": "dsyn"}
    assert (summary["view"], summary["method"], summary["citations"]) == (
        "treatment",
        "evidence",
        6,
    )
    assert [(a["name"], a["for"]) for a in summary["answers"]] == [
        ("Enalapril", ["3", "2", "1"]),
        ("Exercise", ["4"]),
    ]
    assert [(a["name"], a["studied"]) for a in summary["unsupported"]] == [("Atenolol", ["5"])]
    assert summary["edges"][0]["predicate"] == "TREATS"


def test_the_default_format_is_for_people(citations):
    out, _ = run("summarize", citations, "--year-from", 2002)
    assert out.startswith("Hypertension · Treatment · Evidence method\n5 of 6 citations pass")
    assert "Enzyme Inhibitors\n  Enalapril" in out
    assert "not clinical advice" in " ".join(out.split())


def test_warnings_go_to_standard_error_and_into_the_json(citations):
    options = "--background", citations, "--method", "combo", "--format", "json"
    out, err = run("summarize", citations, citations, *options)
    summary = json.loads(out)
    assert summary["warnings"] == err.splitlines()
    assert "repeated" in err
    assert "same as the search" in err
    assert summary["background"] == "the file search.nbib"


def test_evaluate_scores_each_method_and_places_each_miss(citations, tmp_path):
    expected = tmp_path / "expected.txt"
    expected.write_text("enalapril\nEnalapril\nAtenolol\nLosartan\nAmlodipine\nZorvex\n")
    out, err = run("evaluate", citations, "--expected", expected, "--format", "json")
    methods = json.loads(out)["methods"]
    assert len(methods) == 5
    assert methods[0] == {
        "method": "evidence",
        "recall": 0.2,
        "precision": 0.5,
        "f1": pytest.approx(2 / 7),
        "found": ["enalapril"],
        "missed": {
            "Atenolol": "summary",
            "Losartan": "extraction",
            "Amlodipine": "retrieval",
            "Zorvex": "retrieval",
        },
        "extra": ["Exercise"],
    }
    assert "No concept is called “Zorvex”" in err


def test_evaluate_reads_advice_as_the_concept_that_it_names(citations, tmp_path):
    expected = tmp_path / "expected.txt"
    expected.write_text("Regular physical activity\nLosartan\n")
    out, err = run("evaluate", citations, "--expected", expected, "--method", "evidence")
    assert "evidence        0.50       0.50   0.50" in out
    assert "lost in extraction: Losartan" in out
    assert "“Regular physical activity” is read as Exercise" in err


def test_advice_in_the_imperative_is_read_as_its_activity(vocabulary, monkeypatch):
    [diet] = vocabulary.lookup("salt restriction")
    monkeypatch.setattr(
        type(vocabulary), "lookup", lambda _, name: [diet] * (name == "Reducing salt intake")
    )
    [expected] = interpret(["Reduce salt intake"], Corpus([], vocabulary))
    assert expected.concepts == (diet,)


NAMES = ["Diet, Sodium-Restricted", "Enalapril"]


@pytest.mark.parametrize(
    "content",
    [
        b"Diet, Sodium-Restricted\nEnalapril",
        b"\r\n- Diet, Sodium-Restricted \r\n\r\n- Enalapril\r\n",
        b"1. Diet, Sodium-Restricted\n2. Enalapril\n",
        b'\xef\xbb\xbfIntervention\r\n"Diet, Sodium-Restricted"\r\nEnalapril\r\n',
        b'id,Drug name,note\n1,"Diet, Sodium-Restricted",like aspirin\n2,Enalapril,\n,,\n',
        b"sep=;\nNr;Mittel\n1;Diet, Sodium-Restricted\n2;Enalapril\n",
        b'My list\n\nClass,Name\nDiuretics,"Diet, Sodium-Restricted"\nACE inhibitors,Enalapril\n',
        b'"Diet, Sodium-Restricted",yes\nEnalapril,yes\n',
        "Diet, Sodium-Restricted\tA\nEnalapril\tB\n".encode("utf-16"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(vocabulary, tmp_path, content):
    (tmp_path / "list").write_bytes(content)
    assert read_expected(tmp_path / "list", lambda name: bool(vocabulary.lookup(name))) == NAMES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "names no intervention"),
        (b"Drug\n", "names no"),
        (b"PK\x03\x04\x14", "save it as CSV"),
    ],
)
def test_a_list_with_no_names_is_explained(tmp_path, content, message):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(SemMedError, match=message):
        read_expected(tmp_path / "list", bool)


def test_a_drug_meets_its_expected_class(citations, tmp_path):
    (tmp_path / "expected.txt").write_text("ACE inhibitors\nAngiotensin receptor blockers\n")
    options = "--expected", tmp_path / "expected.txt", "--method", "evidence", "--format", "json"
    [scored] = json.loads(run("evaluate", citations, *options)[0])["methods"]
    assert (scored["found"], scored["extra"]) == (["ACE inhibitors"], ["Exercise"])
    assert scored["missed"] == {"Angiotensin receptor blockers": "extraction"}
