"""An import harms no other, hides no fault, and can be taken back."""

from dataclasses import replace

import pytest
from django.urls import reverse

from semmed import searches, storage, summaries
from semmed.imports import collections
from semmed.imports.models import Collection, ImportedRecord
from semmed.models import StoredCitation, StoredPaper
from summarizer.errors import SemMedError
from summarizer.records import Options
from tests.driving import finish
from tests.eutils import trials
from tests.formats import samples
from tests.formats.samples import Claim
from tests.imports.test_uploads import loaded_page, upload

pytestmark = pytest.mark.usefixtures("inline")
CLAIM = Claim("7", "Metformin lowers hypertension.")
TRIALS = trials(6)


@pytest.mark.parametrize("end", ["Metformin low", "hypertension.\n", "|TREA"])
def test_semreps_cut_off_output_leaves_the_whole_one_untouched(load, papers, end):
    load(samples.semrep_full([CLAIM, CLAIM._replace(pmid="8")]))
    before = papers()
    plain = samples.semrep_plain([CLAIM, CLAIM._replace(pmid="8")])
    try:
        load(plain[: plain.rindex(end) + len(end)], name="second")
    except SemMedError:
        assert collections.gaps(collections.named("second"))
    else:
        assert end.endswith("\n")
    assert {k: p.predications for k, p in papers().items()} == {
        k: p.predications for k, p in before.items()
    }


def test_a_whole_output_makes_good_the_text_of_a_cut_off_one(load, papers):
    whole = samples.semrep_plain([CLAIM]) + "7.ab.2 It was well borne.\n"
    load(samples.semrep_plain([CLAIM]), name="cut")
    load(whole)
    assert papers()["7"].citation.text.endswith("well borne.")


def test_importing_again_restores_a_reading_that_another_run_replaced(load, papers):
    load(samples.semrep_full([CLAIM]))
    load(samples.semrep_full([CLAIM._replace(negated=True)]), name="other")
    load(samples.semrep_full([CLAIM]))
    assert not papers()["7"].predications[0].negated


def test_only_the_same_records_clear_a_cut_off_files_warning(client):
    loaded_page(client, upload(client, samples.ris(TRIALS[:3])[:-30]))
    assert "Incomplete" in loaded_page(client, upload(client, samples.ris(TRIALS[3:])))
    assert "Incomplete" not in loaded_page(client, upload(client, samples.ris(TRIALS[2::-1])))


def test_the_command_s_list_marks_an_incomplete_collection(load):
    load(samples.ris(TRIALS[:3]), name="whole")
    with pytest.raises(SemMedError, match="cut off"):
        load(samples.ris(TRIALS[3:])[:-30], name="cut")
    assert load(list=True).split() == ["2", "cut", "(incomplete)", "3", "whole"]


def test_unrelated_files_of_one_name_make_two_collections(client):
    first = samples.ris(TRIALS[:3])
    for content in first[:-30], samples.ris(TRIALS[3:]), first:
        upload(client, content, name="")
        for collection in Collection.objects.all():
            finish(collection)
    sizes = {c.name: (collections.size(c), collections.gaps(c)) for c in Collection.objects.all()}
    assert sizes == {"0": (3, []), "0 (2)": (3, [])}


def test_a_table_of_measurements_is_refused(client):
    response = upload(client, "age,sbp,dbp\n54,120,80\n61,135,85\n")
    assert "no column of titles, abstracts or PMIDs" in response.text
    assert not Collection.objects.exists()


def test_a_file_that_failed_can_be_removed_twice(client, settings):
    settings.PUBMED_PATIENCE, settings.EUTILS_URL = 0.01, "http://127.0.0.1:9/"
    loaded_page(client, upload(client, samples.ris(TRIALS)))
    assert "Incomplete" in loaded_page(client, upload(client, "70000099\n"))
    collection = Collection.objects.get()
    url = reverse("imports:remove_file", args=[collection.pk, collection.files.last().pk])
    for _ in range(2):
        page = client.post(url, follow=True).text
        assert "6 citations" in page
        assert "Incomplete" not in page
        assert "Try again" not in page


def test_second_clicks_on_import_and_delete_change_nothing(client):
    first, second = (upload(client, samples.ris(TRIALS)) for _ in range(2))
    assert first.url == second.url
    for _ in range(2):
        assert client.post(first.url + "delete/").url == reverse("imports:index")


def test_the_page_shows_and_exports_the_counts(client):
    response = upload(client, samples.ris(TRIALS), samples.medline(TRIALS[:2]))
    assert "The 2 duplicates" in loaded_page(client, response)
    assert "Duplicates removed,,2" in client.get(response.url + "prisma.csv").text
    assert client.get(response.url + "duplicates.csv").text.count("PMID,1.txt") == 2


def test_a_deleted_private_uploads_text_is_gone(load, django_user_model):
    def found():
        return finish(searches.start("quokka", source="library", owner=ann))

    ann = django_user_model.objects.create(username="ann")
    storage.store_citations([replace(TRIALS[0], abstract=())], "sample")
    secret = [replace(c, title=f"Quokka {c.title}") for c in TRIALS[:3]]
    load(samples.ris(secret), user="ann")
    load(samples.ris(secret[2:]), user="ann", name="other")
    saved = found()
    assert len(summaries.corpus_of(saved).papers) == 3
    load(delete="mine", user="ann")
    assert list(summaries.corpus_of(found()).papers) == [secret[2].pmid]
    load(delete="other", user="ann")
    assert found().total == 0
    kept = [*StoredCitation.objects.values(), *StoredPaper.objects.values()]
    assert "Quokka" not in repr([kept, summaries.corpus_of(saved).papers])
    assert not ImportedRecord.objects.exists()
    saved.refresh_from_db()
    assert "upload that was deleted" in saved.warnings[-1]
    assert summaries.corpus_of(saved).papers[TRIALS[0].pmid].citation.title == TRIALS[0].title
    assert "3 added" in load(samples.ris(secret), user="ann")


def test_a_collections_name_does_not_choose_its_seed(load):
    load(samples.ris(TRIALS), name="Migraine club")
    search = finish(collections.start_search(collections.named("Migraine club")))
    assert summaries.summarize_search(search, Options()).seeds[0].name == "Hypertension"
