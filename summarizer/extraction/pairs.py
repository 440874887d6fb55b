"""Proposes harms, interactions and gene-disease links for any pair that shares a sentence.

Rules find the usual ways to say these things, and miss about half of what is said.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from summarizer.extraction import negation
from summarizer.extraction.grammar import patterns
from summarizer.extraction.grammar.lexicon import CODES, TABLES
from summarizer.extraction.grammar.parsed import Parsed
from summarizer.extraction.grammar.paths import Path, Place
from summarizer.extraction.grammar.phrases import Phrase
from summarizer.extraction.grammar.wording import STEM
from summarizer.extraction.rules import Proposal, Rule, claim_kind, fits, read_rule
from summarizer.predicates import BENEFITS
from summarizer.tables import read_table

# Log odds of a prior of .8: a rule so sure of another reading leaves no room for this one.
_SURE = 1.3
# Nor does a plain statement of benefit, with a prior of .65.
_LIKELY = 0.5
_CLAUSE = CODES["clause"]
_LEVEL, _OF = CODES["LEVEL"], CODES["of"]
_ACTED_ON = tuple(CODES[name] + _OF for name in ("LEVEL", "AFFECT", "HARM"))

_ROWS = read_table(TABLES / "pairs.tsv")
PAIR_RULES = [read_rule(row | {"pattern": "$s $o"}) for row in _ROWS]
_WORDS = {row["name"]: frozenset(word[:STEM] for word in row["words"].split()) for row in _ROWS}

# What the rules made of each pair that has a path, by where its two mentions start.
Tried = Mapping[tuple[int, int], tuple[Path, Rule | None]]


def _by_kinds() -> dict[str, list[tuple[Rule, bool]]]:
    """For the kinds of two concepts in order, each rule, and whether its subject is the first."""
    found: dict[str, dict[Rule, bool]] = {}
    for row, rule in zip(_ROWS, PAIR_RULES, strict=True):
        for subject, object in product(*map(patterns.codes, (row["subject"], row["object"]))):
            found.setdefault(object + subject, {}).setdefault(rule, False)
            found.setdefault(subject + object, {})[rule] = True
    return {kinds: list(rules.items()) for kinds, rules in found.items()}


_BY_KINDS = _by_kinds()
KINDS = frozenset("".join(_BY_KINDS))


def propose(parsed: Parsed, places: Sequence[Place], tried: Tried) -> Iterator[Proposal]:
    own = sorted(places, key=lambda place: place.argument.mention.start)
    for first, second in combinations(own, 2):
        one, other = first.argument, second.argument
        rules = _BY_KINDS.get(one.kind + other.kind)
        if not rules or one.mention.concept == other.mention.concept:
            continue
        starts = one.mention.start, other.mention.start
        path, rival = tried.get(starts) or tried.get(starts[::-1]) or (None, None)
        for rule, subject_first in rules:
            words = _WORDS[rule.name]
            if words and words.isdisjoint(parsed.wording.stems):
                continue
            subject, object = (first, second) if subject_first else (second, first)
            claim = claim_kind(rule.predicates[0], subject, object)
            if rival and _leaves_no_room(rival, claim, subject, object):
                continue
            line = path or _straight_path(first, second, parsed.phrases)
            polarity = negation.decide(rule.predicates[0], rule.marks, line.line())
            if claim == "interaction" and _is_acted_on(subject) > _is_acted_on(object):
                subject, object = object, subject
            if not (polarity and fits(rule, line, object)):
                continue
            ids = subject.argument.mention.concept.id, object.argument.mention.concept.id
            source = rival.name if rival else "none" if path else "no path"
            yield Proposal(
                rule,
                subject,
                rule.predicates[0],
                object,
                ids,
                claim,
                line,
                parsed,
                polarity,
                source,
            )


def _leaves_no_room(rival: Rule, claim: str, subject: Place, object: Place) -> bool:
    return (
        rival.log_odds > _SURE
        or "final" in rival.marks
        or (rival.log_odds > _LIKELY and rival.predicates[0] in BENEFITS and not rival.marks)
        or any(claim_kind(predicate, subject, object) == claim for predicate in rival.predicates)
    )


def _is_acted_on(place: Place) -> bool:
    """True of the drug in "digoxin levels" and "the effect of warfarin"."""
    return place.tail.startswith(_LEVEL) or place.before.endswith(_ACTED_ON)


def _straight_path(first: Place, second: Place, phrases: Sequence[Phrase]) -> Path:
    """The cues between two concepts as they stand in the sentence, where the tree joins none."""
    start, end = first.argument.phrase, second.argument.phrase
    between = "".join([_CLAUSE if p.tag in "ks;" else p.codes for p in phrases[start + 1 : end]])
    return Path(first, second, first.tail + between + second.lead)
