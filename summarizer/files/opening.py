"""Opens a file, gzipped or plain, so that no content can exhaust memory."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import chardet

from summarizer.errors import SemMedError

MEGABYTE = 1_000_000
# PubMed's largest records, which list thousands of authors, hold a few megabytes.
MAX_RECORD_BYTES = 10 * MEGABYTE
# Citations shrink about tenfold when gzipped.
MAX_GZIP_RATIO = 500
HEAD_BYTES = 65_536
# How much of a file tells its encoding; the first accent may come late.
_SAMPLE_BYTES = 4 * MEGABYTE
_NOT_ASCII = bytes(range(128, 256))
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

Line = tuple[int, str]
Progress = Callable[[int, int], None]


class CutOffError(SemMedError):
    def __init__(self, sign: str) -> None:
        super().__init__(f"the file is cut off ({sign}); download or export it again")


class _Metered(io.RawIOBase):
    """Counts the unpacked bytes as they are read."""

    def __init__(self, file: io.BufferedReader, limit: int | None, progress: Progress | None):
        self.source = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        self.file, self.limit, self.progress = file, limit, progress
        self.unpacked = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._fill(memoryview(buffer))
        self.unpacked += count
        packed = self.file.tell() if self.file.seekable() else self.unpacked
        if self.limit and self.unpacked > self.limit:
            raise SemMedError(
                f"the file unpacks to more than {self.limit / MEGABYTE:,g} MB; split it, "
                "or load it with `semmed import`"
            )
        if self.unpacked > max(MAX_RECORD_BYTES, packed * MAX_GZIP_RATIO):
            raise SemMedError(
                f"the file unpacks to more than {MAX_GZIP_RATIO} times its size, which no real "
                "export does; check where it came from"
            )
        if self.progress:
            self.progress(packed, self.unpacked)
        return count

    def _fill(self, buffer: memoryview) -> int:
        """What stands before a cut in gzip data is given first; the next read fails again."""
        count = 0
        try:
            while count < len(buffer) and (more := self.source.readinto1(buffer[count:])):
                count += more
        except EOFError:
            # So short a start might not even show its format.
            if count < HEAD_BYTES:
                raise
        return count


@contextmanager
def opened(
    path: Path | io.BufferedReader,
    limit: int | None = None,
    progress: Progress | None = None,
    name: str = "",
) -> Iterator[io.BufferedReader]:
    """The file's unpacked bytes. Any failure while it is open is reported under the file's name.

    `limit` caps the unpacked size; `progress` is told the bytes read, packed and unpacked.
    """
    name = name or str(path)
    try:
        with path.open("rb") if isinstance(path, Path) else path as file:
            yield io.BufferedReader(_Metered(file, limit, progress), _SAMPLE_BYTES)
    except SemMedError as error:
        raise SemMedError(f"{name}: {error}") from None
    except EOFError:
        raise SemMedError(f"{name}: {CutOffError('its gzip data ends early')}") from None
    except (gzip.BadGzipFile, zlib.error):
        raise SemMedError(f"{name}: the gzip data is damaged; download the file again") from None
    except UnicodeError as error:
        if "unexpected end" in str(error):
            raise SemMedError(f"{name}: {CutOffError('it stops inside a letter')}") from None
        raise SemMedError(f"{name}: the text is not UTF-8; save the file as UTF-8") from None
    except OSError as error:
        raise SemMedError(f"cannot read {name}: {error.strerror}; check the path") from None


def encoding_of(sample: bytes, only_unicode: bool = False) -> str:
    """Of a text that starts so. One that starts in ASCII is taken to go on in UTF-8."""
    found = chardet.detect(
        # The sample may end inside a letter.
        sample.rstrip(_NOT_ASCII),
        max_bytes=_SAMPLE_BYTES,
        include_encodings=_UNICODE if only_unicode else (*_UNICODE, "cp1252"),
        no_match_encoding=None,
    )["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def head(stream: io.BufferedReader) -> str:
    """The start of the text, leaving the stream where it is."""
    start = stream.peek()[:HEAD_BYTES]
    return start.decode(encoding_of(start), errors="replace")


def lines(stream: io.BufferedReader, only_unicode: bool = False) -> Iterator[Line]:
    """Numbered lines, each ending in a line feed unless the file stops without one.

    With `only_unicode`, a stray byte is replaced, and does not make the text Windows-1252.
    """
    errors = "replace" if only_unicode else "strict"
    text = io.TextIOWrapper(stream, encoding_of(stream.peek(), only_unicode), errors)
    number = 0
    while line := text.readline(MAX_RECORD_BYTES):
        number += 1
        if len(line) == MAX_RECORD_BYTES:
            raise too_large(number)
        # Joining files leaves their byte-order marks in mid-text; databases refuse NUL.
        yield number, line.lstrip("\ufeff").replace("\0", "")


def chunks(stream: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: stream.read(HEAD_BYTES), b"")


def too_large(line: int) -> SemMedError:
    return SemMedError(
        f"a record near line {line} is larger than {MAX_RECORD_BYTES // MEGABYTE} MB, which no "
        "real one is; remove it or export the file again"
    )
