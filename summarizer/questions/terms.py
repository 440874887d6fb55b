"""Cuts a question into terms, the longest first, correcting the words that are misspelled."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from summarizer.questions.lexicon import Meaning, is_modifier, meaning_of
from summarizer.questions.misspellings import Correction, best_correction
from summarizer.records import Concept
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.type_groups import types

_LONGEST_NAME = 9
_MOST_CORRECTIONS = 4
# No name runs across these.
_BREAK = re.compile(r"[;:?!()]")
_OF_THE = re.compile(r" (?:of|in) the ", re.IGNORECASE)
_EFFECTS = ("prevent", "cause", "raise", "lower")
_STATES = types("physiology lifestyle")
_UNITS = {"y": 1, "m": 1 / 12, "w": 1 / 52, "d": 1 / 365}
_AGE = re.compile(
    r"(?:aged? )?(?:(?P<bound>over|above|older than|under|below|younger than)"
    r" (?:the )?(?:age of |age )?"
    r"|(?<=aged )|(?<=age )|(?=\d+ (?:\w+ olds?|yo|y o|and over|and older|or older|\+)(?: |$)))"
    r"(?P<age>\d{1,3})(?: (?:to )?\d{1,3})?(?: s)?(?: (?P<unit>year|yr|month|week|day)s?)?"
    r"(?: olds?| of age| yo| y o)?(?: (?:and|or) (?:over|older)| \+)?(?= |$)"
)
_AGE_GROUPS = ((0.1, "newborns"), (2, "infants"), (13, "children"), (18, "adolescents"))
_OLD = 60


class Term(NamedTuple):
    """`text` is as typed, but for corrections. A word that means nothing known has no `kind`.

    `name` is a group's. A `hyphened` term is joined to the one before it.
    """

    text: str
    kind: str = ""
    concept: Concept | None = None
    name: str = ""
    hyphened: bool = False


def read_terms(question: str, vocabulary: Vocabulary) -> tuple[list[Term], list[Correction]]:
    corrections: list[Correction] = []
    while True:
        found = list(spelling.WORD.finditer(question))
        spans = list(_spans(question, found, vocabulary))
        words = [word[0] for word in found]
        unknown = [first for first, _, meaning in spans if not meaning]
        has_concept = any(meaning and meaning.concept for _, _, meaning in spans)
        correction = best_correction(words, unknown, has_concept, vocabulary)
        if not correction or len(corrections) == _MOST_CORRECTIONS:
            break
        corrections.append(correction)
        start, end = found[correction.place].span()
        question = question[:start] + correction.meant + question[end:]
    terms = [
        Term(
            question[found[first].start() : found[last].end()],
            *(meaning or Meaning("")),
            hyphened=question.endswith("-", 0, found[first].start()),
        )
        for first, last, meaning in spans
    ]
    for place in reversed(range(len(terms) - 1)):
        terms[place] = _in_context(terms, place, vocabulary)
    return terms, corrections


def _in_context(terms: Sequence[Term], place: int, vocabulary: Vocabulary) -> Term:
    term, following = terms[place], terms[place + 1].kind
    if following in ("condition", "qualifier") and not term.kind:
        return term._replace(kind="qualifier") if is_modifier(term.text, vocabulary) else term
    is_first = all(earlier.kind == "filler" for earlier in terms[:place])
    if term.kind == "group" and is_first and following in _EFFECTS:
        # "Does breastfeeding prevent asthma" asks about breastfeeding, not in whom.
        states = (c for c in vocabulary.lookup(term.text) if c.type in _STATES)
        return next((Term(term.text, "exposure", state) for state in states), term)
    return term


def _spans(
    question: str, found: Sequence[re.Match[str]], vocabulary: Vocabulary
) -> Iterator[tuple[int, int, Meaning | None]]:
    """The first and last word of each term."""
    words, cased, first = [word[0] for word in found], not question.isupper(), 0
    while first < len(words):
        count, meaning = _age(words[first:])
        for length in range(min(_LONGEST_NAME, len(words) - first), count, -1):
            unbroken = not _BREAK.search(
                question, found[first].end(), found[first + length - 1].start()
            )
            if unbroken and (longer := _meaning(words[first : first + length], vocabulary, cased)):
                count, meaning = length, longer
                break
        yield first, first + max(count, 1) - 1, meaning
        first += max(count, 1)


def _meaning(words: Sequence[str], vocabulary: Vocabulary, cased: bool) -> Meaning | None:
    """Also of a name that is turned round: "cancer of the pancreas"."""
    found, parts = meaning_of(words, vocabulary, cased), _OF_THE.split(" ".join(words))
    if found or len(parts) != 2:
        return found
    turned = meaning_of(f"{parts[1]} {parts[0]}".split(), vocabulary)
    return turned if turned and turned.kind == "condition" else None


def _age(words: Sequence[str]) -> tuple[int, Meaning | None]:
    """The group that "78-year-old" or "under 5" falls in, and how many words say so."""
    if not (found := _AGE.match(" ".join(words).lower())):
        return 0, None
    age = int(found["age"]) * _UNITS[(found["unit"] or "y")[0]]
    name = next((name for below, name in _AGE_GROUPS if age < below), "adults")
    if found["bound"] in ("under", "below", "younger than"):
        name = "infants" if age <= _AGE_GROUPS[1][0] else "children" if age <= 21 else "adults"
    elif age >= _OLD:
        name = "older adults"
    return len(found[0].split()), Meaning("group", name=name)
