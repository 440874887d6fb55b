"""Checks that a sentence claims the harm, or gives the warning, that was read in it."""

from collections.abc import Sequence

from summarizer.appraisal.harms.words import DEATH, WORDS, beside, is_comparator
from summarizer.predicates import HARMS
from summarizer.records import Design, Predication
from summarizer.text.significance import clause_around, clause_at, significance
from summarizer.vocabulary.type_groups import INTERVENTION, MEDICINE

# In any other paper, a drug that "was withdrawn" was withdrawn from its patients.
_TELL_HISTORY: tuple[Design, ...] = ("review", "guideline", "unknown")


def as_claimed(p: Predication, design: Design = "unknown") -> Predication | None:
    """The predication, as a question if it claims nothing; None if it is the wrong way round."""
    text = p.sentence.text.lower()
    if not text:
        return p
    if p.subject.concept.type in INTERVENTION and _is_lessened(p, text):
        return None
    if WORDS["refuted"].search(text) and not p.negated:
        return p._replace(certainty="question")
    if p.certainty != "asserted":
        return p
    if _is_withdrawal(p, text, design):
        return p._replace(qualifier="withdrawn")
    return p if _claims(p, text) else p._replace(certainty="question")


def without_settings(claimed: Sequence[Predication]) -> list[Predication]:
    """In "X raised the risk of stroke in patients with Y", Y says only who was studied."""
    settings = {p for p in claimed if WORDS["setting"].search(beside(p.subject, p.sentence)[0])}
    explained = {p.object for p in claimed if p not in settings and p.predicate in HARMS}
    return [
        p._replace(certainty="question") if p in settings and p.object in explained else p
        for p in claimed
    ]


def _is_lessened(p: Predication, text: str) -> bool:
    """Whether what harms is to block, stop or go without the subject."""
    before, _ = beside(p.subject, p.sentence)
    end = p.subject.end - p.sentence.start
    lessened = WORDS["target_of"].match(text, end) or WORDS["less_of"].search(before)
    return bool(lessened) and p.qualifier != "withdrawn"


def _is_withdrawal(p: Predication, text: str, design: Design) -> bool:
    """As in "X was later withdrawn because of liver damage", with no word of the market."""
    if p.predicate not in HARMS or p.negated or p.subject.concept.type not in MEDICINE:
        return False
    told = design in _TELL_HISTORY or p.sentence.role == "background"
    _, after = beside(p.subject, p.sentence)
    return told and bool(WORDS["withdrawn"].match(after)) and not WORDS["one_patient"].search(text)


def _claims(p: Predication, text: str) -> bool:
    if p.qualifier == "contraindicated":
        return _is_contraindicated(p, text)
    if p.qualifier:
        return True
    if p.negated:
        clause = _clause_of_object(p, text)
        return not (WORDS["benefit_denied"].search(clause) or WORDS["unproven"].search(clause))
    if p.sentence.role == "title" and WORDS["topic"].search(text):
        return bool(WORDS["claim"].search(text) or WORDS["case"].search(text))
    if not _raises_risk(p, text):
        return False
    return p.subject.concept.type not in INTERVENTION or _lays_harm(p, text)


def _raises_risk(p: Predication, text: str) -> bool:
    """Not what foretells a disease's course, nor a factor whose own ratio lies below 1."""
    before, after = beside(p.subject, p.sentence)
    if WORDS["whose_risk"].search(before):
        return False
    course = WORDS["course_of"].search(beside(p.object, p.sentence)[0])
    return not ((course and WORDS["foretells"].search(text)) or WORDS["own_low_ratio"].match(after))


def _clause_of_object(p: Predication, text: str) -> str:
    return clause_at(text, p.object.start - p.sentence.start)


def _is_contraindicated(p: Predication, text: str) -> bool:
    """Not if the warning has lapsed, or the condition only says when or why the drug is taken."""
    before, _ = beside(p.object, p.sentence)
    return not (
        WORDS["lapsed"].search(text)
        or WORDS["allowed"].search(_clause_of_object(p, text))
        or WORDS["occasion"].search(before)
    )


def _lays_harm(p: Predication, text: str) -> bool:
    """Not "fewer falls with X", nor a difference that chance explains."""
    at, harm = p.subject.start - p.sentence.start, p.object.start - p.sentence.start
    start, clause = clause_around(text, harm)
    before, after = beside(p.subject, p.sentence)
    if WORDS["bystander"].search(before) or WORDS["provoked"].match(text, at):
        return False
    # But "resolution of the rash after stopping X" does blame X.
    if WORDS["relief"].search(beside(p.object, p.sentence)[0]) and not WORDS["stopped"].search(
        text
    ):
        return False
    denied = WORDS["harm_denied"].search(text, start, harm) and not after.startswith("-induced")
    if denied or WORDS["unconfirmed"].search(clause):
        return False
    if WORDS["on_stopping"].match(clause) or _in_different_arms(text, *sorted((at, harm))):
        return False
    if DEATH.search(p.object.concept.name):
        measured_only = WORDS["level_of"].search(before) or WORDS["level"].match(after)
        return _claims_deaths(clause) and not (measured_only or is_comparator(text, at))
    if WORDS["harming"].search(clause) and not WORDS["statistic"].search(clause):
        return True
    ratio = WORDS["ratio"].search(text, harm)
    lower = WORDS["spared"].search(clause) or (ratio and ratio[1] == "0")
    # "Less bleeding than with warfarin" does speak of warfarin's bleeding.
    spared = lower and not is_comparator(text, at)
    return not spared and significance(clause) != "no-difference"


def _in_different_arms(text: str, first: int, second: int) -> bool:
    """As cough and X are in "cough was commoner with Y, and oedema with X"."""
    return any(
        first < arm.end() <= second and WORDS["in_arm"].search(text, arm.end())
        for arm in WORDS["one_arm"].finditer(text)
    )


def _claims_deaths(clause: str) -> bool:
    """To say that a treatment kills takes the plainest words. Losing to another is not enough."""
    if not WORDS["deadly"].search(clause) or significance(clause) == "no-difference":
        return False
    only_compared = WORDS["against_another"].search(clause) and not WORDS["placebo"].search(clause)
    return not (only_compared or WORDS["spared"].search(clause) or WORDS["denial"].search(clause))
