import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from semmed import searches
from semmed.models import Search
from semmed.web.api import api
from semmed.web.models import Correction
from semmed.web.urls import urlpatterns
from tests.driving import finish
from tests.web.literature import DIGOXIN

JSON = "application/json"
SHOW = {"show": f"node:{DIGOXIN}"}


def signed_in(name):
    client = Client()
    client.force_login(User.objects.get_or_create(username=name)[0])
    return client


@pytest.fixture
def owner(settings, literature):
    settings.ACCOUNTS = True
    return signed_in("owner")


@pytest.fixture
def search(owner):
    owner.post("/", {"q": "hypertension"})
    return finish(Search.objects.get())


def test_no_route_reaches_another_user_s_search(search):
    other = signed_in("other")
    routes = [str(p.pattern) for p in urlpatterns if str(p.pattern).startswith("searches/")]
    assert len(routes) > 10
    for route in routes:
        url = "/" + route.replace("<uuid:pk>", str(search.pk)).replace("<slug:name>", "csv")
        assert {other.get(url).status_code, other.post(url).status_code} == {404, 405}, url
        assert Client().get(url)["Location"].startswith("/accounts/login/")
    assert "hypertension" not in other.get("/history/").text + other.get("/").text


def test_no_api_route_reaches_another_user_s_search(search):
    other = signed_in("other")
    paths = api.get_openapi_schema(path_prefix="/api/")["paths"]
    calls = [(m, path) for path, methods in paths.items() for m in methods if "searches/" in path]
    assert len(calls) > 8
    for method, path in calls:
        url = path.format(id=search.pk, format="csv") + "?show=x"
        assert other.generic(method.upper(), url, '{"name": "x"}', JSON).status_code == 404, url
        assert Client().generic(method.upper(), url).status_code == 401
    assert other.get("/api/searches").json()["count"] == 0


def test_a_correction_is_its_owner_s_alone(owner, page_url, search):
    other = signed_in("other")
    theirs = finish(searches.start("hypertension", owner=User.objects.get(username="other")))
    key = re.search(r'data-wrong="([^"]+)"', owner.get(page_url + "evidence", SHOW).text)[1]
    [undo] = owner.post(page_url + "correct", {"keys": key}).json()["undo"]
    assert key not in owner.get(page_url + "evidence", SHOW).text
    assert key in other.get(f"/searches/{theirs.pk}/evidence", SHOW).text
    for path in "/corrections/", "/corrections/export.csv", "/api/corrections":
        assert "Digoxin" in owner.get(path).text
        assert "Digoxin" not in other.get(path).text
    assert other.post(undo).status_code == 404
    assert other.delete(f"/api/corrections/{Correction.objects.get().pk}").status_code == 404
    assert (
        other.post("/api/corrections", {"search": search.pk, "key": key}, JSON).status_code == 404
    )


def test_a_shared_link_only_reads_and_can_be_revoked(owner, page_url, search):
    guest, link = Client(), owner.post(page_url + "share").json()["path"]
    assert len(link.split("/")[2]) >= 32
    for path in "", "status", "summary", "evidence", "seeds", "print", "export.csv":
        reply = guest.get(link + path, SHOW)
        assert reply.status_code == 200
        assert str(search.pk) not in reply.text
        assert 'method="post"' not in reply.text
    for path in "rename", "delete", "correct", "rerun", "share":
        assert guest.post(link + path).status_code == 404
    owner.post(page_url + "unshare")
    assert guest.get(link + "summary").status_code == 404
    assert owner.post(page_url + "share").json()["path"] != link


def test_signing_in_and_changing_the_password(client, settings, db):
    settings.ACCOUNTS = True
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    User.objects.create_user("owner", password="larkfield-one")
    wrong = client.post("/accounts/login/", {"username": "owner", "password": "no"})
    assert "enter a correct username and password" in wrong.text
    client.post("/accounts/login/", {"username": "owner", "password": "larkfield-one"})
    assert "Old password" in client.get("/accounts/password/").text
    new = {"new_password1": "wrenford-two", "new_password2": "wrenford-two"}
    client.post("/accounts/password/", {"old_password": "larkfield-one", **new})
    assert User.objects.get().check_password("wrenford-two")


def test_a_form_without_its_token_says_what_to_do(inline):
    reply = Client(enforce_csrf_checks=True).post("/", {"q": "gout"})
    assert (reply.status_code, "reload the page" in reply.text) == (403, True)
