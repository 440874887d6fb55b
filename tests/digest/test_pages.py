import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from semmed.digests import work
from semmed.digests.models import DigestJob
from semmed.digests.sources import article_id
from summarizer.digest.methods import make_digest
from summarizer.digest.reading import parse_article
from summarizer.linking.linker import Linker
from tests.digest import article
from tests.driving import step

pytestmark = pytest.mark.usefixtures("inline")
NEW = "/digests/"


@pytest.fixture
def pmc(pubmed):
    pubmed.add([replace(pubmed.citations["70000001"], pmcid="PMC7000001")])
    pubmed.articles |= {"PMC7000001": article.jats(), "PMC7000002": article.jats(body="")}
    return pubmed


@pytest.fixture
def submit(client):
    def digest(**fields):
        address = client.post(NEW, fields).url
        step()
        return address

    return digest


def page_at(client, address):
    return html.fromstring(client.get(address).text)


def said(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" pmc 123 ", "PMC123"),
        ("PMCID: PMC123.", "PMC123"),
        ("PMC123.2", "PMC123"),
        ("https://pmc.ncbi.nlm.nih.gov/articles/PMC123/#sec2", "PMC123"),
        ("PMID: 456", "456"),
        ("https://pubmed.ncbi.nlm.nih.gov/456/", "456"),
        ("10.1186/1472", None),
        ("12 34", None),
        ("0", None),
    ],
)
def test_ids_as_people_copy_them(typed, expected):
    assert article_id(typed) == expected


@pytest.mark.parametrize("way", ["pmcid", "pmid", "file", "text"])
def test_each_way_in_gives_the_digest_marked_in_the_article(client, submit, pmc, way):
    fields = {
        "pmcid": {"id": "PMC7000001"},
        "pmid": {"id": "70000001"},
        "file": {"file": SimpleUploadedFile("trial.xml", article.jats().encode())},
        "text": {"text": article.text()},
    }[way]
    page = page_at(client, submit(**fields) + "?words=75")
    assert said(page, "//h1") == [article.TITLE]
    assert said(page, "//*[@id='chosen']/h3") == ["Background", "Methods", "Results", "Conclusions"]
    assert said(page, "//*[@id='chosen']//li/span") == said(page, "//article//span/mark")
    assert said(page, "//article/p[@class='prose']") == [text for _, text in article.PARAGRAPHS]
    assert bytes(DigestJob.objects.get().content) == b""


def test_only_the_job_asks_pubmed_and_only_once(client, pmc):
    assert 'value="PMC7000001"' in client.get(NEW, {"id": "PMC7000001"}).text
    address = client.post(NEW, {"id": "PMC7000001"}).url
    assert "Waiting for a worker" in client.get(address).text
    assert pmc.requests == []
    step()
    assert client.post(NEW, {"id": "pmc7000001"}).url == address
    assert step() is None


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ("PMC7000002", "has no body"),
        ("PMC9", "has no article PMC9"),
        ("70000002", "no free full text"),
        ("9", "no record with PMID 9"),
    ],
)
def test_a_missing_text_is_explained(client, submit, pmc, wanted, cause):
    assert cause in said(page_at(client, submit(id=wanted)), "//*[@role='alert']")[0]


def test_a_failed_fetch_can_be_tried_again(client, submit, pmc, settings):
    settings.PUBMED_PATIENCE, pmc.down = 0, "502"
    address = submit(id="PMC7000001")
    assert "Try again" in client.get(address).text
    pmc.down = None
    client.post(address + "retry/")
    step()
    assert "Key sentences" in client.get(address).text


@pytest.mark.parametrize("wanted", ["PMC7000001", "70000001"])
def test_a_retraction_shows_on_the_page_and_in_the_download(client, submit, pmc, wanted):
    pmc.add([replace(pmc.citations["70000001"], retracted=True)])
    address = submit(id=wanted)
    assert "has been retracted" in said(page_at(client, address), "//*[@role='alert']")[0]
    assert "has been retracted" in client.get(address + "download/").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Give an id"),
        ({"id": "marmalade"}, "neither a PMCID"),
        ({"id": "PMC1", "text": "We walked far."}, "only one"),
        ({"text": "Abstract\nWe walked far."}, "abstract with no body"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(client, fields, cause):
    response = client.post(NEW, fields)
    assert response.status_code == 400
    assert all(words in response.text for words in (cause, *fields.values()))
    assert not DigestJob.objects.exists()


def test_the_queue_is_capped(client, settings):
    settings.MAX_RUNNING_SEARCHES = 1
    assert [client.post(NEW, {"id": n}).status_code for n in "12"] == [302, 400]


def test_the_download_is_what_copy_gives_at_that_length(client, submit):
    address = submit(text=article.text())
    download = client.get(address + "download/?words=50")
    assert download["Content-Disposition"].startswith('attachment; filename="digest-enalapril-')
    assert download.text == page_at(client, address + "chosen/?words=50").findtext(".//pre")
    assert len(download.text) < len(client.get(address + "download/?words=many").text)


def test_an_articles_text_stays_text(client, submit):
    markup = "<img src=x onerror=alert(1)>"
    page = page_at(client, submit(text=f"Title {markup}\nAspirin {markup} eased the fever."))
    assert page.xpath("//main//img") == []
    assert markup in said(page, "//*[@id='chosen']//li/span")[0]


def test_a_digest_is_its_owners_alone(client, submit, settings, django_user_model):
    settings.ACCOUNTS = True
    client.force_login(django_user_model.objects.create_user("ada"))
    address = submit(text=article.text())
    assert client.get(address).status_code == 200
    client.force_login(django_user_model.objects.create_user("bo"))
    assert {client.get(address + part).status_code for part in ("", "chosen/", "download/")} == {
        404
    }
    assert {client.post(address + part).status_code for part in ("retry/", "delete/")} == {404}
    assert article.TITLE not in client.get(NEW).text


def test_a_digest_can_be_deleted(client, submit):
    address = submit(text=article.text())
    assert article.TITLE in client.get(reverse("digests:new")).text
    client.post(address + "delete/")
    assert client.get(address).status_code == 404


def test_a_job_that_runs_twice_keeps_its_result(submit):
    submit(text=article.text())
    job = DigestJob.objects.get()
    work.digest(job)
    assert DigestJob.objects.get().result == job.result


def test_a_stored_digest_loads_as_it_was_made(vocabulary):
    made = make_digest(parse_article(article.jats().encode()), vocabulary, Linker(vocabulary))
    loaded = work.load(json.loads(json.dumps(work.dump(made))))
    assert (loaded.ranking, loaded.topics) == (made.ranking, made.topics)
    assert loaded.document.article == made.document.article


def test_second_clicks_make_and_delete_one_digest(client):
    text = f"{article.TITLE}\n\nThe walkers of Larkfield slept well."
    first, second = (client.post(NEW, {"text": text}).url for _ in range(2))
    assert (first, DigestJob.objects.count()) == (second, 1)
    assert client.post(NEW, {"text": f"{text} They ate."}).url != first
    assert [client.post(first + "delete/").url for _ in range(2)] == [NEW, NEW]


def test_every_digest_can_be_found_and_deleting_asks_first(client):
    for number in range(21):
        DigestJob.objects.create(name=f"Article {number}", state="done")
    pages = [page_at(client, f"{NEW}?page={number}") for number in (1, 2)]
    assert len({name for page in pages for name in said(page, "//td/a")}) == 21
    assert pages[0].xpath("//a[@href='?page=2']")
    assert len(pages[1].xpath("//form[@data-confirm]")) == 1
