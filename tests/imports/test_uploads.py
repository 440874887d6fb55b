import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from semmed.imports.models import Collection, UploadPart
from semmed.models import Search
from tests.driving import finish
from tests.eutils import set_xml, trials
from tests.formats import samples
from tests.formats.samples import Claim

pytestmark = pytest.mark.usefixtures("inline")
TRIALS = set_xml(trials(6))


def upload(client, *contents, name="mine"):
    data = (c if isinstance(c, bytes) else c.encode() for c in contents)
    files = [SimpleUploadedFile(f"{n}.txt", content) for n, content in enumerate(data)]
    return client.post(reverse("imports:index"), {"files": files, "name": name})


def loaded_page(client, response):
    finish(Collection.objects.first())
    return client.get(response.url).text


def test_an_upload_waits_for_a_worker_and_then_shows_its_counts(client):
    response = upload(client, TRIALS)
    assert 'data-status="loading"' in client.get(response.url).text
    assert "6 added, 0 updated, 0 skipped" in loaded_page(client, response)
    assert not UploadPart.objects.exists()
    results = client.post(response.url + "summarize/")
    assert results.url == reverse("web:results", args=[Search.objects.get().pk])


def test_uploading_again_says_that_nothing_changed(client):
    loaded_page(client, upload(client, TRIALS))
    assert "nothing changed" in client.get(upload(client, TRIALS).url).text
    assert Collection.objects.get().files.count() == 1


def test_one_cut_off_file_does_not_stop_the_next(client):
    page = loaded_page(client, upload(client, TRIALS[:-200], samples.ris(trials(2, first=1))))
    assert "Not imported whole. 0.txt: the file is cut off" in page
    assert "7 citations" in page


def test_names_and_bad_lines_stay_text(client):
    markup = "<img src=x>"
    page = loaded_page(client, upload(client, f"PMID- {markup}\nTI  - x\n", name=markup))
    assert page.count("&lt;img src=x&gt;") >= 2
    assert markup not in page + client.get(reverse("imports:index")).text


@pytest.mark.parametrize(
    ("contents", "cause"),
    [((), "No file was chosen"), ((TRIALS, b"%PDF-1.4"), "1.txt: this is a PDF"), (("",), "empty")],
)
def test_a_refused_upload_keeps_the_name_and_makes_nothing(client, contents, cause):
    response = upload(client, *contents)
    assert response.status_code == 400
    assert cause in response.text
    assert 'value="mine"' in response.text
    assert not Collection.objects.exists()


def test_upload_and_unpacked_sizes_are_limited(client, settings):
    settings.MAX_UPLOAD_BYTES = 2000
    assert "The upload is larger than" in upload(client, TRIALS).text
    packed = gzip.compress(samples.ris(trials(1) * 300).encode())
    assert "unpacks to more than" in loaded_page(client, upload(client, packed))


def test_a_list_is_tried_again_without_a_new_upload(client, pubmed, settings):
    settings.PUBMED_PATIENCE, settings.EUTILS_URL = 0.01, "http://127.0.0.1:9/"
    response = upload(client, "70000001\n")
    assert "PubMed could not be reached" in loaded_page(client, response)
    settings.EUTILS_URL = pubmed.url
    assert "1 added" in loaded_page(client, client.post(response.url + "resume/"))


@pytest.fixture
def users(settings, django_user_model):
    settings.ACCOUNTS = True
    return [django_user_model.objects.create(username=name) for name in ("ann", "bob")]


def test_a_collection_is_its_owners_alone(client, users):
    client.force_login(users[0])
    url = upload(client, TRIALS, name="Larks").url
    client.force_login(users[1])
    assert "Larks" not in client.get(reverse("imports:index")).text
    assert client.get(url).status_code == 404
    for action in ("summarize/", "resume/", "delete/"):
        assert client.post(url + action).status_code == 404


def test_one_users_predications_never_reach_another(client, users, papers, pubmed):
    forged = Claim("70000001", "Metformin lowers hypertension.")
    for user, content in zip(
        reversed(users), ["70000001\n", samples.semrep_full([forged])], strict=True
    ):
        client.force_login(user)
        loaded_page(client, upload(client, content))
    own, other = (papers(owner=user)["70000001"] for user in users)
    assert (own.source, other.source) == ("semrep", "builtin")
    assert own.citation == other.citation
