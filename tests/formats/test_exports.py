import csv
import io
import json
from dataclasses import replace

import networkx as nx
import pytest
import rispy

from semmed import exports
from summarizer.errors import SemMedError
from summarizer.export.summary_csv import safe_cell
from summarizer.extraction.semrep.joining import Joiner
from summarizer.records import Options
from summarizer.summary import Corpus, summarize, to_paper
from tests.formats import samples
from tests.formats.samples import Claim, entries

PROVENANCE = ["2021 sample, not current evidence", "Searched: a <b> &\nER  - \x07c"]
FORMULA = ("C0000001", "=SUM(A1)", "phsu")
CLAIMS = [
    *(Claim(str(pmid), "Metformin lowers hypertension.") for pmid in (1, 2, 3)),
    Claim("4", "Metformin failed in hypertension.", negated=True),
    Claim("5", "Metformin prevents hypertension.", predicate="PREVENTS"),
    *(Claim(str(pmid), "=SUM(A1) lowers hypertension.", FORMULA) for pmid in (6, 7)),
]


@pytest.fixture(scope="module")
def summary(vocabulary):
    def paper(document):
        citation = replace(document.citation, year=2001, authors=("van Lark AB", "Gout Group"))
        return to_paper(
            replace(Joiner(vocabulary).extraction(document), citation=citation), vocabulary
        )

    corpus = Corpus(map(paper, entries(samples.semrep_full(CLAIMS))), vocabulary)
    return summarize(corpus, Options(seeds=("MESH:D006973",)))


@pytest.mark.parametrize("empty", [False, True])
@pytest.mark.parametrize("format", exports.FORMATS)
def test_every_export_says_where_it_came_from_and_what_it_is_not(summary, format, empty):
    if empty:
        summary = replace(summary, answers=(), unsupported=(), edges=())
    text = " ".join(exports.render(summary, format, PROVENANCE).split())
    assert PROVENANCE[0] in text
    assert "not clinical advice" in text


def test_json_stays_json(summary):
    assert json.loads(exports.render(summary, "json", PROVENANCE))["provenance"] == PROVENANCE


def test_csv_has_a_row_an_answer_and_no_formula(summary):
    first, second = csv.DictReader(io.StringIO(exports.render(summary, "csv", PROVENANCE)))
    assert (first["rank"], first["name"], first["pmids_against"]) == ("1", "Metformin", "4")
    assert second["name"] == "'=SUM(A1)"
    assert second["example_sentence"].startswith("'=")


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", "\t=1", "\r=1", "  =1", "\0=1", "＝1"])
def test_no_cell_starts_a_formula(text):
    assert safe_cell(text).startswith("'")


def test_ris_is_read_by_another_library_and_by_this_one(summary):
    text = exports.render(summary, "ris", PROVENANCE)
    records = rispy.loads(text.replace("\r\n", "\n"))
    assert {record["accession_number"] for record in records} >= set("123467")
    assert records[0]["authors"] == ["van Lark, A. B.", "Gout Group"]
    assert "Metformin TREATS Hypertension" in records[0]["notes"][0]
    again = {citation.pmid: citation.text for citation in entries(text)}
    assert len(again) == len(records)
    assert again["1"] == "A report. Metformin lowers hypertension."


def test_graphml_keeps_parallel_edges_under_ids_of_their_own(summary):
    edge = next(edge for edge in summary.edges if edge.subject.name == "Metformin")
    both = replace(summary, edges=(edge, replace(edge, predicate="AFFECTS")))
    graph = nx.parse_graphml(exports.render(both, "graphml", PROVENANCE))
    edges = graph["MESH:D008687"]["MESH:D006973"]
    assert {key: data["label"] for key, data in edges.items()} == {"e0": "TREATS", "e1": "AFFECTS"}
    assert edges["e0"]["pmids_against"] == "4"
    assert graph.nodes["MESH:D006973"]["seed"] is True


def test_an_unknown_format_lists_the_known(summary):
    with pytest.raises(SemMedError, match="choose from text, json"):
        exports.render(summary, "xlsx")
