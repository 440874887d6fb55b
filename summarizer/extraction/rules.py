"""Proposes predications: the first indicator rule that fits the path between two concepts."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from summarizer.extraction import negation, ratios
from summarizer.extraction.grammar import patterns
from summarizer.extraction.grammar.lexicon import CODES, FAMILIES, TABLES
from summarizer.extraction.grammar.parsed import Parsed
from summarizer.extraction.grammar.paths import Path, Place
from summarizer.predicates import BENEFITS, HARMS
from summarizer.records import Sentence
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

_NOT = CODES["not"]
CLAIM_OF = dict.fromkeys(BENEFITS, "benefit") | dict.fromkeys(HARMS, "harm")
_BODILY = frozenset(["bacs", "carb", "eico", "elii", "lipd", "nsba"])
_GENES, _DRUGS = patterns.codes("gene protein"), patterns.codes("drug protein habit plant")


@dataclass(frozen=True, slots=True, eq=False)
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
    """`rival` is for a pair of pairs.tsv: the rule that read it otherwise, or why none did."""

    rule: Rule
    subject: Place
    predicate: str
    object: Place
    ids: tuple[str, str]
    claim_kind: str
    path: Path
    parsed: Parsed
    polarity: negation.Polarity
    rival: str = ""


def read_rule(row: dict[str, str]) -> Rule:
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


def _kinds(row: dict[str, str], rule: Rule) -> Iterator[str]:
    """The kinds of the first and second argument, for each pair that a rule joins."""
    for subject, object in product(patterns.codes(row["subject"]), patterns.codes(row["object"])):
        if "ISA" not in rule.predicates or FAMILIES[subject] == FAMILIES[object]:
            yield subject + object if rule.subject_first else object + subject


_ROWS = read_table(TABLES / "rules.tsv")
RULES = list(map(read_rule, _ROWS))
_KINDS = [frozenset(_kinds(row, rule)) for row, rule in zip(_ROWS, RULES, strict=True)]
_PROPOSING = [kinds for kinds, rule in zip(_KINDS, RULES, strict=True) if rule.predicates]
# A character for each pair of kinds that some rule relates.
PAIRS = {kinds: chr(0x100 + n) for n, kinds in enumerate(sorted(set().union(*_PROPOSING)))}


def propose(path: Path, rule: Rule, parsed: Parsed) -> Iterator[Proposal]:
    subject, object = _arguments(path, rule)
    ids = subject.argument.mention.concept.id, object.argument.mention.concept.id
    for predicate in rule.predicates:
        if polarity := negation.decide(predicate, rule.marks, path.line()):
            claim = claim_kind(predicate, subject, object)
            yield Proposal(rule, subject, predicate, object, ids, claim, path, parsed, polarity)


def claim_kind(predicate: str, subject: Place, object: Place) -> str:
    """Which of the scorer's weights apply: `benefit`, `harm`, `gene` or `interaction` for the
    claims that a reader acts on, and otherwise those of the predicate.
    """
    ours, theirs = subject.argument.kind, object.argument.kind
    if FAMILIES[theirs] == "state":
        is_gene = predicate == "ASSOCIATED_WITH" and ours in _GENES
        return "gene" if is_gene else CLAIM_OF.get(predicate, predicate)
    are_drugs = predicate == "INTERACTS_WITH" and ours in _DRUGS and theirs in _DRUGS
    return "interaction" if are_drugs else predicate


def fits(rule: Rule, path: Path, object: Place) -> bool:
    """Whether the arguments are as the rule's marks `leads` and `medicine` want them."""
    # In "between A and B or C", nothing is said of B and C.
    if "leads" in rule.marks and path.first.member and path.first.node is path.second.node:
        return False
    # To lower sodium is an effect, not an interaction.
    return "medicine" not in rule.marks or object.argument.mention.concept.type not in _BODILY


def _arguments(path: Path, rule: Rule) -> tuple[Place, Place]:
    return (path.first, path.second) if rule.subject_first else (path.second, path.first)


def first_rule(path: Path, sentence: Sentence, vocabulary: Vocabulary) -> Rule | None:
    kinds, line = path.first.argument.kind + path.second.argument.kind, path.line()
    # Only the part between the arguments hides its `not`.
    if _NOT in path.between:
        line = "!" + path.between.replace(_NOT, "") + line[len(path.between) :]
    match = _all_rules().match(PAIRS[kinds] + line)
    if not (match and match.lastindex):
        return None
    first = match.lastindex - 1
    for index in range(first, len(RULES)):
        if index > first and not (kinds in _KINDS[index] and _one_rule(index).match(line)):
            continue
        rule = RULES[index]
        if "kindred" in rule.marks and not _is_kind_of(path, rule, vocabulary):
            continue
        if rule.ratio and rule.ratio != ratios.direction(sentence.text):
            continue
        if fits(rule, path, _arguments(path, rule)[1]):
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
def _all_rules() -> re.Pattern[str]:
    """Each rule opens with its pairs, so that one search passes quickly over those of others."""
    pairs = ("".join(PAIRS[pair] for pair in kinds & PAIRS.keys()) for kinds in _KINDS)
    return patterns.first_of(
        [f"[{own}]{rule.expression}" for own, rule in zip(pairs, RULES, strict=True)]
    )


@cache
def _one_rule(index: int) -> re.Pattern[str]:
    return re.compile(RULES[index].expression)
