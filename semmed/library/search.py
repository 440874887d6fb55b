"""Answers a query from the stored citations."""

from typing import NamedTuple

from semmed.library import index
from semmed.library.query import Query
from semmed.models import SHARED, StoredCitation


class Match(NamedTuple):
    id: int
    pmid: str
    year: int | None
    origin: str


def search(query: Query, scope: int, newest_first: bool) -> list[Match]:
    """Every match, best first. A user's own copy of a citation stands in for the shared one."""
    rows = StoredCitation.objects.filter(query.condition, scope__in={SHARED, scope}, deleted=False)
    columns = rows.order_by("scope").values_list("pk", "pmid", "year", "origin")
    matches = {row[1]: Match(*row) for row in columns}
    scores = {} if newest_first else index.scores(query.wanted)
    return sorted(
        matches.values(),
        key=lambda match: (scores.get(match.id, 0), match.year or 0, match.pmid.zfill(12)),
        reverse=True,
    )


def size(scope: int = SHARED) -> int:
    return StoredCitation.objects.filter(scope__in={SHARED, scope}, deleted=False).count()
