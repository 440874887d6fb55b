"""Tells a gene that answers the question from one that the papers only name beside the disease."""

from collections.abc import Sequence

from summarizer.appraisal.changes.quantities import WORDS
from summarizer.records import Edge, Evidence
from summarizer.vocabulary.type_groups import CONDITION

# A protein that is only measured is still linked to the disease, so it is ranked lower and kept.
_LEAST_FOR_GENETICS = 0.5


def gene_share(edges: Sequence[Edge], view: str) -> float:
    """The share of a gene's papers that speak of its variation, or of the response to treatment."""
    supporting = [item for edge in edges for item in edge.evidence if item.stance == "for"]
    if not supporting or view not in ("genetics", "pharmacogenomics"):
        return 1.0
    bears = _is_on_variation if view == "genetics" else _is_on_response
    pmids = {item.paper.citation.pmid for item in supporting}
    share = len({item.paper.citation.pmid for item in supporting if bears(item)}) / len(pmids)
    return max(share, _LEAST_FOR_GENETICS) if view == "genetics" else share


def _is_on_variation(item: Evidence) -> bool:
    text = item.predication.sentence.text
    return not text or bool(WORDS["variation"].search(text.lower()))


def _is_on_response(item: Evidence) -> bool:
    paper, p, _ = item
    if p.object.concept.type not in CONDITION or not p.sentence.text:
        return True
    text = f"{paper.citation.title} {p.sentence.text}".lower()
    return bool(WORDS["responding"].search(text) and WORDS["variation"].search(text))
