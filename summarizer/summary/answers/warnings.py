"""An answer's safety warnings and harms in words, the same for every screen and export."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from summarizer.appraisal.harms import DEATH, WARNINGS
from summarizer.predicates import HARMS
from summarizer.records import Answer, Concept, Edge, Evidence, Predication, Tally
from summarizer.summary.explanations import FLAGS
from summarizer.summary.voting import strongest_first
from summarizer.summary.withdrawals import withdrawal_of

# Set by whoever has the drug labels, which are no part of a summary's papers.
LABEL_FLAGS = ("boxed-warning", "pregnancy-warning")
# A warning is stored as the denial of a benefit. Spelt out so, it would read as a failed trial.
_PREDICATES = {"contraindicated": "CONTRAINDICATED_IN", "withdrawn": "WITHDRAWN_FOR"}


class Harm(NamedTuple):
    """One condition, however the papers worded it.

    `warnings` are the sentences that say contraindicated or withdrawn.
    """

    key: str
    name: str
    pmids: tuple[str, ...]
    edges: list[Edge]
    warnings: list[Evidence]

    @property
    def papers(self) -> int:
        return len(self.pmids)

    @property
    def flags(self) -> list[str]:
        """The kinds of warning that it could raise, as a withdrawal for deaths raises two."""
        said = {item.predication.qualifier for item in self.warnings}
        fatal = bool(DEATH.search(self.edges[0].object.name))
        return [kind for kind in WARNINGS if kind in said] + ["raised-mortality"] * fatal

    @property
    def sentence(self) -> str:
        stated = (i for edge in self.edges for i in edge.evidence if i.stance == "for")
        strongest = strongest_first(self.warnings or stated)
        return next((item.predication.sentence.text for item in strongest), "")


class SafetyWarning(NamedTuple):
    """`flag` is a key of FLAGS. One that no paper gave has no `pmids`."""

    flag: str
    label: str
    description: str
    pmids: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.pmids:
            return f"{self.label} (PMID {', '.join(self.pmids)})"
        return f"{self.label}: {self.description}"


def harms_of(answer: Answer) -> list[Harm]:
    """In the summary's order: the gravest first, then the best attested."""
    by_condition: dict[str, list[Edge]] = defaultdict(list)
    for edge in answer.harms:
        by_condition[edge.object.id].append(edge)
    return [_harm(edges) for edges in by_condition.values()]


def warnings_of(answer: Answer) -> list[SafetyWarning]:
    """What must be said wherever the answer is: by the regulator first, then by the papers."""
    found = listed_warnings(answer.concept)
    found += [SafetyWarning(flag, *FLAGS[flag]) for flag in LABEL_FLAGS if flag in answer.flags]
    for harm in harms_of(answer):
        for flag in harm.flags:
            if flag in WARNINGS or flag in answer.flags:
                label = harm.name if flag in WARNINGS else FLAGS[flag].label
                found.append(SafetyWarning(flag, label, harm.sentence, harm.pmids))
    return found


def listed_warnings(concept: Concept) -> list[SafetyWarning]:
    """Those that need no paper, and so also hold for a concept that is no answer."""
    listed = withdrawal_of(concept)
    return [SafetyWarning(listed.flag, listed.label, listed.description)] if listed else []


def stated_as(p: Predication) -> str:
    """The predicate of a warning, or else nothing."""
    said = p.certainty == "asserted" and p.predicate not in HARMS
    return _PREDICATES.get(p.qualifier, "") if said else ""


def as_stated(harm: Edge) -> Edge:
    """A harm's edge for export: a warning has its own predicate, and its papers are for it."""
    if not (predicate := stated_as(harm.evidence[0].predication)):
        return harm
    pmids = (*harm.tally.supporting, *harm.tally.against)
    tally = Tally(pmids, retracted=harm.tally.retracted)
    return replace(harm, predicate=predicate, tally=tally, named=tuple(map(as_stated, harm.named)))


def _harm(edges: list[Edge]) -> Harm:
    subject, condition = edges[0].subject, edges[0].object
    stated = (item for edge in edges for item in edge.evidence if item.stance != "studied")
    warnings = [item for item in stated if item.predication.qualifier in WARNINGS]
    said = {item.predication.qualifier for item in warnings}
    name = condition.name
    if said:
        name = f"Contraindicated in {name}" if "contraindicated" in said else f"Withdrawn ({name})"
    pmids = [item.paper.citation.pmid for item in warnings] or [
        pmid for edge in edges for pmid in edge.tally.supporting
    ]
    key = f"harm:{subject.id}|{condition.id}"
    return Harm(key, name, tuple(dict.fromkeys(pmids)), edges, warnings)
