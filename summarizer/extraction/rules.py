"""Proposes predications: the first indicator rule that fits the path between two concepts."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from summarizer.extraction import patterns, ratios, stances
from summarizer.extraction.lexicon import CODES, FAMILIES, TABLES
from summarizer.extraction.paths import Path, Place
from summarizer.records import Sentence
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

_NOT = CODES["not"]
CLAIM_OF = {"TREATS": "benefit", "PREVENTS": "benefit", "CAUSES": "harm", "PREDISPOSES": "harm"}


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    predicates: tuple[str, ...]
    log_odds: float
    marks: frozenset[str]
    qualifier: str
    ratio: str
    subject_first: bool
    expression: str


class Proposal(NamedTuple):
    """`scope` is `benefit` or `harm` for a claim about a disorder, and otherwise the predicate."""

    rule: Rule
    subject: Place
    predicate: str
    object: Place
    ids: tuple[str, str]
    scope: str
    path: Path
    sentence: Sentence
    stance: stances.Stance


def _read_rule(row: dict[str, str]) -> Rule:
    marks = frozenset(row["marks"].split())
    values = dict(mark.split(":") for mark in marks if ":" in mark)
    prior = float(row["prior"] or 0.5)
    # A path that holds `not` is matched without it, behind an exclamation mark.
    flag = "!" if "if-not" in marks else "!?+"
    return Rule(
        name=row["name"],
        predicates=tuple(row["predicate"].strip("-").split()),
        log_odds=math.log(prior / (1 - prior)),
        marks=marks,
        qualifier=values.get("qualifier", ""),
        ratio=values.get("ratio", ""),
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


def propose(path: Path, sentence: Sentence, vocabulary: Vocabulary) -> Iterator[Proposal]:
    line = patterns.line(path.first.before, path.between, path.second.after)
    rule = _first_rule(path, line, sentence, vocabulary)
    if not rule:
        return
    subject, object = _arguments(path, rule)
    ids = subject.argument.mention.concept.id, object.argument.mention.concept.id
    claims = CLAIM_OF if FAMILIES[object.argument.kind] == "state" else {}
    for predicate in rule.predicates:
        if stance := stances.decide(predicate, rule.marks, line):
            scope = claims.get(predicate, predicate)
            yield Proposal(rule, subject, predicate, object, ids, scope, path, sentence, stance)


def _arguments(path: Path, rule: Rule) -> tuple[Place, Place]:
    return (path.first, path.second) if rule.subject_first else (path.second, path.first)


def _first_rule(path: Path, line: str, sentence: Sentence, vocabulary: Vocabulary) -> Rule | None:
    kinds = path.first.argument.kind + path.second.argument.kind
    # Only the part between the arguments hides its `not`.
    if _NOT in path.between:
        line = "!" + path.between.replace(_NOT, "") + line[len(path.between) :]
    start = 0
    while match := _matcher(kinds, start).match(line):
        start += match.lastindex or 0
        rule = RULES[kinds][start - 1]
        if "kindred" in rule.marks and not _is_kind_of(path, rule, vocabulary):
            continue
        if not rule.ratio or rule.ratio == ratios.direction(sentence.text):
            return rule
    return None


def _is_kind_of(path: Path, rule: Rule, vocabulary: Vocabulary) -> bool:
    narrower, broader = (place.argument.mention.concept.id for place in _arguments(path, rule))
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
