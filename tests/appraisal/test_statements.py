"""The extractor's test statements, run through to the stance that the page shows."""

import re
from collections import Counter
from pathlib import Path

import pytest

from summarizer.tables import read_table

STATEMENTS = read_table(Path(__file__).parents[1] / "extraction/statements.tsv")
MISSES = {row["text"] for row in read_table(Path(__file__).with_name("known_misses.tsv"))}
BENEFIT = re.compile(r"(.+?) (!?)(?:TREATS|PREVENTS)([~?]?) ")


def stated(row):
    """The stances that the statement allows each treatment, by its words."""
    allowed = {}
    for treatment, denied, mood in filter(
        None, (m and m.groups() for m in map(BENEFIT.match, row["reading"].split("; ")))
    ):
        stance = "studied" if mood else "against" if denied else "supporting"
        allowed.setdefault(treatment.lower(), set()).add(stance)
    return allowed


@pytest.fixture(scope="module")
def shown(reader):
    def stances(text):
        paper = reader.paper("", **{"": text})
        benefits = [p for p in paper.predications if p.predicate in ("TREATS", "PREVENTS")]
        words = {m.concept.name: text[m.start : m.end].lower() for m in paper.mentions}
        return {
            (words.get(name, name), stance)
            for seed in {p.object.concept.id for p in benefits}
            for name, stance in reader.stances(paper, seed).items()
        }

    return {row["text"]: stances(row["text"]) for row in STATEMENTS}


@pytest.mark.parametrize(
    "row",
    [
        # Not strict: a verdict near its threshold may differ between processors.
        pytest.param(row, marks=[pytest.mark.xfail(strict=False)] * (row["text"] in MISSES))
        for row in STATEMENTS
    ],
    ids=lambda row: row["text"],
)
def test_the_page_takes_no_side_that_the_statement_does_not(shown, row):
    allowed = stated(row)
    sides = {(name, stance) for name, stance in shown[row["text"]] if stance != "studied"}
    assert {
        (name, stance) for name, stance in sides if stance not in allowed.get(name, ())
    } == set()


@pytest.mark.parametrize(("stance", "least"), [("supporting", 0.6), ("against", 0.6)])
def test_most_stated_sides_reach_the_page(shown, stance, least):
    reached = Counter(
        (name, stance) in shown[row["text"]]
        for row in STATEMENTS
        for name, allowed in stated(row).items()
        if allowed == {stance}
    )
    assert reached[True] >= least * reached.total() > 0
