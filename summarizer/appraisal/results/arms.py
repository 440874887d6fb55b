"""An abstract's arms, and the two that its results compare unless a sentence says otherwise."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from summarizer.appraisal.results.allocation import attested, headed
from summarizer.appraisal.results.namings import Arm, Naming, namings
from summarizer.appraisal.results.terms import ANY_CONTROL, ANY_INTERVENTION, arm_terms
from summarizer.appraisal.results.words import WORDS, ends_with, lowered
from summarizer.records import Extraction

NO_ARM: Arm = frozenset()
_SOME_INTERVENTION, _SOME_CONTROL = frozenset({ANY_INTERVENTION}), frozenset({ANY_CONTROL})
_SET_AGAINST = re.compile(r"\b(?:or|and|vs?|versus|than|compared|to)\b")
_VERSUS = re.compile(r"\b(?:vs?|versus|than|compared)\b")
_OPENING_CAPITAL = re.compile(r"\b[A-Z](?=[a-z]{2,}\b)")
_OR = re.compile(r",? or (?:with |the )?| with ")
_NEAR = 120


class Arms:
    def __init__(
        self, extraction: Extraction, text: str, long_forms: Mapping[str, str], is_rct: bool = False
    ) -> None:
        """`text` is the citation's, with plain signs."""
        self._text, self._lower = text, lowered(text)
        self._spaced = self._lower.replace("-", " ")
        title_end = len(extraction.citation.title)
        found = namings(self._lower, arm_terms(extraction, text, long_forms))
        background = self._background(found, title_end)
        weights, placed = self._weighed(found, title_end, background)
        self._attested = attested(self._lower, found, title_end, background)
        main = headed(self._lower, found, title_end, self._main_pair(found, weights))
        self.intervention, self.comparator = main
        # A trial says what it allocated, so any other treatment is background or an outcome.
        if is_rct and all(main):
            placed = {arm for arm in placed if arm in self._attested or _is_generic(arm)}
        self._control_is_apart = self._is_a_third_group(found)
        # A treatment that is only ever mentioned in passing is no arm.
        kept = (n for n in found if n.arm in placed or any(n.arm & arm for arm in main))
        self._namings = [naming._replace(arm=self._resolved(naming.arm)) for naming in kept]
        self._starts = [naming.start for naming in self._namings]
        self.titled = any(n.end <= title_end and n.arm & self.intervention for n in self._namings)

    def within(self, start: int, end: int) -> list[Naming]:
        """The namings in a sentence, with offsets from its start."""
        found = self._namings[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        within: list[Naming] = []
        for naming in found:
            first, last = naming.start - start, min(naming.end, end) - start
            if within and within[-1].compared and self._follows_or(start + within[-1].end, naming):
                within[-1] = within[-1]._replace(end=last)
            elif not self._names_a_subgroup(naming, {named.arm for named in within}):
                compared = bool(ends_with("compared", self._lower, naming.start))
                within.append(Naming(naming.arm, first, last, naming.dose, compared))
        return within

    def _follows_or(self, end: int, naming: Naming) -> bool:
        """`Than B or C`, like `than B with C`, is one comparator. It goes by its first name."""
        return bool(_OR.fullmatch(self._lower, end, naming.start))

    def _names_a_subgroup(self, naming: Naming, named: set[Arm]) -> bool:
        """`A did better than B among those given C`."""
        main = {self.intervention, self.comparator}
        is_third = main <= named and naming.arm not in main
        return is_third and bool(ends_with("among_given", self._lower, naming.start))

    def name(self, arm: Arm) -> str:
        """In the abstract's own spelling, less a capital that only opens a title or a sentence."""
        first = next((self._spaced[n.start : n.end] for n in self._namings if n.arm == arm), "")
        return " plus ".join(map(self._spelled, sorted(arm, key=lambda t: (first.find(t), t))))

    def control_for(self, tested: Arm, comparator: Arm) -> Arm:
        """In a factorial trial, `no A` is the control of A and not of B."""
        lacked = frozenset(part[3:] for part in comparator if part.startswith("no "))
        own = frozenset(f"no {part}" for part in tested)
        named = {naming.arm for naming in self._namings}
        return own if lacked in named and own in named else comparator

    def _spelled(self, term: str) -> str:
        start = self._spaced.rfind(term)
        words = self._text[start : start + len(term)] if start >= 0 else term
        return _OPENING_CAPITAL.sub(lambda capital: capital[0].lower(), words)

    def _weighed(
        self, found: list[Naming], title_end: int, background: set[Arm]
    ) -> tuple[Counter[Arm], set[Arm]]:
        """How surely each is an arm; and those that are ever named in a way that only arms are."""
        text = self._lower
        weights: Counter[Arm] = Counter()
        placed = set()
        for arm, start, end, *_ in found:
            if arm in background:
                weights[arm] = 1
                continue
            before = ends_with("arm_before", text, start, 30)
            slot = bool(before or WORDS["arm_after"].match(text, end))
            labelled = bool(WORDS["labelled"].match(text, end))
            weights[arm] += 1 + 2 * (slot + labelled + (end <= title_end))
            if slot or is_control(arm) or ends_with("arm_slot", text, start, 12):
                placed.add(arm)
        return weights, placed | {arm for arm in weights if len(arm) > 1 or ANY_INTERVENTION in arm}

    def _background(self, found: list[Naming], title_end: int) -> set[Arm]:
        """What the title gives as setting or outcome: the surgery in `zorvex after surgery`."""
        text = self._lower
        # "In the Zorvex Gout Trial" is a name, and no setting.
        settings = [
            match.span()
            for match in WORDS["setting"].finditer(text, 0, title_end)
            if not text.startswith(("trial", "study"), match.end())
        ]
        titled = [naming for naming in found if naming.end <= title_end]
        within = {n for n in titled if any(start < n.start < end for start, end in settings)}
        arms = {n.arm for n in within if not is_control(n.arm)}
        arms -= {n.arm for n in titled if n not in within}
        return arms - {
            arm
            for arm, start, end, *_ in found
            if arm in arms
            and start > title_end
            and (WORDS["labelled_arm"].match(text, end) or ends_with("allotted", text, start, 40))
        }

    def _main_pair(self, found: list[Naming], weights: Counter[Arm]) -> tuple[Arm, Arm]:
        named = [
            a for a, _ in weights.most_common() if a not in (_SOME_INTERVENTION, _SOME_CONTROL)
        ]
        active = [arm for arm in named if not is_control(arm)]
        controls = [
            a for a in named if is_control(a) and (weights[a] > 2 or not min(a).startswith("no "))
        ]
        if not controls and "placebo controlled" in self._spaced:
            controls = [frozenset({"placebo"})]
        if not active:
            active = [_SOME_INTERVENTION if _SOME_INTERVENTION in weights else NO_ARM]
        # "No X" and "non-X" say that X is what was tested.
        for arm in active if controls else ():
            if controls[0] == {f"no {part}" for part in arm}:
                return arm, controls[0]
        rivals = [
            arm
            for arm in active[1:]
            if (4 * weights[arm] >= weights[active[0]] or arm > active[0])
            and self._are_rivals(
                arm, active[0], found, _SET_AGAINST if arm in self._attested else _VERSUS
            )
        ]
        # Two treatments that are only listed together may each be tested against the control.
        listed = rivals and not self._are_rivals(rivals[0], active[0], found, _VERSUS)
        if controls and (
            not rivals
            or 2 * weights[controls[0]] + 3 >= weights[rivals[0]]
            or (listed and "placebo controlled" in self._spaced)
        ):
            # Both arms may share a treatment: the one tested is what the control lacks.
            return next((arm for arm in active if not arm <= controls[0]), active[0]), controls[0]
        if rivals and (weights[rivals[0]] > weights[_SOME_CONTROL] or rivals[0] & active[0]):
            one, other = sorted((active[0], rivals[0]), key=list(weights).index)
            return (other, one) if one < other else (one, other)
        return active[0], _SOME_CONTROL if _SOME_CONTROL in weights else NO_ARM

    def _are_rivals(self, one: Arm, other: Arm, found: list[Naming], link: re.Pattern[str]) -> bool:
        """Whether the two are ever set against each other, as a drug and its class are not."""
        gaps = (
            self._lower[a.end : b.start]
            for a, b in pairwise(found)
            if {a.arm, b.arm} == {one, other}
        )
        return any(
            len(gap) < _NEAR and link.search(gap) and ". " not in gap.replace("vs. ", "")
            for gap in gaps
        )

    def _is_a_third_group(self, found: list[Naming]) -> bool:
        """Whether one sentence has a control group beside the groups of both treatments."""
        groups = [n for n in found if self._lower.startswith(" group", n.end)]
        return not is_control(self.comparator) and any(
            {a.arm, b.arm, c.arm} == {self.intervention, self.comparator, _SOME_CONTROL}
            and ". " not in self._lower[a.end : c.start].replace("vs. ", "")
            for a, b, c in zip(groups, groups[1:], groups[2:], strict=False)
        )

    def _resolved(self, arm: Arm) -> Arm:
        """`The control group` is the main comparator, and a combination may go by its new part."""
        if arm == _SOME_CONTROL:
            return arm if self._control_is_apart else self.comparator or arm
        if arm == _SOME_INTERVENTION:
            return self.intervention or arm
        pair = self.intervention, self.comparator
        for main, other in (pair, pair[::-1]):
            if arm < main and not arm & other and main & other:
                return main
        return arm - _SOME_CONTROL - _SOME_INTERVENTION or arm


def _is_generic(arm: Arm) -> bool:
    lacks = any(part.startswith("no ") and not WORDS["control"].fullmatch(part) for part in arm)
    return len(arm) > 1 or ANY_INTERVENTION in arm or (is_control(arm) and not lacks)


def is_control(arm: Arm) -> bool:
    """A placebo, usual care or the lack of a treatment. Usual care with a drug added is not."""
    inactive = (WORDS["reference"].search(part) or WORDS["control"].fullmatch(part) for part in arm)
    return "placebo" in arm or (bool(arm) and all(inactive))


def is_control_arm(arm: str) -> bool:
    return is_control(frozenset(arm.lower().replace("-", " ").split(" plus ")))
