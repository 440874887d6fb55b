"""The papers behind a summary as RIS, for Zotero and EndNote."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from summarizer.files.strings import printable
from summarizer.formats.entries import PMID
from summarizer.records import Citation, Summary
from summarizer.summary.answers.warnings import stated_as, warnings_of
from summarizer.summary.withdrawals import withdrawn_seeds

# PubMed's "Smith JA", which a reference manager would take for a given name and a surname.
_INITIALS = re.compile(r"([^,]+) ([A-Z]{1,3})(?: (Jr|Sr|[2-5](?:nd|rd|th)))?")


def summary_to_ris(summary: Summary, notes: Sequence[str]) -> str:
    """A record a paper, the best answer's first, each with what was read in it."""
    answers = (*summary.answers, *summary.unsupported)
    edges = [edge for answer in answers for edge in (*answer.edges, *answer.harms)]
    papers: dict[str, tuple[Citation, dict[str, None]]] = {}
    for edge in (*edges, *summary.edges):
        for paper, p, stance in edge.evidence:
            _, readings = papers.setdefault(paper.citation.pmid, (paper.citation, {}))
            warning = stated_as(p)
            claim = f"{p.subject.concept.name} {warning or p.predicate} {p.object.concept.name}"
            readings[f"{claim} ({'warning' if warning else stance})"] = None
    warnings: dict[str, list[str]] = defaultdict(list)
    for answer in answers:
        said = [f"Warning on {answer.concept.name}: {warning}" for warning in warnings_of(answer)]
        own = (item for edge in (*answer.edges, *answer.harms) for item in edge.evidence)
        for pmid in {item.paper.citation.pmid for item in own}:
            warnings[pmid] += said
    notes = [*withdrawn_seeds(summary.seeds), *notes]
    if not papers:
        # Reference managers skip text that stands outside a record.
        return "".join(f"# {printable(note)}\r\n" for note in ("No papers.", *notes))
    return "".join(
        _record(
            citation, ["Read by SemMed: " + "; ".join(read), *warnings[pmid], " | ".join(notes)]
        )
        for pmid, (citation, read) in papers.items()
    )


def _record(citation: Citation, notes: Sequence[str]) -> str:
    fields = [*_fields(citation), *(("N1", note) for note in notes)]
    lines = "".join(f"{tag}  - {printable(value)}\r\n" for tag, value in fields if value)
    return f"TY  - JOUR\r\n{lines}ER  - \r\n\r\n"


def _fields(citation: Citation) -> Iterator[tuple[str, str]]:
    yield "TI", citation.title
    yield from (("AU", _author(author)) for author in citation.authors)
    yield "T2", citation.journal
    yield "PY", str(citation.year or "")
    yield "AB", " ".join(section.labelled for section in citation.abstract)
    yield "DO", citation.doi
    yield "LA", citation.language
    yield "C2", citation.pmcid
    types = [*citation.publication_types, *["Retracted Publication"] * citation.retracted]
    yield "M3", "; ".join(dict.fromkeys(types))
    yield from (("KW", heading.name) for heading in citation.headings)
    if PMID.fullmatch(citation.pmid):
        yield "AN", citation.pmid
        yield "DB", "PubMed"
        yield "UR", f"https://pubmed.ncbi.nlm.nih.gov/{citation.pmid}/"
    if citation.retracted:
        yield "N1", "This paper has been retracted."


def _author(name: str) -> str:
    found = _INITIALS.fullmatch(name)
    if not found:
        return name
    initials = " ".join(f"{letter}." for letter in found[2])
    return ", ".join(filter(None, [found[1], initials, found[3]]))
