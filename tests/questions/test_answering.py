"""From a question to its answer: on the page, on the command line and through the API."""

import json
import re
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils.html import strip_tags

from semmed import searches, storage
from semmed.models import Search
from semmed.progress import progress
from summarizer.errors import SemMedError
from summarizer.records import Citation, Section
from tests.driving import finish
from tests.eutils import trials

pytestmark = pytest.mark.usefixtures("inline")


def trial(number, people, finding, **fields):
    abstract = (
        Section("METHODS", f"We randomly assigned {people} with migraine."),
        Section("CONCLUSIONS", finding),
    )
    fields = {"year": 2010, "publication_types": ("Randomized Controlled Trial",), **fields}
    return Citation(str(72000000 + number), f"Migraine study {number}.", abstract, **fields)


WORKS, FAILS = (f"{{}} is {no}effective in the treatment of migraine." for no in ("", "not "))
PAPERS = [
    trial(1, "100 pregnant women", WORKS.format("Aspirin")),
    trial(2, "1,000 adults", FAILS.format("Aspirin")),
    trial(3, "1,000 adults", FAILS.format("Aspirin")),
    trial(4, "60 non-pregnant women", WORKS.format("Topiramate")),
    trial(5, "70 adults", WORKS.format("Ibuprofen"), publication_types=("Case Reports",)),
    *(trial(n, "30 adults", "Diaries of fluoxetine were kept.") for n in (6, 7, 8)),
]


@pytest.fixture
def ask(client, pubmed):
    """Asks on the page, and returns the address of the results."""
    pubmed.add(PAPERS)

    def ask(question, **fields):
        address = client.post("/", {"q": question, **fields})["Location"]
        finish(Search.objects.filter(is_background=False).first())
        return address

    return ask


def words(html):
    return " ".join(strip_tags(html).split())


def answers(client, address, **options):
    return [a["name"] for a in client.get(f"{address}export.json", options).json()["answers"]]


def test_one_treatment_gets_a_plain_line_and_is_opened(client, ask):
    address = ask("does aspirin help migraine")
    line = "3 trials, 2,100 people: 1 found a benefit, 2 found no benefit."
    strip = client.get(f"{address}summary").json()["parts"]["reply"]
    assert line in words(strip)
    assert 'data-opening="node:MESH:D001241"' in strip
    assert line in client.get(f"{address}export.csv").text
    assert line not in client.get(f"{address}export.csv", {"seed": "topiramate"}).text


def test_a_treatment_with_no_claim_says_so_and_links_its_papers(client, ask):
    address = ask("fluoxetine for migraine")
    strip = client.get(f"{address}summary").json()["parts"]["reply"]
    assert "No claim on this was read in the papers found" in strip
    [link] = re.findall(r'href="(papers[^"]+)"', strip)
    assert client.get(address + link).text.count("<article") == 3


def test_two_treatments_open_on_their_comparison(client, ask, pubmed):
    better = "Sumatriptan was more effective than aspirin in the treatment of migraine."
    pubmed.add([trial(9, "80 adults", f"{WORKS.format('Aspirin')} {better}")])
    strip = client.get(f"{ask('aspirin vs sumatriptan for migraine')}summary").json()["parts"]
    assert "1 trial, 80 people: 1 favoured Sumatriptan." in words(strip["reply"])
    assert 'data-opening="pair:' in strip["reply"]


def test_a_population_holds_until_the_reader_lifts_it(client, ask):
    address = ask("migraine in pregnancy")
    assert answers(client, address) == ["Aspirin"]
    assert "Topiramate" in answers(client, address, population="anyone")
    excluded = words(client.get(f"{address}papers", {"list": "excluded"}).text)
    assert "Excluded pregnancy 1 paper" in excluded
    assert "60 non-pregnant women" in excluded


def test_any_summary_can_be_kept_to_a_population(client, ask):
    assert answers(client, ask("migraine[tiab]"), population="pregnancy") == ["Aspirin"]


def test_a_limit_is_held_to_in_what_comes_back(client, ask):
    assert "Ibuprofen" in answers(client, ask("migraine"))
    assert "Ibuprofen" not in answers(client, ask("migraine", designs=["rct"]))


def test_an_edited_query_on_the_same_topic_keeps_the_population(client, ask):
    address = ask("migraine in pregnancy", guided="offered", query="migraine[ti]")
    assert answers(client, address) == ["Aspirin"]


def test_chips_count_only_for_the_question_that_they_were_changed_for(client, ask):
    chips = {"chip": ["seed:migraine", "population:pregnant women"]}
    assert answers(client, ask("migraine", revised="migraine", **chips)) == ["Aspirin"]
    assert "Topiramate" in answers(client, ask("migraine", revised="asthma", **chips))


@pytest.mark.parametrize("name", ["summary", "export.csv", "export.ris", "export.html", "print"])
def test_corrected_and_unused_words_are_named(client, ask, name):
    content = client.get(ask("migrane at night") + name)
    text = content.json()["parts"]["notes"] if name == "summary" else content.text
    assert "“migrane” was read as migraine" in text
    assert "Not used from the question: “night”" in text


def test_what_was_missed_is_listed(client, ask):
    page = words(client.get(f"{ask('migraine')}papers").text)
    assert "Papers that yielded nothing 3" in page
    assert "no claim was read Fluoxetine 3 papers" in page


def test_prognosis_is_not_searched_but_linked(client):
    page = client.post("/", {"q": "prognosis of heart failure"}).text
    assert re.search(r'role="status">SemMed does not answer[^<]*<a href="https://pubmed', page)
    assert not Search.objects.exists()


def test_a_dropped_topic_makes_no_summary(pubmed):
    search = finish(searches.start("zzzitis AND 1990:2020[dp]"))
    assert progress(search).read == 0
    pubmed.add([Citation("1", "And yet.", year=2000)])
    search = finish(searches.start("zzzitis AND 1990:2020[dp]"))
    assert (progress(search).phase, progress(search).read) == ("failed", 0)
    assert search.error.startswith("PubMed did not find “zzzitis”")


def run(*arguments):
    out = StringIO()
    call_command("ask", *arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def test_the_command_prints_a_plan_without_searching():
    plan = json.loads(run("does asprin prevent stroke in diabetics", "--plan", "--format=json"))
    assert (plan["view"], plan["population"]) == ("prevention", "diabetes")
    assert [plan["seed"]["name"], plan["focus"][0]["name"]] == ["Stroke", "Aspirin"]
    assert "“asprin” was read as aspirin" in plan["notes"]
    assert "View        genetics" in run("asthma", "prevention", "--plan", "--view=genetics")
    assert not Search.objects.exists()


def test_the_command_answers_the_question(pubmed):
    pubmed.add(PAPERS)
    found = json.loads(run("aspirin for migraine in pregnancy", "--format=json"))
    assert [answer["name"] for answer in found["answers"]] == ["Aspirin"]
    assert found["plan"]["population"] == "pregnancy"
    assert any("1 trial, 100 people: 1 found a benefit" in line for line in found["provenance"])


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("?", "is empty"),
        ("asthma \udce9", "not UTF-8"),
        ("epilepsy outlook", "pubmed.ncbi.nlm.nih.gov"),
    ],
)
def test_the_command_refuses_in_one_line(question, message):
    with pytest.raises(SemMedError, match=message):
        run(question)


def test_the_api_plans_and_answers(client, pubmed):
    pubmed.add(PAPERS)
    question = {"question": "migraine in pregnancy"}
    plan = client.get("/api/plan", question).json()
    started = client.post("/api/questions", question, "application/json").json()
    assert started["plan"] == plan
    finish(Search.objects.get(pk=started["id"]))
    found = client.get(f"/api/searches/{started['id']}/summary").json()
    assert [answer["name"] for answer in found["answers"]] == ["Aspirin"]
    refused = client.post("/api/questions", {"question": "asthma outlook"}, "application/json")
    assert (refused.status_code, "prognosis" in refused.json()["detail"]) == (400, True)


@pytest.fixture
def dated(pubmed, monkeypatch):
    """Makes the server honour Entrez dates, and returns the day on which each PMID was added."""
    added, undated = {}, pubmed.esearch

    def esearch(form):
        since = re.search(r'"([\d/]+)"\[edat\] : "3000"\[edat\]', form["term"])
        every = pubmed.citations
        if since:
            pubmed.citations = {p: c for p, c in every.items() if added.get(p, "") >= since[1]}
        reply, pubmed.citations = undated(form), every
        return reply

    monkeypatch.setattr(pubmed, "esearch", esearch)
    return added


def test_a_check_finds_every_paper_added_since_and_keeps_the_name(pubmed, dated):
    first = finish(searches.start("hypertension", limit=20, name="Clinic"))
    # Still the first of May in Bethesda.
    Search.objects.filter(pk=first.pk).update(created=datetime(2024, 5, 2, 1, tzinfo=UTC))
    first.refresh_from_db()
    new = trials(12, first=80000001)
    pubmed.add(new)
    dated.update({paper.pmid: "2024/05/01" for paper in new})
    second = finish(searches.rerun(first))
    assert searches.new_pmids(second) == dated.keys()
    assert (second.name, progress(second).read, second.total) == ("Clinic", 32, 42)


def test_after_a_failed_search_nothing_is_called_new(pubmed, dated):
    pubmed.down = "bad-key"
    failed = finish(searches.start("hypertension", limit=5))
    pubmed.down = None
    second = finish(searches.rerun(failed))
    assert (progress(second).read, searches.new_pmids(second)) == (5, frozenset())


def test_a_check_of_the_library_finds_what_was_stored_since():
    storage.store_citations(trials(6), "import")
    first = finish(searches.start("hypertension", source="library", limit=3))
    storage.store_citations([Citation("9", "An aside on hypertension.")], "import")
    second = finish(searches.rerun(first))
    assert (searches.new_pmids(second), progress(second).read) == ({"9"}, 4)
