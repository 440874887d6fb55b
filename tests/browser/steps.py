"""What a reader does on the page, and what is then drawn."""

import re


def ask(page, app, question):
    page.goto(app.url)
    page.get_by_role("combobox", name="A condition").fill(question)
    page.get_by_role("button", name="Search").click()


def settle(page):
    page.wait_for_selector("body[data-settled]")


def row(page, concept_id):
    return page.locator(f'#answers [data-show="node:{concept_id}"]')


def graph(page, expression):
    """Evaluates the expression on the graph, `g`, once it has been drawn."""
    script = f"e => {{ const g = e.graph; g.network.redraw(); return {expression}; }}"
    return page.locator("#graph").evaluate(script)


def drawn(page):
    return set(graph(page, "g.nodes.map(node => node.label)"))


def download(page, name):
    page.locator("summary", has_text="Export").click()
    with page.expect_download() as started:
        page.locator(".actions .menu[open] > div > *", has_text=re.compile(f"^{name}")).click()
    return started.value
