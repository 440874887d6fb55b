"""Finds an article's free full text in PubMed Central, from its PMCID or PMID."""

import re
from contextlib import suppress
from dataclasses import replace
from io import BytesIO

from semmed import pubmed
from summarizer.digest.reading import within_limit
from summarizer.errors import SemMedError
from summarizer.files import safe_xml
from summarizer.formats.articles.jats import read_jats
from summarizer.records import Article

_PMCID = re.compile(
    r"(?:PMCID:? *|\S+/articles/)?PMC ?0*([1-9][0-9]{0,9})(?:\.\d+)?(?:[/?#]\S*)?", re.I
)
_PMID = re.compile(r"(?:PMID:? *|\S*pubmed[\w.]*/)?0*([1-9][0-9]{0,9})/?(?:[?#]\S*)?", re.I)
_OTHERWISE = "give the article as a PDF or as text"


def article_id(typed: str) -> str | None:
    """`PMC123` or a PMID's digits, from an id or a page's address as people copy them."""
    typed = typed.strip().rstrip(".")
    if match := _PMCID.fullmatch(typed):
        return f"PMC{match[1]}"
    return match[1] if (match := _PMID.fullmatch(typed)) else None


def fetch_article(wanted: str) -> Article:
    """`wanted` is from `article_id`. PubMed's record is read too, as it tells of a retraction."""
    if wanted.startswith("PMC"):
        article = _full_text(wanted)
        with suppress(pubmed.PubMedUnavailableError):
            for record in pubmed.fetch([article.pmid] if article.pmid.isdecimal() else []):
                return replace(article, retracted=article.retracted or record.retracted)
        return article
    citation = next(pubmed.fetch([wanted]), None)
    if citation is None:
        raise SemMedError(f"PubMed has no record with PMID {wanted}; check the number")
    if not citation.pmcid:
        raise SemMedError(f"PMID {wanted} has no free full text in PubMed Central; {_OTHERWISE}")
    return replace(_full_text(citation.pmcid), pmid=wanted, retracted=citation.retracted)


def _full_text(pmcid: str) -> Article:
    root = safe_xml.parse(BytesIO(pubmed.fetch_full_text(pmcid)))
    if root.find("{*}article") is None:
        raise SemMedError(f"PubMed Central has no article {pmcid}; check the number")
    try:
        return within_limit(read_jats(root))
    except SemMedError as error:
        raise SemMedError(f"{pmcid}: {error}") from None
