"""Reads each abbreviation that a document defines as its long form, wherever it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from summarizer.linking.abbreviations import Definition, definitions, is_short_form
from summarizer.linking.matching import Match, Matcher, Meaning, Words
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.semantic_types import group

_DRUGS = ("phsu", "antb", "horm")
_NOTHING = Meaning()
_CLOSING = frozenset({") ", ")-", "] ", "]-"})
_LINKING_WORDS = frozenset(
    map(spelling.key, ["of", "for", "with", "in", "and", "or", "to", "free"])
)
# A text that defines one of these as a short form still uses it as a word.
_ALSO_WORDS = frozenset({"a", "an", "as", "at", "be", "he", "if", "in", "is", "it", "no", "on"})


class _Use(NamedTuple):
    first: int
    last: int
    long_key: str
    meaning: Meaning


class ShortFormMatcher:
    """Matches terms through abbreviations too: "converting enzyme (ACE) inhibitor", "severe HF"."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.matcher = Matcher(vocabulary)

    def matches(self, words: Words) -> list[Match]:
        defined = definitions(words.text)
        keys = list(words.keys)
        # A bracketed short form does not part the words around it.
        for definition in defined:
            first, last = _short_words(words, definition)
            if definition.short_start > definition.long_start and words.gaps[last + 1] in _CLOSING:
                keys[first : last + 1] = [""] * (last + 1 - first)
        found = self.matcher.matches(words, keys)
        by_last = {match.last: match for match in found}
        senses = dict(self._informal(words, found))
        for definition in reversed(defined):
            first, last = words.numbers(definition.long_start, definition.long_end)
            sense = self._sense(words, first, last, by_last.get(last), definition.short)
            senses[_short_words(words, definition)] = sense
        uses = list(_uses(words, senses))
        return self._merged(words, keys, found, uses) if uses else found

    def _sense(
        self, words: Words, first: int, last: int, head: Match | None, short: str
    ) -> tuple[str, Meaning | None]:
        """The long form's key and meaning: its own, else that of the term that it ends in."""
        key = "".join(words.keys[first : last + 1])
        whole = self.matcher.meaning(key)
        if whole and not whole.doubtful:
            return key, whole
        if head and head.meaning.candidates and self._stands_for_phrase(words, first, head):
            return key, head.meaning
        # A longer symbol that the vocabulary knows is seldom reused, so it keeps its meaning.
        return key, _NOTHING if sum(map(str.isalnum, short)) < 4 else None

    def _stands_for_phrase(self, words: Words, first: int, head: Match) -> bool:
        """Chronic stable angina is angina, but the "index" of a questionnaire says nothing."""
        concept = head.meaning.candidates[0]
        if head.first <= first:
            return True
        modifiers = words.keys[first : head.first]
        return (
            (group(concept.type) in ("DISO", "PROC", "LIVB", "ANAT") or concept.type in _DRUGS)
            and words.gaps[head.first] == " "
            and not self._vocabulary.is_vague(concept.id)
            and _LINKING_WORDS.isdisjoint(modifiers)
            and "/" not in words.gaps[first + 1 : head.first]
            and modifiers[-1] not in ("non", "anti")
        )

    def _informal(
        self, words: Words, found: list[Match]
    ) -> Iterator[tuple[tuple[int, int], tuple[str, Meaning | None]]]:
        """Short forms whose letters are not all in the name: "cyclophosphamide (CTX)"."""
        for first, last, meaning in found:
            if (
                words.gaps[last + 1] != " ("
                or not meaning.candidates
                or last + 1 == len(words.keys)
            ):
                continue
            start = words.starts[last + 1]
            short = words.text[start : start + 7].partition(")")[0]
            if not (2 <= len(short) <= 6 and short.isupper() and is_short_form(short)):
                continue
            name = words.surface(first, last).upper()
            shared = sum(letter in name for letter in short)
            named = group(meaning.candidates[0].type) in ("CHEM", "DISO") and len(name) > 6
            if named and short[0] == name[0] and shared >= max(2, len(short) - 1):
                key = "".join(words.keys[first : last + 1])
                yield words.numbers(start, start + len(short)), (key, meaning)

    def _merged(
        self, words: Words, keys: list[str], found: list[Match], uses: list[_Use]
    ) -> list[Match]:
        """The longest reading wins; between equals, the text's own definition."""
        expanded = list(keys)
        for use in uses:
            if keys[use.first]:
                expanded[use.first : use.last + 1] = [""] * (use.last - use.first) + [use.long_key]
        rivals = [Match(use.first, use.last, use.meaning) for use in uses]
        for use in uses:
            if not keys[use.first]:
                continue
            for start in (use.last, use.first - 1, use.first - 2):
                match = (
                    start >= 0
                    and expanded[start]
                    and self.matcher.longest(words, expanded, start, len(keys))
                )
                if match and match.last >= use.last:
                    rivals.append(match._replace(first=min(start, use.first)))
        merged: list[Match] = []
        for match in sorted(rivals + found, key=lambda match: (match.first, -match.last)):
            if not merged or match.first > merged[-1].last:
                merged.append(match)
        return merged


def _short_words(words: Words, definition: Definition) -> tuple[int, int]:
    return words.numbers(definition.short_start, definition.short_start + len(definition.short))


def _uses(
    words: Words, senses: dict[tuple[int, int], tuple[str, Meaning | None]]
) -> Iterator[_Use]:
    """Each place where a defined short form stands, in the singular or the plural."""
    by_word: dict[str, dict[tuple[str, ...], tuple[str, Meaning]]] = {}
    for (first, last), (long_key, meaning) in senses.items():
        *stem, final = words.words[first : last + 1] or [""]
        if meaning is None or not final or (not stem and len(final) == 1):
            continue
        if not stem and final.lower() in _ALSO_WORDS and not final.isupper():
            continue
        singular = final.removesuffix("s") if len(final) > 2 else final
        for form in ((*stem, singular), (*stem, f"{singular}s")):
            by_word.setdefault(form[0], {})[form] = long_key, meaning
    free = 0
    for first in [number for number, word in enumerate(words.words) if word in by_word]:
        forms = by_word[words.words[first]]
        for form in sorted(forms, key=len, reverse=True):
            after = first + len(form)
            if first >= free and tuple(words.words[first:after]) == form:
                glued = after < len(words.words) and not words.gaps[after]
                if (words.gaps[first] or not first) and (not glued or words.words[after] == "+"):
                    yield _Use(first, after - 1, *forms[form])
                    free = after
