"""Writes citations' rows, merging each with the copy that is stored. `storage` holds the lock."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from semmed import encoding
from semmed.imports import bulk, identity
from semmed.library import index
from semmed.models import SHARED, StoredCitation
from summarizer.formats.copies import is_poorer, merged
from summarizer.records import Citation

Origin = StoredCitation.Origin
_REPLACED = ("origin", "year", "record", "checksum", "deleted", "revision")


@dataclass
class Stored:
    """The outcome of storing citations. `ids` gives every PMID's row, whatever became of it."""

    ids: dict[str, int] = field(default_factory=dict)
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    # Not stored, because a later, fuller or PubMed's own copy is.
    superseded: int = 0
    # The citations that went under another's id, by their own.
    joined: dict[str, identity.Join] = field(default_factory=dict)


def fill(row: StoredCitation, citation: Citation) -> None:
    row.year, row.record = citation.year, encoding.encode_citation(citation)
    row.checksum = hashlib.md5(row.record.encode(), usedforsecurity=False).hexdigest()


def retired_id(pmid: str, pk: int) -> str:
    """For a row that only saved searches still use, so that no look-up by PMID finds it."""
    return f"{pmid} {pk}"


def paper_id(row_id: str) -> str:
    """The id of a row's paper, retired or not; nothing if the row was erased."""
    return row_id.partition(" ")[0]


class Draft(NamedTuple):
    """A citation as it came, and the row and index entry that it would have by itself."""

    citation: Citation
    row: StoredCitation
    entry: tuple[str, ...]


def draft_of(id: str, citation: Citation, origin: str, scope: int) -> Draft:
    fetched = timezone.now() if origin == Origin.PUBMED else None
    row = StoredCitation(pmid=id, scope=scope, origin=origin, fetched=fetched)
    fill(row, citation if citation.pmid == id else replace(citation, pmid=id))
    return Draft(citation, row, index.entry(citation))


def drafts_of(
    citations: Sequence[tuple[str, Citation]], origin: str, scope: int, stored: Stored
) -> list[Draft]:
    """One an id. A user's copy is merged with the shared one, for which it stands in."""
    papers: dict[str, Citation] = {}
    for id, citation in citations:
        papers[id] = merged(papers[id], citation) if id in papers else citation
    stored.superseded += len(citations) - len(papers)
    shared = StoredCitation.objects.filter(scope=SHARED, pmid__in=list(papers), deleted=False)
    for row in shared if scope != SHARED else ():
        papers[row.pmid] = merged(encoding.decode_citation(row.record), papers[row.pmid])
    return [draft_of(id, citation, origin, scope) for id, citation in papers.items()]


def write(drafts: list[Draft], revision: int, stored: Stored) -> dict[str, int]:
    """Drafts of one scope and origin. Returns their rows' ids."""
    if not drafts:
        return {}
    first = drafts[0].row
    rows = StoredCitation.objects.filter(scope=first.scope, pmid__in=[d.row.pmid for d in drafts])
    existing = {row.pmid: row for row in rows}
    changed, confirmed = [], []
    for draft in drafts:
        old = existing.get(draft.row.pmid)
        if old is None:
            stored.added += 1
            changed.append(draft)
        elif old.checksum == draft.row.checksum and not old.deleted:
            stored.unchanged += 1
            confirmed.append(old.pk)
        elif better := _improved(old, draft):
            stored.updated += 1
            better.row.revision = revision
            changed.append(better)
        else:
            stored.superseded += 1
            confirmed.append(old.pk)
    _upsert([draft.row for draft in changed])
    if first.origin == Origin.PUBMED:
        now = timezone.now()
        StoredCitation.objects.filter(pk__in=confirmed).update(origin=first.origin, fetched=now)
    ids = dict(rows.values_list("pmid", "pk"))
    index.add({ids[draft.row.pmid]: draft.entry for draft in changed})
    stored.ids.update(ids)
    return ids


def _upsert(rows: list[StoredCitation]) -> None:
    columns = "pmid", "scope", *_REPLACED
    moment = connection.ops.adapt_datetimefield_value
    bulk.insert(
        f"{StoredCitation._meta.db_table} ({', '.join(columns)}, fetched)",
        [(*attrgetter(*columns)(row), moment(row.fetched)) for row in rows],
        "(pmid, scope) DO UPDATE SET "
        + ", ".join(f"{name} = excluded.{name}" for name in (*_REPLACED, "fetched")),
    )


def _improved(old: StoredCitation, draft: Draft) -> Draft | None:
    """PubMed's answer replaces anything. A file adds to it only an abstract, news or a version."""
    kept, new, origin = encoding.decode_citation(old.record), draft.citation, draft.row.origin
    if origin == Origin.PUBMED:
        best, source = replace(new, abstract=new.abstract or kept.abstract), draft.row
    elif origin == Origin.SAMPLE and old.origin != Origin.SAMPLE:
        return None
    elif old.origin == Origin.PUBMED and new.version == kept.version:
        abstract, retracted = kept.abstract or new.abstract, kept.retracted or new.retracted
        best, source = replace(kept, abstract=abstract, retracted=retracted), old
    else:
        best, source = merged(kept, new), old if is_poorer(new, kept) else draft.row
    deleted = old.deleted and source is old
    if best == kept and deleted == old.deleted:
        return None
    better = draft_of(old.pmid, best, source.origin, old.scope)
    better.row.fetched, better.row.deleted = source.fetched, deleted
    return better


def fold(copies: list[tuple[identity.Held, identity.Join]], scope: int, revision: int) -> None:
    """Merges stored copies into the citations that are kept. Saved searches keep the old rows."""
    if not copies:
        return
    identity.rename_members({held.citation.pmid: join for held, join in copies}, scope)
    own = [(held, join.kept) for held, join in copies if held.scope == scope]
    if not own:
        return
    # Most copies add nothing to the citation that is kept, and need no second writing.
    rows = StoredCitation.objects.filter(scope=scope, pmid__in=[id for _, id in own])
    kept = {pmid: (pk, record) for pk, pmid, record in rows.values_list("pk", "pmid", "record")}
    adding = [
        (id, held.citation)
        for held, id in own
        if id not in kept or _adds(held.citation, encoding.decode_citation(kept[id][1]))
    ]
    ids = {pmid: pk for pmid, (pk, _) in kept.items()}
    ids |= write(drafts_of(adding, Origin.IMPORT, scope, Stored()), revision, Stored())
    identity.move_keys([(ids[id], held.pk) for held, id in own])
    bulk.update(
        f"{StoredCitation._meta.db_table} SET deleted = TRUE, pmid = %s WHERE id = %s",
        [(retired_id(id, held.pk), held.pk) for held, id in own],
    )


def _adds(copy: Citation, kept: Citation) -> bool:
    return merged(kept, copy) != kept
