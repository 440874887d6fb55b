import pytest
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
