"""Checks that a sentence lays a harm on the treatment that it was read for."""

from summarizer.appraisal.outcomes import WORDS, beside, lost
from summarizer.records import Predication
from summarizer.text.significance import clause_around, significance


def claims_harm(p: Predication, text: str, fatal: bool) -> bool:
    """Not "fewer falls with X", nor a difference that chance explains."""
    at, harm = p.subject.start - p.sentence.start, p.object.start - p.sentence.start
    start, clause = clause_around(text, harm)
    before, after = beside(p.subject, p.sentence, text)
    if WORDS["bystander"].search(before) or WORDS["provoked"].match(text, at):
        return False
    denied = WORDS["harm_denied"].search(text, start, harm) and not after.startswith("-induced")
    if denied or WORDS["unconfirmed"].search(clause):
        return False
    if _in_different_arms(text, *sorted((at, harm))):
        return False
    if fatal:
        measured_only = WORDS["level_of"].search(before) or WORDS["level"].match(after)
        return _claims_deaths(clause) and not (measured_only or lost(text, at))
    if WORDS["harming"].search(clause) and not WORDS["statistic"].search(clause):
        return True
    ratio = WORDS["ratio"].search(text, harm)
    # "Less bleeding than with warfarin" does speak of warfarin's bleeding.
    spared = (WORDS["spared"].search(clause) or (ratio and ratio[1] == "0")) and not lost(text, at)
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
