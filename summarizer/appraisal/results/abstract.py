"""What the whole abstract tells the reader of any one sentence."""

import re
from bisect import bisect_left
from functools import cached_property
from operator import attrgetter

from summarizer.appraisal.designs import design
from summarizer.appraisal.results.arms import Arms, is_control
from summarizer.appraisal.results.phrases import Mentioned
from summarizer.appraisal.results.primary import Primary
from summarizer.appraisal.results.sides import Sides
from summarizer.appraisal.results.statement import Span
from summarizer.appraisal.results.words import WORDS, stems
from summarizer.linking.abbreviations import definitions
from summarizer.records import Extraction, Sentence
from summarizer.text.sentences import sentences
from summarizer.text.statistics import plain
from summarizer.vocabulary.type_groups import CONDITION, INTERVENTION, types

_RANDOMIZED = re.compile(r"[Rr]andomi[sz]ed|[Rr]andomly|[Pp]lacebo|RCTs?\b")
_START = attrgetter("start")
_DRUGS = ("phsu", "antb")
_GIVEN = INTERVENTION - types("endogenous diap lbpr")
_AIM_END = re.compile(r" (?:in|among|after|with|for|by|is|are|was|were)\b")
_CONCLUDING = 3
_STATISTIC = re.compile(r"(?i)ratio|risk|differ|effect|effic|reduc|needed|hazard|odds")
_MEASURED_AS = re.compile(r"^(?:\d+[ -]\w+ )?(\S+?)(?: rates?)?$")


class Abstract:
    def __init__(self, extraction: Extraction) -> None:
        citation = extraction.citation
        self._citation, text = citation, plain(citation.text)
        self.long_forms = {d.short: text[d.long_start : d.long_end] for d in definitions(text)}
        plurals = {s: long for s, long in self.long_forms.items() if s.endswith("s") and len(s) > 2}
        self.long_forms |= {short[:-1]: long.removesuffix("s") for short, long in plurals.items()}
        kind = design(citation)
        self.arms = Arms(extraction, text, self.long_forms, kind == "rct")
        self.main_sides = Sides(self.arms.intervention, self.arms.comparator)
        self.primary = Primary(text, self.long_forms)
        self._title = stems(citation.title)
        self._mentions = sorted(extraction.mentions, key=_START)
        disorders = (m for m in self._mentions if m.concept.type in CONDITION)
        self._disorder_names = {text[m.start : m.end].lower() for m in disorders}
        randomized = kind == "rct" or bool(_RANDOMIZED.search(text))
        other = WORDS["not_of_treatment"].search(citation.title.lower())
        has_arms = bool(self.arms.intervention or self.arms.comparator)
        # Whether a number with no arm named beside it may be taken to compare the arms.
        pooled = kind.endswith(("meta-analysis", "trial")) and self.arms.titled
        self.is_trial = not other and (pooled or (randomized and "observational" not in kind))
        if kind == "rct":
            self.is_about_treatment = has_arms or not other
        else:
            treats = has_arms and (self.is_trial or self._sets_a_treatment_apart())
            self.is_about_treatment = treats and not other

    def _sets_a_treatment_apart(self) -> bool:
        """Whether the groups differ in what they were given, and not in a trait or a disease."""
        if WORDS["of_uptake"].search(self._citation.title.lower()):
            return False
        given = [m for m in self._mentions if m.concept.type in _GIVEN]
        main = self.arms.intervention or self.arms.comparator
        return any(WORDS["a_treatment"].search(part) for part in main) or any(
            mention.start < naming.end and naming.start < mention.end
            for naming in self.arms.within(0, len(self._citation.text))
            if naming.arm == main
            for mention in given
        )

    def arm_names(self, sides: Sides) -> tuple[str, str]:
        # After a combination, a bare dose would seem to be of its last part.
        dose = f"({sides.dose})" if sides.dose and len(sides.intervention) > 1 else sides.dose
        intervention = f"{self.arms.name(sides.intervention)} {dose}".strip()
        return intervention, self.arms.name(sides.comparator)

    def redefines(self, short: str) -> bool:
        return short in self.long_forms and not _STATISTIC.search(self.long_forms[short])

    def mentioned(self, sentence: Sentence) -> Mentioned:
        start, end = (
            bisect_left(self._mentions, at, key=_START) for at in (sentence.start, sentence.end)
        )
        spans = [
            (concept.type, Span(first - sentence.start, last - sentence.start))
            for concept, first, last in self._mentions[start:end]
        ]
        disorders = [span for kind, span in spans if kind in CONDITION]
        return Mentioned(disorders, [span for kind, span in spans if kind in _DRUGS])

    def names_disorder(self, outcome: str) -> bool:
        """Whether the outcome is a disorder itself, like `new asthma` but not `asthma test`."""
        lower = outcome.lower()
        return "diagnos" not in lower and any(
            re.search(
                rf"{re.escape(name)}(?:$|,| (?:or|and|at|with|in|rates?|incidence|risk)\b)", lower
            )
            for name in self._disorder_names
            if name in lower
        )

    def shown(self, outcome: str) -> str:
        """An outcome that is only an abbreviation is spelled out; no opening capital is kept."""
        if short := _MEASURED_AS.match(outcome):
            outcome = outcome.replace(short[1], self.long_forms.get(short[1], short[1]))
        return re.sub(
            r"^[A-Z](?=[a-z]+\b(?![ -][A-Z]| (?:score|scale|index)))",
            lambda first: first[0].lower(),
            outcome,
        )

    def spelled_out(self, outcome: str) -> str:
        return re.sub(r"[\w-]+", lambda word: self.long_forms.get(word[0], word[0]), outcome)

    def praises(self, sides: Sides, outcome: str) -> bool:
        """Whether the authors conclude, without reserve, that the treatment helped this outcome."""
        if sides[:2] != self.main_sides[:2] or not outcome:
            return False
        ours = stems(self.spelled_out(outcome))
        for index, sentence in enumerate(self._conclusions):
            text = self.spelled_out(sentence.text).lower()
            named = self.arms.within(sentence.start, sentence.end)
            subject = next((naming.arm for naming in named if not naming.compared), None)
            on_it = 2 * len(ours & stems(text)) > len(ours)
            if (
                subject in (sides.intervention, None)
                and (on_it or (not index and self.primary.covers(outcome, safety_too=False)))
                and WORDS["praise"].search(text)
                and not WORDS["reserve"].search(text)
            ):
                return True
        return False

    def commends(self, sides: Sides) -> bool:
        """Whether a trial's conclusion opens for the treatment, and without reserve."""
        is_main = sides.comparator and sides[:2] == self.main_sides[:2]
        if not (self.is_trial and is_main and self._conclusions):
            return False
        first = self._conclusions[0]
        text = first.text.lower()
        named = (n.arm for n in self.arms.within(first.start, first.end) if not n.compared)
        # Of two treatments, the conclusion must say which it means.
        subject = next(named, sides.intervention if is_control(sides.comparator) else None)
        return (
            subject == sides.intervention
            and bool(WORDS["praise"].search(text) or WORDS["lessened"].search(text))
            and not WORDS["reserve"].search(text)
        )

    def aim(self, outcome: str) -> int:
        """1 if the study set out to raise the outcome, -1 to lower it, and 0 if it does not say."""
        ours = stems(self.spelled_out(outcome))
        ways = {way for way, words in self._aims if 2 * len(ours & words) > len(ours)}
        return sum(ways)

    @cached_property
    def secondary(self) -> Primary:
        return Primary(plain(self._citation.text), self.long_forms, "secondary")

    @cached_property
    def _aims(self) -> list[tuple[int, frozenset[str]]]:
        text = self._citation.text
        first = next((s.start for s in sentences(self._citation) if s.role == "results"), 0)
        opening = self.spelled_out(text[: first or len(self._citation.title)]).lower()
        return [
            (way, stems(_AIM_END.split(aim[1])[0]))
            for way, name in ((-1, "aim_down"), (1, "aim_up"))
            for aim in WORDS[name].finditer(opening)
        ]

    @cached_property
    def _conclusions(self) -> list[Sentence]:
        return [s for s in sentences(self._citation) if s.role == "conclusions"][:_CONCLUDING]

    def is_harm(self, outcome: str, lead: str) -> bool:
        """An adverse event, unless it is what the trial set out to prevent. `lead` precedes it."""
        lower = self.spelled_out(outcome).lower()
        if "adverse" in lower and re.search(r"major adverse|adverse (?:\w+ )?outcome", lower):
            return False
        reported = WORDS["harm_report"].search(lead.replace("major adverse", ""))
        reported = reported or WORDS["harm_report"].search(lower)
        if self.primary.covers(outcome, safety_too=False) and not reported:
            return False
        if reported:
            return True
        named = WORDS["harm"].search(lower)
        return named is not None and not stems(named[0]) <= self._title
