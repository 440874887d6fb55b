"""From files to extractions, with no network and no stored state."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.extraction.semrep.context import in_context
from summarizer.extraction.semrep.joining import Joiner
from summarizer.formats import BadRecord, BarePmid, Doubt, read
from summarizer.formats.spool import Spool
from summarizer.records import Citation, Extraction, Extractor
from summarizer.vocabulary import Vocabulary

Warn = Callable[[str], None]
MAX_WARNINGS_A_FILE = 20


def extract_files(
    paths: Iterable[Path | str], extractor: Extractor, vocabulary: Vocabulary, warn: Warn
) -> Iterator[Extraction]:
    """One extraction a paper, in the order of first appearance."""
    return extract_records(read_records(paths, warn), extractor, vocabulary, warn)


def read_records(paths: Iterable[Path | str], warn: Warn) -> Iterator[Citation | Extraction]:
    """Each paper once: a citation, or an extraction where the file is SemRep's or SemMedDB's.

    Every file is read before anything is yielded, so one that is cut off gives no partial result.
    """
    with closing(Spool()) as spool:
        for path in paths:
            _load(path, spool, warn)
        if spool.is_empty():
            raise SemMedError(
                "the files hold only deletions or SemMedDB's side tables; "
                "add the citations or the PREDICATION table"
            )
        for note in spool.notes():
            warn(note)
        yield from spool


def extract_records(
    records: Iterable[Citation | Extraction],
    extractor: Extractor,
    vocabulary: Vocabulary,
    warn: Warn,
) -> Iterator[Extraction]:
    """Citations go through the extractor; SemRep's output and SemMedDB keep their predications."""
    joiner = Joiner(vocabulary)
    for kind, group in groupby(records, type):
        if kind is Extraction:
            documents = (record for record in group if isinstance(record, Extraction))
            yield from (in_context(joiner.extraction(document)) for document in documents)
            continue
        for extraction in extractor.extract(r for r in group if isinstance(r, Citation)):
            if extraction.error:
                warn(f"citation {extraction.citation.pmid} was not read: {extraction.error}")
            yield extraction


def _load(path: Path | str, spool: Spool, warn: Warn) -> None:
    usable = faulty = 0
    problems = []
    for entry in read(path):
        if isinstance(entry, BarePmid):
            raise SemMedError(
                f"{path} names citations without their abstracts, and this command uses no "
                "network; export them in PubMed format, or fetch them with `semmed import`, "
                "then use `semmed search --source collection` or `semmed extract --collection`"
            )
        if not isinstance(entry, BadRecord | Doubt):
            usable += 1
            spool.add(entry)
        elif (faulty := faulty + 1) <= MAX_WARNINGS_A_FILE:
            problems.append(entry)
    if not usable:
        cause = f"line {problems[0].line}: {problems[0].reason}" if problems else "no citations"
        raise SemMedError(f"{path}: nothing in it can be read ({cause}); export it again")
    for problem in problems:
        outcome = "; skipped" if isinstance(problem, BadRecord) else ""
        warn(f"{path}, line {problem.line}: {problem.reason}{outcome}")
    if faulty > len(problems):
        warn(f"{path}: {faulty - len(problems):,} more record(s) skipped")
