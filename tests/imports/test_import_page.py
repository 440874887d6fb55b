import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.chromium import PHONE, accessibility_faults, browser, overflows, page  # noqa: F401
from tests.eutils import trials
from tests.formats import samples
from tests.processes import Installation

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def test_an_export_is_uploaded_and_summarized(page, vocabulary, tmp_path, save):  # noqa: F811
    export = save(samples.ris(trials(30)) + "TY  - JOUR\nER  -\n", "Larkfield trials.ris")
    with Installation(tmp_path / "home", settings.VOCABULARY_DIR, WORKERS=1) as app:
        app.serve()
        page.set_viewport_size(PHONE)
        page.goto(app.url + "imports/")
        assert (accessibility_faults(page), overflows(page)) == ([], False)
        page.get_by_label("Files").set_input_files(export)
        page.get_by_role("button", name="Import").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Larkfield trials")
        expect(page.get_by_role("button", name="Summarize")).to_be_visible()
        expect(page.get_by_text("30 added, 0 updated, 1 skipped")).to_be_visible()
        expect(page.get_by_text("Line 240: the record has neither title")).to_be_visible()
        assert (accessibility_faults(page), overflows(page)) == ([], False)
        page.get_by_role("button", name="Summarize").click()
        expect(page.get_by_text("Enalapril").locator("visible=true").first).to_be_visible()
