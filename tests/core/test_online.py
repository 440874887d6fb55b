"""`semmed check --online`, against stand-ins and, with `pytest --online`, the real services."""

from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command

from semmed import probes
from summarizer.errors import SemMedError
from tests.processes import Installation

ARTICLE = (
    "<article><front><article-meta><title-group><article-title>Walking</article-title>"
    "</title-group></article-meta></front><body><p>The Larkfield walkers went far.</p></body>"
    "</article>"
)


def test_each_service_is_tried_and_a_failure_hides_no_other(inline, pubmed):
    pubmed.articles[probes.ARTICLE] = ARTICLE
    call_command("check", "--online", stdout=(well := StringIO()))
    assert well.getvalue().count("\nok ") == len(probes.PROBES)
    assert "PubMed fetch: 5 of 5" in well.getvalue()
    pubmed.withheld = set(pubmed.citations)
    with pytest.raises(SemMedError, match="did not work: PubMed fetch;"):
        call_command("check", "--online", stdout=(unwell := StringIO()))
    assert "FAILED  PubMed fetch" in unwell.getvalue()
    assert "ok      PubMed Central" in unwell.getvalue()


def test_without_the_option_nothing_is_asked(inline, pubmed):
    call_command("check", stdout=StringIO())
    assert not pubmed.requests


@pytest.mark.online
class TestTheConfiguredServices:
    """They run in other processes, since this one may reach only loopback."""

    @pytest.fixture
    def app(self, tmp_path, vocabulary):
        return Installation(tmp_path, settings.VOCABULARY_DIR, **settings.ONLINE_VARIABLES)

    def test_every_service_works(self, app):
        done = app.run("check", "--online")
        assert done.returncode == 0, done.stdout

    def test_a_search_reads_all_that_it_asked_for(self, app):
        assert '"citations": 40' in app.output(
            "search", probes.QUERY, "--limit", 40, "--format=json"
        )

    def test_a_word_that_pubmed_drops_is_named(self, app):
        assert "zzqxvwk" in app.run("search", "zzqxvwk hypertension", "--limit", 5).stderr
