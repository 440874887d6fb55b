"""Answers a query from the stored citations."""

from pathlib import Path
from typing import NamedTuple

from django.db.models import QuerySet

from semmed import storage
from semmed.library import index
from semmed.library.query import Query
from semmed.models import SHARED, StoredCitation
from summarizer.summary import View
from summarizer.tables import read_table

_PRIORITIES = read_table(Path(__file__).with_name("priorities.tsv"))


class Match(NamedTuple):
    id: int
    pmid: str
    year: int | None
    origin: str


def search(query: Query, scope: int, newest_first: bool, view: View | None = None) -> list[Match]:
    """Every match, best first. For a `view`, trials and reviews lead, and then its own words."""
    rows = StoredCitation.objects.filter(query.condition, scope__in={SHARED, scope}, deleted=False)
    matches = one_of_each(rows)
    scores = {} if newest_first else index.scores(query.wanted)
    ranks, cued = ({}, set()) if newest_first or not view else (_ranks(), _cued(view))

    def priority(match: Match) -> tuple[bool, bool, int, float, int, str]:
        rank, score = ranks.get(match.id, 0), scores.get(match.id, 0)
        return rank > 0, match.id in cued, rank, score, match.year or 0, match.pmid.zfill(12)

    return sorted(matches.values(), key=priority, reverse=True)


def _ranks() -> dict[int, int]:
    ranks: dict[int, int] = {}
    for row in sorted(_PRIORITIES, key=lambda row: row["rank"]):
        fields = tuple(row["fields"].split())
        marks = [index.Phrase(text, fields) for text in row["phrases"].split("|")]
        ranks |= dict.fromkeys(index.having_any(marks), int(row["rank"]))
    return ranks


def _cued(view: View) -> set[int]:
    return index.having_any([index.Phrase(w, truncated=w.endswith("*")) for w in view.words])


def one_of_each(rows: QuerySet[StoredCitation]) -> dict[str, Match]:
    """By PMID. A user's copy stands in for the shared one, unless that is retracted or fuller."""
    matches, own = {}, {}
    for scope, *columns in rows.order_by("scope").values_list("scope", *Match._fields):
        match = Match(*columns)
        matches[match.pmid] = match
        if scope != SHARED:
            own[match.pmid] = match.id
    shared = storage.outranking(own)
    return matches | {row.pmid: Match(row.pk, row.pmid, row.year, row.origin) for row in shared}


def size(scope: int = SHARED) -> int:
    return StoredCitation.objects.filter(scope__in={SHARED, scope}, deleted=False).count()
