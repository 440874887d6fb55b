from dataclasses import replace
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from semmed import pruning, searches, storage
from semmed.imports.models import Collection
from semmed.models import Search, StoredCitation, StoredPaper
from semmed.progress import progress
from semmed.web.models import Share
from tests.driving import finish, step
from tests.eutils import trials


def run(query, **options):
    return finish(searches.start(query, **options))


def stored():
    return set(StoredCitation.objects.values_list("pmid", flat=True))


def indexed():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM semmed_library")
        return cursor.fetchone()[0]


@pytest.mark.usefixtures("inline", "pubmed")
class TestWhatIsKept:
    def test_what_another_search_holds(self):
        run("enalapril")
        run("hypertension").delete()
        assert pruning.prune()["citations"] == 25
        assert len(stored()) == StoredPaper.objects.count() == indexed() == 5
        assert progress(run("hypertension")).read == 30

    def test_what_a_running_search_has_yet_to_read(self):
        run("hypertension").delete()
        searches.start("enalapril")
        step()
        pruning.prune()
        assert len(stored()) == 5

    def test_the_sample_but_not_its_readings(self):
        storage.store_citations(trials(6), "sample")
        run("hypertension", source="library").delete()
        assert pruning.prune()["readings"] == 6
        assert len(stored()) == indexed() == 6

    def test_a_collection_s_own_and_shared_copies_but_not_another_user_s(self):
        first, second = (User.objects.create(username=name) for name in ("first", "second"))
        for scope in 0, first.pk, second.pk:
            storage.store_citations(trials(2), "import", scope)
        Collection.objects.create(owner=first, state="done").members.create(pmid="70000001")
        pruning.prune()
        left = set(StoredCitation.objects.values_list("pmid", "scope"))
        assert left == {("70000001", 0), ("70000001", first.pk)}

    def test_a_background_until_its_last_search_goes(self, pubmed):
        pubmed.add(replace(trial, year=timezone.now().year) for trial in trials(9, first=80000001))
        search = run("hypertension", limit=3)
        pruning.prune()
        assert len(stored()) == 12
        search.delete()
        assert pruning.prune()["backgrounds"] == 1
        assert not stored()

    def test_searches_that_are_recent_named_or_shared(self):
        _, named, shared = (run("quokka") for _ in range(3))
        Search.objects.filter(pk=named.pk).update(name="Clinic list")
        Share.objects.create(search=shared)
        Search.objects.update(created=timezone.now() - timedelta(days=91))
        recent = run("quokka")
        assert "searches" not in pruning.prune()
        assert pruning.prune(90)["searches"] == 1
        assert set(Search.objects.all()) == {named, shared, recent}


@pytest.mark.django_db(transaction=True)
def test_the_command_counts_first_if_asked_and_gives_the_space_back():
    def prune(*options):
        call_command("prune", *options, stdout=(out := StringIO()))
        return out.getvalue()

    storage.store_citations(trials(600), "pubmed")
    pruning.compact()
    before = pruning.stored_bytes()
    assert "citations: 600" in prune("--dry-run")
    assert len(stored()) == 600
    assert "citations: 600" in prune()
    assert (stored(), indexed()) == (set(), 0)
    assert pruning.stored_bytes() < before or connection.vendor == "postgresql"
