"""Reads an article from a file of any accepted kind, which its content tells."""

import io
import re
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.files import opening, safe_xml
from summarizer.formats.articles.jats import read_jats
from summarizer.formats.articles.plain_article import read_plain_article
from summarizer.records import Article

MAX_BYTES = 30 * opening.MEGABYTE
MAX_WORDS = 100_000
# Text is refused by its length before any work is done on it.
MAX_CHARACTERS = 10 * MAX_WORDS

_SAVE_AS = "save it as a PDF or as plain text, or paste its text"
_REFUSED = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|{\\rtf": f"this is a word processor's file; {_SAVE_AS}",
    rb"(?is).{0,300}<(!doctype html|html)": f"this is a web page; {_SAVE_AS}",
    rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*": "this is a picture; run text recognition (OCR) on it",
    rb"(?s)\W*(PMID- |TY  - )|.{0,500}<PubmedArticle": (
        "this holds citations, not an article's body; give the full text, or use `semmed summarize`"
    ),
}


def read_article(path: Path, name: str = "") -> Article:
    """A JATS, PDF or text file, gzipped or not. Failures name the file, as `name` if given."""
    with opening.opened(path, name=name) as stream:
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise _too_long(f"{MAX_BYTES // opening.MEGABYTE} MB")
        return parse_article(data)


def parse_article(data: bytes) -> Article:
    if b"%PDF-" in data[:1024]:
        from summarizer.formats.articles.pdf import read_pdf

        return within_limit(read_pdf(data))
    for signature, message in _REFUSED.items():
        if re.match(signature, data):
            raise SemMedError(message)
    encoding = opening.encoding_of(data)
    if re.match(r"\s*<[?!A-Za-z]", data[:1024].decode(encoding, errors="replace")):
        return within_limit(read_jats(safe_xml.parse(io.BytesIO(data))))
    text = data.decode(encoding)
    if len(text) > MAX_CHARACTERS:
        raise _too_long(f"{MAX_CHARACTERS:,} characters")
    return within_limit(read_plain_article(text))


def within_limit(article: Article) -> Article:
    if article.words > MAX_WORDS:
        raise _too_long(f"{MAX_WORDS:,} words")
    return article


def _too_long(limit: str) -> SemMedError:
    return SemMedError(f"this is over the limit of {limit}; give one article or chapter at a time")
