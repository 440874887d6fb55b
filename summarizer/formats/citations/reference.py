"""Makes a citation of any database's or reference manager's record, by a table of its fields."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from summarizer.formats.citations import identifiers, standing
from summarizer.formats.citations.markup import plain, plain_abstract
from summarizer.formats.citations.sections import split_sections
from summarizer.formats.citations.tagged import Record
from summarizer.formats.entries import BadRecord, citation_id, first_year
from summarizer.records import Citation
from summarizer.tables import read_table

Layout = Mapping[str, Sequence[str]]
_FIELDS = read_table(Path(__file__).parent / "tables/fields.tsv")
_FROM_NLM = re.compile(r"pubmed|\bNLM\b", re.IGNORECASE)
_RETRACTION_NOTE = re.compile(r"(?:^|[;.] )Retraction in ?[:(]", re.IGNORECASE)
# Embase and Scopus part their authors with commas alone: "Lark A.B., de Quay C."
_AFTER_INITIALS = re.compile(r"(?<=[A-Z]\.), (?!Jr|Sr)|(?<= [A-Z]), |(?<= [A-Z]{2}), ")


def layout_of(format: str) -> Layout:
    """Each part's field names; none for a part that the format lacks."""
    rows = (row for row in _FIELDS if row["format"] == format)
    return defaultdict(tuple, {row["part"]: row["names"].split("|") for row in rows})


def to_citation(record: Record, layout: Layout) -> Citation | BadRecord:
    def values(part: str) -> list[str]:
        return record.all(*layout[part])

    def preferred(part: str) -> str:
        return next(
            (name for name in layout[part] if name in record.fields and record.all(name)), ""
        )

    title = plain(record.first(*layout["title"]))
    abstract = plain_abstract(" ".join(record.all(preferred("abstract"))))
    if not any(map(str.isalnum, title + abstract)):
        return BadRecord(record.line, "the record has neither title nor abstract")
    database = " ".join(values("database"))
    links, notes = values("links"), record.lines(*layout["notes"])
    pmid = (
        next(filter(None, map(identifiers.stated_pmid, values("pmid"))), "")
        or identifiers.placed_pmid(record, database)
        or identifiers.linked_pmid(links, notes)
    )
    doi = identifiers.doi(values("doi"), links, notes)
    year = next(filter(None, map(first_year, values("year"))), None)
    # M3 may hold the DOI instead, and EndNote files PubMed's types among its notes.
    named = [kind for kind in record.lines(*layout["types"]) if not (doi and doi in kind)]
    noted = filter(standing.is_type, notes) if _FROM_NLM.search(database) else ()
    types = standing.publication_types([*named, *noted])
    return Citation(
        pmid=pmid or citation_id(doi, title, abstract, year),
        title=title,
        abstract=split_sections(abstract),
        year=year,
        journal=plain(record.first(*layout["journal"])),
        authors=tuple(name for line in record.lines(preferred("authors")) for name in _names(line)),
        doi=doi,
        pmcid=identifiers.pmcid([*values("pmcid"), *links]),
        language=record.first(*layout["language"]),
        publication_types=types,
        retracted=standing.is_retracted(title, types) or any(map(_RETRACTION_NOTE.search, notes)),
        registrations=identifiers.registry_numbers(values("registrations")),
    )


def _names(line: str) -> list[str]:
    """One author, or several in one cell."""
    if ";" in line:
        names = line.split(";")
    elif " and " in line and all("," in name for name in line.split(" and ")):
        names = line.split(" and ")
    else:
        names = _AFTER_INITIALS.split(line)
    return [name.strip() for name in names if name.strip()]
