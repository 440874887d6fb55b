"""Frees the space that deleted searches and collections leave behind."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from semmed import storage
from semmed.digests.models import DigestJob
from semmed.imports.models import Collection, Member
from semmed.models import SHARED, Batch, Search, StoredCitation, StoredPaper


def prune(days: int | None = None) -> dict[str, int]:
    """Counts what it deletes. Searches and digests go only if they are older than `days`."""
    now, counts = timezone.now(), {}
    if days is not None:
        old = Q(created__lt=now - timedelta(days=days))
        unkept = Search.objects.filter(old, is_background=False, name="", share=None)
        counts["searches"] = _delete(unkept)
        counts["digests"] = _delete(DigestJob.objects.filter(old))
    with storage.writing():
        used = Search.objects.exclude(background=None).values("background")
        counts["backgrounds"] = _delete(
            Search.objects.filter(is_background=True).exclude(pk__in=used)
        )
    counts["citations"] = counts["readings"] = 0
    holdings = _Holdings()
    # A chunk at a time: others are waiting to write, and a full disk has no room for more.
    for chunk in storage.chunks(list(StoredCitation.objects.values_list("pk", flat=True)), 2000):
        with storage.writing():
            unused = holdings.unused(chunk)
            counts["readings"] += _delete(StoredPaper.objects.filter(pk__in=unused))
            counts["citations"] += _delete_citations(unused)
    Session.objects.filter(expire_date__lt=now).delete()
    return counts


class _Holdings:
    """What searches and collections hold, including any that began since the last question."""

    def __init__(self) -> None:
        self.ids: set[int] = set()
        self.fetching: set[tuple[str, int]] = set()
        self.last_batch = 0

    def unused(self, ids: list[int]) -> list[int]:
        for batch in Batch.objects.filter(pk__gt=self.last_batch).order_by("pk").iterator():
            self.ids.update(batch.citation_ids)
            self.fetching.update((pmid, SHARED) for pmid in batch.pmids)
            self.last_batch = batch.pk
        rows = StoredCitation.objects.filter(pk__in=set(ids) - self.ids)
        found = {(pmid, scope): pk for pk, pmid, scope in rows.values_list("pk", "pmid", "scope")}
        # Naming the collections lets the database use its index.
        members = Member.objects.filter(
            collection__in=Collection.objects.all(), pmid__in=[pmid for pmid, _ in found]
        )
        collected = {
            (pmid, scope)
            for pmid, owner in members.values_list("pmid", "collection__owner")
            for scope in (owner, SHARED)
        }
        return [pk for key, pk in found.items() if not (key in collected or key in self.fetching)]


def _delete_citations(ids: list[int]) -> int:
    rows = StoredCitation.objects.filter(pk__in=ids).exclude(origin=StoredCitation.Origin.SAMPLE)
    with connection.cursor() as cursor:
        keys = list(rows.values_list("pk"))
        cursor.executemany("DELETE FROM semmed_library WHERE rowid = %s", keys)
    return _delete(rows)


def _delete(rows: QuerySet[Any]) -> int:
    return rows.delete()[1].get(rows.model._meta.label, 0)


def compact() -> None:
    """SQLite gives the space back to the disk. PostgreSQL keeps it for new rows."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("INSERT INTO semmed_library (semmed_library) VALUES ('optimize')")
        cursor.execute("VACUUM")
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def stored_bytes() -> int:
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        return sum(path.stat().st_size for path in file.parent.glob(f"{file.name}*"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
