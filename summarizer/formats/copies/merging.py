"""Makes one citation of two copies, so that what either knows is kept."""

from dataclasses import replace

from summarizer.records import Citation, Extraction

_LENT = ("title", "abstract", "year", "journal", "authors", "doi", "pmcid", "language", "headings")
# Databases differ by a label or a last sentence; an abstract shorter than this has lost more.
_ABRIDGED = 0.8


def merged(earlier: Citation, later: Citation) -> Citation:
    """The fuller copy, with its gaps filled from the other, under a PMID if either has one.

    A higher version stands alone. Of two equals the later wins, as NLM's update files require.
    """
    kept, other = (earlier, later) if is_poorer(later, earlier) else (later, earlier)
    pmid = later.pmid if later.pmid.isdecimal() else earlier.pmid
    return replace(completed(kept, other) if kept.version == other.version else kept, pmid=pmid)


def completed(kept: Citation, other: Citation) -> Citation:
    gaps = {name: getattr(other, name) for name in _LENT if not getattr(kept, name)}
    # Once NLM has indexed a paper, its types are the last word.
    types = kept.publication_types + (() if kept.headings else other.publication_types)
    return replace(
        kept,
        **gaps,
        publication_types=tuple(dict.fromkeys(types)),
        registrations=tuple(dict.fromkeys(kept.registrations + other.registrations)),
        retracted=kept.retracted or other.retracted,
    )


def is_poorer(citation: Citation, other: Citation) -> bool:
    """By its version, its abstract, its MeSH headings, its sections, and its having a PMID."""
    if citation.version != other.version:
        return citation.version < other.version
    mine, theirs = _abstract(citation), _abstract(other)
    for short, long in (mine, theirs), (theirs, mine):
        cut = long.startswith(short.rstrip(".… "))
        if len(short) < len(long) and (cut or len(short) < _ABRIDGED * len(long)):
            return short is mine
    return _richness(citation) < _richness(other)


def reads_less(document: Extraction, other: Extraction) -> bool:
    """Whether this output of SemRep's is only a part of the other, as when its file was cut off."""
    said, known = _statements(document), _statements(other)
    begins = other.citation.text.startswith(document.citation.text)
    sizes = [
        (len(d.citation.text), len(d.predications), len(d.mentions)) for d in (document, other)
    ]
    return begins and said <= known and sizes[0] < sizes[1]


def _abstract(citation: Citation) -> str:
    return " ".join(section.text for section in citation.abstract)


def _richness(citation: Citation) -> tuple[bool, bool, bool]:
    return bool(citation.headings), len(citation.abstract) > 1, citation.pmid.isdecimal()


def _statements(document: Extraction) -> set[tuple[str, str, str, bool]]:
    return {
        (p.subject.concept.id, p.predicate, p.object.concept.id, p.negated)
        for p in document.predications
    }
