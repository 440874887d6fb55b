"""Turns a passage into the arrays that the judge's network takes, in training and in use."""

from collections.abc import Sequence
from math import log1p
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from summarizer.appraisal.measures import has_measures, own_measures
from summarizer.appraisal.verdicts.candidates import MAX_CONDITIONS, MAX_TREATMENTS, MAX_UNLISTED
from summarizer.appraisal.verdicts.efficacy import main_results, results_testing
from summarizer.appraisal.verdicts.passage import UNJUDGED, Passage
from summarizer.appraisal.verdicts.unlisted import PREFIX
from summarizer.records import Concept, Design, Favours, Mention, Result

TREATMENTS = MAX_TREATMENTS + MAX_UNLISTED
CANDIDATES = TREATMENTS + MAX_CONDITIONS
# A word's `slot` is its candidate's number, or one of these.
PLAIN, OTHER_DRUG = CANDIDATES, CANDIDATES + 1
# A word's `part` is its sentence's role; the opening token's is the study's design.
PARTS = (
    *("title", "background", "objective", "methods", "results", "conclusions", ""),
    *("guideline", "meta-analysis", "rct", "trial", "observational", "case-report", "review"),
    *("preclinical", "unknown"),
)
FACTS = 13
MAX_TOKENS = 384

Inputs = dict[str, NDArray[np.int64] | NDArray[np.float32]]


def inputs(
    passage: Passage, design: Design, results: Sequence[Result], tokenizer: Tokenizer
) -> Inputs:
    treatments, conditions, _ = passage.candidates
    numbers = [*range(len(treatments)), *range(TREATMENTS, TREATMENTS + len(conditions))]
    slots: dict[int | None, int] = {None: PLAIN, UNJUDGED: OTHER_DRUG}
    slots.update(enumerate(numbers))
    opening, closing = tokenizer.encode("").ids
    rows = [(opening, PLAIN, PARTS.index(design.removeprefix("observational-")), -1)]
    for words, sentence, candidate in passage.pieces:
        part = PARTS.index(passage.sentences[sentence].role)
        tokens = tokenizer.encode(words, add_special_tokens=False).ids if words else ()
        rows += [(token, slots[candidate], part, sentence) for token in tokens]
    # What overflows is cut from the middle, since the conclusions come last.
    del rows[MAX_TOKENS // 3 : MAX_TOKENS // 3 + max(0, len(rows) - MAX_TOKENS)]
    rows.append((closing, PLAIN, 0, -1))
    columns = np.array(rows, dtype=np.int64).T
    facts = np.zeros((CANDIDATES, FACTS), dtype=np.float32)
    for number, own in enumerate(treatments):
        facts[number] = [*_prominence(own, passage), *_of_arm(own, passage, results)]
    for number, own in enumerate(conditions, TREATMENTS):
        known = [*_prominence(own, passage), *_of_outcomes(own[0].concept, passage)]
        facts[number, : len(known)] = known
    return dict(zip(("tokens", "slots", "parts", "sentences"), columns, strict=True), facts=facts)


def _prominence(own: Sequence[Mention], passage: Passage) -> list[float]:
    roles = {s.role for s in passage.sentences for m in own if s.start <= m.start < s.end}
    return [log1p(len(own)), *(role in roles for role in ("title", "results", "conclusions"))]


def _of_arm(own: Sequence[Mention], passage: Passage, results: Sequence[Result]) -> list[float]:
    """Which arm a treatment was, and whom the primary result and its own results favour."""
    names = {
        s.text[m.start - s.start : m.end - s.start].lower()
        for s in passage.sentences
        for m in own
        if s.start <= m.start < s.end
    }
    benefits = main_results(results)
    tested = results_testing(names, benefits)
    primary = next((r.favours for r in benefits if r.primary), None)
    return [
        own[0].concept.id.startswith(PREFIX),
        bool(tested),
        any(name in r.comparator.lower() for r in benefits for name in names),
        *(primary == side for side in get_args(Favours)),
        *(any(r.favours == side for r in tested) for side in get_args(Favours)),
    ]


def _of_outcomes(condition: Concept, passage: Passage) -> list[float]:
    """Whether the title and the findings speak of this condition's measures, or of another's."""
    title = " ".join(s.text for s in passage.sentences if s.role == "title").lower()
    late = " ".join(s.text for s in passage.sentences[-3:]).lower()
    others = [
        own[0].concept for own in passage.candidates.conditions if own[0].concept != condition
    ]
    own = [bool(own_measures(condition).search(text)) for text in (title, late)]
    rival = [any(own_measures(c).search(text) for c in others) for text in (title, late)]
    unmeasured = has_measures(condition) and not any(own)
    return [*own, *rival, unmeasured, unmeasured and any(rival), bool(others)]
