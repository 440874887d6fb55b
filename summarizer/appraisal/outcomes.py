"""Reads whether one sentence of a study says that a treatment helped a condition."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from summarizer.appraisal import TABLES
from summarizer.records import Concept, Mention, Sentence
from summarizer.tables import read_table
from summarizer.text.significance import significance

WORDS: Mapping[str, re.Pattern[str]] = {
    row["name"]: re.compile(row["pattern"]) for row in read_table(TABLES / "result_words.tsv")
}
_ANY_CONDITION, *_MEASURES = read_table(TABLES / "measures.tsv")
_EVENTS = r"incidence|attack|episode|recurrence|frequency|primary (end ?point|outcome)"
_NOTHING = "(?!)"
# How many characters from a measure the word that moves it may stand.
_REACH = 90


class Goal(NamedTuple):
    """The measures by which a treatment is judged. `general` lets "it was effective" count."""

    should_fall: re.Pattern[str]
    should_rise: re.Pattern[str]
    general: bool


@lru_cache(maxsize=2048)
def goal(predicate: str, condition: Concept, general: bool) -> Goal:
    """Without `general`, only the condition's own measures: survival may be owed to another."""
    rows = [row for row in _MEASURES if re.search(row["condition"], condition.name.lower())]
    if predicate == "PREVENTS":
        return Goal(_either([_EVENTS] * general), _either([]), general)
    rows += [_ANY_CONDITION] * general
    return Goal(
        _either(row["should_fall"] for row in rows),
        _either(row["should_rise"] for row in rows),
        general,
    )


def beside(mention: Mention, sentence: Sentence, text: str) -> tuple[str, str]:
    """The words just before and just after a mention. `text` is the sentence in lower case."""
    start, end = mention.start - sentence.start, mention.end - sentence.start
    return text[max(0, start - _REACH) : start], text[end : end + _REACH]


def names_sufferers(condition: Mention, sentence: Sentence) -> bool:
    """Whether the condition only says who was studied: "in patients with asthma"."""
    before, after = beside(condition, sentence, sentence.text.lower())
    return bool(WORDS["sufferers_after"].match(after) or WORDS["sufferers_before"].search(before))


def measured(clause: str, aim: Goal) -> bool:
    return bool(aim.should_fall.search(clause) or aim.should_rise.search(clause))


def measures_another(clause: str, condition: Concept) -> bool:
    """Whether the clause's only outcome is one that is treated in patients of any kind."""
    factor = WORDS["risk_factor"].search(clause)
    if not factor or factor[0] in condition.name.lower():
        return False
    return not measured(clause, goal("TREATS", condition, True))


@lru_cache(maxsize=64)
def helped(clause: str, aim: Goal, condition: str = "") -> bool:
    """Whether the clause reports a benefit. `condition` is its name, if it is an outcome here."""
    # What follows a word of safety is about harm, unless it is "well tolerated and effective".
    if (safety := WORDS["safety"].search(clause)) and not WORDS["works"].search(
        clause, safety.end()
    ):
        clause = clause[: safety.start()]
    falling = [match.span() for match in aim.should_fall.finditer(clause)]
    if condition and (at := clause.find(condition)) >= 0:
        falling.append((at, at + len(condition)))
    if any(WORDS["rise_in"].search(clause, max(0, start - _REACH), start) for start, _ in falling):
        return False
    rising = [match.span() for match in aim.should_rise.finditer(clause)]
    moved = (
        _near("falls", falling, clause)
        or _near("rises", rising, clause)
        or _near("improves", falling + rising, clause)
    )
    if not (moved or ((aim.general or falling or rising) and WORDS["works"].search(clause))):
        return False
    if WORDS["denied"].search(clause) or WORDS["worsens"].search(clause):
        return False
    # "Equally effective" and "fell similarly" report no difference, and yet a benefit.
    tie = WORDS["tie"].search(clause) and not WORDS["null"].search(clause)
    return bool(tie) or significance(clause) != "no-difference"


def failed(clause: str, aim: Goal, condition: str = "") -> bool:
    """Whether the clause reports no benefit. A tie with another active treatment is no failure."""
    denied = WORDS["denied"].search(clause)
    if not (denied or WORDS["null"].search(clause)) or WORDS["safety"].search(clause):
        return False
    if WORDS["short_of_failure"].search(clause):
        return False
    outcome = denied_outcome(clause)
    if not (measured(outcome, aim) or (condition and condition in outcome)):
        in_general = aim.general and ("effective" in clause or "than placebo" in clause)
        if not in_general:
            return False
    if significance(clause) != "no-difference":
        return False
    return bool(WORDS["placebo"].search(clause) or (denied and not WORDS["rival"].search(clause)))


def denied_outcome(clause: str) -> str:
    """What follows "no effect on", if the clause has that; else all of it."""
    named = WORDS["no_effect_on"].search(clause)
    return clause[named.start() :] if named else clause


def lost(text: str, at: int) -> bool:
    """Whether the treatment named here is the one that another was compared with or added to."""
    return bool(
        WORDS["lost"].search(text, max(0, at - 2 * _REACH), at)
        or WORDS["inferior"].search(text[at:])
    )


def _near(words: str, spans: list[tuple[int, int]], clause: str) -> bool:
    return any(WORDS[words].search(clause, max(0, a - _REACH), b + _REACH) for a, b in spans)


def _either(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(filter(None, patterns)) or _NOTHING)
