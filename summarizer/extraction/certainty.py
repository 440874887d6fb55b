"""Whether a sentence asserts a predication, hedges it, or only raises it.

This is the one place that decides it, for the built-in extractor and for SemRep's output alike.
"""

import re
from collections.abc import Container
from functools import reduce
from operator import or_

from summarizer.extraction import ratios
from summarizer.extraction.grammar import patterns
from summarizer.extraction.grammar.lexicon import DOUBT, HEDGED, QUESTION, kind_of
from summarizer.extraction.grammar.parse import parse
from summarizer.extraction.grammar.parsed import Parsed
from summarizer.predicates import BENEFITS, COMPARATIVES, DESCRIPTIONS, HARMS
from summarizer.records import Certainty, Predication

_CLAIMS = BENEFITS | HARMS | {"INTERACTS_WITH"} | COMPARATIVES - {"COMPARED_WITH"}
_FINDINGS = frozenset(patterns.codes("Helps Hurts Ill CAUSE STIMULATE"))
_PLANNED = re.compile(r"protocol|rationale|study design|design (?:and|of)", re.IGNORECASE)
_DESIGN = re.compile(
    r"random|consecutive|double-blind|enrol|recruit|assigned|allocated|\b(?:trial|study)\b"
)
_CASE_REPORT = re.compile(
    r"(?!.*whether).{0,50}\b(?:report|describe|present|document)s? (?:\S+ ){0,3}"
    r"(?:cases?|patient|man|woman|child|infant)\b"
)
# What befell a patient is no aim, though a case report tells it under "Purpose" or "Methods".
_NARRATED = re.compile(
    r"(?!.*\b(?:whether|if|exclu|were (?:compared|recorded|counted)))(?:.*\b(?:"
    r"(?:patient|man|woman|women|child|children|boy|girl|infant|patients who)\b.{0,120}"
    r"\b(?:developed|suffered|experienced|presented with)"
    r"|cases? of\b.*\b(?:is|are) (?:presented|described|reported)|case is presented"
    r"|ha(?:s|ve) been reported|to report\b|to describe\b.*\bin an? (?:patient|man|woman|child)"
    r"))",
    re.IGNORECASE,
)
_NOT_SIGNIFICANT = re.compile(
    r"\b(?:but|although|though|albeit)\b.{0,60}\b(?:not|non)\b.{0,30}significan|\b[Pp] ?= ?NS\b"
)


def certainty(p: Predication, mood: int, marks: Container[str] = ()) -> Certainty:
    """`mood` is that of the arguments' phrases, and `marks` are those of the rule that read it.

    What a phrase takes for granted ("patients with asthma") is asserted in any sentence.
    """
    if p.predicate in DESCRIPTIONS or ("fact" in marks and p.predicate != "SAME_AS"):
        return "asserted"
    if _is_question(p, mood, marks):
        return "question"
    return "hedged" if mood & HEDGED or _is_not_significant(p) else "asserted"


def mood_of(p: Predication) -> int:
    """The mood of a predication from another extractor, whose sentence is not yet parsed.

    Where the source does not say which words its arguments are, the whole sentence's mood counts.
    """
    first, second = sorted((p.subject, p.object), key=lambda mention: mention.start)
    is_placed = (
        p.sentence.start <= first.start < first.end <= second.start < second.end <= p.sentence.end
    )
    # The parser passes over a concept of no kind, and any kind serves to find the mood.
    placed = [
        m if kind_of(m.concept) else m._replace(concept=m.concept._replace(id="", type="fndg"))
        for m in (first, second)
        if is_placed
    ]
    nodes = parse(Parsed(p.sentence, placed).phrases)
    own = [node for node in nodes if any(phrase.arguments for phrase in node.members)]
    return reduce(or_, (node.mood for node in own or nodes), 0)


def names_a_topic(parsed: Parsed) -> bool:
    """True of the title "Effect of A on the clearance of B", which may have found none."""
    return parsed.sentence.role == "title" and not any(
        phrase.tag == "V" or not _FINDINGS.isdisjoint(phrase.codes) for phrase in parsed.phrases
    )


def _is_question(p: Predication, mood: int, marks: Container[str]) -> bool:
    text, role = p.sentence.text, p.sentence.role
    is_claim = p.predicate in _CLAIMS
    if mood & DOUBT or "question" in marks or text.endswith("?"):
        return True
    # A title's "evaluation of X in hypertension" counts as a statement.
    if role == "title":
        return "?" in text or (is_claim and bool(_PLANNED.search(text)))
    if mood & QUESTION or (is_claim and role in ("objective", "methods")):
        # "To report a case of X caused by Y" is an aim in form only.
        is_case = _CASE_REPORT.match(text) or (p.predicate in HARMS and _NARRATED.match(text))
        return p.predicate in BENEFITS or not is_case
    return "topic" in marks and bool(_DESIGN.search(text))


def _is_not_significant(p: Predication) -> bool:
    if p.negated or p.predicate not in _CLAIMS or p.predicate == "SAME_AS":
        return False
    text = p.sentence.text
    has_caveat = ("significan" in text or "NS" in text) and bool(_NOT_SIGNIFICANT.search(text))
    return has_caveat or ratios.direction(text) == "either"
