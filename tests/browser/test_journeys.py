import re
from itertools import combinations
from threading import Semaphore

import pytest
from playwright.sync_api import expect

from tests.browser.steps import ask, download, drawn, graph, row, settle
from tests.chromium import PHONE, accessibility_faults, click_node, overflows
from tests.eutils import trials
from tests.web.literature import ENALAPRIL, EXERCISE, HYPERTENSION, MARKUP, NIFEDIPINE, PAPERS

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def test_search_click_a_node_and_read_its_abstract(page, app):
    page.goto(app.url)
    page.get_by_role("combobox", name="A condition").fill("hyperte")
    page.get_by_role("option", name="Hypertension Disease").first.click()
    expect(page.get_by_label("The query")).to_have_value(re.compile("Hypertension/therapy"))
    page.get_by_role("button", name="Search").click()
    settle(page)
    expect(page.locator("#searched")).to_contain_text(f"{len(PAPERS)} of {len(PAPERS)} citations")

    click_node(page, f"node:{ENALAPRIL}")
    expect(page.locator("#evidence h2")).to_have_text("Enalapril treats Hypertension")
    expect(row(page, ENALAPRIL)).to_have_attribute("aria-current", "true")
    paper = page.locator(".paper").first
    expect(paper.locator("blockquote mark.subject").first).to_have_text("Enalapril")
    paper.get_by_role("button", name="Abstract").click()
    expect(paper.get_by_text("We randomly assigned")).to_be_visible()
    link = f"https://pubmed.ncbi.nlm.nih.gov/{paper.get_attribute('data-pmid')}/"
    expect(paper.get_by_role("link", name="PubMed")).to_have_attribute("href", link)

    page.get_by_role("button", name="Show more").first.click()
    expect(page.locator("section:has(#papers-for) .paper")).to_have_count(11)


def test_the_guided_query_follows_the_limits_until_it_is_edited(page, app):
    page.goto(app.url)
    query = page.get_by_label("The query")
    page.get_by_role("combobox", name="A condition").fill("migraine prevention")
    expect(page.get_by_role("radio", name="Prevention")).to_be_checked()
    page.keyboard.press("Tab")
    page.get_by_role("radio", name="Diagnosis").check()
    page.locator("summary", has_text="Limits").click()
    page.get_by_role("checkbox", name="Case reports").check()
    expect(query).to_have_value(re.compile("Migraine Disorders/diagnosis.*case reports"))
    query.fill("wrenpox[ti]")
    page.get_by_role("checkbox", name="Humans only").check()
    page.get_by_role("button", name="Search").click()
    expect(page.locator("#status")).to_contain_text("Nothing in PubMed matches")
    page.locator("#status").get_by_role("link", name="Edit the question").click()
    expect(query).to_have_value("wrenpox[ti]")
    page.get_by_role("button", name="Undo my edits").click()
    expect(query).to_have_value(re.compile("Migraine.*case reports.*animals"))


def test_each_of_two_parallel_edges_can_be_clicked(results):
    for predicate in "PREVENTS", "TREATS":
        edge = f"g.network.body.edges['edge:{EXERCISE}|{predicate}|{HYPERTENSION}']"
        middle = graph(results, f"g.network.canvasToDOM({edge}.edgeType.getPoint(0.35))")
        results.locator("#graph").click(position=middle)
        claim = f"Exercise {predicate.lower()} Hypertension"
        expect(results.locator("#evidence h2")).to_have_text(claim)
    expect(results.locator("#evidence h4", has_text=MARKUP)).to_be_visible()


def test_layouts_repeat_and_labels_never_overlap(results):
    seen = []
    for layout in "force", "tree", "circle", "radial":
        results.get_by_label("Layout").select_option(layout)
        labels = graph(results, "g.labels.map(({id, x, y, w, h}) => ({id, x, y, w, h}))")
        for a, b in combinations(labels, 2):
            beside = a["x"] + a["w"] <= b["x"] or b["x"] + b["w"] <= a["x"]
            assert beside or a["y"] + a["h"] <= b["y"] or b["y"] + b["h"] <= a["y"], (a, b)
        assert graph(results, "g.network.getPositions()") not in seen
        seen.append(graph(results, "g.network.getPositions()"))
    assert {label.get("id") for label in labels} >= set(seen[-1])
    results.get_by_label("Layout").select_option("force")
    results.reload()
    settle(results)
    assert graph(results, "g.network.getPositions()") == seen[0]


def test_the_graph_s_tools_and_a_link_that_restores_them(results):
    everything = drawn(results)
    results.get_by_label("Detail").fill("0")
    assert len(drawn(results)) == 10 < len(everything)
    results.get_by_label("Find a node").fill("metfor")
    results.keyboard.press("Enter")
    assert "Metformin" in drawn(results)
    results.get_by_role("button", name="Zoom in").click()
    assert graph(results, "g.network.getScale()") > 1
    results.get_by_role("button", name="Fit").click()
    assert graph(results, "g.network.getScale()") == 1

    results.locator("#legend").get_by_role("button", name="Lifestyle").click()
    row(results, NIFEDIPINE).click()
    expect(results.locator("#evidence h2")).to_contain_text("Nifedipine")
    results.get_by_role("button", name="Hide node").click()
    row(results, ENALAPRIL).click()
    expect(results.locator("#evidence h2")).to_contain_text("Enalapril")
    results.get_by_role("button", name="Fold class").click()
    shaped = drawn(results)
    assert shaped.isdisjoint({"Exercise", "Nifedipine", "Enalapril", "Captopril"})
    assert any(label.endswith("(2)") for label in shaped)

    results.get_by_role("button", name="Copy link").click()
    expect(results.locator("#toast")).to_have_text("Link copied.")
    results.goto(results.evaluate("navigator.clipboard.readText()"))
    expect(results.locator("#evidence h2")).to_contain_text("Enalapril")
    assert drawn(results) == shaped


def test_seed_view_filters_and_method_change_without_a_new_search(results, eutils):
    asked, heading = len(eutils.requests), results.locator("#overview h2")
    row(results, ENALAPRIL).click()
    results.get_by_role("button", name="Make this the seed").click()
    results.get_by_label("View", exact=True).select_option("adverse-effects")
    expect(heading).to_have_text("Enalapril: adverse effects")
    expect(results.locator(".answer")).to_contain_text(["Cough"])
    results.go_back()
    expect(heading).to_have_text("Enalapril: treatment")

    results.get_by_label("Seed").first.fill("hypertnesion")
    results.keyboard.press("Enter")
    results.locator("#problem").get_by_role("button", name="Hypertension", exact=True).click()
    results.get_by_label("From year").fill("2011")
    results.keyboard.press("Tab")
    expect(results.locator("#notes")).to_contain_text("from 2011")
    expect(row(results, NIFEDIPINE)).to_have_count(0)
    results.get_by_role("button", name="Clear filters").click()
    expect(row(results, NIFEDIPINE)).to_contain_text("Contested")

    results.get_by_role("button", name="Why this summary").click()
    results.get_by_role("radio", name="Combo Keeps").check()
    expect(results.locator("#why")).to_contain_text("Occurrences")
    assert len(eutils.requests) == asked


def test_sorting_finding_and_head_to_head(results):
    results.get_by_label("Order of the list").select_option("against")
    expect(results.locator(".heading")).to_have_count(0)
    results.get_by_label("Find an answer").fill("digox")
    expect(results.locator(".answer:visible")).to_contain_text(["Mostly failed"])
    expect(results.locator(".answer:visible")).to_have_count(1)
    results.get_by_role("button", name="Head to head").click()
    results.locator(".pairs button").click()
    expect(results.locator("#evidence .papers h3")).to_contain_text("Favours Enalapril")


def test_a_correction_and_its_undoing(results):
    row(results, NIFEDIPINE).click()
    results.locator("section:has(#papers-against)").get_by_text("This is wrong").first.click()
    expect(results.locator(".tally")).to_contain_text("1 against")
    expect(results.locator("#notes")).to_contain_text("hidden as misread: 1")
    results.get_by_role("button", name="Undo").click()
    expect(results.locator(".tally")).to_contain_text("2 against")

    # Undo outlasts an answer whose only sentence is hidden.
    results.get_by_label("Find a node").fill("metformin")
    results.keyboard.press("Enter")
    expect(results.locator("#evidence h2")).to_contain_text("Metformin")
    results.get_by_text("This is wrong").click()
    expect(results.locator("#overview")).to_be_visible()
    results.get_by_role("button", name="Undo").click()
    expect(row(results, "MESH:D008687")).to_have_count(1)


def test_exports_and_the_file_that_needs_no_server(results, tmp_path):
    assert download(results, "PNG").path().read_bytes().startswith(b"\x89PNG")
    assert "Enalapril" in download(results, "CSV").path().read_text("utf-8-sig")
    download(results, "HTML").save_as(tmp_path / "summary.html")
    results.locator("summary", has_text="Export").click()
    results.get_by_role("link", name="Print view").click()
    expect(results.get_by_role("row", name="Nifedipine")).to_contain_text("is not effective")
    expect(results.locator("#legend")).to_contain_text("Contested")
    assert accessibility_faults(results) == []

    results.context.set_offline(True)
    results.goto((tmp_path / "summary.html").as_uri())
    click_node(results, f"node:{ENALAPRIL}")
    results.locator(".filed[open]").get_by_role("link", name="Abstract").first.click()
    expect(results.locator(".filed[open] .abstract")).to_contain_text("We randomly assigned")


def test_by_keyboard_on_a_phone(results):
    results.set_viewport_size(PHONE)
    results.get_by_label("Find an answer").fill("nifed")
    for key in "ArrowDown", "ArrowDown", "Enter":
        results.keyboard.press(key)
    expect(results.locator("#evidence h2")).to_be_focused()
    expect(results.locator("#evidence h2")).to_contain_text("Nifedipine")
    assert accessibility_faults(results) == []
    results.keyboard.press("Escape")
    expect(row(results, NIFEDIPINE)).to_be_focused()
    for tab in "Graph", "Head to head", "Why", "Answers":
        results.locator(".tabs").get_by_role("button", name=tab).click()
        assert not overflows(results), tab


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_serious_accessibility_fault(results, app, scheme):
    results.emulate_media(color_scheme=scheme)
    assert accessibility_faults(results) == []
    results.get_by_role("button", name="Why this summary").click()
    row(results, ENALAPRIL).click()
    results.get_by_role("button", name="Abstract").first.click()
    assert accessibility_faults(results) == []
    results.set_viewport_size(PHONE)
    for path in "?limit=0", "history/", "corrections/", "accounts/login/", "nowhere":
        results.goto(app.url + path)
        assert (accessibility_faults(results), overflows(results)) == ([], False), path


def test_naming_and_checking_for_new_papers(page, app, eutils):
    eutils.add(trials(6, 72000001, "epilepsy"))
    ask(page, app, "epilepsy")
    settle(page)
    page.locator("summary", has_text="This search").click()
    page.get_by_label("Name of this search").fill("Tuesday clinic")
    page.get_by_role("button", name="Save name").click()
    expect(page.locator("h1")).to_have_text("Tuesday clinic")
    eutils.add(trials(1, 72000101, "epilepsy"))
    page.get_by_role("link", name="History").click()
    page.locator("li", has_text="Tuesday clinic").get_by_text("Check for new papers").click()
    expect(page.locator("#status")).to_contain_text("1 new paper since")
    expect(row(page, ENALAPRIL)).to_contain_text("1 new")


def test_an_outage_offers_the_library(page, app, eutils, results_url, monkeypatch):
    monkeypatch.setattr(eutils, "down", "502")
    ask(page, app, "hypertension")
    expect(page.locator("#status")).to_contain_text("PubMed could not be reached")
    page.get_by_role("button", name="Search the local library instead").click()
    expect(page.locator("#searched")).to_contain_text("Library searched")
    expect(row(page, ENALAPRIL)).to_be_visible()


def test_a_first_graph_while_loading_then_cancel_and_resume(page, app, eutils, monkeypatch):
    eutils.add(trials(300, 73000001, "asthma"))
    turns, efetch = Semaphore(1), eutils.efetch
    monkeypatch.setattr(eutils, "efetch", lambda form: turns.acquire(timeout=60) and efetch(form))
    ask(page, app, "asthma")
    expect(row(page, ENALAPRIL)).to_be_visible()
    expect(page.locator("#status")).to_contain_text(re.compile(r"Read \d+ of 300"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_contain_text("Cancelled after")
    expect(row(page, ENALAPRIL)).to_be_visible()
    turns.release(100)
    settle(page)
    counted = page.locator("#searched .count").inner_text()
    page.get_by_role("link", name="History").click()
    expect(page.locator(".entries li").first).to_contain_text(counted)
    page.go_back()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("#searched")).to_contain_text("300 of 300")
