"""From an extraction to the paper that is stored and summarized."""

import re
from collections.abc import Sequence
from dataclasses import replace

from summarizer import versions
from summarizer.appraisal.changes.genotypes import genotype_effects
from summarizer.appraisal.designs import design
from summarizer.appraisal.diagnoses import diagnoses
from summarizer.appraisal.gene_links import checked_gene_link
from summarizer.appraisal.harms import appraise_harms, as_adverse_event, is_harm
from summarizer.appraisal.identity import trial_of
from summarizer.appraisal.kinds import KINDS, kind
from summarizer.appraisal.participants import participants
from summarizer.appraisal.results import read_results
from summarizer.appraisal.verdicts import is_benefit, verdicts
from summarizer.predicates import DESCRIPTIONS
from summarizer.records import Extraction, Paper, Predication, Result, Study
from summarizer.vocabulary import Vocabulary

APPRAISAL_VERSION = str(versions.APPRAISAL)

_WITHOUT_PARTICIPANTS = ("guideline", "review", "case-report", "preclinical")
_WITH_ARMS = ("meta-analysis", "rct", "trial")
_CONTROLS = ("placebo", "usual care", "standard care", "sham", "no treatment", "waiting list")
_PLACEBO_RUN_IN = re.compile(r"placebo (?:run-in|wash-?out|lead-in|baseline|period|phase)")


def to_paper(extraction: Extraction, vocabulary: Vocabulary) -> Paper:
    citation = extraction.citation
    if vocabulary.is_retracted(citation.pmid):
        citation = replace(citation, retracted=True)
    study, its_kind = _study(extraction), kind(citation)
    if its_kind and not KINDS[its_kind].weight:
        results, predications = [], list(map(_as_raised, extraction.predications))
    else:
        results = read_results(extraction)
        predications = _findings(extraction, study, results, vocabulary)
    return Paper(
        citation,
        study,
        extraction.mentions,
        predications,
        extraction.source,
        results,
        trial_of(citation),
        its_kind,
    )


def _findings(
    extraction: Extraction, study: Study, results: Sequence[Result], vocabulary: Vocabulary
) -> list[Predication]:
    """Benefits, harms, tests and genes as the whole paper has them; the rest as it was read."""
    harms = appraise_harms(extraction, study, results, vocabulary)
    rest = [p for p in extraction.predications if not is_harm(p)]
    benefits = verdicts(
        replace(extraction, predications=rest),
        study.design,
        results,
        as_adverse_event(harms),
        vocabulary,
    )
    others = [
        checked_gene_link(p) for p in rest if not (is_benefit(p) or p.predicate == "DIAGNOSES")
    ]
    tests, genotypes = diagnoses(extraction, vocabulary), genotype_effects(extraction, vocabulary)
    return [*benefits, *harms, *others, *tests, *genotypes]


def _as_raised(p: Predication) -> Predication:
    return p if p.predicate in DESCRIPTIONS else p._replace(certainty="question")


def _study(extraction: Extraction) -> Study:
    study = Study(design(extraction.citation))
    if study.design not in _WITHOUT_PARTICIPANTS:
        size, population = participants(extraction.citation.text)
        study = study._replace(size=size, population=population)
    if study.design in _WITH_ARMS:
        study = study._replace(comparator=_comparator(extraction))
    return study


def _comparator(extraction: Extraction) -> str:
    """The first treatment that another is compared with, and any inactive control."""
    text = _PLACEBO_RUN_IN.sub("", extraction.citation.text.lower())
    compared = (p for p in extraction.predications if p.predicate == "COMPARED_WITH")
    active = [p.object.concept.name for p in compared]
    inactive = [control for control in _CONTROLS if f" {control}" in text]
    return "; ".join(active[:1] + inactive[:1])
