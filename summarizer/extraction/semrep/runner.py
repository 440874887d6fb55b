"""Runs an installed SemRep in place of the built-in extractor."""

import hashlib
import os
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.extraction.semrep.alignment import aligned, to_ascii
from summarizer.extraction.semrep.joining import Joiner
from summarizer.formats import read
from summarizer.formats.entries import PMID
from summarizer.records import Citation, Extraction
from summarizer.vocabulary import Vocabulary

# SemRep takes seconds to start and about a second an abstract.
BATCH_SIZE = 50
# When this many citations fail in a row, each alone, the fault is the installation's.
MAX_FAILURES_IN_A_ROW = 5
_STAND_IN_PMIDS = 999_000_000


class _RunError(Exception):
    """One run of SemRep gave nothing that can be trusted."""


class SemRepExtractor:
    """`command` reads MEDLINE records on standard input and prints any of SemRep's layouts."""

    def __init__(self, command: str, vocabulary: Vocabulary, timeout: float = 600) -> None:
        try:
            self.arguments = shlex.split(command)
        except ValueError as error:
            raise SemMedError(f"SEMMED_SEMREP_COMMAND: {error}; mend its quotes") from None
        if not self.arguments:
            raise SemMedError("SEMMED_SEMREP_COMMAND is blank; unset it or name SemRep's program")
        self.timeout = timeout
        self.joiner = Joiner(vocabulary)
        digest = hashlib.sha256(shlex.join(self.arguments).encode()).hexdigest()
        self.version = f"semrep-{digest[:8]}-{vocabulary.version}"

    def extract(self, citations: Iterable[Citation]) -> Iterator[Extraction]:
        remaining = iter(citations)
        while batch := list(islice(remaining, BATCH_SIZE)):
            yield from self._extract(batch, [])

    def _extract(self, batch: list[Citation], failures: list[str]) -> Iterator[Extraction]:
        """Halves a batch that fails until the citation at fault stands alone."""
        try:
            documents = self._read(batch)
        except _RunError as error:
            if len(batch) > 1:
                yield from self._extract(batch[: len(batch) // 2], failures)
                yield from self._extract(batch[len(batch) // 2 :], failures)
                return
            failures.append(batch[0].pmid)
            if len(failures) >= MAX_FAILURES_IN_A_ROW:
                raise SemMedError(
                    f"SemRep fails on one citation after another ({error}); "
                    "check that SEMMED_SEMREP_COMMAND works by itself"
                ) from None
            yield Extraction(batch[0], source="semrep", error=f"SemRep {error}")
            return
        failures.clear()
        for citation, document in zip(batch, documents, strict=True):
            if document:
                yield aligned(self.joiner.extraction(document), citation)
            elif citation.text and len(batch) > 1 and not any(documents[batch.index(citation) :]):
                # SemRep may have stopped quietly at an earlier citation.
                yield from self._extract([citation], failures)
            else:
                error_text = "SemRep printed nothing for it" if citation.text else ""
                yield Extraction(citation, source="semrep", error=error_text)

    def _read(self, batch: list[Citation]) -> list[Extraction | None]:
        pmids = [
            citation.pmid if PMID.fullmatch(citation.pmid) else str(_STAND_IN_PMIDS + index)
            for index, citation in enumerate(batch)
        ]
        records = "".join(_medline(*pair) for pair in zip(pmids, batch, strict=True))
        if not records:
            return [None] * len(batch)
        with tempfile.TemporaryDirectory(prefix="semmed-semrep-") as scratch:
            output = Path(scratch, "output")
            self._run(records, output)
            try:
                found = {e.citation.pmid: e for e in read(output) if isinstance(e, Extraction)}
            except SemMedError:
                raise _RunError("printed nothing that can be read") from None
        return [found.get(pmid) for pmid in pmids]

    def _run(self, records: str, output: Path) -> None:
        with output.open("wb") as stdout:
            try:
                # In a session of its own, so that a time-out also ends what its wrapper started.
                process = subprocess.Popen(
                    self.arguments,
                    stdin=subprocess.PIPE,
                    stdout=stdout,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                )
            except OSError as error:
                raise SemMedError(
                    f"cannot run {self.arguments[0]}: {error.strerror}; "
                    "correct or unset SEMMED_SEMREP_COMMAND"
                ) from None
        with process:
            try:
                _, complaints = process.communicate(records.encode("ascii"), self.timeout)
            except subprocess.TimeoutExpired:
                raise _RunError(f"did not finish within {self.timeout:g} s") from None
            finally:
                if process.returncode is None:
                    with suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
        if process.returncode:
            last = complaints.decode(errors="replace").strip().rpartition("\n")[2][:200]
            raise _RunError(f"exited with status {process.returncode}" + (f": {last}" * bool(last)))


def _medline(pmid: str, citation: Citation) -> str:
    abstract = " ".join(section.labelled for section in citation.abstract)
    fields = [("TI  ", to_ascii(citation.title)), ("AB  ", to_ascii(abstract))]
    body = "".join(f"{tag}- {value}\n" for tag, value in fields if value.strip())
    return f"PMID- {pmid}\n{body}\n" if body else ""
