import csv
import io
import re

import pytest

from semmed import searches
from semmed.web import schemas
from summarizer.records import Citation, Section
from tests.driving import finish
from tests.web.literature import MARKUP
from tests.web.test_results import words

LISINOPRIL = "node:MESH:D017706"
TRIAL = Citation(
    "71000900",
    "Lisinopril in hypertension: the ZING randomized trial.",
    (
        Section("METHODS", "We randomly assigned 1,200 adults to lisinopril or placebo."),
        Section(
            "RESULTS",
            "Stroke occurred in 6.0% with lisinopril and 10.0% with placebo (hazard ratio, 0.59; "
            f"95% CI, 0.39 to 0.89) {MARKUP}. Cough occurred in 9% vs 2%.",
        ),
        Section("CONCLUSIONS", "Lisinopril is effective in the treatment of hypertension."),
    ),
    year=2015,
    publication_types=("Randomized Controlled Trial",),
    registrations=("NCT01234567",),
)


@pytest.fixture
def url(literature):
    literature.add([TRIAL])
    return f"/searches/{finish(searches.start('hypertension')).pk}/"


def test_an_answer_opens_on_its_results_and_one_can_be_marked_wrong(client, url):
    panel = client.get(url + "evidence", {"show": LISINOPRIL}).text
    assert "1 trial, 1,200 people" in panel
    assert "6% v 10% HR 0.59 (0.39–0.89) 40 fewer per 1,000" in words(panel)
    assert 'aria-label="Favours Lisinopril."' in panel
    assert "9% v 2%" in panel
    assert MARKUP not in panel
    key = re.search(r'data-wrong="([^"]+\|result\|0.59[^"]+)"', panel)[1]
    [undo] = client.post(url + "correct", {"keys": key, "show": LISINOPRIL}).json()["undo"]
    after = client.get(url + "evidence", {"show": LISINOPRIL}).text
    assert "HR 0.59" not in after
    assert TRIAL.pmid in after
    assert "HR 0.59" in client.get("/corrections/").text
    client.post(undo)
    assert "HR 0.59" in client.get(url + "evidence", {"show": LISINOPRIL}).text


def test_results_reach_the_list_the_graph_and_every_export(client, url):
    page = client.get(url + "summary").json()
    assert "HR 0.59" in page["parts"]["answers"]
    assert any("HR 0.59" in edge["title"] for edge in page["graph"]["edges"])
    for address in ("print", "export.html", "export.text"):
        assert "0.59 (0.39–0.89)" in " ".join(client.get(url + address).text.split())
    summary = schemas.Summary(**client.get(url + "export.json").json())
    [answer] = (answer for answer in summary.answers if answer.name == "Lisinopril")
    assert (answer.people, answer.best_result) == (1200, answer.results[0].key)
    table = client.get(url + "export.results").content.decode("utf-8-sig")
    assert [row["outcome"] for row in csv.DictReader(io.StringIO(table))] == ["stroke", "cough"]
