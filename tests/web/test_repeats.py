"""A form that is sent twice, and a search that is deleted during a call on it."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection
from django.http import HttpResponseRedirect
from django.test import Client

from semmed.digests.models import DigestJob
from semmed.models import Search
from semmed.web import once
from semmed.web.models import Correction
from tests.web.literature import DIGOXIN


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


def form_on(client, url, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def twice(client, url, fields):
    first, second = client.post(url, fields), client.post(url, fields)
    assert (first.status_code, second.status_code) == (302, 302)
    assert first["Location"] == second["Location"]
    return second["Location"]


def test_a_search_sent_twice_starts_once(client, literature):
    twice(client, "/", form_on(client, "/", q="hypertension"))
    assert Search.objects.count() == 1


def test_the_same_question_from_a_fresh_page_is_a_new_search(client, literature):
    for _ in range(2):
        client.post("/", form_on(client, "/", q="hypertension"))
    assert Search.objects.count() == 2


def test_a_changed_form_or_a_later_one_is_no_repeat(client, literature, monkeypatch):
    form = form_on(client, "/", q="hypertension")
    monkeypatch.setattr(once, "REPEAT_SECONDS", -1)
    client.post("/", form)
    monkeypatch.setattr(once, "REPEAT_SECONDS", 600)
    client.post("/", form)
    client.post("/", form | {"year_from": "2001"})
    assert Search.objects.count() == 3


def test_a_repeat_that_arrives_while_the_first_runs_waits_for_it(rf):
    started, released, calls = Event(), Event(), []

    def view(request):
        calls.append(request)
        started.set()
        released.wait(60)
        return HttpResponseRedirect(f"/{len(calls)}")

    guarded = once.forms_act_once(view)
    with ThreadPoolExecutor() as pool:
        replies = [pool.submit(guarded, rf.post("/", {"csrfmiddlewaretoken": "t"})) for _ in "abc"]
        started.wait(60)
        released.set()
    assert [reply.result().url for reply in replies] == ["/1"] * 3


def test_a_digest_sent_twice_is_made_once(client, inline):
    text = "Enalapril lowered blood pressure in the adults of Wrenford. " * 60
    twice(client, "/digests/", form_on(client, "/digests/", text=text))
    assert DigestJob.objects.count() == 1


def test_deleting_twice_says_once_that_it_is_deleted(client, page_url):
    history = twice(client, page_url + "delete", form_on(client, "/history/"))
    assert client.get(history).text.count("Deleted “hypertension”") == 1


def test_undoing_what_is_undone_is_no_fault(page_url):
    client = Client()
    panel = client.get(page_url + "evidence", {"show": f"node:{DIGOXIN}"}).text
    key = re.search(r'data-wrong="([^"]+)"', panel)[1]
    [undo] = client.post(page_url + "correct", {"keys": key}).json()["undo"]
    twice(client, undo, {})
    assert not Correction.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "call",
    [
        "POST /searches/{}/rerun",
        "POST /searches/{}/share",
        "POST /searches/{}/rename",
        "POST /searches/{}/resume",
        "GET /searches/{}/",
        "GET /searches/{}/summary",
        "GET /searches/{}/export.csv",
        "POST /api/searches/{}/rerun",
        "PUT /api/searches/{}/share",
        "POST /api/searches/{}/cancel",
        "GET /api/searches/{}/summary",
    ],
)
def test_a_search_deleted_during_a_call_is_not_found(literature, call):
    search = Search.objects.create(query="hypertension", source="pubmed", state="done", total=0)
    statements = []

    def delete():
        Search.objects.all().delete()
        connection.close()

    def delete_once_it_is_found(execute, *arguments):
        statements.append(arguments)
        if len(statements) == 2:
            # On a connection of its own, or the call's rollback would bring the search back.
            with ThreadPoolExecutor(1) as other:
                other.submit(delete).result()
        return execute(*arguments)

    method, url = call.format(search.pk).split()
    with connection.execute_wrapper(delete_once_it_is_found):
        reply = Client().generic(method, url, "{}", "application/json")
    assert reply.status_code == 404
