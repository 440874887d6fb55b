"""What the papers of a search say against using an answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from summarizer.appraisal.harms import DEATH, WARNINGS
from summarizer.predicates import BENEFITS, HARMS
from summarizer.records import Answer, Concept, Edge, Evidence
from summarizer.summary.answers.indications import Indications
from summarizer.summary.answers.threshold import LEAST_CONFIDENCE, LEAST_SPECIFICITY, confidence
from summarizer.summary.answers.warnings import listed_warnings
from summarizer.summary.corpus import Statement
from summarizer.summary.edges import gather
from summarizer.summary.inquiry import Inquiry
from summarizer.summary.voting import tally, votes
from summarizer.vocabulary.type_groups import CONDITION, INTERVENTION

_DANGERS = HARMS | {"INTERACTS_WITH"}


def with_harms(answers: Sequence[Answer], inquiry: Inquiry) -> list[Answer]:
    """The answers with their harms: the gravest first, then the best attested."""
    if inquiry.method.weighs_evidence:
        answers = _without_own_harms(answers, inquiry)
    interventions = {a.concept.id for a in answers if a.concept.type in INTERVENTION}
    own = (s for s in inquiry.statements if s.subject.id in interventions)
    stated = (harm for s in own for harm in _harm_in(s))
    edges = gather(stated, inquiry.corpus.concepts, _deaths_as_one(inquiry))
    indications = Indications(edges, inquiry)
    harms: dict[str, list[Edge]] = defaultdict(list)
    for edge in edges:
        if _is_reported(edge, indications):
            harms[edge.subject.id].append(edge)
    answers = [_with(_kept_if_disputed(a), harms[a.concept.id], inquiry) for a in answers]
    return list(map(_as_warning, answers))


def _as_warning(answer: Answer) -> Answer:
    """A contraindication is no failed trial. Where the seed is the drug, it marks the condition."""
    against = [item for edge in answer.edges for item in edge.evidence if item.stance == "against"]
    warnings = [i for i in against if _warns(i) and i.predication.qualifier == "contraindicated"]
    if not warnings:
        return answer
    if answer.concept.type in CONDITION:
        own = ((e, tuple(i for i in e.evidence if i in warnings)) for e in answer.edges)
        harms = (
            replace(e, evidence=said, tally=tally(votes(said)), named=()) for e, said in own if said
        )
        answer = replace(answer, harms=tuple(harms))
    if len(warnings) < len(against):
        return answer
    flags = ("advised-against" if flag == "mostly-failed" else flag for flag in answer.flags)
    return replace(answer, flags=tuple(flags))


def _without_own_harms(answers: Sequence[Answer], inquiry: Inquiry) -> list[Answer]:
    """A drug does not treat what more papers say it causes. One that failed is still shown."""
    own = (s for s in inquiry.statements if s.label in HARMS and s.subject.id in inquiry.under)
    harming = {
        edge.object.id: len(edge.tally.supporting)
        for edge in gather(own, inquiry.corpus.concepts, inquiry.under)
        if edge.subject.type in INTERVENTION and confidence([edge]) >= LEAST_CONFIDENCE
    }

    def is_harm(a: Answer) -> bool:
        treated = all(e.predicate in BENEFITS and e.object == a.concept for e in a.edges)
        papers = len(a.tally.supporting) + len(a.tally.against)
        return treated and harming.get(a.concept.id, 0) > papers

    return [answer for answer in answers if not is_harm(answer)]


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
