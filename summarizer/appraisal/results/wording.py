"""Which way a sentence's words say that the intervention went."""

import re
from typing import NamedTuple

from summarizer.appraisal.results.arms import is_control
from summarizer.appraisal.results.namings import Arm
from summarizer.appraisal.results.sides import Sides
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.words import PATTERNS, WORDS, ends_with

# Longer wordings come first: "greater reduction" is a fall, and "more effective" is better.
_WAYS = {"worse": (0, -1), "better": (0, 1), "fall": (-1, 0), "up": (1, 0), "down": (-1, 0)}
_WAY = re.compile(r"\b(?:{})\b".format("|".join(f"(?P<{w}>{PATTERNS[w]})" for w in _WAYS)))
_SET_AGAINST = re.compile(rf"(?:{PATTERNS['versus']}) (?:an? )?(?:mean |[\d.]+ ?% )?$")
_OF_RISK = re.compile(r" (?:\w+ ){0,4}?(?:risk|hazard)")
_RISK_WAS = re.compile(r"\b(?:risk|hazard) (?:of|for) [^;()]{1,90} was (?:\S+ ){0,2}$")
_GLOSS = re.compile(r" \((?:i\.?e\.?,? )?(?:better|improve\w+|(worse\w*))\)")
_TOLD_AFTER = re.compile(r"\b(higher|lower) (?:in|with) (?:the )?$")
_A_CHANGE = re.compile(r"reduc|decreas|declin|lowered|fell|increas|rose|improv")
_DEGREES = {"more": 1, "greater": 1, "larger": 1, "higher": 1, "less": -1, "smaller": -1}
_VERB = re.compile(r"\b(?:was|were|is|are|had|has|occurred)\b")
_CHANGE_WAS = re.compile(r"(?:reduction|decrease|decline|increase)s? in [^;,]* (?:was|were) $")
_SIZE = re.compile(
    r" (?:(?:least[- ]squares?|mean|median|percent\w*|treatment) )*(?:changes?|effects?)\b(?! size)"
    r"| (?:pronounced|significant|marked)\b"
)
_SIZE_WAS = re.compile(r"\b(?:changes? (?:from|in) [^;,()]{1,90}|effect) w(?:as|ere) (?:\w+ly )*$")
_NEW_CLAUSE = re.compile(r", |; | and | with (?:an? )?$")


class Wording(NamedTuple):
    """1 for more or better, -1 for less or worse. `of_risk` means that the amount is a risk."""

    amount: int = 0
    merit: int = 0
    of_risk: bool = False

    def times(self, sign: int) -> "Wording":
        return Wording(self.amount * sign, self.merit * sign, self.of_risk)


def wording(statement: Statement, place: Span, found: Sides, outcome: str) -> Wording:
    """By the last word of direction before the numbers, or by one that directly follows them."""
    text = statement.lower
    start = max((turn.end() for turn in WORDS["turn"].finditer(text, 0, place.start)), default=0)
    clause = text.rfind("; ", start, place.start)
    if clause > 0 and not statement.depths[clause] and statement.named(clause, place.start):
        start = clause
    near = statement.named(start, place.end + 60)
    if favoured := [n for n in near if ends_with("favouring", text, n.start, 20)]:
        return Wording(merit=_side(favoured[-1].arm, found))
    for naming in statement.named(place.end, place.end + 45):
        if told := _TOLD_AFTER.search(text, place.end, naming.start):
            return Wording(1 if told[1] == "higher" else -1).times(_side(naming.arm, found))
    said = ways(statement, Span(start, place.start), outcome)
    if not statement.depths[place.start]:
        after = _WAY.search(text, *place) or _WAY.match(text, statement.closed(place.end) + 1)
        # "The fall in pain was 2 points greater" only gives the degree of that fall.
        degree = _DEGREES.get(after[0]) if after and _is_of_a_change(text, start, place) else None
        if degree and said:
            said[-1] = said[-1].times(degree)
        elif after:
            said.append(_meant(after))
    elif not said:
        # "Pain (MD ...) and sleep (MD ...) were better" keeps its verb for the end.
        turn = WORDS["turn"].search(text, place.end)
        rest = Span(place.end, turn.start() if turn else len(text))
        verb = _VERB.search(text, *rest)
        if verb and not _VERB.search(_open_text(statement, start, place.start)):
            said = ways(statement, Span(verb.start(), min(rest.end, verb.end() + 40)), outcome)[:1]
    if not said:
        return Wording()
    whose = subject(statement, start, found)
    # Nobody praises a placebo.
    if not whose and is_control(found.comparator) and said[-1].merit > 0:
        return said[-1]
    return said[-1].times(whose)


def _is_of_a_change(text: str, start: int, place: Span) -> bool:
    return bool(_CHANGE_WAS.search(text, start, place.start))


def ways(statement: Statement, within: Span, outcome: str) -> list[Wording]:
    """What each word of direction says of the sentence's subject. One that is denied says nothing.

    In `pain fell more`, the second word only gives the degree of the first.
    """
    text = statement.lower
    own = text.find(outcome.lower()) if outcome else -1
    found: list[Wording] = []
    change: re.Match[str] | None = None
    for word in _WAY.finditer(text, *within):
        at = word.start()
        if statement.depths[at] or (own >= 0 and own <= at < own + len(outcome)):
            continue
        degree = _DEGREES.get(word[0])
        if _SET_AGAINST.search(text, max(0, at - 30), at) or (degree and _is_of_size(text, word)):
            continue
        if WORDS["negation"].search(text, max(within.start, at - 30), at):
            found.append(Wording())
        elif change and degree and not _NEW_CLAUSE.search(_open_text(statement, change.end(), at)):
            found[-1] = found[-1].times(degree)
        else:
            found.append(_meant(word))
        change = word if _A_CHANGE.match(word[0]) else None
    return found


def _is_of_size(text: str, word: re.Match[str]) -> bool:
    """`A greater change`, or `the effect was larger`, does not say which way."""
    sized = _SIZE.match(text, word.end()) or _SIZE_WAS.search(text, 0, word.start())
    return bool(sized) and word[0] != "higher"


def subject(statement: Statement, start: int, found: Sides) -> int:
    """Whom the words are about: 1 the intervention, -1 the comparator, 0 each in its turn."""
    nearest_first = [*statement.named(start, len(statement.text)), *statement.named(0, start)]
    compared = [n.arm for n in nearest_first if n.compared and _side(n.arm, found)]
    if compared:
        return -_side(compared[0], found)
    named = {_side(n.arm, found) for n in statement.named(start, len(statement.text))} - {0}
    return sum(named) if named else 1


def _meant(word: re.Match[str]) -> Wording:
    text = word.string
    # Authors gloss a scale's direction: "lower (better)".
    if gloss := _GLOSS.match(text, word.end()):
        return Wording(merit=-1 if gloss[1] else 1)
    of_risk = _OF_RISK.match(text, word.end()) or _RISK_WAS.search(text, 0, word.start())
    return Wording(*_WAYS[word.lastgroup or ""], bool(of_risk))


def _open_text(statement: Statement, start: int, end: int) -> str:
    return "".join(statement.lower[i] for i in range(start, end) if not statement.depths[i])


def _side(arm: Arm, found: Sides) -> int:
    return 1 if arm == found.intervention else -1 if arm == found.comparator else 0
