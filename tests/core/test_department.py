"""Accounts behind nginx with the shipped configuration, on PostgreSQL and Redis, workers apart."""

import base64
import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import psycopg
import pytest
from django.conf import settings

from tests.eutils import Eutils, trials
from tests.processes import ROOT, Installation, certificate, free_port, kill_tree, wait_for

pytestmark = [pytest.mark.processes, pytest.mark.servers]
PASSWORD = "tall green ladder"
ADD_USERS = f"""
for name in "first", "second", "forgetful":
    User.objects.create_user(name, password={PASSWORD!r})
"""


@contextmanager
def nginx(folder, upstream):
    if not shutil.which("nginx"):
        pytest.skip("nginx is not on PATH")
    port = free_port()
    site = (ROOT / "deploy/nginx.conf").read_text()
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/ssl/semmed", str(folder))
    site = site.replace("http://127.0.0.1:8000", upstream.rstrip("/"))
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch}\n{site} }}"
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            wait_for(lambda: not socket.create_connection(("127.0.0.1", port)).close(), "nginx")
            yield f"https://127.0.0.1:{port}/"
        finally:
            kill_tree(process.pid)


@pytest.fixture(scope="module")
def site(tmp_path_factory, vocabulary):
    folder = tmp_path_factory.mktemp("department")
    trusted = ssl.create_default_context(cafile=certificate(folder)[0])
    variables = {"ALLOWED_HOSTS": "semmed.example", "WORKERS": 1, "NCBI_API_KEY": "sesame42"}
    with (
        Eutils(trials(40)) as pubmed,
        Installation(folder / "home", settings.VOCABULARY_DIR, pubmed.url, **variables) as app,
    ):
        app.serve("--workers", 0)
        app.start("worker")
        app.output("shell", "--command", ADD_USERS)
        with nginx(folder, app.url) as url:
            yield SimpleNamespace(app=app, url=url, trusted=trusted)
        assert "Traceback" not in app.log.read_text()


class Visitor:
    """Keeps cookies and sends forms as a browser does."""

    def __init__(self, site, **headers):
        self.url, self.headers, self.cookies = site.url, headers, CookieJar()
        handlers = HTTPSHandler(context=site.trusted), HTTPCookieProcessor(self.cookies)
        self.opener = build_opener(ProxyHandler({}), *handlers)

    def open(self, path, body=None, method=None, **headers):
        request = Request(self.url + path.lstrip("/"), body, self.headers | headers, method=method)
        try:
            reply = self.opener.open(request, timeout=120)
        except HTTPError as error:
            reply = error
        with reply:
            text = reply.read().decode()
        return SimpleNamespace(status=reply.status, url=reply.url, headers=reply.headers, text=text)

    def submit(self, path, origin=None, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(path).text)[1]
        body = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        return self.open(path, body, Origin=origin or self.url.rstrip("/"))

    def api(self, path, method=None, **body):
        sent = json.dumps(body).encode() if body else None
        reply = self.open(f"api/{path}", sent, method, **{"Content-Type": "application/json"})
        return json.loads(reply.text) if reply.status < 300 else reply.status


def signed_in(site, name):
    visitor = Visitor(site)
    assert visitor.submit("accounts/login/", username=name, password=PASSWORD).url == site.url
    return visitor


@pytest.fixture(scope="module")
def first(site):
    return signed_in(site, "first")


@pytest.fixture(scope="module")
def search(first):
    path = urlsplit(first.submit("", q="hypertension").url).path.strip("/")
    wait_for(lambda: first.api(path)["progress"]["phase"] == "done", "the search ends")
    return path


def test_a_stranger_is_sent_to_sign_in_over_https(site):
    assert Visitor(site).open("history/").url == f"{site.url}accounts/login/?next=/history/"
    assert Visitor(site).api("searches") == 401
    plain = HTTPConnection(urlsplit(site.app.url).netloc)
    plain.request("GET", "/", headers={"Host": "semmed.example"})
    assert plain.getresponse().headers["Location"] == "https://semmed.example/"
    plain.close()


def test_cookies_and_pages_stay_private(first):
    assert {cookie.name for cookie in first.cookies if cookie.secure} >= {"sessionid", "csrftoken"}
    headers = first.open("history/").headers
    assert "no-store" in headers["Cache-Control"]
    assert "max-age" in headers["Strict-Transport-Security"]


def test_a_form_from_another_site_or_name_is_refused(first):
    assert first.submit("", origin="https://else.example", q="gout").status == 403
    assert first.open("", Host="else.example").status == 400


def test_a_search_is_read_by_the_worker_and_is_its_owner_s_alone(site, first, search):
    assert len(first.api(f"{search}/summary")["answers"]) == 6
    assert first.open("health").status == 200
    second = signed_in(site, "second")
    assert (second.api(search), second.open(f"{search}/").status) == (404, 404)
    assert second.api("searches")["count"] == 0


def test_a_shared_link_is_https_and_ends_when_revoked(site, first, search):
    link = first.api(f"{search}/share", "PUT")["url"]
    assert link.startswith(f"{site.url}shared/")
    export = f"{urlsplit(link).path}export.csv"
    assert "Enalapril" in Visitor(site).open(export).text
    first.open(f"api/{search}/share", method="DELETE", **{"Content-Type": "application/json"})
    assert Visitor(site).open(export).status == 404


def test_a_token_works_until_the_administrator_revokes_it(site, first, search):
    token = re.search(r"semmed_[\w-]+", first.submit("accounts/tokens/", name="script").text)[0]
    program = Visitor(site, Authorization=f"Bearer {token}")
    assert program.api(search)["progress"]["read"] == 40
    site.app.output("token", "first", "--revoke", "script")
    assert program.api(search) == 401


def test_guessing_is_locked_out_whatever_address_the_guesser_claims(site):
    def attempt(password, number):
        credentials = base64.b64encode(f"forgetful:{password}".encode()).decode()
        claimed = {"X-Forwarded-For": f"192.0.2.{number}"}
        return Visitor(site, Authorization=f"Basic {credentials}", **claimed).api("searches")

    assert [attempt("wrong", number) for number in range(5)] == [401] * 4 + [429]
    assert attempt(PASSWORD, 9) == 429
    assert "Locking out 'forgetful' at 127.0.0.1" in site.app.log.read_text()
    site.app.output("axes_reset_username", "forgetful")
    assert attempt(PASSWORD, 9)["count"] == 0


def test_the_database_goes_away_and_comes_back(site, first, search):
    name = site.app.environment["SEMMED_DATABASE_URL"].rpartition("/")[2]
    with psycopg.connect(settings.TEST_DATABASE_URL, autocommit=True) as server:
        server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            ended = (
                "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = %s"
            )
            server.execute(ended, [name])
            page, api, health = map(first.open, ("history/", f"api/{search}", "health"))
        finally:
            server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert (page.status, api.status, health.status) == (503, 503, 503)
    assert "database is not answering" in json.loads(api.text)["detail"]
    again = f"searches/{first.api('searches', query='enalapril')['id']}"
    wait_for(lambda: first.api(again)["progress"]["phase"] == "done", "work goes on")
