"""Checks that a sentence claims the benefit or harm that was read in it.

Extractors follow SemRep, for which "X in patients with asthma" is TREATS whatever came of it.
"""

import re

from summarizer.records import Certainty, Predication
from summarizer.summary.appraisal.findings import clause_at, finding
from summarizer.summary.appraisal.outcomes import (
    WORDS,
    failed,
    goal,
    helped,
    lost,
    measured,
    measures_another,
    names_sufferers,
)
from summarizer.summary.type_groups import CONDITION, INTERVENTION

BENEFITS = frozenset({"TREATS", "PREVENTS"})
HARMS = frozenset({"CAUSES", "PREDISPOSES", "COMPLICATES"})
# These say what, where and in whom, which even an aim takes for granted.
DESCRIPTIONS = frozenset({"ISA", "LOCATION_OF", "PART_OF", "PROCESS_OF"})
_DOUBTS: tuple[Certainty, ...] = ("question", "hedged")
_LEAD_IN = 40
DEATH = re.compile(r"\bmortality\b|^death\b|sudden.* death", re.IGNORECASE)


def is_benefit(p: Predication) -> bool:
    return p.predicate in BENEFITS and p.object.concept.type in CONDITION


def with_certainty(p: Predication) -> Predication:
    """Marks the aims and hedges that SemRep reads as plain statements."""
    if p.certainty == "asserted" and p.predicate not in DESCRIPTIONS:
        clause = clause_at(p.sentence.text.lower(), p.subject.start - p.sentence.start)
        for certainty in _DOUBTS:
            if WORDS[certainty].search(clause):
                return p._replace(certainty=certainty)
    return p


def as_claimed(p: Predication) -> Predication | None:
    """The predication, as a question if it claims nothing; None if it is the wrong way round."""
    if not p.sentence.text or not (is_benefit(p) or p.predicate in HARMS):
        return p
    text = p.sentence.text.lower()
    if p.subject.concept.type in INTERVENTION and _is_lessened(p, text):
        return None
    if p.certainty != "asserted":
        return p
    if is_benefit(p) and not p.negated and _no_better_than_placebo(p, text):
        return p._replace(negated=True, qualifier="no-better-than-placebo")
    return p if _claims(p, text) else p._replace(certainty="question")


def _no_better_than_placebo(p: Predication, text: str) -> bool:
    if "placebo" not in text or WORDS["untold"].search(text):
        return False
    clause = clause_at(text, at := p.subject.start - p.sentence.start).partition(", and ")[0]
    denied = WORDS["denied"].search(text, at, at + len(clause))
    aim = goal(p.predicate, p.object.concept, True)
    return bool(denied) and "placebo" in clause and failed(clause, aim) and not lost(text, at)


def _is_lessened(p: Predication, text: str) -> bool:
    """Whether what helps or harms is to block, stop or go without the subject."""
    start, end = p.subject.start - p.sentence.start, p.subject.end - p.sentence.start
    return bool(
        WORDS["target_of"].match(text, end) or WORDS["less_of"].search(_before(text, start))
    )


def _claims(p: Predication, text: str) -> bool:
    if p.qualifier:
        return not (p.qualifier == "contraindicated" and WORDS["lapsed"].search(text))
    role = p.sentence.role
    is_topic = role == "title" and WORDS["topic"].search(text) and not WORDS["claim"].search(text)
    if not p.negated and (is_topic or (role in ("objective", "methods") and is_benefit(p))):
        return False
    return _claims_benefit(p, text) if is_benefit(p) else _claims_harm(p, text)


def _claims_benefit(p: Predication, text: str) -> bool:
    """Not if it says only who was given the treatment, or that another did better."""
    start, end = p.object.start - p.sentence.start, p.object.end - p.sentence.start
    clause = clause_at(text, at := p.subject.start - p.sentence.start)
    if lost(text, at) or (p.negated and not _denies_benefit(p, clause, text[start:end])):
        return False
    only_who = start < end and names_sufferers(p.object, p.sentence)
    if only_who and measures_another(clause, p.object.concept):
        return False
    if only_who and WORDS["caring_for"].search(text) and not WORDS["untold"].search(text):
        only_who = False
    if not (only_who or (not p.negated and WORDS["procedure"].search(text))):
        return True
    judge = failed if p.negated else helped
    return judge(
        clause, goal(p.predicate, p.object.concept, True), "" if only_who else text[start:end]
    )


def _denies_benefit(p: Predication, clause: str, name: str) -> bool:
    """Not if what is denied is some other effect: "X did not alter renin in heart failure"."""
    denial = WORDS["denial"].search(clause)
    if not denial or WORDS["rejected"].search(clause):
        return True
    denied = WORDS["denied"].search(clause) or WORDS["null"].search(clause)
    aim = goal(p.predicate, p.object.concept, True)
    direct = re.search(rf"(?<! in)(?<! with)(?<! treatment of) {re.escape(name)}", clause)
    return bool(denied and (direct or measured(clause, aim))) or failed(clause, aim)


def _claims_harm(p: Predication, text: str) -> bool:
    """Not "fewer falls with X", nor a difference that chance explains."""
    if p.negated or p.subject.concept.type not in INTERVENTION:
        return True
    clause = clause_at(text, p.object.start - p.sentence.start)
    at, end = p.subject.start - p.sentence.start, p.subject.end - p.sentence.start
    if DEATH.search(p.object.concept.name):
        measured_only = WORDS["level_of"].search(_before(text, at)) or WORDS["level"].match(
            text, end
        )
        return _claims_deaths(clause) and not (measured_only or lost(text, at))
    if WORDS["harming"].search(clause) and not WORDS["statistic"].search(clause):
        return True
    # "Less bleeding than with warfarin" does speak of warfarin's bleeding.
    spared = WORDS["spared"].search(clause) and not lost(text, at)
    return not spared and finding(clause) != "no-difference"


def _claims_deaths(clause: str) -> bool:
    """To say that a treatment kills takes the plainest words. Losing to another is not enough."""
    if not WORDS["deadly"].search(clause) or finding(clause) == "no-difference":
        return False
    only_compared = WORDS["against_another"].search(clause) and not WORDS["placebo"].search(clause)
    return not (only_compared or WORDS["spared"].search(clause) or WORDS["denial"].search(clause))


def _before(text: str, offset: int) -> str:
    return text[max(0, offset - _LEAD_IN) : offset]
