"""From an extraction to its results, sentence by sentence."""

import re
from collections.abc import Iterator

from summarizer.appraisal.results.abstract import Abstract
from summarizer.appraisal.results.contrasts import contrasts
from summarizer.appraisal.results.effects import effects
from summarizer.appraisal.results.harms import harms
from summarizer.appraisal.results.outcomes import Outcomes
from summarizer.appraisal.results.statement import Statement
from summarizer.appraisal.results.thread import Thread
from summarizer.appraisal.results.values import rate_pairs
from summarizer.appraisal.results.worded import worded
from summarizer.appraisal.results.words import WORDS
from summarizer.predicates import COMPARATIVES
from summarizer.records import Extraction, Result, Sentence
from summarizer.text.sentences import sentences
from summarizer.text.statistics import Estimate, estimates, plain

_MAY_HOLD_NUMBERS = re.compile(r"%|percent|CI|interval|\d[.·]\d+ ?(?:[-–,]|to) ?[-−–]?\d")
_COMPARING = re.compile(r"than|compar|superior|similar|equ[ai]|differ|as eff")
_RATES = re.compile(r"%|percent\b|\bnone\b")
# No sentence of prose is longer, and the work on one grows with the square of its numbers.
_LONGEST_SENTENCE = 2500


def read_results(extraction: Extraction) -> list[Result]:
    """In the order printed: estimates that compare two arms, harms given as a rate in each, and
    comparisons of two treatments that are told in words alone.
    """
    compares = any(said.predicate in COMPARATIVES for said in extraction.predications)
    if not compares and not _MAY_HOLD_NUMBERS.search(extraction.citation.text):
        return []
    candidates = list(_candidates(extraction, compares))
    if not candidates:
        return []
    abstract = Abstract(extraction)
    if not abstract.is_about_treatment:
        return []
    thread = Thread(abstract.main_sides)
    return [result for candidate in candidates for result in _read(abstract, thread, *candidate)]


def _candidates(
    extraction: Extraction, compares: bool
) -> Iterator[tuple[Sentence, str, list[Estimate]]]:
    """The sentences worth reading closely, each in plain signs and with its estimates."""
    for sentence in sentences(extraction.citation):
        if sentence.role == "title" or len(sentence.text) > _LONGEST_SENTENCE:
            continue
        text = plain(sentence.text)
        found = estimates(text) if _MAY_HOLD_NUMBERS.search(text) else []
        if found or _may_rate_a_harm(text) or (compares and _may_compare(sentence)):
            yield sentence, text, found


def _may_compare(sentence: Sentence) -> bool:
    return sentence.role in ("results", "conclusions", "") and bool(
        _COMPARING.search(sentence.text)
    )


def _may_rate_a_harm(text: str) -> bool:
    return len(_RATES.findall(text)) > 1 and bool(WORDS["harm"].search(text.lower()))


def _read(
    abstract: Abstract, thread: Thread, sentence: Sentence, text: str, found: list[Estimate]
) -> list[Result]:
    # Where a paper's HR is a heart rate, or its RR a response rate, it names no statistic.
    found = [e._replace(kind="") if abstract.redefines(text[slice(*e.name)]) else e for e in found]
    statement = Statement(sentence, text, found, abstract.arms.within(sentence.start, sentence.end))
    compared = contrasts(statement, thread.kind, abstract.is_trial)
    rates_harm = _may_rate_a_harm(text)
    pairs = rate_pairs(statement, compared) if compared or rates_harm else []
    if not compared and not pairs:
        return worded(abstract, statement) if _may_compare(sentence) else []
    outcomes = Outcomes(statement, abstract.mentioned(sentence))
    results = effects(abstract, thread, statement, compared, pairs, outcomes)
    told = {frozenset(result.rates) for result in results if result.rates}
    rated = harms(abstract, thread, statement, pairs, outcomes) if rates_harm else ()
    return results + [harm for harm in rated if frozenset(harm.rates or ()) not in told]
