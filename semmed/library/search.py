"""Answers a query from the stored citations."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from semmed import encoding, storage
from semmed.library import index
from semmed.library.query import Query
from semmed.models import SHARED, StoredCitation


class Match(NamedTuple):
    id: int
    pmid: str
    year: int | None
    origin: str


def search(query: Query, scope: int, newest_first: bool) -> list[Match]:
    """Every match, best first."""
    rows = StoredCitation.objects.filter(query.condition, scope__in={SHARED, scope}, deleted=False)
    matches = one_of_each(rows)
    scores = {} if newest_first else index.scores(query.wanted)
    return sorted(
        matches.values(),
        key=lambda match: (scores.get(match.id, 0), match.year or 0, match.pmid.zfill(12)),
        reverse=True,
    )


def one_of_each(rows: QuerySet[StoredCitation]) -> dict[str, Match]:
    """By PMID. A user's own copy stands in for the shared one, but never hides a retraction."""
    matches, own = {}, []
    for scope, *columns in rows.order_by("scope").values_list("scope", *Match._fields):
        match = Match(*columns)
        matches[match.pmid] = match
        own += [match.pmid] if scope != SHARED else []
    return matches | {match.pmid: match for match in _retracted(own)}


def _retracted(pmids: Iterable[str]) -> Iterator[Match]:
    for chunk in storage.chunks(pmids):
        for row in StoredCitation.objects.filter(scope=SHARED, pmid__in=chunk, deleted=False):
            if encoding.decode_citation(row.record).retracted:
                yield Match(row.pk, row.pmid, row.year, row.origin)


def size(scope: int = SHARED) -> int:
    return StoredCitation.objects.filter(scope__in={SHARED, scope}, deleted=False).count()
