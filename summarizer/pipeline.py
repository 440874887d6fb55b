"""From files to extractions, with no network and no stored state."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.formats import BadRecord, Deletion, Doubt, Entry, read
from summarizer.formats.alignment import with_roles
from summarizer.formats.joining import Joiner
from summarizer.records import Citation, Extraction, Extractor
from summarizer.vocabulary import Vocabulary

Warn = Callable[[str], None]
MAX_WARNINGS_A_FILE = 20


def extract_files(
    paths: Iterable[Path | str], extractor: Extractor, vocabulary: Vocabulary, warn: Warn
) -> Iterator[Extraction]:
    """One extraction a PMID, in the order of first appearance.

    Citations go through the extractor; SemRep's output keeps its own predications. Every file is
    read before anything is yielded, so one that is cut off raises with no partial result.
    """
    joiner = Joiner(vocabulary)
    with closing(_Spool()) as spool:
        for path in paths:
            _load(path, spool, warn)
        if spool.repeats:
            warn(f"{spool.repeats:,} repeated record(s) counted once, in the latest version")
        if spool.deleted:
            warn(f"{spool.deleted:,} citation(s) left out because NLM has deleted them")
        for kind, records in groupby(spool, type):
            if kind is Extraction:
                documents = (record for record in records if isinstance(record, Extraction))
                yield from (with_roles(joiner.extraction(document)) for document in documents)
                continue
            for extraction in extractor.extract(r for r in records if isinstance(r, Citation)):
                if extraction.error:
                    warn(f"citation {extraction.citation.pmid} was not read: {extraction.error}")
                yield extraction


def _load(path: Path | str, spool: "_Spool", warn: Warn) -> None:
    usable, problems = 0, []
    skipped = 0
    for entry in read(path):
        if isinstance(entry, BadRecord | Doubt):
            skipped += 1
            if skipped <= MAX_WARNINGS_A_FILE:
                outcome = "; skipped" if isinstance(entry, BadRecord) else ""
                problems.append(f"{path}, line {entry.line}: {entry.reason}{outcome}")
        elif isinstance(entry, Citation | Extraction | Deletion):
            usable += 1
            spool.add(entry)
        else:
            raise _needs_import(path, entry)
    if not usable:
        cause = problems[0].removesuffix("; skipped") if problems else f"{path} holds no citations"
        raise SemMedError(f"{cause}; nothing in the file can be read, so export it again")
    for problem in problems:
        warn(problem)
    if skipped > len(problems):
        warn(f"{path}: {skipped - len(problems):,} more record(s) skipped")


def _needs_import(path: Path | str, entry: Entry) -> SemMedError:
    return SemMedError(
        f"{path} names citations without their abstracts, and this command uses no network; "
        f"fetch them with `semmed import {path}`, or export them in PubMed format"
    )


class _Spool:
    """Holds records on disk until later versions and deletions have had their say."""

    def __init__(self) -> None:
        self.database = sqlite3.connect("")
        self.database.execute("CREATE TABLE held (pmid TEXT UNIQUE, version, citation, document)")
        self.repeats = self.deleted = 0

    def add(self, entry: Citation | Extraction | Deletion) -> None:
        run = self.database.execute
        if isinstance(entry, Deletion):
            self.deleted += run("DELETE FROM held WHERE pmid = ? AND version = ?", entry).rowcount
            return
        citation = entry if isinstance(entry, Citation) else entry.citation
        column = "citation" if isinstance(entry, Citation) else "document"
        held = run(f"SELECT {column} FROM held WHERE pmid = ?", [citation.pmid]).fetchone()
        version = citation.version
        if held and held[0]:
            self.repeats += 1
            if isinstance(entry, Citation) and not supersedes(entry, pickle.loads(held[0])):
                return
        run(
            f"INSERT INTO held (pmid, version, {column}) VALUES (?, ?, ?) ON CONFLICT (pmid) "
            f"DO UPDATE SET {column} = excluded.{column}, version = max(version, excluded.version)",
            (citation.pmid, version, pickle.dumps(entry)),
        )

    def __iter__(self) -> Iterator[Citation | Extraction]:
        for row in self.database.execute("SELECT citation, document FROM held ORDER BY rowid"):
            citation, document = (blob and pickle.loads(blob) for blob in row)
            if citation and document:
                # The citation lends its year and study design; offsets need SemRep's own text.
                read_text = document.citation
                merged = replace(citation, title=read_text.title, abstract=read_text.abstract)
                document = replace(document, citation=merged)
            yield document or citation

    def close(self) -> None:
        self.database.close()


def supersedes(new: Citation, old: Citation) -> bool:
    """A later copy replaces an earlier one, unless it is an older version or a poorer export."""
    if new.version != old.version:
        return new.version > old.version
    loses = (
        (old.abstract and not new.abstract)
        or (old.headings and not new.headings)
        or (old.retracted and not new.retracted)
    )
    return not loses or (new.retracted and not old.retracted)
