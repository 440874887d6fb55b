"""Proposes predications: the first indicator rule that fits the path between two concepts."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from summarizer.extraction import patterns
from summarizer.extraction.lexicon import CODES, FAMILIES, TABLES
from summarizer.extraction.paths import Path, Place
from summarizer.records import Sentence
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

_NOT = CODES["not"]
_CLAIMS = {"TREATS": "benefit", "PREVENTS": "benefit", "CAUSES": "harm", "PREDISPOSES": "harm"}


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    predicates: tuple[str, ...]
    log_odds: float
    marks: frozenset[str]
    qualifier: str
    subject_first: bool
    expression: str


@dataclass(slots=True)
class Proposal:
    rule: Rule
    predicate: str
    path: Path
    sentence: Sentence
    negated: bool
    qualifier: str

    @property
    def subject(self) -> Place:
        return self.path.first if self.rule.subject_first else self.path.second

    @property
    def object(self) -> Place:
        return self.path.second if self.rule.subject_first else self.path.first

    @property
    def ids(self) -> tuple[str, str]:
        return self.subject.argument.mention.concept.id, self.object.argument.mention.concept.id

    @property
    def scope(self) -> str:
        """`benefit` or `harm` for a claim about a disorder, and otherwise the predicate."""
        is_about_disorder = FAMILIES[self.object.argument.kind] == "state"
        return _CLAIMS.get(self.predicate, self.predicate) if is_about_disorder else self.predicate


def _read_rule(row: dict[str, str]) -> Rule:
    marks = frozenset(row["marks"].split())
    prior = float(row["prior"] or 0.5)
    # A path that holds `not` is matched without it, behind an exclamation mark.
    flag = "!" if "if-not" in marks else "!?+"
    return Rule(
        name=row["name"],
        predicates=tuple(row["predicate"].strip("-").split()),
        log_odds=math.log(prior / (1 - prior)),
        marks=marks,
        qualifier=next((mark.partition(":")[2] for mark in marks if ":" in mark), ""),
        subject_first=row["pattern"].index("$s") < row["pattern"].index("$o"),
        expression=flag + patterns.expression(row["pattern"]),
    )


def _read_rules() -> dict[str, list[Rule]]:
    rules = defaultdict(list)
    for row in read_table(TABLES / "rules.tsv"):
        rule = _read_rule(row)
        for subject in patterns.codes(row["subject"]):
            for object in patterns.codes(row["object"]):
                if "ISA" not in rule.predicates or FAMILIES[subject] == FAMILIES[object]:
                    rules[subject + object if rule.subject_first else object + subject].append(rule)
    return {kinds: found for kinds, found in rules.items() if any(r.predicates for r in found)}


# By the kinds of the first and second argument.
RULES = _read_rules()
_STANCES = read_table(TABLES / "stances.tsv")


def propose(path: Path, sentence: Sentence, vocabulary: Vocabulary) -> Iterator[Proposal]:
    line = patterns.line(path.first.before, path.between, path.second.after)
    rule = _first_rule(path, line, vocabulary)
    if not rule:
        return
    for predicate in rule.predicates:
        stance, qualifier = _stance(rule, predicate, line)
        if stance != "dropped":
            yield Proposal(rule, predicate, path, sentence, stance == "negated", qualifier)


def _first_rule(path: Path, line: str, vocabulary: Vocabulary) -> Rule | None:
    kinds = path.first.argument.kind + path.second.argument.kind
    # Only the part between the arguments hides its `not`.
    if _NOT in path.between:
        line = "!" + path.between.replace(_NOT, "") + line[len(path.between) :]
    start = 0
    while match := _matcher(kinds, start).match(line):
        start += match.lastindex or 0
        rule = RULES[kinds][start - 1]
        if "kindred" not in rule.marks or _is_kind_of(path, rule, vocabulary):
            return rule
    return None


def _is_kind_of(path: Path, rule: Rule, vocabulary: Vocabulary) -> bool:
    ids = [place.argument.mention.concept.id for place in (path.first, path.second)]
    narrower, broader = ids if rule.subject_first else ids[::-1]
    is_general = vocabulary.is_class if path.first.node.family == "agent" else vocabulary.is_vague
    return broader in vocabulary.ancestors(narrower) or (
        "aka" in rule.marks
        and path.first.argument.kind == path.second.argument.kind
        and is_general(broader)
        and not is_general(narrower)
    )


@cache
def _matcher(kinds: str, start: int) -> re.Pattern[str]:
    return patterns.first_of([rule.expression for rule in RULES[kinds][start:]] or ["(?!)"])


def _stance(rule: Rule, predicate: str, line: str) -> tuple[str, str]:
    rows, matcher = _stances(predicate)
    match = matcher.match(line)
    row = rows[match.lastindex - 1] if match and match.lastindex else None
    own = "negated" if "negated" in rule.marks else ""
    if not row:
        return own, rule.qualifier
    if "if-not" in rule.marks:
        return row["stance"] if own else "", row["qualifier"]
    if predicate == "SAME_AS" and _NOT not in line.partition("\n")[0]:
        return "", ""
    if own or "strict" in rule.marks:
        return "dropped", ""
    between, before, _ = line.split("\n")
    if "fact" in rule.marks and _NOT not in between and not before.endswith(_NOT):
        return "", rule.qualifier
    return row["stance"], row["qualifier"] or rule.qualifier


@cache
def _stances(predicate: str) -> tuple[list[dict[str, str]], re.Pattern[str]]:
    rows = [row for row in _STANCES if predicate in (row["predicates"].split() or [predicate])]
    return rows, patterns.first_of([patterns.expression(row["pattern"]) for row in rows])
