import json

import pytest
from django.core.management import call_command

from semmed import installation
from summarizer.digest.methods import METHODS
from summarizer.errors import SemMedError
from tests.digest import article

BODY = " ".join(text for _, text in article.PARAGRAPHS)


@pytest.fixture
def path(tmp_path, vocabulary):
    (path := tmp_path / "trial").write_text(article.jats(), encoding="utf-8")
    return str(path)


@pytest.fixture
def run(capsys):
    def digests(*words):
        call_command("digest", *words, "--format", "jsonl")
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return digests


@pytest.mark.parametrize("wsd", ["none", "ppr", "w2w"])
@pytest.mark.parametrize("method", METHODS)
def test_whole_sentences_of_the_body_in_order_and_within_budget(run, path, method, wsd):
    [found] = run(path, "--words", "60", "--method", method, "--wsd", wsd)
    places = [BODY.index(sentence) for sentence in found["sentences"]]
    assert found["source"] == path
    assert places == sorted(places)
    assert 40 < len(" ".join(found["sentences"]).split()) <= 60


def test_a_ratio_counts_sentences(run, path):
    assert [len(run(path, "--ratio", r)[0]["sentences"]) for r in ("1", "0.5")] == [18, 9]


def test_the_abstract_changes_nothing(run, path, tmp_path):
    (other := tmp_path / "other").write_text(article.jats().replace("Marmalade", "Metformin"))
    first, second = run(path, str(other), "--words", "80")
    assert first["sentences"] == second["sentences"]


def test_people_get_the_title_and_sections(path, capsys):
    call_command("digest", path, "--words", "70")
    printed = capsys.readouterr().out
    assert printed.startswith(f"{article.TITLE}\nLarkfield Letters · 2019 · PMID 70000001")
    assert "\n\nConclusions\n- Adding LWP" in printed


def test_a_bad_file_fails_the_run_but_not_the_other_files(path, tmp_path, capsys):
    with pytest.raises(SystemExit, match="1"):
        call_command("digest", str(tmp_path / "missing.pdf"), path, "--format", "jsonl")
    printed = capsys.readouterr()
    assert json.loads(printed.out)["source"] == path
    assert printed.err.count("\n") == 1
    assert "cannot read" in printed.err


def test_a_budget_below_every_sentence_is_explained(path, capsys):
    call_command("digest", path, "--words", "2", "--format", "jsonl")
    printed = capsys.readouterr()
    assert json.loads(printed.out)["sentences"] == []
    assert "raise --words" in printed.err


@pytest.mark.parametrize("option", ["--words=0", "--ratio=0", "--ratio=30", "--ratio=nan"])
def test_a_senseless_length_is_refused(path, option):
    with pytest.raises(SemMedError, match="must be"):
        call_command("digest", path, option)


def test_an_id_is_fetched(run, db, pubmed, vocabulary, monkeypatch):
    monkeypatch.setattr(installation, "migrate", lambda: None)
    pubmed.articles["PMC7000001"] = article.jats()
    assert run("PMC7000001")[0]["title"] == article.TITLE
