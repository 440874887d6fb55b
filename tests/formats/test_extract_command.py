import json
from io import StringIO

import pytest
from django.core.management import call_command

from summarizer.errors import SemMedError
from tests.formats import samples
from tests.formats.samples import Claim, article, article_set, deletion

CLAIM = Claim("7", "Metformin did not lower hypertension.", negated=True)


@pytest.fixture
def extract(vocabulary, save):
    def run(*contents, format="jsonl"):
        paths = [save(content, f"{n}.txt") for n, content in enumerate(contents)]
        out, err = StringIO(), StringIO()
        call_command("extract", *paths, format=format, stdout=out, stderr=err)
        lines = out.getvalue().splitlines()
        return list(map(json.loads, lines)) if format == "jsonl" else lines, err.getvalue()

    return run


def test_a_citation_is_printed_as_the_contract_says(extract):
    (record,), warnings = extract("PMID- 7\nDP  - 2011\nTI  - Metformin treats hypertension.\n")
    metformin = {"id": "MESH:D008687", "name": "Metformin", "type": "phsu", "start": 0, "end": 9}
    assert (record["pmid"], record["year"], warnings) == ("7", 2011, "")
    assert record["mentions"][0] == metformin
    (said,) = record["predications"]
    assert (said["subject"], said["predicate"], said["negated"]) == (metformin, "TREATS", False)


def test_people_get_each_sentence_above_what_it_says(extract):
    lines, _ = extract(samples.semrep_full([CLAIM]), format="text")
    assert lines[:3] == [
        "7  A report.",
        "  Metformin did not lower hypertension.",
        "    -> Metformin NOT TREATS Hypertension",
    ]


def test_later_files_update_and_delete(extract):
    baseline = article_set(article(1, "Old."), article(2, "Two.", version=2), article(3))
    update = article_set(article(1, "New."), article(2, "One."), deletion(2), deletion(3))
    records, warnings = extract(baseline, update)
    assert [(r["pmid"], r["text"]) for r in records] == [("1", "New."), ("2", "Two.")]
    assert "1 citation(s) left out because NLM has deleted them" in warnings


def test_a_poorer_export_does_not_replace_a_fuller_one(extract):
    (record,), _ = extract("PMID- 7\nTI  - Gout.\nAB  - Toes.\n", article_set(article(7)))
    assert record["text"] == "Gout. Toes."


@pytest.mark.parametrize(
    "files",
    [
        [samples.semrep_full([CLAIM])],
        [samples.sentence_table([CLAIM]), samples.predication_table([CLAIM])],
    ],
)
def test_a_citation_lends_its_year_to_imported_predications(extract, files):
    (record,), _ = extract("PMID- 7\nDP  - 2011\nTI  - Aspirin treats pain.\n", *files)
    (said,) = record["predications"]
    words = record["text"][said["subject"]["start"] : said["subject"]["end"]]
    assert (record["year"], words, said["negated"]) == (2011, "Metformin", True)


def test_a_bad_record_is_a_warning(extract):
    records, warnings = extract(article_set(article("x"), article(7)))
    assert len(records) == 1
    assert "0.txt, line 3: 'x' is not a PMID; skipped" in warnings


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("123456\n", "uses no network"),
        (article_set(), "no citations"),
        (article_set(article(7))[:-9], "cut off"),
        (samples.sentence_table([CLAIM]), "PREDICATION"),
    ],
)
def test_a_file_that_gives_no_result_is_an_error(extract, content, cause):
    with pytest.raises(SemMedError, match=cause):
        extract(content)
