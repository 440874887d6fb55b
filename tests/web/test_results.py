import csv
import io
import re

import lxml.html
import networkx as nx
import pytest

from semmed import searches
from semmed.models import Search, StoredPaper
from semmed.web.network import network_data
from summarizer.summary import METHODS, VIEWS
from tests.driving import finish
from tests.web import literature as invented
from tests.web.literature import DIGOXIN, ENALAPRIL, EXERCISE, HYPERTENSION, MARKUP, NIFEDIPINE


def words(html):
    return " ".join(lxml.html.fromstring(f"<div>{html}</div>").text_content().split())


def pmids(reply):
    return re.findall(r'data-pmid="(\d+)"', reply.text)


def test_pyvis_keeps_parallel_edges_and_leaves_the_graph_alone():
    graph = nx.MultiDiGraph([("007", "b", {"width": 9}), ("007", "b", {}), ("b", "007", {})])
    data = network_data(graph)
    assert [(e["from"], e.get("width")) for e in data["edges"]] == [
        ("007", 9),
        ("007", None),
        ("b", None),
    ]
    assert network_data(graph) == data


def test_edges_say_whether_they_are_supported_contested_or_denied(client, page_url):
    edges = client.get(page_url + "summary").json()["graph"]["edges"]
    drawn = {e["from"][5:]: (e["standing"], e["label"]) for e in edges if e["verb"] == "treats"}
    assert drawn[ENALAPRIL] == ("supported", "treats")
    assert drawn[NIFEDIPINE] == ("contested", "treats: contested")
    assert drawn[DIGOXIN] == ("against", "does not treat")
    assert drawn["MESH:D008687"][0] == "studied"


def test_everything_that_can_be_selected_opens(client, page_url):
    summary = client.get(page_url + "summary").json()
    keys = {item["id"] for items in summary["graph"].values() for item in items}
    keys.update(re.findall(r'data-show="([^"]+)"', "".join(summary["parts"].values())))
    keys.add(f"harm:{ENALAPRIL}|MESH:D003371")
    assert {key.split(":")[0] for key in keys} == {"node", "edge", "class", "pair", "harm"}
    for key in keys:
        assert pmids(client.get(page_url + "evidence", {"show": key})), key


def test_every_view_and_method_renders(client, page_url):
    for options in [*({"view": v} for v in VIEWS), *({"method": m} for m in METHODS)]:
        assert (
            "Statements through" in client.get(page_url + "summary", options).json()["parts"]["why"]
        )
        assert "Hypertension" in client.get(page_url + "print", options).text


def test_paging_reaches_each_supporting_paper_once(client, page_url, search):
    show = {"show": f"node:{HYPERTENSION}"}
    first = lxml.html.fromstring(client.get(page_url + "evidence", show).text)
    seen = first.xpath("//section[h3[@id='papers-for']]/article/@data-pmid")
    for page in range(1, 20):
        reply = client.get(page_url + "evidence", {**show, "stance": "for", "page": page})
        seen += pmids(reply)
        if "Show more" not in reply.text:
            break
    edges = client.get(f"/api/searches/{search.pk}/summary").json()["edges"]
    about_seed = [edge for edge in edges if edge["object"]["id"] == HYPERTENSION]
    assert page > 2
    assert sorted(seen) == sorted({pmid for edge in about_seed for pmid in edge["for"]})


def test_a_retracted_paper_stands_apart(client, page_url):
    panel = lxml.html.fromstring(
        client.get(page_url + "evidence", {"show": f"node:{ENALAPRIL}"}).text
    )
    assert panel.xpath("//section[.//@data-pmid='71000009']/h3/@id") == ["papers-retracted"]


def test_citations_and_queries_are_never_markup(client, page_url, search):
    Search.objects.filter(pk=search.pk).update(name=MARKUP, translation=MARKUP)
    evidence = f"{page_url}evidence?show=node:{EXERCISE}"
    for path in evidence, page_url, page_url + "print", page_url + "export.html", "/history/", "/":
        text = client.get(path).text
        assert MARKUP not in text
        assert "&lt;img src=x" in text
    assert "https://doi.org/10.5555/wren%3C1%3E%23a" in client.get(evidence).text


@pytest.mark.parametrize("source", ["SemRep", "SemMedDB"])
def test_a_sentence_says_who_read_it(client, page_url, source):
    StoredPaper.objects.update(source=source.lower())
    assert (
        f"read by {source}" in client.get(page_url + "evidence", {"show": f"node:{DIGOXIN}"}).text
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": "hypertnesion"}, "did you mean"),
        ({"seed": "\0"}, "each a concept's name or id"),
        ({"view": "sideways"}, "Point of view"),
        ({"year_from": "2010", "year_to": "2000"}, "swap the years"),
        ({"year_from": "soon"}, "From year"),
    ],
)
def test_bad_options_are_named(client, page_url, options, message):
    reply = client.get(page_url + "summary", options)
    assert reply.status_code == 400
    assert message in reply.json()["detail"]
    assert message in words(client.get(page_url + "export.csv", options).text)


def test_a_seed_that_no_paper_names_says_what_to_do(client, page_url):
    answers = client.get(page_url + "summary", {"seed": "asthma"}).json()["parts"]["answers"]
    assert "no predications about Asthma; choose another seed" in answers


def test_leaving_a_guided_question_offers_a_search_for_the_new_one(client, literature):
    url = client.post("/", {"q": "hypertension"})["Location"] + "summary"
    finish(Search.objects.get())
    assert "Search for it" not in client.get(url).json()["parts"]["notes"]
    notes = client.get(url, {"seed": ENALAPRIL, "view": "adverse-effects"}).json()["parts"]["notes"]
    assert "/?q=Enalapril&amp;view=adverse-effects" in notes


def test_an_export_follows_the_filters_and_says_so(client, page_url):
    reply = client.get(page_url + "export.json", {"design": "case-report"})
    assert "semmed-hypertension-treatment.json" in reply["Content-Disposition"]
    found = reply.json()
    assert [a["id"] for a in found["answers"] + found["unsupported"]] == [EXERCISE]
    assert f"Filters keep 1 of {len(invented.PAPERS)} citations: case report" in found["provenance"]


def test_the_sample_is_labelled_wherever_it_goes(client, page_url, search):
    Search.objects.filter(pk=search.pk).update(has_sample=True)
    for path in "", "print", "summary", *(f"export.{f}" for f in ("csv", "ris", "graphml", "html")):
        assert "2021 sample, not current evidence" in client.get(page_url + path).text, path


def test_a_correction_is_kept_once_exported_safely_and_undone(client, literature):
    literature.add([invented.paper(90, "=1+1 " + invented.works("Lisinopril"))])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/"
    panel = client.get(url + "evidence", {"show": "node:MESH:D017706"}).text
    key = re.search(r'data-wrong="([^"]+)"', panel)[1]
    client.post(url + "correct", {"keys": key})
    [undo] = client.post(url + "correct", {"keys": key}).json()["undo"]
    assert "Lisinopril" not in client.get(url + "export.csv").text
    exported = client.get("/corrections/export.csv").content.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(exported))
    assert row["sentence"].startswith("'=1+1")
    assert row["misread as"] == "Lisinopril treats Hypertension"
    client.post(undo)
    assert "Lisinopril" in client.get(url + "export.csv").text
    assert client.post(url + "correct", {"keys": "1|2"}).status_code == 400


def test_a_saved_search_keeps_its_papers_and_a_rerun_marks_the_new(client, literature, page_url):
    before = client.get(page_url + "export.json").json()["answers"]
    literature.add([invented.paper(91, invented.works("Nifedipine"))])
    rerun = client.post(
        page_url + "rerun", headers={"Referer": f"http://testserver{page_url}?tab=why"}
    )
    url, _, kept = rerun["Location"].partition("?")
    finish(Search.objects.get(previous__isnull=False))
    assert kept == "tab=why"
    assert "1 new paper since" in words(client.get(url).text)
    assert client.get(url + "summary").json()["parts"]["answers"].count("1 new") == 1
    assert client.get(page_url + "export.json").json()["answers"] == before


def test_history_names_finds_and_deletes(client, page_url):
    client.post(page_url + "rename", {"name": "Tuesday clinic"})
    assert client.get("/history/").text.count('class="title"') == 1
    assert "Tuesday clinic" in client.get("/history/", {"q": "clinic", "named": "1"}).text
    assert "No search matches" in client.get("/history/", {"q": "asthma"}).text
    client.post(page_url + "delete")
    assert client.get(page_url).status_code == 404
    assert "Nothing yet" in client.get("/history/").text


def test_no_hits_and_dropped_terms_are_explained(client, literature):
    page = words(client.get(f"/searches/{finish(searches.start('zzzfoo gout')).pk}/").text)
    assert "Nothing in PubMed matches" in page
    assert page.count("zzzfoo") > page.count("zzzfoo gout")


def test_a_cancelled_search_resumes(client, literature):
    search = searches.start("hypertension")
    url = f"/searches/{search.pk}/"
    client.post(url + "cancel")
    assert 'action="resume"' in client.get(url).text
    client.post(url + "resume")
    finish(search)
    assert client.get(url + "status").json()["read"] == len(invented.PAPERS)


def test_an_outdated_search_opens_and_offers_to_be_read_again(client, search, page_url):
    assert "Read them again" not in client.get(page_url).text
    StoredPaper.objects.update(version="older")
    assert "Read them again" in client.get(page_url).text
    assert "Enalapril" in client.get(page_url + "summary").text
    client.post(page_url + "read-again")
    finish(search)
    assert "Read them again" not in client.get(page_url).text


def test_the_policy_allows_nothing_inline_or_foreign(client, page_url):
    policy = client.get(page_url)["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|http|\*", policy)


def test_a_sentence_that_names_the_seed_twice_is_quoted_once_and_hidden_whole(client, literature):
    both = "Lisinopril is effective in the treatment of hypertension and essential hypertension."
    literature.add([invented.paper(92, both)])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/"
    panel = client.get(url + "evidence", {"show": "node:MESH:D017706"}).text
    [keys] = re.findall(r'data-wrong="([^"]+)"', panel)
    assert len(client.post(url + "correct", {"keys": keys}).json()["undo"]) == 2
    assert "Lisinopril" not in client.get(url + "export.csv").text


@pytest.mark.parametrize(
    ("sentence", "warning"),
    [
        ("Nifedipine increased mortality.", "1 paper: raised mortality"),
        ("Nifedipine is contraindicated in hypertension.", "1 paper: contraindicated<"),
        (
            "Nifedipine is contraindicated in essential hypertension.",
            "1 paper: contraindicated in Essential Hypertension",
        ),
    ],
)
def test_a_safety_warning_counts_its_papers_and_opens_them(client, literature, sentence, warning):
    literature.add([invented.paper(93, sentence)])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/"
    parts = client.get(url + "summary").json()["parts"]
    assert warning in parts["answers"]
    assert sentence in parts["overview"]
    assert f"Warning “{sentence}”" in words(client.get(url + "print").text)
    panel = lxml.html.fromstring(client.get(url + "evidence", {"show": f"node:{NIFEDIPINE}"}).text)
    [key] = panel.xpath("//p[@class='flag']/button/@data-show")
    assert pmids(client.get(url + "evidence", {"show": key})) == ["71000093"]


def test_a_node_is_sized_by_its_papers_from_this_point_of_view(client, literature):
    literature.add([invented.paper(n, "Enalapril prevents hypertension.") for n in (94, 95)])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/summary"
    nodes = client.get(url, {"view": "prevention"}).json()["graph"]["nodes"]
    size = {node["label"]: node["size"] for node in nodes}
    assert size["Exercise"] > size["Enalapril"]


def test_with_no_answer_what_was_not_supported_is_open(client, page_url):
    opened = 'id="failed" open'
    assert opened not in client.get(page_url + "summary").json()["parts"]["answers"]
    assert opened in client.get(page_url + "summary", {"seed": DIGOXIN}).json()["parts"]["answers"]


def test_the_glance_drops_no_failure_silently(client, literature):
    drugs = "Lisinopril", "Aspirin", "Warfarin", "Propranolol", "Tamoxifen", "Metformin"
    failures = map(invented.fails, drugs * 2)
    literature.add([invented.paper(n, failure) for n, failure in enumerate(failures, 100)])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/summary"
    overview = words(client.get(url).json()["parts"]["overview"])
    assert all(drug in overview for drug in (*drugs, "Digoxin"))
    assert "1 more: tested, no benefit" in overview


def test_list_graph_and_evidence_agree_on_one_trial_each_way(client, literature):
    said = invented.works("Lisinopril"), invented.fails("Lisinopril")
    literature.add([invented.paper(n, sentence) for n, sentence in enumerate(said, 90)])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/"
    summary = client.get(url + "summary").json()
    [edge] = [edge for edge in summary["graph"]["edges"] if edge["from"] == "node:MESH:D017706"]
    assert (edge["standing"], edge["label"]) == ("divided", "treats? divided")
    [row] = lxml.html.fromstring(summary["parts"]["answers"]).xpath(
        "//*[@data-show=$k]", k=edge["from"]
    )
    assert "Divided" in row.text_content()
    assert "Divided" in client.get(url + "evidence", {"show": edge["id"]}).text


@pytest.mark.parametrize("show", ["node:MESH:D017706", f"edge:MESH:D017706|TREATS|{HYPERTENSION}"])
def test_a_wrong_sentence_goes_with_its_other_reading(client, literature, show):
    both = "Lisinopril is effective in the treatment and prevention of hypertension."
    literature.add([invented.paper(92, both)])
    url = f"/searches/{finish(searches.start('hypertension')).pk}/"
    assert "Lisinopril" in client.get(url + "export.csv", {"view": "prevention"}).text
    keys = re.search(r'data-wrong="([^"]+)"', client.get(url + "evidence", {"show": show}).text)[1]
    client.post(url + "correct", {"keys": keys, "show": show})
    for view in "treatment", "prevention":
        assert "Lisinopril" not in client.get(url + "export.csv", {"view": view}).text


def test_history_tells_searches_of_one_topic_apart(client, literature):
    limits = {
        "From 2001": {"year_from": 2001},
        "To 2001": {"year_to": 2001},
        "1990–2001": {"year_from": 1990, "year_to": 2001},
        "Case reports": {"designs": "case-report"},
        "65 and over · Humans only": {"age": "aged", "humans": "on"},
        "20 best matches": {"limit": 20},
        "500 newest": {"sort": "newest"},
        "Edited query: wrenpox[ti]": {"query": "wrenpox[ti]"},
    }
    for fields in limits.values():
        client.post("/", {"q": "hypertension", **fields})
    history = lxml.html.fromstring(client.get("/history/").text)
    assert history.xpath("//li//p[@class='small']/text()") == [*limits][::-1]


def test_a_failure_stands_apart_from_what_was_only_studied(client, page_url):
    listed = client.get(page_url + "summary").json()["parts"]["answers"]
    for html in listed, *(client.get(page_url + path).text for path in ("print", "export.html")):
        text = words(re.sub(r"(?s)<script.*?</script>", "", html))
        failed, rest = text.split("Tested, no benefit")[1].split(
            "Not established by these abstracts"
        )
        assert ("Digoxin" in failed, "Metformin" in failed) == (True, False)
        assert "Metformin" in rest
