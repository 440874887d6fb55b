"""Finds a record's PMID, DOI and registry numbers, wherever its database put them."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from summarizer.formats.citations.tagged import Record
from summarizer.formats.entries import PMID
from summarizer.tables import read_table

_PLACES = [
    (re.compile(row["database"], re.IGNORECASE), row["names"].split("|"), int(row["digits"]))
    for row in read_table(Path(__file__).parent / "tables/pmid_places.tsv")
]
# As a spreadsheet leaves it, or with Ovid's link in brackets after it.
_BARE_PMID = re.compile(rf"'?(?:NLM)?0*({PMID.pattern})(?:\.0+)?'?(?: ?[\[(].*)?")
_NAMED_PMID = re.compile(
    r"(?:\b(?:PMID|PUBMED(?: ID)?|MEDLINE)[: ]{0,9}(?:NLM)?"
    r"|(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov(?:/m)?/pubmed|pubmed\.gov)/?(?:\?term=)?"
    r"|ncbi\.nlm\.nih\.gov/entrez/\S{0,200}\blist_uids=|europepmc\.org/(?:article|abstract)/MED/"
    # Ovid's link names the database, and only MEDLINE's numbers are PMIDs.
    r"|ovid\S{0,200}[?&]D=(?:med|mes|prem|pmnm|ppez)\w{0,9}&(?:\S{0,200}&)?AN=)"
    rf"({PMID.pattern})(?![\w-]|[.,]\d)",
    re.IGNORECASE,
)
_NOTED_PMID = re.compile(rf"(?:<p>)?(?:PMID|PubMed ID):? *(?:NLM)?({PMID.pattern})\b")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_NAMED_DOI = re.compile(rf"(?:doi\.org/|\bdoi: ?|^)({_DOI.pattern})", re.IGNORECASE)
_NOTED_DOI = re.compile(rf"(?:<p>)?doi:? *({_DOI.pattern})", re.IGNORECASE)
_PMCID = re.compile(r"PMC\d+")
_REGISTRATION = re.compile(r"\b(?:NCT\d{8}|ISRCTN\d{8}|ACTRN\d{14}|DRKS\d{8}|ChiCTR[\w-]*\d)\b")


def stated_pmid(text: str) -> str:
    """From a field that is meant for the PMID alone."""
    found = _BARE_PMID.fullmatch(text) or _NAMED_PMID.search(text)
    return found[1] if found else ""


def placed_pmid(record: Record, database: str) -> str:
    """From the field that this database uses for it."""
    for sign, names, digits in _PLACES:
        if sign.search(database):
            for value in record.all(*names):
                if (found := _BARE_PMID.fullmatch(value)) and len(found[1]) >= digits:
                    return found[1]
    return ""


def linked_pmid(links: Iterable[str], notes: Iterable[str]) -> str:
    """Links that disagree evenly name nothing: no PMID is better than another paper's."""
    named = Counter(pmid for link in links for pmid in _NAMED_PMID.findall(link)).most_common(2)
    if named and (len(named) == 1 or named[0][1] > named[1][1]):
        return str(named[0][0])
    return next((found[1] for note in notes if (found := _NOTED_PMID.match(note))), "")


def doi(stated: Iterable[str], links: Iterable[str], notes: Iterable[str]) -> str:
    candidates = (
        (found[0] for text in stated if (found := _DOI.search(unquote(text)))),
        (found[1] for link in links if (found := _NAMED_DOI.search(unquote(link)))),
        (found[1] for note in notes if (found := _NOTED_DOI.match(note))),
    )
    first: str = next((text for texts in candidates for text in texts), "")
    return first.removesuffix("</p>").rstrip(".,;")


def pmcid(texts: Iterable[str]) -> str:
    return next((found[0] for text in texts if (found := _PMCID.search(text))), "")


def registry_numbers(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(number for text in texts for number in _REGISTRATION.findall(text)))
