"""What a paper found about each treatment for each condition, as one trained judge reads it.

The extractor reads "X in patients with asthma" as TREATS whatever came of it, so its claims of
benefit count for nothing on their own: they are kept as aims, or as what the paper presumes.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from summarizer.appraisal.verdicts.candidates import candidates
from summarizer.appraisal.verdicts.disputes import is_disputed
from summarizer.appraisal.verdicts.judge import judge
from summarizer.predicates import BENEFITS
from summarizer.records import PRESUMED, UNCLEAR, Design, Extraction, Mention, Predication, Result
from summarizer.text.sentences import sentences
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.type_groups import CONDITION
from summarizer.vocabulary.vagueness import vagueness

__all__ = ["is_benefit", "verdicts"]

# An abstract with no labels gives its premises in so many sentences, counting the title.
_OPENING = 3
_THIS_STUDY = re.compile(r"\b(?:we|our|this|these|present|were|was)\b", re.IGNORECASE)
_vagueness = lru_cache(maxsize=2)(vagueness)


def is_benefit(p: Predication) -> bool:
    return p.predicate in BENEFITS and p.object.concept.type in CONDITION


def verdicts(
    extraction: Extraction,
    design: Design,
    results: Sequence[Result],
    adverse_events: Collection[Mention],
    vocabulary: Vocabulary,
) -> list[Predication]:
    """The paper's verdicts, with the extraction's other claims of benefit as aims or presumptions.

    `adverse_events` are the mentions that name a harm, and so not what was treated.
    """
    claims = list(filter(is_benefit, extraction.predications))
    is_imported = extraction.source != "builtin"
    if is_imported and not any(p.sentence.text for p in claims):
        # SemMedDB without its sentences: there is nothing to judge.
        return claims
    parts = sentences(extraction.citation)
    arguments = (m for p in claims for m in (p.subject, p.object))
    mentions = sorted({*extraction.mentions, *arguments}.difference(adverse_events))
    named = candidates(extraction.citation, mentions, parts, _vagueness(vocabulary), claims)
    found, rest = [], list(claims)
    for verdict in judge(parts, named, design, results):
        own = [p for p in claims if _pair(p) == _pair(verdict)]
        if is_disputed(verdict, own, results, extraction):
            verdict = verdict._replace(certainty="hedged", qualifier=UNCLEAR)
        # A verdict takes the place of one claim about its pair, so that Combo counts it once.
        claim = min(own, key=lambda p: p.sentence.start != verdict.sentence.start, default=None)
        if claim:
            rest.remove(claim)
        if not is_imported:
            prevents = any(p.predicate == "PREVENTS" for p in own)
            found.append(verdict._replace(predicate="PREVENTS") if prevents else verdict)
        elif claim:
            # SemRep keeps its predicate, and gets no pair that it did not read.
            found.append(verdict._replace(predicate=claim.predicate, novel=claim.novel))
    premises = {s.start for s in parts[:_OPENING] if not s.role}
    return [*found, *(_unjudged(claim, premises) for claim in rest)]


def _unjudged(claim: Predication, premises: Collection[int]) -> Predication:
    sentence = claim.sentence
    is_premise = sentence.role == "background" or sentence.start in premises
    if is_premise and claim.certainty == "asserted" and not _THIS_STUDY.search(sentence.text):
        return claim._replace(qualifier=PRESUMED)
    return claim._replace(certainty="question", qualifier="")


def _pair(p: Predication) -> tuple[str, str]:
    return p.subject.concept.id, p.object.concept.id
