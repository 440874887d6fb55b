"""How quickly the results page answers, in Chromium, on a search of 2,000 real citations."""

import os
from collections.abc import Iterable
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

from benchmarks.common import report
from benchmarks.scale import serving, stand_in, wait
from tests.chromium import DESKTOP, find_chromium

CITATIONS = 2000
ANSWERS = 20
SEEDS = "hypertension", "diabetes", "stroke", "heart failure", "obesity", "enalapril", "atenolol"
VIEWS = "prevention", "adverse-effects", "diagnosis", "genetics", "interactions", "auto"

# Milliseconds from an action until `done` holds and the next frame has been painted.
_TIMED = """async argument => {{
  const frame = () => new Promise(requestAnimationFrame);
  const $ = selector => document.querySelector(selector);
  const choose = (field, value, event) => {{
    field.value = value;
    field.dispatchEvent(new Event(event, {{bubbles: true}}));
  }};
  const before = $('#evidence h2'), started = performance.now();
  {action};
  do await frame(); while (!({done}));
  await new Promise(resolve => setTimeout(resolve));
  return performance.now() - started;
}}"""


def timed(page: Page, action: str, arguments: Iterable[object], done: str = "true") -> str:
    script = _TIMED.format(action=action, done=done)
    times = [page.evaluate(script, argument) for argument in arguments]
    return f"{median(times):.0f} ms, slowest {max(times):.0f} ms"


def measure(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_selector("body[data-settled]")
    click = "document.querySelectorAll('.answer')[argument].click()"
    opened = timed(page, click, range(ANSWERS), "$('#evidence h2') !== before")
    report(f"Evidence opens, {ANSWERS} answers", opened, "150 ms")
    change = "choose($('#view'), argument, 'change')"
    redrawn = timed(page, change, VIEWS, "$('#panels').ariaBusy === 'false'")
    report(f"A view not yet computed is redrawn, {len(VIEWS)} views", redrawn, "1 s")

    # One seed has too few neighbours to fill the largest graph.
    page.goto(f"{url}?{urlencode({'seed': SEEDS, 'method': 'combo', 'detail': 500}, doseq=True)}")
    page.wait_for_selector("body[data-settled]")
    nodes = page.evaluate("document.querySelector('#graph').graph.nodes.length")
    layouts = "force", "tree", "circle", "radial"
    laid_out = timed(page, "choose($('#layout'), argument, 'change')", layouts)
    report(f"A change of layout, {nodes} nodes", laid_out)
    zoomed = timed(page, "$('#graph').graph.zoom(argument)", [1.05] * 20)
    report(f"A step of zoom, {nodes} nodes", zoomed)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "semmed.settings"
    with stand_in() as pubmed, serving(pubmed) as app, sync_playwright() as playwright:
        search = app.search("hypertension", limit=CITATIONS)
        assert wait(app, search, 1) == CITATIONS
        browser = playwright.chromium.launch(executable_path=find_chromium())
        measure(browser.new_page(viewport=DESKTOP), f"{app.url}{search.removeprefix('api/')}/")


if __name__ == "__main__":
    main()
