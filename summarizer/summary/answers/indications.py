"""Tells a treatment's harm from what it is given for, since the two occur in the same patients."""

from collections import defaultdict
from collections.abc import Iterable

from summarizer.predicates import BENEFITS
from summarizer.records import Edge
from summarizer.summary.inquiry import Inquiry


class Indications:
    """The papers that say each of some treatments treats or prevents each condition."""

    def __init__(self, harms: Iterable[Edge], inquiry: Inquiry) -> None:
        self._pmids: dict[tuple[str, str], set[str]] = defaultdict(set)
        treatments = {named.subject.id for edge in harms for named in edge.named or (edge,)}
        for s in inquiry.statements:
            if s.label in BENEFITS and s.subject.id in treatments:
                supporting = (
                    item.paper.citation.pmid for item in s.evidence if item.stance == "for"
                )
                self._pmids[s.subject.id, s.object.id].update(supporting)

    def harm_share(self, harm: Edge) -> float:
        """The papers for a harm, as a share of those and the ones for the opposite benefit."""
        pairs = ((named.subject.id, named.object.id) for named in harm.named or (harm,))
        helping = len({pmid for pair in pairs for pmid in self._pmids.get(pair, ())})
        harming = len(harm.tally.supporting)
        return harming / (harming + helping) if helping else 1.0
