import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.steps import ask, row, settle
from tests.processes import Installation
from tests.web.literature import NIFEDIPINE

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def test_sign_in_share_and_revoke(page, browser, vocabulary, eutils, tmp_path):
    variables = {"WORKERS": 1, "ALLOWED_HOSTS": "semmed.test", "HTTPS": "false"}
    with Installation(tmp_path / "home", settings.VOCABULARY_DIR, eutils.url, **variables) as app:
        app.output("adduser", "owner", stdin="larkfield-one\n")
        app.serve()
        page.goto(app.url)
        page.get_by_label("Username").fill("owner")
        page.get_by_label("Password").fill("larkfield-one")
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("link", name="History")).to_be_visible()
        ask(page, app, "hypertension")
        settle(page)
        row(page, NIFEDIPINE).click()
        page.locator("summary", has_text="Share").click()
        page.get_by_role("button", name="Copy a shared link").click()
        expect(page.locator("#toast")).to_have_text("Shared link copied.")

        guest = browser.new_page()
        guest.goto(page.evaluate("navigator.clipboard.readText()"))
        expect(guest.locator("#evidence h2")).to_have_text("Nifedipine treats Hypertension")
        expect(guest.get_by_text("This is wrong")).to_have_count(0)
        page.get_by_role("button", name="Revoke").click()
        expect(page.locator("#toast")).to_contain_text("no longer works")
        guest.reload()
        expect(guest.locator("h1")).to_have_text("Nothing is at this address")
