"""Playwright on the system's Chromium. Import `browser` and `page` into a conftest or a test."""

import shutil
from importlib.resources import files
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
CLIPBOARD = ["clipboard-read", "clipboard-write"]
PATIENCE_MS = 60_000


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


# Not for the whole session: while Playwright's event loop runs, Django refuses to query.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture
def page(browser):
    """Fails its test on a script error, a breach of the security policy or another host."""
    context = browser.new_context(viewport=DESKTOP, permissions=CLIPBOARD)
    context.set_default_timeout(PATIENCE_MS)
    faults = []

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def on_request(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            faults.append(f"asked another host for {request.url}")

    context.on("weberror", lambda event: faults.append(event.error.stack))
    context.on("console", on_console)
    context.on("request", on_request)
    yield context.new_page()
    context.close()
    assert faults == []


def accessibility_faults(page):
    """What axe-core finds serious or critical on the page as it stands."""
    page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [
        f"{rule['id']}: {node['html'][:160]}"
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]


def overflows(page):
    """Whether the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def click_node(page, node_id):
    """Clicks the canvas where the node is drawn."""
    page.wait_for_function(
        "id => document.querySelector('.graph')?.graph?.labels.some(label => label.id === id)",
        arg=node_id,
    )
    graph = page.locator(".graph")
    graph.click(position=graph.evaluate("(element, id) => element.graph.position(id)", node_id))
