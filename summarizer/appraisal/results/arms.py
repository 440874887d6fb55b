"""An abstract's arms, where each is named, and the two that its results compare unless it says."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from summarizer.appraisal.results.terms import ANY_CONTROL, ANY_INTERVENTION, arm_terms
from summarizer.appraisal.results.words import PATTERNS, WORDS, ends_with, lowered
from summarizer.records import Extraction

# The treatments that an arm was given: one, or several in combination.
Arm = frozenset[str]
NO_ARM: Arm = frozenset()

_DOSE = PATTERNS["dose"]
_JOIN = re.compile(
    rf"(?: {_DOSE})?(?: \([^()]*\))?(?:[ -]plus[ -]| ?[+/] ?|-| (?:combined|in combination) with )"
)
_LOOSE_LINKS = (" and ", " with ")
_DEFINES = re.compile(
    r"(?: \([^()]*\))?(?: patients)?(?: ?[:(,]| received| w(?:as|ere) (?:given|treated)| underwent)"
)
_DOSE_AFTER = re.compile(rf" {_DOSE}")
_DOSE_BEFORE = re.compile(rf"(?<![\w.]){_DOSE} $")
_LABELLED = re.compile(
    r"[ -](?:groups?|arms?|patients|participants|subjects)\b| (?:and|vs?\.?) \w+ (?:group|arm)"
)
_NOT_NAMING = re.compile(
    r"[ -](?:controlled|related|induced|associated|free|resistant|naive|levels?|concentrations?)\b"
)
_LACKING = re.compile(r"\b(?:no|non|(?<!or )without)[ -]$")


class Naming(NamedTuple):
    """One place where an arm is named. `compared` means after `than` or `compared with`."""

    arm: Arm
    start: int
    end: int
    dose: str = ""
    compared: bool = False


class Arms:
    def __init__(self, extraction: Extraction, text: str, long_forms: Mapping[str, str]) -> None:
        """`text` is the citation's, with plain signs."""
        self._text, self._lower = text, lowered(text)
        self._spaced = self._lower.replace("-", " ")
        self._terms = arm_terms(extraction, self._lower, long_forms)
        namings = self._lettered(list(self._joined()))
        self.intervention, self.comparator = self._main_pair(
            namings, len(extraction.citation.title)
        )
        self._namings = [naming._replace(arm=self._resolved(naming.arm)) for naming in namings]
        self._starts = [naming.start for naming in namings]
        self.titled = any(
            naming.end <= len(extraction.citation.title) and naming.arm & self.intervention
            for naming in self._namings
        )

    def within(self, start: int, end: int) -> list[Naming]:
        """The namings in a sentence, with offsets from its start."""
        found = self._namings[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return [
            naming._replace(
                start=naming.start - start,
                end=min(naming.end, end) - start,
                compared=bool(ends_with("compared", self._lower, naming.start)),
            )
            for naming in found
        ]

    def name(self, arm: Arm) -> str:
        """In the abstract's own spelling, less a capital that only opens a title or a sentence."""
        parts = sorted(arm, key=lambda part: (self._order(arm).find(part), part))
        return " plus ".join(map(self._spelled, parts))

    def _order(self, arm: Arm) -> str:
        return next((self._spaced[n.start : n.end] for n in self._namings if n.arm == arm), "")

    def _spelled(self, term: str) -> str:
        start = self._spaced.rfind(term)
        words = self._text[start : start + len(term)] if start >= 0 else term
        return re.sub(r"\b[A-Z](?=[a-z]{2,}\b)", lambda capital: capital[0].lower(), words)

    def _places(self) -> Iterator[tuple[int, int, str]]:
        text = self._spaced
        for term, name in self._terms.items():
            start = text.find(term)
            while start >= 0:
                end = start + len(term)
                whole = not text[start - 1 : start].isalnum() and not text[end : end + 1].isalnum()
                if whole and not _NOT_NAMING.match(text, end) and self._is_meant(term, start, end):
                    yield start, end, name
                start = text.find(term, end)

    def _is_meant(self, term: str, start: int, end: int) -> bool:
        """`Treatment` and `control` name an arm only as a label, or after `than`."""
        if self._terms[term] not in (ANY_CONTROL, ANY_INTERVENTION) or term in (
            "controls",
            "ig",
            "cg",
        ):
            return True
        text = self._spaced
        if term == ANY_INTERVENTION and text.endswith("the ", 0, start):
            return True
        return bool(
            _LABELLED.match(text, end)
            or (term == ANY_CONTROL and ends_with("compared", text, start))
        )

    def _joined(self) -> Iterator[Naming]:
        """Longest names first; neighbours joined by `plus` are one arm."""
        held: Naming | None = None
        places = sorted(self._places(), key=lambda place: (place[0], -place[1]))
        shared = self._given_to_both(places)
        for start, end, name in places:
            if held and start < held.end:
                continue
            link = self._lower[held.end : start] if held else ""
            if held and (_JOIN.fullmatch(link) or (link in _LOOSE_LINKS and name in shared)):
                held = held._replace(arm=held.arm | {name}, end=end)
                continue
            if held:
                yield self._with_dose(held)
            if lacking := _LACKING.search(self._lower, max(0, start - 9), start):
                start, name = lacking.start(), f"no {name}"
            held = Naming(frozenset({name}), start, end)
        if held:
            yield self._with_dose(held)

    def _given_to_both(self, places: list[tuple[int, int, str]]) -> set[str]:
        """A treatment that is added to placebo: `zorvex and B` is then one arm, not two."""
        return {
            name
            for (_, end, one), (start, stop, name) in pairwise(places)
            if one == "placebo"
            and (_JOIN.fullmatch(self._lower, end, start) or self._lower[end:start] == " with ")
            and not self._lower.startswith((" groups", " arms"), stop)
        }

    def _lettered(self, namings: list[Naming]) -> list[Naming]:
        """`Arm A` stands for the treatment beside which the label first appears."""
        meant: dict[str, Arm] = {}
        found = []
        for label in WORDS["lettered"].finditer(self._lower):
            if label[1] not in meant:
                at = bisect_left(namings, label.start(), key=lambda naming: naming.start)
                bracketed = self._lower[label.start() - 1] in "(["
                near = namings[at - 1 : at] if bracketed else namings[at : at + 1]
                gap = (
                    self._lower[near[0].end : label.start()]
                    if near and bracketed
                    else self._lower[label.end() : near[0].start]
                    if near
                    else "."
                )
                sure = len(gap) < 90 and ". " not in gap and (bracketed or _DEFINES.match(gap))
                taken = bool(near) and near[0].arm in meant.values()
                meant[label[1]] = (
                    near[0].arm if near and sure and not taken else frozenset({label[0]})
                )
            found.append(Naming(meant[label[1]], *label.span()))
        return sorted(namings + found, key=lambda naming: naming.start)

    def _with_dose(self, naming: Naming) -> Naming:
        dose = _DOSE_AFTER.match(self._lower, naming.end) or _DOSE_BEFORE.search(
            self._lower, max(0, naming.start - 16), naming.start
        )
        if not dose:
            return naming
        start, end = min(naming.start, dose.start()), max(naming.end, dose.end())
        return Naming(naming.arm, start, end, dose.group().strip())

    def _main_pair(self, namings: list[Naming], title_end: int) -> tuple[Arm, Arm]:
        weights: Counter[Arm] = Counter()
        first: dict[Arm, int] = {}
        for arm, start, end, _, _ in namings:
            placed = WORDS["arm_after"].match(self._lower, end) or ends_with(
                "arm_before", self._lower, start, 30
            )
            labelled = _LABELLED.match(self._lower, end)
            weights[arm] += 1 + 2 * bool(placed) + 2 * bool(labelled) + 2 * (end <= title_end)
            first.setdefault(arm, start)
        vague = {frozenset({ANY_INTERVENTION}), frozenset({ANY_CONTROL})}
        named = [arm for arm, _ in weights.most_common() if arm not in vague]
        active = [arm for arm in named if not is_control(arm)]
        controls = [arm for arm in named if is_control(arm)]
        if not controls and "placebo controlled" in self._spaced:
            controls = [frozenset({"placebo"})]
        # "No X" and "non-X" say that X is what was tested.
        lacked = [
            arm for arm in active if controls and controls[0] == {f"no {part}" for part in arm}
        ]
        if lacked:
            return lacked[0], controls[0]
        if not active:
            unnamed = frozenset({ANY_INTERVENTION})
            active = [unnamed if unnamed in weights else NO_ARM]
        rivals = [
            arm
            for arm in active[1:]
            if 3 * weights[arm] >= weights[active[0]] and self._rivals(arm, active[0], namings)
        ]
        if controls and (not rivals or 2 * weights[controls[0]] >= weights[rivals[0]]):
            # Both arms may share a treatment: the one tested is what the control lacks.
            tested = [arm for arm in active if not arm <= controls[0]]
            return (tested or active)[0], controls[0]
        if rivals and weights[rivals[0]] > weights[frozenset({ANY_CONTROL})]:
            one, other = sorted((active[0], rivals[0]), key=first.__getitem__)
            return (other, one) if one < other else (one, other)
        unnamed = frozenset({ANY_CONTROL})
        return active[0], unnamed if unnamed in weights else NO_ARM

    def _rivals(self, one: Arm, other: Arm, namings: list[Naming]) -> bool:
        """Whether the two are ever set against each other, as a drug and its class are not."""
        return any(
            {a.arm, b.arm} == {one, other}
            and b.start - a.end < 120
            and re.search(
                r"\b(?:or|and|vs?|versus|than|compared|to)\b", self._lower[a.end : b.start]
            )
            and ". " not in self._lower[a.end : b.start].replace("vs. ", "")
            for a, b in pairwise(namings)
        )

    def _resolved(self, arm: Arm) -> Arm:
        """`The control group` is the main comparator, and a combination may go by its new part."""
        if arm == {ANY_CONTROL}:
            return self.comparator or arm
        if arm == {ANY_INTERVENTION}:
            return self.intervention or arm
        for main, other in (
            (self.intervention, self.comparator),
            (self.comparator, self.intervention),
        ):
            if other and arm < main and not arm & other and main & other:
                return main
        return arm - {ANY_CONTROL, ANY_INTERVENTION} or arm


def is_control(arm: Arm) -> bool:
    """A placebo, usual care or the lack of a treatment. Usual care with a drug added is not."""
    reference = [
        part for part in arm if WORDS["reference"].search(part) or WORDS["control"].fullmatch(part)
    ]
    return "placebo" in arm or (bool(arm) and len(reference) == len(arm))
