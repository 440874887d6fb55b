"""What readers do by accident or in haste: Back, a double click, a mistyped year."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import ask, download, graph, row, settle
from tests.chromium import PHONE, accessibility_faults, click_node, overflows
from tests.eutils import trials
from tests.web.literature import EXERCISE, HYPERTENSION, NIFEDIPINE, paper

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def test_the_controls_follow_back(results):
    year, seed = results.get_by_label("From year"), results.get_by_label("Seed").first
    year.fill("2011")
    year.press("Enter")
    expect(results.locator("#notes")).to_contain_text("from 2011")
    results.go_back()
    expect(row(results, NIFEDIPINE)).to_be_visible()
    expect(year).to_have_value("")

    seed.fill("enalapril")
    seed.press("Enter")
    expect(seed).to_have_value("Enalapril")
    results.go_back()
    expect(results.locator("#overview h2")).to_contain_text("Hypertension")
    expect(seed).to_have_value("Hypertension")


def test_a_mistyped_year_is_named_at_its_field_and_changes_nothing(results):
    first, last = results.get_by_label("From year"), results.get_by_label("To year")
    first.fill("98")
    first.press("Enter")
    expect(first).to_have_accessible_description("Give a year in four digits, such as 1998.")
    expect(first).to_have_attribute("aria-invalid", "true")
    expect(row(results, NIFEDIPINE)).to_be_visible()
    assert "year" not in results.url

    first.fill("2010")
    last.fill("2005")
    last.press("Enter")
    expect(results.locator("#fault")).to_have_text("2010 is after 2005; swap the years.")
    first.fill("2001")
    first.press("Enter")
    expect(results.locator("#notes")).to_contain_text("from 2001; to 2005")
    expect(results.locator("#fault")).to_be_empty()


def test_a_double_click_searches_once_and_deletes_once(page, app, results_url):
    before = app.get("api/searches")["count"]
    page.goto(app.url)
    page.get_by_role("combobox", name="A condition").fill("wrenpox[ti]")
    page.get_by_role("button", name="Search").dblclick(delay=30)
    settle(page)
    assert app.get("api/searches")["count"] == before + 1
    page.get_by_role("link", name="History").click()
    page.locator("li", has_text="wrenpox").first.locator("summary").click()
    page.get_by_role("button", name="Delete this search").dblclick(delay=30)
    expect(page.get_by_role("status")).to_contain_text("Deleted")
    assert app.get("api/searches")["count"] == before


def test_a_correction_far_down_keeps_the_place_and_hands_the_keyboard_undo(results, app):
    results.get_by_role("button", name="Every statement on").click()
    papers = results.locator("section:has(#papers-for) .paper")
    for count in 13, 23:
        results.locator("section:has(#papers-for) .more-papers").click()
        expect(papers).to_have_count(count)
    wrong, following = (papers.nth(n).get_attribute("data-pmid") for n in (18, 19))
    papers.nth(17).get_by_role("button", name="Abstract").click()
    sentence = papers.nth(18).locator("blockquote").first.inner_text()
    quoted = results.locator(f"section:has(#papers-for) [data-pmid='{wrong}'] blockquote")
    papers.nth(18).get_by_text("This is wrong").first.dblclick(delay=30)
    expect(quoted.filter(has_text=sentence)).to_have_count(0)
    expect(results.locator("#notes")).to_contain_text("hidden as misread: 1")
    expect(papers).to_have_count(23)
    expect(results.locator("#evidence .abstract:visible")).to_have_count(1)
    assert results.locator("#side").evaluate("side => side.scrollTop") > 1000
    expect(results.get_by_role("button", name="Undo")).to_be_focused()

    results.keyboard.press("Enter")
    expect(quoted.filter(has_text=sentence)).to_have_count(1)
    expect(results.locator(".paper:focus")).to_have_count(1)
    assert results.locator(".paper:focus").get_attribute("data-pmid") in (wrong, following)
    assert app.get("api/corrections") == []


@pytest.mark.parametrize("size", [{"width": 1100, "height": 800}, PHONE], ids=["tablet", "phone"])
def test_at_a_glance_and_its_warnings_open_on_a_narrow_screen(page, app, eutils, size):
    warning = "Enalapril is contraindicated in epilepsy."
    eutils.add([*trials(6, 74000001, "epilepsy"), paper(200, warning, title="On epilepsy.")])
    page.set_viewport_size(size)
    ask(page, app, "epilepsy")
    settle(page)
    page.get_by_role("button", name="glance 1 with a safety warning").click()
    expect(page.locator("#overview").get_by_text(warning)).to_be_visible()
    assert (accessibility_faults(page), overflows(page)) == ([], False)
    page.locator("#overview").get_by_text(warning).click()
    expect(page.locator("#evidence h2")).to_contain_text("Enalapril")
    page.get_by_role("button", name="Close the evidence").click()
    expect(page.locator("#overview").get_by_text(warning)).to_be_visible()


def test_the_html_export_opens_what_was_clicked(results, tmp_path):
    download(results, "HTML").save_as(tmp_path / "summary.html")
    results.goto((tmp_path / "summary.html").as_uri())
    opened = results.locator(".filed > summary:focus strong")
    click_node(results, f"node:{HYPERTENSION}")
    expect(opened).to_have_text("Hypertension")
    results.get_by_role("button", name="Nifedipine treats Hypertension").click()
    expect(opened).to_have_text("Nifedipine treats Hypertension")
    edge = f"g.network.body.edges['edge:{EXERCISE}|PREVENTS|{HYPERTENSION}']"
    middle = graph(results, f"g.network.canvasToDOM({edge}.edgeType.getPoint(0.35))")
    results.locator("#graph").click(position=middle)
    expect(opened).to_have_text("Exercise prevents Hypertension")


def test_the_png_s_legend_has_the_page_s_colours(results):
    """The PNG takes its legend from the edges as drawn, where one only studied is grey."""
    tones = results.evaluate(
        """async () => {
          const { entries, styled } = await import("/static/js/graph/legend.js");
          const edges = ["supported", "against", "studied"].map(
            (standing) => styled({ verb: "prevents", tone: "green", standing }));
          return entries({ nodes: [], edges }).map(({ name, tone }) => [name, tone]);
        }"""
    )
    assert dict(tones) == {"prevents": "green", "Mostly against": "red", "No finding read": "grey"}
