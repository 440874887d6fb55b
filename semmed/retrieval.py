"""A search's first job: find its citations, and cut them into batches."""

import logging
import random
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Max

from semmed import backgrounds, batches, jobs, pubmed, runtime, searches, storage
from semmed.library import query as library_query
from semmed.library import search as library
from semmed.models import SHARED, Search, StoredCitation
from summarizer.errors import SemMedError
from summarizer.questions import plan_question
from summarizer.questions.dropped import lost_topic
from summarizer.summary import VIEWS

T = TypeVar("T")
log = logging.getLogger(__name__)
# PubMed's days are those of Bethesda.
_NLM_TIME = ZoneInfo("America/New_York")


class Found(NamedTuple):
    """Citations that are stored already, PMIDs to fetch, and what to record of the search."""

    citation_ids: list[int]
    pmids: list[str]
    fields: dict[str, Any]


def find(search: Search) -> None:
    if search.batches.exists():
        return
    found = _in_pubmed(search) if search.source == Search.Source.PUBMED else _in_library(search)
    with storage.writing():
        if not search.batches.exists() and jobs.running(search).update(**found.fields):
            batches.plan(search, found.citation_ids, found.pmids)
    log.info("Found %d citations.", len(found.citation_ids) + len(found.pmids))


def _in_pubmed(search: Search) -> Found:
    """A check for new papers asks for those added since, and keeps the earlier search's too."""
    query, known, earlier = search.query, [], search.previous
    if earlier:
        day = earlier.created.astimezone(_NLM_TIME)
        query = f'({query}) AND ("{day:%Y/%m/%d}"[edat] : "3000"[edat])'
        known = searches.fetched_pmids(earlier)
    try:
        # Those added on the day of the earlier search come again.
        wanted = min(search.limit + len(known), settings.MAX_CITATIONS)
        hits = pubmed.search(query, wanted, search.sort == Search.Sort.NEWEST)
    except pubmed.PubMedUnavailableError as error:
        Search.objects.filter(pk=search.pk).update(outage=str(error))
        raise
    fields = {"total": hits.total, "translation": hits.translation, "warnings": hits.warnings}
    if hits.total and hits.dropped:
        _check_topic(search, hits.dropped)
    if not earlier:
        return Found([], _chosen(search, hits.pmids), fields)
    seen = set(known)
    new = [pmid for pmid in hits.pmids if pmid not in seen]
    count = hits.total - len(hits.pmids) + len(new)
    fields |= {"total": (earlier.total or 0) + count, "translation": earlier.translation}
    fields["warnings"] = [*hits.warnings, *_too_many(count, search.limit)]
    return Found([], [*new[: search.limit], *known][: settings.MAX_CITATIONS], fields)


def _in_library(search: Search) -> Found:
    last = StoredCitation.objects.aggregate(last=Max("pk"))["last"] or 0
    query = library_query.parse(search.query, runtime.vocabulary())
    newest_first = search.sort == Search.Sort.NEWEST
    # A background is a sample of all the literature, so nothing in it is put first.
    view = None if search.is_background else VIEWS.get(search.view)
    matches = library.search(query, search.owner_id or SHARED, newest_first, view)
    total, warnings, earlier = len(matches), query.warnings, search.previous
    if earlier and earlier.last_citation is not None:
        seen = searches.pmids_of(earlier)
        new = [m for m in matches if m.id > earlier.last_citation and m.pmid not in seen]
        warnings = [*warnings, *_too_many(len(new), search.limit)]
        matches = [*new[: search.limit], *(m for m in matches if m.pmid in seen)]
        matches = matches[: settings.MAX_CITATIONS]
    else:
        matches = _chosen(search, matches[: search.limit])
    fields = {
        "total": total,
        "translation": query.translation,
        "warnings": warnings,
        "has_sample": any(match.origin == StoredCitation.Origin.SAMPLE for match in matches),
        "last_citation": last,
    }
    return Found([match.id for match in matches], [], fields)


def _check_topic(search: Search, dropped: tuple[str, ...]) -> None:
    """What is left of such a query finds papers on anything, and their summary would mislead."""
    vocabulary = runtime.vocabulary()
    if lost := " ".join(lost_topic(searches.plan_of(search), dropped, vocabulary)):
        meant = plan_question(lost, vocabulary)
        remedy = "check the spelling."
        if meant.seed and meant.corrections:
            remedy = f"did you mean {meant.seed.name}?"
        raise SemMedError(
            f"PubMed did not find “{lost}”, and what it found without it is not on your topic; "
            + remedy
        )


def _too_many(new: int, limit: int) -> list[str]:
    return [f"{new:,} papers are new; only {limit:,} of them were read."] if new > limit else []


def _chosen(search: Search, found: list[T]) -> list[T]:
    """All of them, or for a background a repeatable random sample."""
    if search.is_background and len(found) > backgrounds.SAMPLE:
        return random.Random(0).sample(sorted(found, key=str), backgrounds.SAMPLE)
    return found
