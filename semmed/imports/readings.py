"""Imported predications, which take the extractor's place for the citations that they cover."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from semmed import encoding, runtime, storage
from semmed.imports import bulk
from semmed.imports.models import ImportedRow
from semmed.models import SHARED, StoredCitation
from summarizer.extraction.semrep.alignment import aligned
from summarizer.extraction.semrep.joining import Joiner
from summarizer.formats import TableRow
from summarizer.formats.copies import merged, reads_less
from summarizer.formats.semrep.semmeddb_document import assemble
from summarizer.records import Citation, Extraction, Paper, Study

GENERIC = "GENERIC_CONCEPT"
_ROWS = ImportedRow._meta.db_table


def imported_extractions(rows: Sequence[StoredCitation]) -> dict[int, Extraction]:
    """By row id, for those rows that an import covers.

    A shared citation is read only from shared imports, so one user's upload never reaches another.
    """
    joiner = Joiner(runtime.vocabulary())
    found = {}
    for scope in {row.scope for row in rows}:
        own = {row.pmid: row for row in rows if row.scope == scope}
        covered = documents(own, SHARED) | (documents(own, scope) if scope != SHARED else {})
        for pmid, document in covered.items():
            citation = encoding.decode_citation(own[pmid].record)
            found[own[pmid].pk] = aligned(joiner.extraction(document), citation)
    return found


def documents(pmids: Collection[str], scope: int) -> dict[str, Extraction]:
    """What the imports of one scope say of these citations. SemRep's output outranks SemMedDB."""
    found: dict[str, Extraction] = {}
    tables: dict[str, list[TableRow]] = defaultdict(list)
    # The scope is tested here, so that SQLite uses the index on PMIDs.
    rows = ImportedRow.objects.filter(pmid__in=list(pmids)).order_by("pk")
    for row in (row for row in rows if row.scope == scope):
        values = json.loads(row.content)
        if row.source == ImportedRow.SEMREP:
            paper = encoding.decode_paper(values[0], values[1], values[2], "semrep")
            found[row.pmid] = Extraction(
                paper.citation, list(paper.mentions), paper.predications, "semrep"
            )
        else:
            tables[row.pmid].append(TableRow(row.source, row.key, row.pmid, values))
    if tables:
        listed = ImportedRow.objects.filter(scope=scope, source=GENERIC)
        generic = set(listed.values_list("key", flat=True))
        for pmid, own in tables.items():
            if pmid not in found and any(row.table == "PREDICATION" for row in own):
                found[pmid] = assemble(pmid, own, generic)
    return found


def fullest(found: Sequence[Extraction], scope: int) -> list[Extraction]:
    """Those that are not a mere part of what SemRep's earlier output said of their citation."""
    held = documents({document.citation.pmid for document in found}, scope)
    kept = []
    for document in found:
        earlier = held.get(document.citation.pmid)
        if not (earlier and earlier.source == "semrep" and reads_less(document, earlier)):
            held[document.citation.pmid] = document
            kept.append(document)
    return kept


def as_row(document: Extraction) -> TableRow:
    citation = document.citation
    paper = Paper(citation, Study(), document.mentions, document.predications)
    values = [
        encoding.encode_citation(citation),
        encoding.encode_reading(paper),
        encoding.encode_mentions(document.mentions),
    ]
    return TableRow(ImportedRow.SEMREP, citation.pmid, citation.pmid, values)


def store_rows(rows: Sequence[TableRow], scope: int) -> Counter[str]:
    """Stores rows of one table, and has the citations that they change read again."""
    source = rows[0].table
    stored = bulk.select(
        f'"key", pmid, content FROM {_ROWS} WHERE scope = %s AND source = %s AND "key"',
        [row.key for row in rows],
        scope,
        source,
    )
    before = {key: (pmid, content) for key, pmid, content in stored}
    counts: Counter[str] = Counter()
    changed: dict[str, tuple[str, str]] = {}
    touched: set[str] = set()
    for row in rows:
        new, old = (row.pmid, json.dumps(row.values)), changed.get(row.key) or before.get(row.key)
        counts["added" if old is None else "unchanged" if old == new else "updated"] += 1
        if old != new:
            changed[row.key] = new
            touched.update((row.pmid, (old or new)[0]))
    bulk.insert(
        f'{_ROWS} (scope, source, "key", pmid, content)',
        [(scope, source, key, *values) for key, values in changed.items()],
        '(scope, source, "key") DO UPDATE SET pmid = excluded.pmid, content = excluded.content',
    )
    if source == GENERIC and changed:
        read = StoredCitation.objects.filter(paper__source="semmeddb")
        touched = set(read.values_list("pmid", flat=True))
    outdate(touched, scope)
    return counts


def forget(pmids: Collection[str], sources: Collection[str], scope: int) -> None:
    """Deletes these citations' rows from these sources, and has the citations read again."""
    rows = bulk.select(f"id, pmid, scope, source FROM {_ROWS} WHERE pmid", pmids)
    gone = {pk: pmid for pk, pmid, own, source in rows if own == scope and source in sources}
    for chunk in storage.chunks(gone):
        ImportedRow.objects.filter(pk__in=chunk).delete()
    outdate(set(gone.values()), scope)


def outdate(pmids: Collection[str], scope: int) -> None:
    """Shared imports bear on every user's copy of a citation."""
    by_scope = defaultdict(list)
    stored = f"scope, pmid FROM {StoredCitation._meta.db_table} WHERE pmid"
    for own, pmid in bulk.select(stored, pmids):
        if scope in (SHARED, own):
            by_scope[own].append(pmid)
    for own, stale in by_scope.items():
        storage.outdate(stale, own)


def ensure_citations(found: Mapping[str, Extraction], scope: int) -> None:
    """Gives each document a citation in its scope, filling any gaps from its sentences."""
    rows = StoredCitation.objects.filter(pmid__in=list(found), scope__in=(SHARED, scope))
    known: dict[str, Citation] = {}
    own = {}
    for row in rows.order_by("scope"):
        citation = encoding.decode_citation(row.record)
        known[row.pmid] = merged(known[row.pmid], citation) if row.pmid in known else citation
        if row.scope == scope:
            own[row.pmid] = citation, row.origin
    wanted = []
    for pmid, document in found.items():
        filled = _filled(known[pmid], document.citation) if pmid in known else document.citation
        held, origin = own.get(pmid, (None, StoredCitation.Origin.IMPORT))
        if filled != held and origin == StoredCitation.Origin.IMPORT:
            wanted.append(filled)
    storage.store_as_named(wanted, scope)


def _filled(citation: Citation, rebuilt: Citation) -> Citation:
    """An earlier output that was cut off left only the start of the text."""
    longer = rebuilt.text != citation.text and rebuilt.text.startswith(citation.text)
    text = rebuilt if longer else citation
    return replace(
        citation,
        title=text.title or rebuilt.title,
        abstract=text.abstract or rebuilt.abstract,
        year=citation.year or rebuilt.year,
    )
