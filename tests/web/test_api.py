from uuid import uuid4

import pytest
from django.test import Client

from semmed.models import Search
from semmed.refusals import NOT_IN_API
from semmed.web import schemas
from tests.driving import finish
from tests.web.literature import NIFEDIPINE, PAPERS

JSON = "application/json"


def test_from_a_query_to_the_sentences(literature):
    client = Client(enforce_csrf_checks=True)
    started = client.post("/api/searches", {"query": "hypertension", "name": "Rounds"}, JSON)
    assert (started.status_code, started.json()["progress"]["running"]) == (201, True)
    url = f"/api/searches/{finish(Search.objects.get()).pk}"
    assert client.get(url).json()["progress"]["read"] == len(PAPERS)
    assert [search["name"] for search in client.get("/api/searches").json()["items"]] == ["Rounds"]

    sent = client.get(url + "/summary").json()
    summary = schemas.Summary.model_validate(sent)
    assert summary.model_dump(by_alias=True) == sent, "the schema lists every field"
    [answer] = [answer for answer in summary.answers if answer.id == NIFEDIPINE]
    found = client.get(
        url + "/evidence", {"show": f"node:{NIFEDIPINE}", "stance": "against"}
    ).json()
    assert found["counts"] == {"for": 3, "against": 2}
    assert sorted(paper["pmid"] for paper in found["items"]) == sorted(answer.against)
    paper = found["items"][0]
    subject = paper["sentences"][0]["subject"]
    assert paper["text"][subject["start"] : subject["end"]] == "Nifedipine"


def test_options_and_paging_apply(client, search):
    url = f"/api/searches/{search.pk}"
    options = {"seed": "exercise", "view": "prevention", "year_from": 2010}
    answers = client.get(url + "/summary", options).json()["answers"]
    assert [answer["name"] for answer in answers] == ["Hypertension"]
    found = client.get(url + "/evidence", {"show": f"node:{NIFEDIPINE}", "offset": 2, "limit": 2})
    assert [paper["stance"] for paper in found.json()["items"]] == ["for", "against"]
    assert client.get(url + "/export/ris").text.startswith("TY  - ")
    assert "graphml" in client.get(url + "/export/pdf").json()["detail"]


def test_corrections_are_added_and_undone(client, search):
    url = f"/api/searches/{search.pk}/evidence?show=node:{NIFEDIPINE}"
    key = client.get(url).json()["items"][-1]["sentences"][0]["key"]
    made = client.post("/api/corrections", {"search": search.pk, "key": key}, JSON).json()
    assert client.get(url).json()["counts"]["against"] == 1
    assert client.get("/api/corrections").json() == [made]
    assert client.delete(f"/api/corrections/{made['id']}").status_code == 204
    assert client.get(url).json()["counts"]["against"] == 2


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, "query: Field required"),
        ({"query": ""}, "The query is empty"),
        ({"query": "gout", "view": "sideways"}, "view: "),
        ({"query": "gout", "limt": 5}, "limt: "),
        ({"query": "gout", "limit": 10**6}, "Ask for between"),
        ("{", "Cannot parse"),
    ],
)
def test_a_bad_request_names_its_cause(client, inline, body, message):
    reply = client.post("/api/searches", body, JSON)
    assert reply.status_code == 400
    assert message in reply.json()["detail"]


@pytest.mark.parametrize(
    ("content_type", "headers"), [("text/plain", {}), (JSON, {"Origin": "http://wren.invalid"})]
)
def test_another_site_cannot_start_a_search(client, inline, content_type, headers):
    reply = client.post("/api/searches", '{"query": "gout"}', content_type, headers=headers)
    assert reply.status_code == 403
    assert not Search.objects.exists()


def test_the_schema_describes_searches_summaries_and_evidence(client):
    schema = client.get("/api/", follow=True).json()
    for path in "", "/{id}/summary", "/{id}/evidence":
        assert "content" in schema["paths"][f"/api/searches{path}"]["get"]["responses"]["200"]
    assert "for" in schema["components"]["schemas"]["Answer"]["properties"]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("searches?limt=5", "limt: no such parameter; did you mean limit?"),
        ("searches/{}?view=diagnosis", "view: no such parameter; this route takes none."),
        ("searches/{}/summary?yearfrom=2010", "did you mean year_from?"),
        ("searches/{}/export/csv?colour=red", "this route takes seed, view"),
        ("searches/{}/evidence?show=x&stance=pro", "stance: Input should be 'for'"),
        ("plan?question=gout&vew=auto", "did you mean view?"),
        ("corrections?offset=1", "offset: no such parameter"),
    ],
)
def test_an_unknown_parameter_is_refused(client, search, path, message):
    reply = client.get("/api/" + path.format(search.pk))
    assert reply.status_code == 400
    assert message in reply.json()["detail"]


@pytest.mark.parametrize(
    "path", ["nothing", "searches/7", f"searches/{uuid4()}"], ids=["route", "id", "search"]
)
def test_a_wrong_address_is_refused_in_json_with_a_remedy(client, db, path):
    reply = client.get(f"/api/{path}")
    assert (reply.status_code, reply.json()) == (404, {"detail": NOT_IN_API})
