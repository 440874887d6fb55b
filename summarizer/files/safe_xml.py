"""XML from strangers: no DTD is loaded, no entity is expanded, and depth and size are capped."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, BinaryIO

from lxml import etree

from summarizer.errors import SemMedError
from summarizer.files.opening import MAX_RECORD_BYTES, CutOffError, chunks, too_large
from summarizer.files.strings import one_line

Element = etree._Element

_OPTIONS: dict[str, Any] = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    # Keeps libxml2's limits: 256 levels, and 10 MB in one text.
    "huge_tree": False,
    "remove_comments": True,
    "remove_pis": True,
}
_ENTITIES = "the XML declares entities, which are never expanded; export the file again"
_REFUSALS = {
    "entity amplification": _ENTITIES,
    "entity reference loop": _ENTITIES,
    "excessive depth": "the XML is nested more than 256 levels deep; export the file again",
}


def parse(stream: BinaryIO) -> Element:
    """The root of a document small enough to hold whole, such as one article."""
    parser = etree.XMLParser(**_OPTIONS)
    size = 0
    with _explained():
        for chunk in _vetted(stream, ()):
            size += _cost(chunk)
            if size > MAX_RECORD_BYTES:
                raise too_large(1)
            parser.feed(chunk)
    return _close(parser)


def elements(stream: BinaryIO, tags: Collection[str], roots: Collection[str]) -> Iterator[Element]:
    """Each finished element named in `tags`, freed once the next is asked for."""
    parser = etree.XMLPullParser(events=("end",), tag=list(tags), **_OPTIONS)
    held, line = 0, 1
    with _explained():
        for chunk in _vetted(stream, roots):
            held += _cost(chunk)
            if held > MAX_RECORD_BYTES:
                raise too_large(line)
            try:
                parser.feed(chunk)
            finally:  # Records that stand before a fault are still whole.
                for _, element in parser.read_events():
                    assert isinstance(element, Element)
                    held, line = 0, line_of(element)
                    yield element
                    _free(element)
    _close(parser)


def text_of(element: Element | None) -> str:
    """The element's words on one line, without its inline markup."""
    if element is None:
        return ""
    if not len(element):
        return one_line(element.text or "")
    return one_line(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def line_of(element: Element) -> int:
    line: Any = element.sourceline
    return int(line or 0)


def _cost(chunk: bytes) -> int:
    """A tag takes a few hundred bytes of memory however short it is, so each counts for 16."""
    return max(len(chunk), 16 * (chunk.count(b"<") + chunk.count(b"=")))


def _free(element: Element) -> None:
    element.clear()
    if (parent := element.getparent()) is not None:
        del parent[: parent.index(element)]


def _vetted(stream: BinaryIO, roots: Collection[str]) -> Iterator[bytes]:
    """The document's bytes, given only once its prolog and root have been checked."""
    rest = chunks(stream)
    prolog = next(rest, b"").lstrip()
    if not prolog:
        raise SemMedError("the XML is empty; download or export it again")
    parser = etree.XMLPullParser(events=("start",), **_OPTIONS)
    # A tag at a time, so that nothing beyond the root's own tag is parsed.
    for piece in prolog.split(b">"):
        parser.feed(piece + b">")
        for _, root in parser.read_events():
            assert isinstance(root, Element)
            _check_root(root, roots)
            return chain([prolog], rest)
    raise SemMedError("the XML has no root element near its start; download or export it again")


def _check_root(root: Element, roots: Collection[str]) -> None:
    information: Any = root.getroottree().docinfo
    if information.internalDTD is not None and information.internalDTD.entities():
        raise SemMedError(_ENTITIES)
    if roots and root.tag not in roots:
        raise SemMedError(
            f"the XML's root is <{root.tag[:40]}> where <{next(iter(roots))}> was expected; "
            "check that it is the right file"
        )


def _close(parser: etree.XMLParser) -> Element:
    try:
        return parser.close()
    except etree.XMLSyntaxError as error:
        raise CutOffError(f"its XML stops at line {error.lineno}") from None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        fault = one_line(error.msg)
        known = (text for sign, text in _REFUSALS.items() if sign in fault.lower())
        message = next(known, f"the XML is damaged ({fault}); download or export it again")
        raise SemMedError(message) from None
