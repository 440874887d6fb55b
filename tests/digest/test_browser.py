"""The digest's pages in Chromium, against a real server and a real worker."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.chromium import PHONE, accessibility_faults, browser, click_node, overflows, page
from tests.digest import article
from tests.digest.test_pdf import pdf
from tests.eutils import Eutils
from tests.processes import Installation

__all__ = ["browser", "page"]
pytestmark = [pytest.mark.browser, pytest.mark.processes]
METFORMIN = "MESH:D008687"


@pytest.fixture(scope="module")
def site(tmp_path_factory, vocabulary):
    home = tmp_path_factory.mktemp("digests") / "home"
    with Eutils() as pmc, Installation(home, settings.VOCABULARY_DIR, pmc.url, WORKERS=1) as app:
        pmc.articles["PMC7000001"] = article.jats()
        app.serve()
        yield app.url + "digests/"


@pytest.fixture
def digest(page, site):
    page.goto(site)
    page.get_by_label("PMCID or PMID").fill("PMC7000001")
    page.get_by_role("button", name="Digest", exact=True).click()
    expect(page.get_by_role("heading", name="Key sentences")).to_be_visible()
    page.wait_for_load_state()
    return page


def test_the_length_governs_the_list_the_marks_the_copy_and_the_download(digest):
    chosen, marks = digest.locator("#chosen li > span"), digest.locator(".whole .prose mark")
    whole = chosen.count()
    digest.get_by_label("Length").fill("50")
    expect(chosen).not_to_have_count(whole)
    count = chosen.count()
    expect(marks).to_have_text(chosen.all_inner_texts())
    digest.context.grant_permissions(["clipboard-write"])
    digest.get_by_role("button", name="Copy").click()
    with digest.expect_download() as download:
        digest.get_by_role("button", name="Download").click()
    saved = download.value.path().read_text(encoding="utf-8")
    assert saved == digest.evaluate("navigator.clipboard.readText()")
    assert saved.count("\n- ") == count
    digest.reload()
    expect(chosen).to_have_count(count)


def test_a_topic_chosen_in_the_graph_or_the_list_marks_its_sentences(digest):
    marked = digest.locator(".whole .on-topic")
    click_node(digest, METFORMIN)
    expect(marked).to_contain_text(["Diabetes was treated", "Metformin and insulin doses"])
    expect(digest.get_by_role("button", pressed=True)).to_contain_text("Metformin")
    digest.get_by_role("button", name="Nausea").press("Enter")
    digest.reload()
    expect(marked).to_contain_text(["Nurses recorded", "Headache and nausea", "Dizziness and"])
    digest.get_by_role("button", name="Previous").click()
    expect(marked.last).to_be_in_viewport()
    assert accessibility_faults(digest) == []
    digest.set_viewport_size(PHONE)
    assert not overflows(digest)
    digest.get_by_role("button", name="Clear").click()
    expect(marked).to_have_count(0)


def test_a_scan_is_explained(page, site):
    page.goto(site)
    assert accessibility_faults(page) == []
    scan = {"name": "scan.pdf", "mimeType": "application/pdf", "buffer": pdf([[]])}
    page.get_by_label("A PDF").set_input_files(scan)
    page.get_by_role("button", name="Digest", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("probably a scan")
