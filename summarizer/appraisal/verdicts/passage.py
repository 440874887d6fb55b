"""What the judge reads of a paper: its most telling sentences, with names masked.

A treatment keeps only its kind, so a drug's reputation cannot decide what a paper said. A
condition is spelt out once, since that tells which outcomes are its own.
Statistics are put into words, since a small network cannot compare numbers.
"""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from summarizer.appraisal.verdicts.candidates import Candidates
from summarizer.appraisal.verdicts.unlisted import is_phrase
from summarizer.records import Concept, Mention, Sentence
from summarizer.text.significance import significance
from summarizer.vocabulary.type_groups import CONDITION, INTERVENTION, MEDICINE, types

MAX_WORDS = 190
MAX_SENTENCES = 14
_LONGEST_SENTENCE = 900
# Names that are not candidates share this number.
UNJUDGED = -1

_MASKS = (
    (types("endogenous"), "protein"),
    (MEDICINE, "drug"),
    (types("lifestyle"), "activity"),
    (INTERVENTION, "therapy"),
    (types("neop"), "cancer"),
    (types("sosy fndg"), "symptoms"),
    (CONDITION, "disease"),
)
# While a sentence is tidied, a name is held between private-use characters, after its number.
_OPEN, _CLOSE, _FIRST = "\ue000", "\ue001", 0xE011
_PRIVATE = re.compile("[\ue000-\ue0ff]")
_NAME = re.compile(f"{_OPEN}(.)([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_REPEATED = re.compile(
    f"({_OPEN}(.)[^{_CLOSE}]*{_CLOSE}) ?[(\\[]{_OPEN}\\2[^{_CLOSE}]*{_CLOSE}[)\\]]"
)
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_P_VALUE = re.compile(r"\b[Pp] ?[<>=≤≥] ?0?[.·]\d+")
_NUMBER = re.compile(r"(?<!\w)\d+(?:[.,·]\d+)*(?: ?%)?(?: ?(?:±|\+/-|-|–|/) ?\d[\d.]*%?)?")
_IN_WORDS = {"difference": " (significant) ", "no-difference": " (not significant) ", None: " "}
_PRIMARY = re.compile(r"\b(?:primary|main|principal) (?:\w+ ){0,2}(?:outcome|end.?point)", re.I)
_BOILERPLATE = re.compile(
    r"©|copyright|^\W*fund(?:ed|ing)\b|trial registration|registered (?:with|at|on|in|as)\b"
    r"|clinicaltrials|\b(?:NCT|ISRCTN|ACTRN|CRD|UMIN)\s?\d|https?:|online version|published by",
    re.I,
)
_SHORTEST_SENTENCE = 12
# A conclusion may run on into its registry number, so only a sentence's opening is looked at.
_OPENING = 80
_ARMS = re.compile(r"random|assign|allocat|\breceiv|\bcompar|\bversus\b", re.I)


class Piece(NamedTuple):
    """A run of words in one of the passage's sentences, and the candidate that it names."""

    words: str
    sentence: int
    candidate: int | None


class Passage(NamedTuple):
    """Candidates are numbered through the treatments and then the conditions."""

    sentences: list[Sentence]
    pieces: list[Piece]
    candidates: Candidates


def passage(sentences: Sequence[Sentence], candidates: Candidates) -> Passage:
    numbered = [*candidates.treatments, *candidates.conditions]
    names = [(m, n) for n, own in enumerate(numbered) for m in own]
    names += [(m, UNJUDGED) for m in candidates.other_drugs]
    spelt_out = {own[0] for own in candidates.conditions}
    names.sort(key=lambda name: name[0].start)
    chosen: dict[Sentence, str] = {}
    room = MAX_WORDS
    for sentence in _most_telling(sentences, candidates):
        text = _tidy(_masked(sentence, names, spelt_out)[:_LONGEST_SENTENCE])
        if (length := len(text.split())) <= room and len(chosen) < MAX_SENTENCES:
            chosen[sentence], room = text, room - length
    ordered = sorted(chosen, key=lambda sentence: sentence.start)
    pieces = [piece for n, s in enumerate(ordered) for piece in _pieces(chosen[s], n)]
    return Passage(ordered, pieces, candidates)


def _most_telling(sentences: Sequence[Sentence], candidates: Candidates) -> list[Sentence]:
    """Title, conclusions, primary result and arms; then results that name a treatment."""
    sentences = [
        s
        for s in sentences
        if s.role == "title"
        or (len(s.text) >= _SHORTEST_SENTENCE and not _BOILERPLATE.search(s.text, 0, _OPENING))
    ]
    starts = [m.start for own in candidates.treatments for m in own]
    treating = [s for s in sentences if any(s.start <= start < s.end for start in starts)]
    late = sentences[len(sentences) // 2 :]
    results = [s for s in sentences if s.role == "results" or (not s.role and s in late)]
    conclusions = [s for s in sentences if s.role == "conclusions"] or sentences[-2:]
    primary = [s for s in results if _PRIMARY.search(s.text)]
    early = [s for s in treating if s.role in ("objective", "methods", "")]
    arms = [s for s in early if _ARMS.search(s.text)] or early
    ranked = (
        *sentences[:1],
        *conclusions[:3],
        *primary[:1],
        *arms[-1:],
        *[s for s in results if s in treating][:2],
        *conclusions,
        *results[:1],
        *(s for s in reversed(results) if s in treating),
        *reversed(treating),
        *reversed(sentences),
    )
    return list(dict.fromkeys(ranked))[: MAX_SENTENCES + 2]


def _masked(
    sentence: Sentence, names: Sequence[tuple[Mention, int]], spelt_out: Container[Mention]
) -> str:
    text = _PRIVATE.sub(" ", sentence.text)
    parts, done = [], 0
    for mention, number in names:
        start, end = mention.start - sentence.start, mention.end - sentence.start
        if done <= start and end <= len(text):
            words = (mention not in spelt_out and _mask(mention.concept)) or text[start:end]
            parts += [text[done:start], _OPEN, chr(_FIRST + number), words, _CLOSE]
            done = end
    return "".join([*parts, text[done:]])


def _mask(concept: Concept) -> str:
    """Nothing for an unlisted phrase: only its words tell whether it is a treatment at all."""
    if is_phrase(concept):
        return ""
    return next(mask for kinds, mask in _MASKS if concept.type in kinds)


def _tidy(text: str) -> str:
    text = _BRACKETS.sub(_in_words, _REPEATED.sub(r"\1", text))
    return _NUMBER.sub("10", _P_VALUE.sub(_in_words, text))


def _in_words(statistics: re.Match[str]) -> str:
    text = statistics[0]
    return _IN_WORDS[significance(text)] if any(map(str.isdigit, text)) else text


def _pieces(text: str, sentence: int) -> Iterator[Piece]:
    done = 0
    for name in _NAME.finditer(text):
        yield Piece(_PRIVATE.sub("", text[done : name.start()]).strip(), sentence, None)
        yield Piece(name[2], sentence, ord(name[1]) - _FIRST)
        done = name.end()
    yield Piece(_PRIVATE.sub("", text[done:]).strip(), sentence, None)
