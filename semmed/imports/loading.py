"""Loads one file into a collection, a chunk at a time."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from semmed.imports import collections
from semmed.imports.chunks import Chunk, OvertakenError, store_chunk
from semmed.imports.limits import Limits
from semmed.imports.models import ImportedFile
from summarizer.errors import SemMedError
from summarizer.files.opening import MAX_RECORD_BYTES, MEGABYTE, opened
from summarizer.formats import BarePmid, Deletion, Entry
from summarizer.formats.reading import recognise
from summarizer.records import Citation, Extraction

# How much of a chunk one entry fills. Each chunk is one transaction, and one request to PubMed.
_CHUNK = 15_000
_WEIGHTS: dict[type, int] = {Citation: 30, Extraction: 75, BarePmid: 75}


def load(
    file: ImportedFile,
    path: Path,
    limits: Limits | None = None,
    max_bytes: int | None = None,
    on_chunk: Callable[[], None] = lambda: None,
) -> None:
    """Goes on from where `file` stopped. A failure is noted there, and what came before is kept."""
    limits = limits or Limits()
    row = ImportedFile.objects.filter(pk=file.pk)
    file.error = ""
    row.update(error="")
    try:
        for chunk in _Chunks(file).of(path, limits, max_bytes):
            store_chunk(file, chunk, limits)
            on_chunk()
        if file.counts.keys() <= {"skipped"}:
            raise SemMedError(
                f"{file.name}: no record in it could be used; check or export it again"
            )
    except OvertakenError:
        raise SemMedError(
            f"{file.name} was removed, or is being loaded by another process"
        ) from None
    except SemMedError as error:
        file.error = str(error)
        row.update(error=file.error)
        raise
    file.finished = True
    row.update(finished=True, bytes_read=file.size)
    failed = ImportedFile.objects.filter(collection=file.collection_id, finished=False)
    for earlier in failed.exclude(error=""):
        # A whole copy makes good an earlier one that was cut off, even as "export (1).txt".
        if _begins_with(path, earlier, limits) or _exported_again(file, earlier):
            earlier.delete()


def _exported_again(file: ImportedFile, earlier: ImportedFile) -> bool:
    """The name alone shows nothing: databases call every export `citations.ris`."""
    if earlier.name != file.name or file.records_read < earlier.records_read:
        return False
    had = set(earlier.records.values_list("pmid", flat=True))
    return bool(had) and had <= set(file.records.values_list("pmid", flat=True))


def _begins_with(path: Path, earlier: ImportedFile, limits: Limits) -> bool:
    with path.open("rb") as content:
        start = (content.read(min(left, MEGABYTE)) for left in range(earlier.size, 0, -MEGABYTE))
        return collections.fingerprint(start, str(limits))[0] == earlier.digest


class _Chunks:
    """Cuts what is left of a file into chunks of bounded size, and notes how far it has read."""

    def __init__(self, file: ImportedFile) -> None:
        self.file = file
        self.unpacked = 0

    def of(self, path: Path, limits: Limits, max_bytes: int | None) -> Iterator[Chunk]:
        chunk: list[Entry | None] = []
        weight = start = 0
        try:
            for entry in self._entries(path, limits, max_bytes):
                full = weight >= _CHUNK or self.unpacked - start > MAX_RECORD_BYTES
                # A chunk's deletions are applied last, so nothing may follow them in it.
                deleted = chunk and isinstance(chunk[-1], Deletion)
                if full or (deleted and not isinstance(entry, Deletion)):
                    yield chunk
                    chunk, weight, start = [], 0, self.unpacked
                chunk.append(entry)
                weight += _WEIGHTS.get(type(entry), 1)
        except SemMedError:
            yield chunk
            raise
        yield chunk

    def _entries(self, path: Path, limits: Limits, max_bytes: int | None) -> Iterator[Entry | None]:
        with opened(path, max_bytes, self._advance, self.file.name) as stream:
            entries = limits.apply(recognise(stream).parse(stream))
            yield from islice(entries, self.file.entries_read, None)

    def _advance(self, packed: int, unpacked: int) -> None:
        self.file.bytes_read, self.unpacked = packed, unpacked
