"""A paper laid out for reading its harms: its sentences, and the treatments that it tested."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from summarizer.appraisal.harms.words import WORDS, beside, is_indication
from summarizer.predicates import BENEFITS
from summarizer.records import Concept, Extraction, Mention, Predication, Sentence
from summarizer.text.sentences import sentences
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.type_groups import CONDITION, INTERVENTION, MEDICINE, types

# Substances of these types are measured far more often than they are given.
_MEASURED = types("bacs elii enzy nsba carb lipd")


class Line(NamedTuple):
    """A sentence, also in lower case, with the specific treatments and conditions that it names."""

    sentence: Sentence
    text: str
    treatments: list[Mention]
    conditions: list[Mention]

    def harm(self, treatment: Concept, condition: Mention, confidence: float) -> Predication:
        subject = self.named(treatment)
        return Predication(subject, "CAUSES", condition, self.sentence, confidence=confidence)

    def named(self, treatment: Concept) -> Mention:
        """A treatment that the sentence does not name gets an empty span at its end."""
        unnamed = Mention(treatment, self.sentence.end, self.sentence.end)
        return next((m for m in self.treatments if m.concept == treatment), unnamed)

    def words(self, mention: Mention) -> str:
        return self.text[mention.start - self.sentence.start : mention.end - self.sentence.start]


class Report:
    def __init__(self, extraction: Extraction, vocabulary: Vocabulary) -> None:
        self._extraction = extraction
        self._vocabulary = vocabulary
        mentions = sorted(extraction.mentions, key=lambda mention: mention.start)
        starts = [mention.start for mention in mentions]
        self.lines = [
            self._line(s, mentions[bisect_left(starts, s.start) : bisect_left(starts, s.end)])
            for s in sentences(extraction.citation)
        ]

    @cached_property
    def tested(self) -> list[Concept]:
        """The treatments of the title and of the arms. A class gives way to its named member."""
        return self.narrowest(self._given)

    @cached_property
    def only_regimen(self) -> list[Concept]:
        """The one treatment that was tested, or the parts of one: "estrogen-progestin therapy"."""
        text, runs = self._extraction.citation.text, list[list[Mention]]()
        for m in self._given:
            if runs and WORDS["joined"].fullmatch(text, runs[-1][-1].end, m.start):
                runs[-1].append(m)
            else:
                runs.append([m])
        if len(self.tested) == 1:
            return self.tested
        whole = (run for run in runs if {m.concept for m in run} >= set(self.tested))
        return list(dict.fromkeys(m.concept for m in next(whole, [])))

    @cached_property
    def _given(self) -> list[Mention]:
        stating = [
            line
            for line in self.lines
            if line.sentence.role == "title"
            or (line.sentence.role in ("methods", "") and WORDS["allocation"].search(line.text))
        ]
        if not any(line.treatments for line in stating):
            # The first to be named will do, if the paper goes on to speak of it most.
            counts = Counter(m.concept for line in self.lines for m in line.treatments)
            stating = [line for line in self.lines if line.treatments][:1]
            if stating and max(counts, key=counts.__getitem__) not in {
                m.concept for m in stating[0].treatments
            }:
                return []
        return [
            m
            for line in stating
            for m in line.treatments
            if not WORDS["taken_anyway"].search(beside(m, line.sentence)[0])
        ]

    @cached_property
    def indications(self) -> set[Concept]:
        """What the title and the aim say was treated, and in whom."""
        opening = ("title", "objective")
        treated = {
            p.object.concept
            for p in self._extraction.predications
            if p.predicate in BENEFITS and p.sentence.role in opening
        }
        return treated | {
            m.concept
            for line in self.lines
            if line.sentence.role in opening
            for m in line.conditions
            if is_indication(m, line.sentence)
        }

    def narrowest(self, treatments: Iterable[Mention]) -> list[Concept]:
        """Single drugs if any is named, else classes, else procedures."""
        named = list(dict.fromkeys(m.concept for m in treatments))
        medicines = [c for c in named if c.type in MEDICINE]
        return [c for c in medicines if not self._is_class(c)] or medicines or named

    def distinct(self, treatments: Iterable[Mention]) -> list[Concept]:
        """Each treatment once, less any class that is only there to describe its member."""
        named = list(dict.fromkeys(m.concept for m in treatments))
        above = {id for c in named for id in self._vocabulary.ancestors(c.id)}
        above |= {
            id for c in named if not self._is_class(c) for id in self._vocabulary.related(c.id)
        }
        return [c for c in named if c.id not in above or not self._is_class(c)]

    def _is_class(self, concept: Concept) -> bool:
        return self._vocabulary.is_class(concept.id)

    def _line(self, sentence: Sentence, mentions: list[Mention]) -> Line:
        specific = [m for m in mentions if not self._vocabulary.is_vague(m.concept.id)]
        return Line(
            sentence,
            sentence.text.lower(),
            [m for m in specific if m.concept.type in INTERVENTION - _MEASURED],
            [m for m in specific if m.concept.type in CONDITION],
        )
