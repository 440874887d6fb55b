"""What the papers of a search say against using an answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from summarizer.appraisal.harms import DEATH, WARNINGS
from summarizer.predicates import HARMS
from summarizer.records import Answer, Concept, Edge, Evidence
from summarizer.summary.answers.indications import Indications
from summarizer.summary.answers.threshold import LEAST_CONFIDENCE, LEAST_SPECIFICITY, confidence
from summarizer.summary.answers.warnings import listed_warnings
from summarizer.summary.corpus import Statement
from summarizer.summary.edges import gather
from summarizer.summary.inquiry import Inquiry
from summarizer.vocabulary.type_groups import CONDITION, INTERVENTION

_DANGERS = HARMS | {"INTERACTS_WITH"}


def with_harms(answers: Sequence[Answer], inquiry: Inquiry) -> list[Answer]:
    """The answers with their harms: the gravest first, then the best attested."""
    interventions = {a.concept.id for a in answers if a.concept.type in INTERVENTION}
    own = (s for s in inquiry.statements if s.subject.id in interventions)
    stated = (harm for s in own for harm in _harm_in(s))
    edges = gather(stated, inquiry.corpus.concepts, _deaths_as_one(inquiry))
    indications = Indications(edges, inquiry)
    harms: dict[str, list[Edge]] = defaultdict(list)
    for edge in edges:
        if _is_reported(edge, indications):
            harms[edge.subject.id].append(edge)
    return [_with(_kept_if_disputed(a), harms[a.concept.id], inquiry) for a in answers]


def _kept_if_disputed(answer: Answer) -> Answer:
    """A benefit that is as often denied as found is set aside. A danger of a drug must not be."""
    of_drugs = all(e.predicate in _DANGERS and e.subject.type in INTERVENTION for e in answer.edges)
    if "divided" not in answer.flags or not of_drugs:
        return answer
    return replace(answer, flags=tuple("contested" if f == "divided" else f for f in answer.flags))


def _deaths_as_one(inquiry: Inquiry) -> dict[str, Concept]:
    """Death and Mortality are one harm, under the name that the papers use more."""
    deaths = [c for c in inquiry.corpus.concepts.values() if c.name in ("Death", "Mortality")]
    return {concept.id: deaths[0] for concept in deaths}


def _harm_in(s: Statement) -> Iterator[Statement]:
    if s.predicate in HARMS:
        if (s.object.type in CONDITION and not s.vague) or DEATH.search(s.object.name):
            yield s
            return
    elif s.label == s.predicate:
        return
    if warnings := tuple(filter(_warns, s.evidence)):
        yield s._replace(evidence=warnings)


def _is_reported(edge: Edge, indications: Indications) -> bool:
    if edge.predicate not in HARMS:
        return True
    if not edge.tally.supporting or confidence([edge]) < LEAST_CONFIDENCE:
        return False
    return bool(DEATH.search(edge.object.name)) or indications.harm_share(edge) >= LEAST_SPECIFICITY


def _warns(item: Evidence) -> bool:
    p = item.predication
    return p.qualifier in WARNINGS and item.stance != "studied" and p.confidence >= LEAST_CONFIDENCE


def _flags(edge: Edge, inquiry: Inquiry) -> list[str]:
    """A drug that is contraindicated in some other condition has the edge, but no flag."""
    said = {item.predication.qualifier for item in edge.evidence if _warns(item)}
    if edge.object.id not in inquiry.under:
        said.discard("contraindicated")
    deaths = edge.predicate in HARMS and bool(DEATH.search(edge.object.name))
    fatal = deaths and any(map(_shows_cause, edge.evidence))
    return [warning for warning in WARNINGS if warning in said] + ["raised-mortality"] * fatal


def _shows_cause(item: Evidence) -> bool:
    """The sickest get the most treatment, so an observed association is not enough."""
    design, p = item.paper.study.design, item.predication
    found_here = p.sentence.role in ("title", "results", "conclusions")
    observed = design == "observational" and found_here and p.predicate != "CAUSES"
    return item.stance == "for" and not (
        observed or design == "preclinical" or item.paper.citation.retracted
    )


def _with(answer: Answer, harms: list[Edge], inquiry: Inquiry) -> Answer:
    listed = [warning.flag for warning in listed_warnings(answer.concept)]
    if not (harms or listed):
        return answer
    flags = {edge.key: _flags(edge, inquiry) for edge in harms}
    harms.sort(key=lambda edge: (not flags[edge.key], -len(edge.tally.supporting)))
    raised = dict.fromkeys([*listed, *(flag for edge in harms for flag in flags[edge.key])])
    return replace(answer, harms=tuple(harms), flags=(*answer.flags, *raised))
