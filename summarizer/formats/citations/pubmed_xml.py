"""PubMed XML: E-utilities replies, and NLM's baseline and update files."""

from collections.abc import Iterator
from typing import BinaryIO

from summarizer.files.safe_xml import Element, elements, line_of, text_of
from summarizer.files.strings import lowered, one_line, quoted, raised
from summarizer.formats.citations.sections import split_sections
from summarizer.formats.citations.standing import is_retracted, registrations
from summarizer.formats.entries import PMID, BadRecord, Deletion, first_year
from summarizer.formats.mathml import formula_text
from summarizer.records import Citation, Heading, Section

ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", "PubmedArticle", "PubmedBookArticle")
_RECORDS = ("PubmedArticle", "PubmedBookArticle", "DeleteCitation", "DeleteDocument")
# Matched by id, because NLM rewords the labels.
_RETRACTED_PUBLICATION = "D016441"
_MATHML = "{http://www.w3.org/1998/Math/MathML}"
_SHIFTS = {"sup": raised, "sub": lowered}


def parse(stream: BinaryIO) -> Iterator[Citation | Deletion | BadRecord]:
    """Records in file order. A cut-off, empty or foreign document raises SemMedError."""
    for record in elements(stream, _RECORDS, ROOTS):
        if record.tag.startswith("Delete"):
            yield from (Deletion(text_of(pmid), _version(pmid)) for pmid in record)
        else:
            yield _citation(record)


def _citation(record: Element) -> Citation | BadRecord:
    parts = _children(record)
    medline = _children(parts.get("MedlineCitation", parts.get("BookDocument")))
    pmid = text_of(medline.get("PMID"))
    if not PMID.fullmatch(pmid):
        return BadRecord(line_of(record), f"{quoted(pmid)} is not a PMID" if pmid else "no PMID")
    # A book's record holds directly what a journal's holds in <Article>.
    body = medline.get("Article", medline["PMID"].getparent())
    assert body is not None
    article = _children(body)
    journal = _children(article.get("Journal", article.get("Book")))
    types = list(article.get("PublicationTypeList", body).iterchildren("PublicationType"))
    ids = _ids(body, _children(parts.get("PubmedData", parts.get("PubmedBookData"))))
    title = (
        _words(article.get("ArticleTitle"))
        or _words(article.get("VernacularTitle"))
        or _words(journal.get("BookTitle"))
    )
    names = tuple(map(text_of, types))
    return Citation(
        pmid=pmid,
        title=title,
        abstract=_abstract(article.get("Abstract", _english_abstract(medline))),
        year=_year(article, journal),
        journal=text_of(journal.get("Title", journal.get("BookTitle"))),
        authors=tuple(filter(None, map(_author, article.get("AuthorList", ())))),
        doi=ids.get("doi", ""),
        pmcid=ids.get("pmc", ""),
        language=text_of(article.get("Language")),
        publication_types=names,
        headings=tuple(_heading(item) for item in medline.get("MeshHeadingList", ()) if len(item)),
        retracted=is_retracted(title, names)
        or any(kind.get("UI") == _RETRACTED_PUBLICATION for kind in types)
        or any(
            note.get("RefType") == "RetractionIn"
            for note in medline.get("CommentsCorrectionsList", ())
        ),
        version=_version(medline["PMID"]),
        registrations=registrations(
            (text_of(bank.find("DataBankName")), text_of(number))
            for bank in article.get("DataBankList", ())
            for number in bank.iter("AccessionNumber")
        ),
    )


def _children(element: Element | None) -> dict[str, Element]:
    """The first child of each name. One pass is several times faster than a `find` for each."""
    return {} if element is None else {child.tag: child for child in reversed(element)}


def _version(pmid: Element) -> int:
    version = pmid.get("Version", "")
    return int(version) if PMID.fullmatch(version) else 1


def _words(element: Element | None) -> str:
    if element is None or not len(element):
        return text_of(element)
    return one_line(_inline(element))


def _inline(element: Element) -> str:
    text = element.text or ""
    for child in element:
        if child.tag == _MATHML + "math":
            text += formula_text(child)
        elif shift := _SHIFTS.get(child.tag):
            text += shift(text, _inline(child))
        else:
            text += _inline(child)
        text += child.tail or ""
    return text


def _english_abstract(medline: dict[str, Element]) -> Element | None:
    """An abstract that an indexing partner wrote, for a record that has none of its own."""
    other = medline.get("OtherAbstract")
    return other if other is not None and other.get("Language", "eng") == "eng" else None


def _abstract(abstract: Element | None) -> tuple[Section, ...]:
    if abstract is None:
        return ()
    sections: list[Section] = []
    for part in abstract.iterchildren("AbstractText"):
        label, text = " ".join(part.get("Label", "").split()), _words(part)
        if not label or label == "UNLABELLED":
            sections += split_sections(text)
        elif text:
            category = part.get("NlmCategory", "")
            sections.append(Section(label, text, "" if category == "UNASSIGNED" else category))
    return tuple(sections)


def _year(article: dict[str, Element], journal: dict[str, Element]) -> int | None:
    """The issue's year; for a chapter, its latest revision's rather than the book's first."""
    dates = (
        _children(journal.get("JournalIssue")).get("PubDate"),
        *map(article.get, ("ArticleDate", "DateRevised", "ContributionDate")),
        journal.get("PubDate"),
    )
    for date in dates:
        if date is not None and len(date) and (year := first_year(date[0].text or "")):
            return year
    return None


def _author(author: Element) -> str:
    if author.get("ValidYN") == "N":
        return ""
    names = author.iterchildren("LastName", "Initials", "Suffix", "CollectiveName")
    return " ".join(map(text_of, names))


def _ids(article: Element, data: dict[str, Element]) -> dict[str | None, str]:
    ids = {place.get("EIdType"): text_of(place) for place in article.iterchildren("ELocationID")}
    return ids | {item.get("IdType"): text_of(item) for item in data.get("ArticleIdList", ())}


def _heading(heading: Element) -> Heading:
    descriptor, *qualifiers = parts = list(heading)
    return Heading(
        descriptor.text or "",
        descriptor.get("UI", ""),
        tuple([qualifier.text or "" for qualifier in qualifiers]),
        "Y" in [part.get("MajorTopicYN") for part in parts],
    )
