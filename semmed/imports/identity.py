"""Finds the stored citations that new ones are copies of. `summarizer.formats.copies` decides."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from semmed import encoding
from semmed.imports import bulk
from semmed.imports.models import CitationKey, Collection, ImportedRecord, Member
from semmed.models import SHARED, StoredCitation
from summarizer.formats.copies import Marks, Register, marks_of
from summarizer.formats.copies.register import MAX_RIVALS
from summarizer.records import Citation

_KEYS, _CITATIONS = CitationKey._meta.db_table, StoredCitation._meta.db_table
Marked = Sequence[tuple[str, Marks]]


class Join(NamedTuple):
    """The id that a copy goes under, and what showed it to be a copy."""

    kept: str
    sign: str


class Held(NamedTuple):
    pk: int
    scope: int
    citation: Citation


class Joins(NamedTuple):
    """Of the new citations, by their own ids; and of stored ones, by the scope concerned."""

    new: dict[str, Join]
    held: dict[int, list[tuple[Held, Join]]]


def find(new: Marked, scope: int) -> Joins:
    """A user's citations are compared with the shared ones, and never with another user's."""
    by_scope = defaultdict(list)
    for held in _rivals(new, scope):
        by_scope[held.scope].append(held)
    visible = by_scope.pop(SHARED, []) + by_scope.pop(scope, [])
    if not visible and all(id.isdecimal() for id, _ in new):
        joins = {}
    else:
        joins = _joins([*_marked(visible), *new])
    copies = {scope: _among(visible, joins)}
    settled = [(joins[id].kept if id in joins else id, marks) for id, marks in new]
    for user, private in by_scope.items():
        copies[user] = _among(private, _joins([*settled, *_marked(private)]))
    return Joins({id: joins[id] for id, _ in new if id in joins}, copies)


def remember(marks: Iterable[tuple[int, Marks]]) -> None:
    """Lets later copies find these rows."""
    rows = [(key, pk) for pk, own in marks for key, _ in own.hashes()]
    bulk.insert(f'{_KEYS} ("key", citation_id)', rows, "DO NOTHING")


def move_keys(moves: Sequence[tuple[int, int]]) -> None:
    """From the second row of each pair to the first."""
    targets = {source: target for target, source in moves}
    keys = bulk.select(f'"key", citation_id FROM {_KEYS} WHERE citation_id', targets)
    bulk.insert(f'{_KEYS} ("key", citation_id)', [(k, targets[pk]) for k, pk in keys], "DO NOTHING")
    forget(list(targets))


def forget(citation_ids: Sequence[int]) -> None:
    CitationKey.objects.filter(citation__in=citation_ids).delete()


def rename_members(joins: Mapping[str, Join], scope: int) -> None:
    """Has the collections that can see this scope hold each copy under the id that is kept."""
    concerned = Collection.objects.filter(**({} if scope == SHARED else {"owner": scope}))
    members = Member.objects.filter(collection__in=concerned, pmid__in=list(joins))
    renamed = [Member(collection_id=m.collection_id, pmid=joins[m.pmid].kept) for m in members]
    members.delete()
    Member.objects.bulk_create(renamed, ignore_conflicts=True)
    records = ImportedRecord.objects.filter(pmid__in=list(joins))
    found = records.values_list("pk", "pmid", "file__collection__owner")
    bulk.update(
        f"{ImportedRecord._meta.db_table} SET pmid = %s, sign = %s WHERE id = %s",
        [(*joins[pmid], pk) for pk, pmid, owner in found if scope in (SHARED, owner)],
    )


def _rivals(new: Marked, scope: int) -> list[Held]:
    """Stored citations that share a key with a new one, where the two are not both PubMed's."""
    keys = [(key, id) for id, marks in new for key, _ in marks.hashes()]
    unnumbered = {key for key, id in keys if not id.isdecimal()}
    query = (
        f'k."key", c.id, c.pmid, c.scope FROM {_KEYS} k JOIN {_CITATIONS} c '
        'ON c.id = k.citation_id WHERE k."key"'
    )
    by_key = defaultdict(list)
    for key, pk, pmid, own in bulk.select(query, {key for key, _ in keys}):
        if (scope == SHARED or own in (SHARED, scope)) and (
            key in unnumbered or not pmid.isdecimal()
        ):
            by_key[key, own].append(pk)
    wanted = {pk for pks in by_key.values() for pk in sorted(pks)[:MAX_RIVALS]}
    rows = bulk.select(f"id, scope, record FROM {_CITATIONS} WHERE NOT deleted AND id", wanted)
    return [
        Held(pk, own, encoding.decode_citation(record))
        for pk, own, record in sorted(map(tuple, rows))
    ]


def _marked(rows: Iterable[Held]) -> Marked:
    return [(held.citation.pmid, marks_of(held.citation)) for held in rows]


def _joins(records: Marked) -> dict[str, Join]:
    with closing(Register()) as register:
        copies = [copy for id, marks in records for copy, _ in register.add(id, marks)]
        return {copy: Join(register.kept(copy), register.sign(copy) or "") for copy in copies}


def _among(rows: list[Held], joins: dict[str, Join]) -> list[tuple[Held, Join]]:
    return [(row, joins[row.citation.pmid]) for row in rows if row.citation.pmid in joins]
