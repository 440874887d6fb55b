"""A search's first job: find its citations, and cut them into batches."""

import logging
import random
from typing import TypeVar

from semmed import backgrounds, batches, pubmed, storage
from semmed.library import query as library_query
from semmed.library import search as library
from semmed.models import SHARED, Job, Search, StoredCitation

T = TypeVar("T")
log = logging.getLogger(__name__)


def find(search: Search) -> None:
    if search.batches.exists():
        return
    newest_first = search.sort == Search.Sort.NEWEST
    pmids: list[str] = []
    matches: list[library.Match] = []
    if search.source == Search.Source.PUBMED:
        try:
            hits = pubmed.search(search.query, search.limit, newest_first)
        except pubmed.PubMedUnavailableError as error:
            Search.objects.filter(pk=search.pk).update(outage=str(error))
            raise
        pmids = _chosen(search, hits.pmids)
        found = {"total": hits.total, "translation": hits.translation, "warnings": hits.warnings}
    else:
        query = library_query.parse(search.query)
        matches = library.search(query, search.owner_id or SHARED, newest_first)
        found = {"total": len(matches), "translation": query.translation}
        matches = _chosen(search, matches[: search.limit])
        found["warnings"] = query.warnings
        found["has_sample"] = any(m.origin == StoredCitation.Origin.SAMPLE for m in matches)
    with storage.writing():
        still_wanted = Search.objects.filter(pk=search.pk, state=Job.State.RUNNING)
        if not search.batches.exists() and still_wanted.update(**found):
            batches.plan(search, [match.id for match in matches], pmids)
    log.info("Found %d citations.", len(pmids) + len(matches))


def _chosen(search: Search, found: list[T]) -> list[T]:
    """All of them, or for a background a repeatable random sample."""
    if search.is_background and len(found) > backgrounds.SAMPLE:
        return random.Random(0).sample(sorted(found, key=str), backgrounds.SAMPLE)
    return found
