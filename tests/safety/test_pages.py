"""Labels on the results page and in the API."""

import pytest

from semmed import searches
from semmed.web.models import Share
from tests.driving import finish
from tests.safety.openfda import product
from tests.web.literature import ENALAPRIL, MARKUP, PAPERS, paper, works

BOX = f"WARNING: FETAL TOXICITY Stop it as soon as pregnancy is found. {MARKUP}"


@pytest.fixture
def search(inline, pubmed, openfda):
    openfda.labels = [product("ENALAPRIL MALEATE", boxed_warning=BOX)]
    title = "Hypertension in pregnancy."
    pubmed.add([*PAPERS, *(paper(n, works("Enalapril"), title=title) for n in (20, 21))])
    return finish(searches.start("hypertension"))


@pytest.fixture
def url(search):
    return f"/searches/{search.pk}/"


def test_a_summary_and_its_evidence_never_wait_for_a_label(client, url, openfda):
    assert "<label-mark data-ask" in client.get(url + "summary").json()["parts"]["answers"]
    assert "Asking openFDA" in client.get(url + "evidence", {"show": f"node:{ENALAPRIL}"}).text
    assert not openfda.requests


def test_a_boxed_warning_once_known_is_in_the_list_and_the_exports(client, url):
    assert "Boxed warning" not in client.get(url + "export.csv").text
    panel = client.get(url + "label", {"drug": ENALAPRIL}).text
    assert "FETAL TOXICITY" in panel
    assert "drugInfo.cfm?setid=set-1" in panel
    assert MARKUP not in panel
    assert "Boxed warning" in client.get(url + "summary").json()["parts"]["answers"]
    for name in "print", *(f"export.{f}" for f in ("csv", "ris", "json", "graphml", "html")):
        assert "Boxed warning" in client.get(url + name).text, name


def test_in_pregnancy_the_labels_word_stands_beside_the_answer(client, url):
    asked = {"population": "pregnancy"}
    assert "not been checked for pregnancy" in client.get(url + "print", asked).text
    mark = client.get(url + "label", {"drug": ENALAPRIL, "mark": 1, "pregnancy": 1}).text
    assert "Stop it as soon as pregnancy is found." in mark
    assert "Stop it as soon as" in client.get(url + "summary", asked).json()["parts"]["answers"]
    assert "Pregnancy warning" in client.get(url + "export.csv", asked).text


def test_an_outage_is_said_to_be_one(client, url, openfda):
    openfda.fault = 500, b""
    panel = client.get(url + "label", {"drug": ENALAPRIL}).text
    assert "openFDA gave no answer" in panel
    assert "no boxed warning" not in panel
    assert "not checked" in client.get(url + "label", {"drug": ENALAPRIL, "mark": 1}).text


def test_a_shared_link_asks_only_about_its_own_drugs(client, search):
    url = Share.objects.create(search=search).get_absolute_url() + "label"
    assert client.get(url, {"drug": ENALAPRIL}).status_code == 200
    assert client.get(url, {"drug": "MESH:D002945"}).status_code == 400


def test_the_api_tells_no_label_from_no_answer(client, openfda):
    openfda.labels = [product("ENALAPRIL MALEATE", boxed_warning=BOX)]
    assert client.get("/api/label?drug=enalapril").json()["label"]["boxed_warning"] == BOX
    reply = client.get("/api/label?drug=digoxin")
    assert (reply.status_code, reply.json()["label"]) == (200, None)
    assert client.get("/api/label?drug=asthma").status_code == 400
    openfda.fault = 500, b""
    assert client.get("/api/label?drug=warfarin").status_code == 503
