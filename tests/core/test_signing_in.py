import base64
import threading
from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone

from semmed.accounts import passwords, tokens
from semmed.models import ApiToken
from summarizer.errors import SemMedError

PASSWORD = "tall green ladder"


@pytest.fixture(autouse=True)
def user(inline, settings):
    settings.ACCOUNTS = settings.AXES_ENABLED = True
    return User.objects.create_user("librarian", password=PASSWORD)


def by_basic(client, password, name="librarian", **more):
    credentials = base64.b64encode(f"{name}:{password}".encode()).decode()
    return client.get("/api/searches", HTTP_AUTHORIZATION=f"Basic {credentials}", **more)


def by_form(client, password, name="librarian", **more):
    return client.post("/accounts/login/", {"username": name, "password": password}, **more)


def by_token(client, token, path="/api/searches"):
    return client.get(path, headers={"Authorization": f"Bearer {token}"}).status_code


@pytest.mark.parametrize("sign_in", [by_basic, by_form])
def test_five_wrong_passwords_lock_out_that_name_at_that_address_for_a_while(client, sign_in):
    statuses = [sign_in(client, "wrong").status_code for _ in range(5)]
    assert statuses.index(429) == 4
    locked = sign_in(client, PASSWORD)
    assert (locked.status_code, locked["Retry-After"]) == (429, "900")
    assert "wait 15 minutes" in locked.text
    assert sign_in(client, PASSWORD, REMOTE_ADDR="192.0.2.7").status_code in (200, 302)
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(client, PASSWORD).status_code in (200, 302)


def test_a_failure_is_logged_on_one_line_without_the_password(client, caplog):
    by_form(client, "sesame42", name="two\nlines")
    assert "'two\\nlines' at 127.0.0.1" in caplog.text
    assert "sesame42" not in caplog.text + str(AccessAttempt.objects.values().get())


@pytest.mark.parametrize(
    ("proxied", "header", "address"),
    [
        (True, "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        (True, "nonsense", "127.0.0.1"),
        (False, "192.0.2.7", "127.0.0.1"),
    ],
)
def test_only_the_proxy_is_believed_about_the_address(rf, settings, proxied, header, address):
    settings.HTTPS = proxied
    assert passwords.client_address(rf.get("/", HTTP_X_FORWARDED_FOR=header)) == address


@pytest.mark.parametrize("name", ["a\0b", "x" * 300], ids=["nul", "long"])
def test_an_impossible_name_is_nobodys(client, name):
    assert by_basic(client, PASSWORD, name).status_code == 401
    assert by_form(client, PASSWORD, name).context["form"].errors


@pytest.mark.parametrize("sign_in", [by_basic, by_form])
def test_a_full_line_of_passwords_turns_more_away_but_not_tokens(
    client, user, monkeypatch, sign_in
):
    monkeypatch.setattr(passwords, "_places", threading.Semaphore(0))
    assert sign_in(client, PASSWORD).status_code == 429
    assert by_token(client, tokens.issue(user, "script")) == 200


def test_a_token_made_on_the_page_opens_the_api_until_it_is_revoked(client, user):
    browser = type(client)()
    browser.force_login(user)
    page = browser.post("/accounts/tokens/", {"name": "ward <script>"}, follow=True)
    token = str(next(iter(page.context["messages"]))).rpartition(" ")[2]
    assert "ward &lt;script&gt;" in page.text
    assert token not in browser.get("/accounts/tokens/").text + str(ApiToken.objects.values().get())
    assert (by_token(client, token), by_token(client, token[:-1])) == (200, 401)
    assert by_token(client, token, "/accounts/tokens/") == 302
    assert ApiToken.objects.get().last_used
    browser.post("/accounts/tokens/", {"revoke": "ward <script>"})
    assert by_token(client, token) == 401


def test_a_token_is_its_owner_s_alone_and_ends_with_the_account(client, user):
    token = tokens.issue(user, "script")
    with pytest.raises(SemMedError, match="no token"):
        tokens.revoke(User.objects.create_user("other"), "script")
    User.objects.update(is_active=False)
    assert by_token(client, token) == 401


def test_the_token_command(client):
    def token(*words):
        call_command("token", "librarian", *words, stdout=(out := StringIO()), stderr=StringIO())
        return out.getvalue()

    assert by_token(client, token("--add", "nightly").strip()) == 200
    assert token().startswith("nightly\tmade")
    with pytest.raises(SemMedError, match="another name"):
        token("--add", "nightly")
    token("--revoke", "nightly")
    assert token() == ""


@pytest.mark.parametrize(
    ("referer", "back"),
    [("http://testserver/history/?q=gout", "/history/?q=gout"), ("http://else.example/x", "/")],
)
def test_a_form_sent_after_the_session_expired_leads_back_to_its_page(client, referer, back):
    to_login = client.post("/corrections/1/undo", headers={"Referer": referer})["Location"]
    assert client.post(to_login, {"username": "librarian", "password": PASSWORD}).url == back


@pytest.mark.parametrize("path", ["/", "/history/", "/digests/", "/api/searches", "/nowhere"])
def test_private_pages_are_never_stored(client, user, path):
    client.force_login(user)
    assert "no-store" in client.get(path)["Cache-Control"]


def test_static_files_may_be_stored(client):
    assert "no-store" not in client.get("/static/icon.svg")["Cache-Control"]
