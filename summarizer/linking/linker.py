"""Links the words of a document to concepts."""

import re
from collections.abc import Mapping
from itertools import pairwise

from summarizer import versions
from summarizer.linking.disambiguation import Disambiguator
from summarizer.linking.matching import Match, Meaning, Words
from summarizer.linking.short_forms import ShortFormMatcher
from summarizer.records import Concept, Mention
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.draft import TABLES
from summarizer.vocabulary.semantic_types import group

_NEGATING_PREFIXES = ("non", "anti")
_CONJUNCTIONS = frozenset(map(spelling.key, ["and", "or"]))
_TARGET_WORDS = frozenset(map(spelling.key, ["receptor", "channel", "reuptake", "uptake"]))
_AGENT_WORDS = frozenset(map(spelling.key, ["inhibitor", "antagonist", "agonist", "modulator"]))
# Not in the shared list, whose salts are also stripped from names: silver nitrate is not silver.
_SALTS = frozenset(map(spelling.key, [*spelling.SALTS, "nitrate"]))
_DRUG_INDUCED = {row["id"]: row["induced"] for row in read_table(TABLES / "drug_induced.tsv")}
_INDUCES = re.compile(r"(?:(?:induced|associated|related)(?: (?!with|to)\w+){0,2})?")
_INDUCED_BY = re.compile(
    r"(?:induced|caused) by|(?:due|secondary|related|attributed) to|associated with"
    r"|to|after|following|during|(?:after|during|following) (?:treatment|use) (?:with|of)"
)
_BONDS = ("-", ")", "]", ")-", "]-")
_HYPHENS = ("", "-", "‐", "‑", "–")
_GREEK_LETTERS = frozenset(map(spelling.key, ["alpha", "beta", "gamma", "delta"]))
_FOREIGN = ("phsu", "antb", "horm", "hops", "orch")
_CATIONS = frozenset(map(spelling.key, ["sodium", "disodium"]))


class Linker:
    def __init__(self, vocabulary: Vocabulary, wsd: str = "w2w") -> None:
        self._vocabulary = vocabulary
        self._terms = ShortFormMatcher(vocabulary)
        self._disambiguator = Disambiguator(vocabulary, wsd)
        self.version = f"{vocabulary.version}-{versions.LINKING}-{wsd}"

    def link(self, text: str) -> list[Mention]:
        """A whole document's mentions, in order and not overlapping."""
        words = Words(text)
        matches = self._named(words, self._terms.matches(words))
        chosen = self._disambiguator.choose(dict.fromkeys(match.meaning for match in matches))
        chosen |= self._drug_induced(words, matches, chosen)
        return [
            Mention(concept, words.starts[first], words.ends[last])
            for first, last, meaning in matches
            if (concept := chosen[meaning])
        ]

    def _named(self, words: Words, matches: list[Match]) -> list[Match]:
        """The matches that name their concept, and the terms that share a head with one."""
        keys, count = words.keys, len(words.keys)
        named: list[Match] = []
        free = 0
        matches = _without_lettered(words, matches)
        for match in matches:
            first, last, meaning = match
            before = keys[first - 1] if first else ""
            if not meaning.candidates or first < free or before in _NEGATING_PREFIXES:
                continue
            # The pyridine of "(phenylethynyl)pyridine" is only part of a name; fentanyl is no part.
            is_part = before in spelling.SUBSTITUENTS or (
                first > free and words.gaps[first] in _BONDS and before.endswith(("yl ", "oxy "))
            )
            if is_part and group(meaning.candidates[0].type) == "CHEM":
                continue
            after = keys[last + 1] if last + 1 < count else ""
            if after in _SALTS or before in _CATIONS:
                match = _with_salts(words, match)
            elif after in _AGENT_WORDS or after in _TARGET_WORDS:
                if self._is_target(words, match):
                    continue
            elif last > first > 0 and (before in _CONJUNCTIONS or words.gaps[first] == "/"):
                elided = self._elided(words, match)
                if elided:
                    _append(named, elided)
            _append(named, match)
            free = match.last + 1
        return named

    def _drug_induced(
        self, words: Words, matches: list[Match], chosen: Mapping[Meaning, Concept | None]
    ) -> dict[Meaning, Concept | None]:
        """Once a text speaks of "isoniazid-induced hepatitis", its hepatitis is that kind."""
        if not any(concept and concept.id in _DRUG_INDUCED for concept in chosen.values()):
            return {}
        named = {concept.id: concept for concept in chosen.values() if concept}
        # A text that names the drug-induced kind means it throughout.
        narrowed = {
            named[id]: named[induced]
            for id, induced in _DRUG_INDUCED.items()
            if id in named and induced in named
        }
        for one, other in pairwise(matches):
            between = " ".join(words.words[one.last + 1 : other.first][:5]).lower()
            # "Halothane hepatitis" says so too, but not "halothane, hepatitis".
            if _INDUCES.fullmatch(between) and (between or words.gaps[other.first] == " "):
                cause, effect = chosen[one.meaning], chosen[other.meaning]
            elif _INDUCED_BY.fullmatch(between):
                cause, effect = chosen[other.meaning], chosen[one.meaning]
            else:
                continue
            if cause and effect and cause.type in _FOREIGN and effect.id in _DRUG_INDUCED:
                narrowed[effect] = self._vocabulary.concept(_DRUG_INDUCED[effect.id]) or effect
        return {m: narrowed[concept] for m, concept in chosen.items() if concept in narrowed}

    def _is_target(self, words: Words, match: Match) -> bool:
        """An "endothelin antagonist" is not endothelin."""
        after, keys = match.last + 1, words.keys
        if after < len(keys) and keys[after] in _TARGET_WORDS:
            after += 1
        if after == len(keys) or keys[after] not in _AGENT_WORDS:
            return False
        concept = match.meaning.candidates[0]
        return (
            words.gaps[after] in (" ", "-", ") ")
            and group(concept.type) in ("CHEM", "GENE")
            and concept.type not in ("phsu", "antb")
        )

    def _elided(self, words: Words, match: Match) -> Match | None:
        """The "breast" of "breast and ovarian cancer", which names breast cancer."""
        last = match.first - 1
        if words.gaps[match.first] != "/":
            last -= 2 if words.gaps[last] == "/" else 1  # The longer is "and/or".
            joined = last >= 0 and words.gaps[last + 1] in (" ", ", ", "- ")
            if not joined or words.gaps[match.first] != " ":
                return None
        kind = group(match.meaning.candidates[0].type)
        for first in range(max(0, last - 1), last + 1):
            own = "".join(words.keys[first : last + 1])
            alone = self._terms.matcher.meaning(own)
            if alone and any(group(c.type) in (kind, "DISO") for c in alone.candidates):
                return None
            for head in range(match.first + 1, match.last + 1):
                key = own + "".join(words.keys[head : match.last + 1])
                whole = self._terms.matcher.meaning(key) or Meaning()
                if whole.candidates and group(whole.candidates[0].type) == kind:
                    return Match(first, last, whole)
        return None


def _without_lettered(words: Words, matches: list[Match]) -> list[Match]:
    """A Greek letter makes a symbol another thing's name: α-SMA is an actin, and no kind of SMA.

    A text that has the lettered form does not mean the gene by the bare one either.
    """
    if _GREEK_LETTERS.isdisjoint(words.keys):
        return matches
    lettered = {
        match: surface
        for match in matches
        if _follows_letter(words, match.first)
        and spelling.is_symbol(surface := words.surface(match.first, match.last))
    }
    return [
        match
        for match in matches
        if match not in lettered
        and not (
            any(concept.type == "gngm" for concept in match.meaning.candidates)
            and words.surface(match.first, match.last) in lettered.values()
        )
    ]


def _follows_letter(words: Words, first: int) -> bool:
    """In "TNF-α IL-6" and "TNFα-IL6", the letter belongs to the symbol before it."""
    letter = first - 1 - (first > 1 and words.words[first - 1].isdigit())
    if letter < 0 or words.keys[letter] not in _GREEK_LETTERS:
        return False
    before = words.words[letter - 1] if letter else ""
    joined = words.gaps[letter] in _HYPHENS or (words.gaps[letter] == " " == words.gaps[first])
    taken = joined and before and (before.isdigit() or before.isupper())
    return not taken and words.gaps[first] in (*_HYPHENS, " ")


def _append(named: list[Match], match: Match) -> None:
    """A match displaces those that lie inside it, and gives way to one that reaches into it."""
    while named and named[-1].first >= match.first:
        named.pop()
    if not named or named[-1].last < match.first:
        named.append(match)


def _with_salts(words: Words, match: Match) -> Match:
    """The potassium of "losartan potassium" is part of the drug's name."""
    first, last, meaning = match
    if meaning.candidates[0].type not in ("phsu", "antb", "horm"):
        return match
    if first and words.keys[first - 1] in _CATIONS and words.gaps[first] == " ":
        first -= 1
    while (
        last + 1 < len(words.keys)
        and words.keys[last + 1] in _SALTS
        and words.gaps[last + 1] in (" ", "-")
    ):
        last += 1
    return Match(first, last, meaning)
