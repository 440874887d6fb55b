"""Reads a study as a whole: one sentence raises a treatment, and another reports how it did.

An extractor sees one sentence at a time, so it takes "Effect of X in asthma" for a claim, and
misses "X did no better than placebo", which does not name the asthma.
"""

from collections.abc import Iterator

from summarizer.records import Extraction, Predication
from summarizer.summary.findings import clause_at
from summarizer.summary.outcomes import WORDS, failed, goal, helped, names_sufferers
from summarizer.summary.results import Report
from summarizer.summary.type_groups import CONDITION

BENEFITS = frozenset({"TREATS", "PREVENTS"})


def read_as_study(extraction: Extraction) -> list[Predication]:
    """The predications, with aims marked as such, and the result of each aim where one is given."""
    predications = list(_with_aims_marked(extraction))
    raised: dict[tuple[str, str, str], Predication] = {}
    settled = set()
    for p in filter(_is_benefit, predications):
        triple = p.subject.concept.id, p.predicate, p.object.concept.id
        if p.certainty == "asserted" and p.sentence.role in ("results", "conclusions"):
            settled.add(triple)
        if p.sentence.role != "background":
            raised.setdefault(triple, p)
    if aims := [p for triple, p in raised.items() if triple not in settled]:
        report = Report(extraction, list(raised.values()))
        predications += filter(None, map(report.result, aims))
    return predications


def _with_aims_marked(extraction: Extraction) -> Iterator[Predication]:
    for p in extraction.predications:
        if not _is_benefit(p):
            yield p
        elif not WORDS["target_of"].match(
            p.sentence.text.lower(), p.subject.end - p.sentence.start
        ):
            yield p._replace(certainty="question") if _is_aim(p) else p


def _is_benefit(p: Predication) -> bool:
    return p.predicate in BENEFITS and p.object.concept.type in CONDITION


def _is_aim(p: Predication) -> bool:
    """Whether the sentence says only that the treatment was tried, or to whom it was given."""
    if p.certainty != "asserted" or p.qualifier:
        return False
    role, text = p.sentence.role, p.sentence.text.lower()
    is_topic = role == "title" and WORDS["topic"].search(text) and not WORDS["claim"].search(text)
    if not p.negated and (is_topic or role in ("objective", "methods")):
        return True
    if p.object.start == p.object.end or not names_sufferers(p.object, p.sentence):
        return False
    if WORDS["caring_for"].search(text) and not WORDS["untold"].search(text):
        return False
    clause = clause_at(text, p.subject.start - p.sentence.start)
    judge = failed if p.negated else helped
    return not judge(clause, goal(p.predicate, p.object.concept, True))
