import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import ask, settle
from tests.chromium import PHONE, accessibility_faults, overflows

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def box(page):
    return page.get_by_role("combobox", name="A condition")


def test_chips_are_changed_removed_and_kept(page, app):
    page.set_viewport_size(PHONE)
    page.goto(app.url)
    query = page.get_by_label("The query", exact=True)
    box(page).fill("does asprin prevent hypertension in children at night")
    expect(page.locator("#plan")).to_contain_text("“asprin” was read as aspirin")
    expect(page.locator("#unused")).to_contain_text("Not used: “night”")
    page.get_by_role("button", name="Remove children").click()
    expect(query).not_to_have_value(re.compile("Child"))
    page.get_by_role("textbox", name="And", exact=True).fill("exercise")
    page.keyboard.press("Enter")
    expect(query).to_have_value(re.compile('"Exercise"'))
    assert not overflows(page)
    assert accessibility_faults(page) == []

    page.get_by_role("button", name="Search", exact=True).click()
    settle(page)
    expect(page.locator("#reply")).to_contain_text("Exercise to prevent Hypertension.")
    expect(page.locator("#notes")).to_contain_text("“children”")


def test_the_page_opens_on_the_treatment_and_keeps_to_a_population(page, app):
    ask(page, app, "does nifedipine work for high blood pressure")
    settle(page)
    expect(page.locator("#reply")).to_contain_text(
        "5 trials: 3 found a benefit, 2 found no benefit"
    )
    expect(page.locator("#evidence h2")).to_contain_text("Nifedipine")
    page.get_by_label("In which population").fill("children")
    page.keyboard.press("Enter")
    expect(page.locator("#answers")).to_contain_text("None of the papers found studied children")
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="do not say").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Do not say")
    assert accessibility_faults(page) == []
    page.go_back()
    page.get_by_role("button", name="Count every paper").click()
    expect(page.locator("#answers")).to_contain_text("Nifedipine")


def test_after_back_the_question_is_there_and_a_new_year_applies(page, app):
    ask(page, app, "hypertension")
    settle(page)
    page.go_back()
    expect(box(page)).to_have_value("hypertension")
    page.locator("summary", has_text="Limits").click()
    page.get_by_label("From year").fill("2012")
    page.get_by_role("button", name="Search", exact=True).dblclick()
    settle(page)
    expect(page.locator("#searched code").first).to_contain_text("2012:3000[dp]")
    page.goto(f"{app.url}history/")
    expect(page.get_by_text("From 2012")).to_have_count(1)


def test_a_bad_year_is_pointed_at_though_the_limits_are_closed(page, app):
    page.goto(app.url)
    box(page).fill("hypertension")
    page.keyboard.press("Escape")
    limits = page.locator("summary", has_text="Limits")
    limits.click()
    page.get_by_label("From year").fill("95")
    limits.click()
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page.get_by_text("Write the year in full")).to_be_visible()
    expect(page.get_by_label("From year")).to_be_focused()
