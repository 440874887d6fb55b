"""What each release stored still opens, whole."""

import gzip
import json
import re
from pathlib import Path
from urllib.request import urlopen

import pytest
from django.conf import settings

from tests.processes import Installation

pytestmark = pytest.mark.processes
FORMATS = [1, 2]
STILL_THERE = """
from django.contrib.auth import authenticate
assert authenticate(username="librarian", password="tall green ladder")
print(Share.objects.get().get_absolute_url()[1:])
"""


@pytest.fixture(scope="module", params=FORMATS)
def app(request, tmp_path_factory, vocabulary):
    stored = Path(__file__).with_name(f"format-{request.param}.sqlite3.gz")
    home = tmp_path_factory.mktemp("release")
    with Installation(home, settings.VOCABULARY_DIR, DATABASE_URL="", REDIS_URL="") as app:
        (home / "semmed.sqlite3").write_bytes(gzip.decompress(stored.read_bytes()))
        # No worker, so that nothing can be read again behind the test's back.
        app.serve("--workers", 0)
        yield app


def page(app, path):
    with urlopen(app.url + path) as reply:
        return reply.read().decode()


def test_a_saved_search_with_its_evidence(app):
    search = app.get("api/searches")["items"][-1]
    assert (search["name"], search["progress"]["read"]) == ("Clinic list", 18)
    summary = app.get(f"api/searches/{search['id']}/summary")
    answers = {answer["name"]: answer for answer in summary["answers"]}
    assert sorted(answers["Atenolol"]["for"]) == ["70000002", "70000008", "70000014"]
    assert answers["Hydrochlorothiazide"]["against"] == ["70000010"]
    evidence = app.get(f"api/searches/{search['id']}/evidence?show=node:MESH:D001262")
    assert {paper["size"] for paper in evidence["items"]} == {101, 107, 113}


def test_a_correction(app):
    (correction,) = app.get("api/corrections")
    assert "Enalapril" in correction["sentence"]


def test_an_account_and_a_shared_link(app):
    link = app.output("shell", "--verbosity", 0, "--command", STILL_THERE).strip()
    assert "Clinic list" in page(app, link)


def test_a_digest(app):
    (path,) = set(re.findall(r"digests/[0-9a-f-]{36}/", page(app, "digests/")))
    assert "Larkfield walking programme" in page(app, path)


@pytest.mark.parametrize(
    ("source", "query", "seed", "citations", "answer"),
    [
        ("library", "migraine", "migraine", 6, "Atenolol"),
        ("collection", "exported", "migraine", 6, "Atenolol"),
        ("collection", "semrep", "hypertension", 3, "Metformin"),
        ("collection", "semmeddb", "hypertension", 3, "Metformin"),
    ],
)
def test_the_library_and_collections(app, source, query, seed, citations, answer):
    options = "--source", source, "--seed", seed, "--format", "json"
    summary = json.loads(app.output("search", query, *options))
    assert summary["citations"] == citations
    assert answer in [found["name"] for found in summary["answers"]]
