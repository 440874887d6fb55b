"""Tries each outside service as SemMed uses it. A probe says what worked, or raises SemMedError."""

from collections.abc import Callable

from django.conf import settings

from semmed import batches, checks, pubmed, runtime
from semmed.digests.sources import fetch_article
from semmed.labels import client as labels
from summarizer.errors import SemMedError

QUERY = "hypertension AND 2010:2020[dp]"
# Open access, under CC BY.
ARTICLE = "PMC2613135"


def database() -> str:
    checks.require("database")
    return str(settings.DATABASES["default"]["ENGINE"]).rpartition(".")[2] + " answers"


def queue() -> str:
    checks.require("queue")
    return "Redis answers" if settings.REDIS_URL else "in SQLite, which needs no server"


def pubmed_search() -> str:
    hits = pubmed.search(QUERY, 5)
    if not hits.pmids:
        raise SemMedError(f"it found nothing for {QUERY}; check SEMMED_EUTILS_URL.")
    key = "with" if settings.NCBI_API_KEY else "without"
    return f"{hits.total:,} matches for {QUERY}, {key} an API key"


def pubmed_fetch() -> str:
    pmids = pubmed.search(QUERY, 5).pmids
    if not (citations := list(pubmed.fetch(pmids, briefly=True))):
        raise SemMedError("no citation arrived; check SEMMED_EUTILS_URL.")
    return f"{len(citations)} of {len(pmids)} citations arrived and were read"


def pubmed_central() -> str:
    return f"{ARTICLE} arrived, with {len(fetch_article(ARTICLE).paragraphs)} paragraphs"


def semrep() -> str:
    if not settings.SEMREP_COMMAND:
        return "not configured; the built-in extractor is used"
    (extraction,) = runtime.extractor().extract([batches.SPECIMEN])
    if extraction.error:
        raise SemMedError(f"{extraction.error}; check that SEMMED_SEMREP_COMMAND works by itself.")
    return f"it read a citation into {len(extraction.predications)} predications"


PROBES: dict[str, Callable[[], str]] = {
    "Database": database,
    "Queue": queue,
    "PubMed search": pubmed_search,
    "PubMed fetch": pubmed_fetch,
    "PubMed Central": pubmed_central,
    "openFDA": labels.probe,
    "SemRep": semrep,
}
