import base64
import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.conf import settings as django_settings
from django.test import Client
from django.utils import timezone

from semmed.models import Worker
from tests.processes import Installation


@pytest.mark.usefixtures("inline")
class TestWithNoAccounts:
    def test_the_page_needs_no_login(self, client):
        assert client.get("/").status_code == 200

    def test_another_host_name_is_refused(self, client):
        assert client.get("/", headers={"Host": "rebound.example"}).status_code == 400

    def test_another_machine_is_refused(self, client):
        assert client.get("/", REMOTE_ADDR="192.0.2.1").status_code == 403

    def test_a_form_without_its_token_is_refused(self):
        assert Client(enforce_csrf_checks=True).post("/", {"query": "asthma"}).status_code == 403

    def test_health_says_when_no_worker_runs(self, client):
        reply = client.get("/health")
        assert (reply.status_code, reply.json()["workers"]) == (503, "down")
        Worker.objects.create(name="one", seen=timezone.now())
        assert client.get("/health").status_code == 200


@pytest.mark.processes
def test_listening_beyond_loopback_turns_accounts_on(tmp_path):
    asked = "from django.conf import settings as s; print(s.ACCOUNTS, s.HTTPS)"
    app = Installation(tmp_path, None, HOST="0.0.0.0")
    assert app.output("shell", "--no-imports", "--command", asked).split() == ["True", "True"]


@pytest.mark.processes
def test_behind_a_proxy_each_account_sees_its_own_searches(tmp_path, vocabulary):
    def ask(path, user=None, password="tall green ladder", body=None):
        headers = {"X-Forwarded-Proto": "https", "Content-Type": "application/json"}
        if user:
            token = base64.b64encode(f"{user}:{password}".encode()).decode()
            headers["Authorization"] = f"Basic {token}"
        try:
            with urlopen(Request(app.url + path, body, headers)) as reply:
                return json.load(reply)
        except HTTPError as error:
            return error.code

    vocabulary_dir = django_settings.VOCABULARY_DIR
    with Installation(tmp_path, vocabulary_dir, ALLOWED_HOSTS="semmed.example") as app:
        for name in ("first", "second"):
            app.output("adduser", name, stdin="tall green ladder\n")
        app.serve("--workers", 0)
        assert ask("api/searches") == ask("api/searches", "first", "wrong") == 401
        search = ask("api/searches", "first", body=b'{"query": "asthma"}')
        path = f"api/searches/{search['id']}"
        assert ask(path, "first")["query"] == "asthma"
        assert ask(path, "second") == 404
        assert ask("api/searches", "second")["count"] == 0
