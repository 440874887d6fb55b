"""Checks that a sentence claims the benefit or harm that was read in it.

Extractors follow SemRep, for which "X in patients with asthma" is TREATS whatever came of it.
"""

import re

from summarizer.appraisal.adverse import claims_harm
from summarizer.appraisal.outcomes import (
    WORDS,
    beside,
    denied_outcome,
    failed,
    goal,
    helped,
    lost,
    measured,
    measures_another,
    names_sufferers,
)
from summarizer.predicates import BENEFITS, DESCRIPTIONS, HARMS
from summarizer.records import Certainty, Predication
from summarizer.text.significance import clause_at
from summarizer.vocabulary.type_groups import CONDITION, INTERVENTION

_DOUBTS: tuple[Certainty, ...] = ("question", "hedged")
# Below this, about half of the denials that the extractor reads are of something else.
_SURE_DENIAL = 0.6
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
    before, _ = beside(p.subject, p.sentence, text)
    end = p.subject.end - p.sentence.start
    return bool(WORDS["target_of"].match(text, end) or WORDS["less_of"].search(before))


def _claims(p: Predication, text: str) -> bool:
    if p.qualifier == "contraindicated":
        return _is_contraindicated(p, text)
    if p.qualifier:
        return p.qualifier != "no-better-than-placebo" or _is_about_benefit(p, text)
    if not p.negated and _is_topic(p, text):
        return False
    if is_benefit(p):
        return _claims_benefit(p, text)
    if p.negated or p.subject.concept.type not in INTERVENTION:
        return True
    return claims_harm(p, text, fatal=bool(DEATH.search(p.object.concept.name)))


def _is_topic(p: Predication, text: str) -> bool:
    role = p.sentence.role
    if role == "title":
        bare = is_benefit(p) and not WORDS["as_treatment"].search(text)
        return bool(bare or WORDS["topic"].search(text)) and not WORDS["claim"].search(text)
    return role in ("objective", "methods") and is_benefit(p)


def _is_contraindicated(p: Predication, text: str) -> bool:
    """Not if the warning has lapsed, or the condition only says when or why the drug is taken."""
    before, _ = beside(p.object, p.sentence, text)
    clause = clause_at(text, p.object.start - p.sentence.start)
    return not (
        WORDS["lapsed"].search(text)
        or WORDS["allowed"].search(clause)
        or WORDS["occasion"].search(before)
    )


def _is_about_benefit(p: Predication, text: str) -> bool:
    """To be like placebo in side effects, or in another disease's measure, is no failure."""
    clause = clause_at(text, p.subject.start - p.sentence.start)
    if WORDS["short_of_failure"].search(clause) or measures_another(clause, p.object.concept):
        return False
    return not WORDS["safety"].search(clause) or bool(WORDS["rejected"].search(clause))


def _claims_benefit(p: Predication, text: str) -> bool:
    """Not if it says only who was given the treatment, or that another did better."""
    start, end = p.object.start - p.sentence.start, p.object.end - p.sentence.start
    clause = clause_at(text, at := p.subject.start - p.sentence.start)
    only_who = start < end and names_sufferers(p.object, p.sentence)
    if lost(text, at) or _is_setting(p, text):
        return False
    if p.negated and not _denies_benefit(p, clause, text, "" if only_who else text[start:end]):
        return False
    if not p.negated and _is_unproven(p, clause, text):
        return False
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


def _is_setting(p: Predication, text: str) -> bool:
    """As in "arrhythmia after surgery" and "surgery in the COVID-19 era"."""
    before, after = beside(p.object, p.sentence, text)
    if p.predicate == "TREATS" and (WORDS["era"].match(after) or before.endswith("time of ")):
        return not WORDS["claim"].search(text)
    between = text[p.object.end - p.sentence.start : p.subject.start - p.sentence.start]
    return bool(WORDS["surgical"].search(p.subject.concept.name.lower())) and bool(
        WORDS["aftermath"].fullmatch(between)
    )


def _is_unproven(p: Predication, clause: str, text: str) -> bool:
    _, after = beside(p.subject, p.sentence, text)
    denied = WORDS["did_not"].match(after) and not WORDS["works"].search(clause)
    return bool(denied or WORDS["unproven"].search(clause))


def _denies_benefit(p: Predication, clause: str, text: str, name: str) -> bool:
    """Not if what is denied is some other effect: "X did not alter renin in heart failure"."""
    before, _ = beside(p.subject, p.sentence, text)
    if p.confidence < _SURE_DENIAL or WORDS["partner"].search(before):
        return False
    rival = WORDS["against_another"].search(clause) and not WORDS["placebo"].search(clause)
    if rival or WORDS["short_of_failure"].search(clause):
        return False
    if not WORDS["denial"].search(clause) or WORDS["rejected"].search(clause):
        return True
    denied = WORDS["denied"].search(clause) or WORDS["null"].search(clause)
    aim, outcome = goal(p.predicate, p.object.concept, True), denied_outcome(clause)
    direct = name and re.search(rf"(?<! in)(?<! with)(?<! treatment of) {re.escape(name)}", outcome)
    return bool(denied and (direct or measured(outcome, aim))) or failed(clause, aim)
