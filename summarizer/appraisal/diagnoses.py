"""Reads a study of diagnostic accuracy as a whole.

Its title names the test and the disease, and the sentence with the figures often names neither.
"""

import re

from summarizer.appraisal.accuracy import measures
from summarizer.appraisal.harms.words import beside
from summarizer.records import Concept, Extraction, Mention, Predication, Sentence
from summarizer.text.sentences import sentences
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.type_groups import CONDITION, types

_CONFIDENCE = 0.85
_TESTS = types("diap lbpr mbrt")
_MARKERS = types("gene endogenous nnon")
_MICROBES = types("bact virs fngs")
_DIAGNOSTIC = re.compile(
    r"diagnos|detect|screening|accuracy|biomarker|discriminat|differentiat|\btests?\b|\bassays?\b"
)
# The same figures say how well an outcome is foretold.
_PROGNOSTIC = re.compile(r"prognos|predict|mortality|survival|\bresponse\b|severity")
_SETTING = re.compile(
    r"\b(?:patients?|people|adults|children|women|men) with (?!suspected)[\w -]{0,20}$"
)
_SOUGHT = re.compile(
    r"(?:(?:diagnosis|detection) of|diagnosing|detecting|(?:screening|tests?) for) [\w -]{0,20}$"
)


def diagnoses(extraction: Extraction, vocabulary: Vocabulary) -> list[Predication]:
    """The extraction's claims of diagnosis, with those of its title that its figures bear out."""
    read = [p for p in extraction.predications if p.predicate == "DIAGNOSES"]
    read = [_of_infection(p, extraction) for p in read]
    title = extraction.citation.title.lower()
    if extraction.source != "builtin" or not _DIAGNOSTIC.search(title) or _PROGNOSTIC.search(title):
        return read
    heading, *body = sentences(extraction.citation)
    measured = [sentence for sentence in body if measures(sentence.text)]
    named = [m for m in extraction.mentions if not vocabulary.is_vague(m.concept.id)]
    titled = [m for m in named if m.start < heading.end]
    if not measured or not (target := _target(titled, heading, extraction)):
        return read
    tests = _of_types(titled, _TESTS) or _of_types(titled, _MARKERS)
    for test in tests:
        own = [s for s in measured if _in(s, test, named).start < s.end]
        for sentence in (own or measured * (len(tests) == 1))[:1]:
            subject, object = _in(sentence, test, named), _in(sentence, target, named)
            read = [p for p in read if (p.subject, p.object) != (subject, object)]
            read.append(Predication(subject, "DIAGNOSES", object, sentence, confidence=_CONFIDENCE))
    return read


def _of_types(mentions: list[Mention], wanted: frozenset[str]) -> list[Concept]:
    """Screening is what a test is used for, and no test itself."""
    concepts = dict.fromkeys(m.concept for m in mentions)
    return [c for c in concepts if c.type in wanted and c.name != "Mass Screening"]


def _target(titled: list[Mention], title: Sentence, extraction: Extraction) -> Concept | None:
    """The one disease that the title looks for, rather than one that the patients already have."""
    diseases = [d for m in titled if (d := _infection(m, extraction)).concept.type in CONDITION]
    sought = [m for m in diseases if _SOUGHT.search(beside(m, title)[0])]
    others = [m for m in diseases if not _SETTING.search(beside(m, title)[0])]
    found = {m.concept for m in sought or others}
    return found.pop() if len(found) == 1 else None


def _of_infection(p: Predication, extraction: Extraction) -> Predication:
    return p._replace(object=_infection(p.object, extraction))


def _infection(mention: Mention, extraction: Extraction) -> Mention:
    """To find a microbe is to diagnose the infection that the paper names after it."""
    if mention.concept.type not in _MICROBES:
        return mention
    name = f"{mention.concept.name.split()[0]} Infections"
    found = (m.concept for m in extraction.mentions if m.concept.name == name)
    return mention._replace(concept=next(found, mention.concept))


def _in(sentence: Sentence, concept: Concept, mentions: list[Mention]) -> Mention:
    """A concept that the sentence does not name gets an empty span at its end."""
    here = (
        m for m in mentions if m.concept == concept and sentence.start <= m.start < sentence.end
    )
    return next(here, Mention(concept, sentence.end, sentence.end))
