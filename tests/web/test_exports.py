"""Each export, read back by a parser that shares no code with what wrote it."""

import csv
import io
import json

import lxml.etree
import lxml.html
import pytest
import rispy

from semmed import searches
from semmed.web import wording
from summarizer.vocabulary import Vocabulary
from tests.driving import finish
from tests.web import literature as invented
from tests.web.literature import EXERCISE, HYPERTENSION, MARKUP, NIFEDIPINE

GRAPHML = {"g": "http://graphml.graphdrawing.org/xmlns"}
FILES = "export.csv", "export.ris", "export.graphml", "export.json", "export.html", "export.text"
AWKWARD = 'Enalapril, "Müller\'s" β-test\nER  - & <b> in hypertension.'


@pytest.fixture
def exported(client, literature):
    literature.add([invented.paper(90, invented.works("Enalapril"), title=AWKWARD)])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/"
    return lambda name: client.get(f"{url}export.{name}").content


@pytest.fixture
def summary(exported):
    return json.loads(exported("json"))


def test_csv_has_the_list(exported, summary):
    text = io.StringIO(exported("csv").decode("utf-8-sig"), newline="")
    rows = list(csv.DictReader(text, strict=True))
    assert all(None not in row and None not in row.values() for row in rows)
    assert [(r["id"], r["name"], int(r["for"]), r["pmids_against"]) for r in rows] == [
        (a["id"], a["name"], len(a["for"]), "; ".join(a["against"]))
        for a in summary["answers"] + summary["unsupported"]
    ]


def test_ris_has_each_paper_once(exported, summary):
    records = rispy.loads(exported("ris").decode())
    titles = {record["accession_number"]: record["title"] for record in records}
    assert len(titles) == len(records)
    assert titles.keys() >= {pmid for a in summary["answers"] for pmid in a["for"] + a["against"]}
    assert titles["71000090"].split() == AWKWARD.split()
    assert MARKUP in titles["71000010"]


def test_graphml_declares_its_keys_and_joins_its_own_nodes(exported, summary):
    root = lxml.etree.fromstring(exported("graphml"))

    def found(path):
        return root.xpath(path, namespaces=GRAPHML)

    nodes, edges = found("//g:node/@id"), found("//g:edge/@id")
    assert (len(set(nodes)), len(set(edges))) == (len(nodes), len(edges))
    assert set(found("//g:edge/@source | //g:edge/@target")) <= set(nodes)
    assert set(found("//g:data/@key")) <= set(found("//g:key/@id"))
    [key] = found("//g:key[@attr.name='pmids_against']/@id")
    [against] = found(f"//g:edge[@source='{NIFEDIPINE}']/g:data[@key='{key}']/text()")
    assert (
        against.split() == next(a for a in summary["answers"] if a["id"] == NIFEDIPINE)["against"]
    )


def test_html_has_a_section_for_everything_that_is_drawn(exported):
    page = lxml.html.fromstring(exported("html"))
    graph = json.loads(page.get_element_by_id("graph-data").text)
    keys = page.xpath("//details/@data-key | //details/@data-edge")
    for item in *graph["nodes"], *graph["edges"]:
        assert keys.count(item["id"]) == 1, item["id"]
    assert set(page.xpath("//@data-show")) <= set(keys)
    assert {link[1:] for link in page.xpath("//a[@data-abstract]/@href")} <= set(
        page.xpath("//@id")
    )
    [prevents] = page.xpath(f"//*[@data-key='edge:{EXERCISE}|PREVENTS|{HYPERTENSION}']")
    assert set(prevents.xpath(".//@href")) == {f"#paper-710000{n}" for n in (12, 13, 14)}


@pytest.fixture
def statins(vocabulary, monkeypatch):
    """The invented vocabulary gives no class an everyday name."""
    concept, label = vocabulary.concept("MESH:D019161"), Vocabulary.label
    monkeypatch.setattr(
        Vocabulary, "label", lambda self, id: "Statins" if id == concept.id else label(self, id)
    )
    wording.familiar.cache_clear()
    yield concept
    wording.familiar.cache_clear()


def test_a_class_has_the_page_s_name_in_every_export(client, literature, statins):
    said = "Statins are effective in the treatment of hypertension."
    literature.add([invented.paper(n, said) for n in (90, 91, 92)])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/"
    for seed in HYPERTENSION, statins.id:
        for path in *FILES, "print", "summary":
            reply = client.get(url + path, {"seed": seed})
            assert "Statins" in reply.text, path
            assert statins.name not in reply.text, path


@pytest.mark.parametrize("path", [*FILES, "print"])
def test_an_export_of_a_failed_search_says_why(client, literature, settings, path):
    literature.down, settings.PUBMED_PATIENCE = "502", 0.01
    search = finish(searches.start("hypertension"))
    text = " ".join(client.get(f"/searches/{search.pk}/{path}").text.split())
    assert "PubMed could not be reached" in text
