"""Searching and fetching, with every reply checked against what was asked for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from django.conf import settings
from lxml import etree

from semmed.pubmed.entrez import (
    BadReplyError,
    NoSuchRecordsError,
    PubMedUnavailableError,
    call,
    passing_error,
)
from summarizer.errors import SemMedError
from summarizer.formats.citations import pubmed_xml
from summarizer.records import Citation

CEILING = 9_999
HIGHEST_PMID = 2**27
SEARCH_PATIENCE = 12
_NOTICES = {
    "ErrorList/PhraseNotFound": "PubMed did not find “{}” and searched without it.",
    "ErrorList/FieldNotFound": "PubMed does not know the tag “{}” and searched without it.",
    "WarningList/PhraseIgnored": "PubMed ignored “{}”.",
    "WarningList/QuotedPhraseNotFound": "PubMed did not find the phrase {} as it is quoted.",
    "WarningList/OutputMessage": "PubMed says: {}",
}
_ROUTINE = ("No items found", "Restrictions achieved")


class Hits(NamedTuple):
    pmids: list[str]
    total: int
    translation: str
    warnings: list[str]
    # The words and phrases that PubMed did not find, and searched without.
    dropped: tuple[str, ...] = ()


def search(query: str, limit: int, newest_first: bool = False) -> Hits:
    patience = min(settings.PUBMED_PATIENCE, SEARCH_PATIENCE)
    hits = _esearch(query, limit, "pub_date" if newest_first else "relevance", patience)
    wanted = min(limit, hits.total)
    pmids = dict.fromkeys(hits.pmids)
    for pmid in _by_range(query, 1, HIGHEST_PMID, hits.total) if wanted > CEILING else ():
        pmids[pmid] = None
        if len(pmids) >= wanted:
            break
    if len(pmids) < wanted:
        hits.warnings.append(f"PubMed listed only {len(pmids):,} of the {wanted:,} asked for.")
    elif hits.total > limit > CEILING:
        hits.warnings.append(
            f"PubMed ranks only its first {CEILING:,} matches; the rest are those added last."
        )
    return hits._replace(pmids=list(pmids))


def _by_range(query: str, low: int, high: int, count: int) -> Iterator[str]:
    """The `count` PMIDs in a range, highest first, halving it until each part can be listed."""

    def within(low: int, high: int, limit: int) -> Hits:
        return _esearch(f"({query}) AND {low}:{high}[UID]", limit, None, settings.PUBMED_PATIENCE)

    if count > CEILING and low < high:
        middle = (low + high) // 2
        upper = within(middle + 1, high, 0).total
        yield from _by_range(query, middle + 1, high, upper)
        yield from _by_range(query, low, middle, count - upper)
    elif count > 0:
        yield from sorted(within(low, high, CEILING).pmids, key=int, reverse=True)


def _esearch(term: str, limit: int, sort: str | None, patience: float) -> Hits:
    size = min(limit, CEILING)

    def read(body: bytes) -> Hits:
        hits = read_hits(body)
        if size and hits.total and not hits.pmids:
            raise BadReplyError("its list of PMIDs was empty")
        return hits

    def ask() -> Hits:
        return call("esearch", read, patience, db="pubmed", term=term, retmax=size, sort=sort)

    hits = ask()
    # PubMed's count can include records that it never lists, so it is asked only once more.
    if len(hits.pmids) < min(size, hits.total):
        with suppress(PubMedUnavailableError):
            return max(hits, ask(), key=lambda found: len(found.pmids))
    return hits


def read_hits(body: bytes) -> Hits:
    root = _document(body, "eSearchResult")
    if not (count := root.findtext("Count") or "").isdecimal():
        raise BadReplyError("its reply had no count")
    warnings = [
        notice.format(element.text)
        for path, notice in _NOTICES.items()
        for element in root.findall(path)
        if element.text and not element.text.startswith(_ROUTINE)
    ]
    pmids = [element.text for element in root.findall("IdList/Id") if element.text]
    dropped = tuple(e.text for e in root.findall("ErrorList/PhraseNotFound") if e.text)
    return Hits(pmids, int(count), root.findtext("QueryTranslation") or "", warnings, dropped)


def fetch(pmids: Sequence[str], briefly: bool = False) -> Iterator[Citation]:
    """The citations that PubMed has, of a few hundred. Any that do not arrive are asked for again.

    Those that have been yielded stand, even if PubMed then fails. `briefly` waits only seconds.
    """
    wanted = dict.fromkeys(pmids)
    patience, timeout = settings.PUBMED_PATIENCE, settings.PUBMED_TIMEOUT
    if briefly:
        patience, timeout = min(patience, 2), min(timeout, 10)
    with suppress(NoSuchRecordsError):
        for _ in range(3):
            if not wanted:
                return
            parameters = {"db": "pubmed", "id": list(wanted), "retmode": "xml"}
            for citation in call("efetch", _read_citations, patience, timeout, **parameters):
                if citation.pmid in wanted:
                    del wanted[citation.pmid]
                    yield citation


def _read_citations(body: bytes) -> list[Citation]:
    if b"<ERROR>" in body:
        _document(body, "PubmedArticleSet")
    try:
        records = list(pubmed_xml.parse(BytesIO(body)))
    except SemMedError as error:
        raise BadReplyError("its reply was empty, cut off or not citations") from error
    citations = (record for record in records if isinstance(record, Citation))
    return sorted(citations, key=lambda citation: citation.version, reverse=True)


def fetch_full_text(pmcid: str) -> bytes:
    """A `pmc-articleset`. Its article may be absent, or have no body."""

    def read(body: bytes) -> bytes:
        _document(body, "pmc-articleset")
        return body

    number = pmcid.upper().removeprefix("PMC")
    try:
        return call("efetch", read, settings.PUBMED_PATIENCE, db="pmc", id=number, retmode="xml")
    except NoSuchRecordsError:
        return b"<pmc-articleset/>"


def _document(body: bytes, tag: str) -> etree._Element:
    try:
        root = etree.fromstring(body, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise BadReplyError("its reply was empty or cut off") from error
    if message := root.findtext("ERROR"):
        raise BadReplyError(passing_error(message))
    if root.tag != tag:
        raise BadReplyError("it answered with an error page")
    return root
