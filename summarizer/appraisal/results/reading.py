"""From an extraction to its results, sentence by sentence."""

import re

from summarizer.appraisal.results.abstract import Abstract
from summarizer.appraisal.results.contrasts import contrasts
from summarizer.appraisal.results.effects import effects
from summarizer.appraisal.results.harms import harms
from summarizer.appraisal.results.outcomes import Outcomes
from summarizer.appraisal.results.statement import Statement
from summarizer.appraisal.results.thread import Thread
from summarizer.appraisal.results.values import rate_pairs
from summarizer.appraisal.results.words import WORDS
from summarizer.records import Extraction, Result, Sentence
from summarizer.text.sentences import sentences
from summarizer.text.statistics import Estimate, estimates, plain

_MAY_HOLD_RESULT = re.compile(r"%|percent|CI|interval|\d ?[(\[]-?\d?[.·]\d")
_RATES = re.compile(r"%|percent\b|\bnone\b")
# No sentence of prose is longer, and the work on one grows with the square of its numbers.
_LONGEST_SENTENCE = 2500


def read_results(extraction: Extraction) -> list[Result]:
    """Estimates that compare two arms, and harms given as a rate in each, in the order printed."""
    if not _MAY_HOLD_RESULT.search(extraction.citation.text):
        return []
    candidates = [
        (sentence, text, found)
        for sentence in sentences(extraction.citation)
        if sentence.role != "title"
        and len(sentence.text) <= _LONGEST_SENTENCE
        and _MAY_HOLD_RESULT.search(sentence.text)
        and ((found := estimates(text := plain(sentence.text))) or _may_rate_a_harm(text))
    ]
    if not candidates:
        return []
    abstract = Abstract(extraction)
    if not abstract.is_about_treatment or not (abstract.arms.intervention or abstract.is_trial):
        return []
    thread = Thread(abstract.main_sides)
    return [result for candidate in candidates for result in _read(abstract, thread, *candidate)]


def _may_rate_a_harm(text: str) -> bool:
    return len(_RATES.findall(text)) > 1 and bool(WORDS["harm"].search(text.lower()))


def _read(
    abstract: Abstract, thread: Thread, sentence: Sentence, text: str, found: list[Estimate]
) -> list[Result]:
    statement = Statement(sentence, text, found, abstract.arms.within(sentence.start, sentence.end))
    compared = contrasts(statement, thread.kind, abstract.is_trial)
    rates_harm = _may_rate_a_harm(text)
    pairs = rate_pairs(statement, compared) if compared or rates_harm else []
    if not compared and not pairs:
        return []
    outcomes = Outcomes(statement, abstract.disorders(sentence))
    results = effects(abstract, thread, statement, compared, pairs, outcomes)
    told = {frozenset(result.rates) for result in results if result.rates}
    rated = harms(abstract, thread, statement, pairs, outcomes) if rates_harm else ()
    return results + [harm for harm in rated if frozenset(harm.rates or ()) not in told]
