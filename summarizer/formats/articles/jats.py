"""Reads the prose of a JATS article, as a publisher or PubMed Central's efetch gives it."""

import html
import re
from collections.abc import Iterator

from summarizer.errors import SemMedError
from summarizer.files.safe_xml import Element
from summarizer.files.strings import lowered, one_line, raised
from summarizer.formats.articles.end_matter import before_end_matter
from summarizer.formats.articles.headings import NOT_BODY, heading_kind
from summarizer.formats.articles.plain_article import read_plain_article
from summarizer.formats.citations.standing import is_retracted
from summarizer.formats.mathml import formula_text
from summarizer.records import Article, Paragraph

# Publishers set these inside paragraphs as well as between them.
_NOT_PROSE = frozenset(
    """ack array boxed-text caption chem-struct-wrap code def-list disp-formula fig fig-group fn
    fn-group glossary graphic label media notes preformat ref-list sec-meta supplementary-material
    table table-wrap table-wrap-group tex-math""".split()  # noqa: SIM905
)
_BLOCKS = frozenset({"p", "list-item", "disp-quote", "break"})
_SCANNED = "the body is scanned pages with no readable text; run text recognition (OCR) on its PDF"
# All that a scanned record's body says is where to find its pictures.
_NOTICE_WORDS = 100
_MAX_SCANNED = 1_000_000
_CITATION_NUMBERS = re.compile(r"[\d,–\- ]+")


def read_jats(root: Element) -> Article:
    article = root if _name(root) == "article" else root.find("{*}article")
    if article is None:
        raise SemMedError("this XML holds no JATS article; give the article's full text")
    if len(root.findall("{*}article")) > 1:
        raise SemMedError("this XML holds several articles; give one article a file")
    body = article.find("{*}body")
    paragraphs = () if body is None else _body(body)
    if not paragraphs:
        raise SemMedError(
            "the record has no body, as when a publisher withholds the full text; "
            "give the article as a PDF or as text"
        )
    ids = {e.get("pub-id-type"): _text(e) for e in _front(article, "article-meta/article-id")}
    pmcid = (ids.get("pmcid") or ids.get("pmc") or "").removeprefix("PMC")
    year = _first(article, "article-meta/pub-date/year")
    title = _first(article, "article-meta/title-group/article-title")
    return Article(
        title=title,
        paragraphs=paragraphs,
        pmid=ids.get("pmid", ""),
        pmcid=pmcid and f"PMC{pmcid}",
        doi=ids.get("doi", ""),
        journal=_first(article, "journal-meta/journal-title-group/journal-title")
        or _first(article, "journal-meta/journal-title"),
        year=int(year) if year.isdecimal() else None,
        retracted=is_retracted(title),
    )


def _body(body: Element) -> tuple[Paragraph, ...]:
    """PubMed Central gives an old article as page images, with any text recognised in them."""
    paragraphs = before_end_matter(tuple(_paragraphs(body, ())))
    scanned = "\n\n".join(
        _inline(part)
        for part in body.iter("{*}preformat")
        if "ocr" in part.get("preformat-type", "") or not paragraphs
    )
    if len(scanned) > sum(len(paragraph.text) for paragraph in paragraphs):
        if len(scanned) > _MAX_SCANNED:
            raise SemMedError("the scanned text is too long; give one article or chapter at a time")
        try:
            return read_plain_article(scanned, "Scanned").paragraphs
        except SemMedError:
            raise SemMedError(_SCANNED) from None
    pictures = body.iter("{*}graphic", "{*}supplementary-material")
    if sum(len(p.text.split()) for p in paragraphs) < _NOTICE_WORDS and any(
        "scan" in f"{part.attrib}".lower() for part in pictures
    ):
        raise SemMedError(_SCANNED)
    return paragraphs


def _front(article: Element, path: str) -> list[Element]:
    return article.findall("/".join(f"{{*}}{step}" for step in f"front/{path}".split("/")))


def _first(article: Element, path: str) -> str:
    return next(map(_text, _front(article, path)), "")


def _paragraphs(parent: Element, headings: tuple[str, ...]) -> Iterator[Paragraph]:
    for child in parent:
        name = _name(child)
        if name == "p":
            if text := _text(child):
                yield Paragraph(text, headings)
        elif name == "sec":
            heading = next(map(_text, child.findall("{*}title")), "")
            if heading_kind(heading) not in NOT_BODY:
                yield from _paragraphs(child, (*headings, heading) if heading else headings)
        elif name and name not in _NOT_PROSE:
            yield from _paragraphs(child, headings)


def _text(element: Element) -> str:
    return one_line(_inline(element))


def _inline(element: Element) -> str:
    text = element.text or ""
    for child in element:
        name = _name(child)
        if not name:
            # With no DTD loaded, `&le;` stays a reference; JATS shares HTML's names.
            text += html.unescape(child.text or "")
        elif name in _NOT_PROSE:
            text += " "
        elif name == "math":
            text += formula_text(child)
        else:
            text += _set_off(child, _inline(child), text[-3:])
        text += child.tail or ""
    return text


def _set_off(element: Element, text: str, before: str) -> str:
    """Flattened raised type would change numbers: 10⁹ into 109, and 20 with citation 3 into 203."""
    name = _name(element)
    if name in _BLOCKS:
        return f" {text} "
    if name == "sub":
        return lowered(before, text)
    if name != "sup" and (name != "xref" or element.find("{*}sup") is None):
        return text
    numbers = text.replace("^", "").strip()
    cites = any(xref.get("ref-type") == "bibr" for xref in element.iter("{*}xref"))
    if cites and _CITATION_NUMBERS.fullmatch(numbers):
        return f"[{numbers}]"
    return raised(before, text)


def _name(element: Element) -> str:
    """The tag without its namespace; nothing for an entity reference."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
