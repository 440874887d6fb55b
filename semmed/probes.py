"""Tries each outside service as SemMed uses it. A probe says what worked, or raises SemMedError."""

from collections.abc import Callable
from io import BytesIO

from django.conf import settings

from semmed import batches, checks, pubmed, runtime
from semmed.labels import client as labels
from summarizer.errors import SemMedError
from summarizer.files import safe_xml
from summarizer.records import Citation

QUERY = "hypertension AND 2010:2020[dp]"
FULL_TEXT_QUERY = f'{QUERY} AND "pubmed pmc open access"[filter]'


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
    return f"{len(_citations(QUERY, 5))} citations arrived and were read"


def pubmed_central() -> str:
    pmcids = [citation.pmcid for citation in _citations(FULL_TEXT_QUERY, 50) if citation.pmcid]
    if not pmcids:
        raise SemMedError("PubMed named no free article to ask for; check SEMMED_EUTILS_URL.")
    for pmcid in pmcids[:3]:
        articles = safe_xml.parse(BytesIO(pubmed.fetch_full_text(pmcid)))
        if articles.find("{*}article/{*}body") is not None:
            return f"the full text of {pmcid} arrived"
    raise SemMedError(f"no full text came for {', '.join(pmcids[:3])}; try again later.")


def semrep() -> str:
    if not settings.SEMREP_COMMAND:
        return "not configured; the built-in extractor is used"
    (extraction,) = runtime.extractor().extract([batches.SPECIMEN])
    if extraction.error:
        raise SemMedError(f"{extraction.error}; check that SEMMED_SEMREP_COMMAND works by itself.")
    return f"it read a citation into {len(extraction.predications)} predications"


def _citations(query: str, count: int) -> list[Citation]:
    if citations := list(pubmed.fetch(pubmed.search(query, count).pmids, briefly=True)):
        return citations
    raise SemMedError(f"no citation arrived for {query}; check SEMMED_EUTILS_URL.")


PROBES: dict[str, Callable[[], str]] = {
    "Database": database,
    "Queue": queue,
    "PubMed search": pubmed_search,
    "PubMed fetch": pubmed_fetch,
    "PubMed Central": pubmed_central,
    "openFDA": labels.probe,
    "SemRep": semrep,
}
