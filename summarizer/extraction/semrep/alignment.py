"""Moves SemRep's reading of a citation onto the citation's own text."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

from summarizer.extraction.semrep.context import in_context
from summarizer.records import Citation, Extraction, Mention, Sentence

_SIGNS = {"≥": ">=", "≤": "<=", "±": "+/-", "×": "x", "·": ".", "−": "-", "ß": "ss"}
_QUOTES = ("Pi", "Pf")
# Flattened without a mark, 10⁵ would become 105.
_POWER = re.compile(r"(?<=[0-9])(?=[⁻⁺]?[⁰¹²³⁴-⁹])")


@lru_cache(maxsize=4096)
def _ascii(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    plain = unicodedata.normalize("NFKD", character)
    name, category = unicodedata.name(plain[0], ""), unicodedata.category(plain[0])
    if name.startswith("GREEK") and " LETTER " in name:
        return name.split()[-1].lower().replace("lamda", "lambda")
    if category == "Pd" or category in _QUOTES:
        return "-" if category == "Pd" else "'"
    return "".join(filter(str.isprintable, plain.encode("ascii", "ignore").decode())) or " "


def to_ascii(text: str) -> str:
    """One line of printable ASCII, which is all that SemRep reads: `TNF-α` becomes `TNF-alpha`."""
    return "".join(map(_ascii, _POWER.sub("^", text).replace("⁻", "-")))


def _letters(text: str) -> tuple[str, list[int]]:
    """The letters and digits that SemRep saw, and the offset of each in `text`."""
    kept = [
        (letter, offset)
        for offset, character in enumerate(text)
        for letter in _ascii(character).lower()
        if letter.isalnum()
    ]
    return "".join(letter for letter, _ in kept), [offset for _, offset in kept]


def aligned(extraction: Extraction, citation: Citation) -> Extraction:
    """The same predications, with offsets into `citation.text`.

    A sentence that the citation lacks, as after a revision, keeps its words and is placed beyond
    the end of the text, where it can mark nothing.
    """
    text = citation.text
    letters, offsets = _letters(text)
    moves: dict[Sentence, _Move] = {}
    position = 0
    for sentence in sorted({p.sentence for p in extraction.predications}, key=lambda s: s.start):
        wanted, _ = _letters(sentence.text)
        found = letters.find(wanted, position) if wanted else -1
        if found >= 0:
            position = found + len(wanted)
        places = offsets[found:position] if found >= 0 else []
        moves[sentence] = _Move(sentence, text, places)
    predications = [
        p._replace(
            subject=moves[p.sentence].mention(p.subject),
            object=moves[p.sentence].mention(p.object),
            sentence=moves[p.sentence].sentence,
        )
        for p in extraction.predications
    ]
    source = extraction.citation.text
    source_letters, _ = _letters(source)
    if source_letters == letters and letters:
        whole = _Move(Sentence(source, 0), text, offsets)
        mentions = list(map(whole.mention, extraction.mentions))
    else:
        ends = (end for p in predications for end in (p.subject, p.object))
        mentions = [mention for mention in dict.fromkeys(ends) if mention.end <= len(text)]
    return in_context(Extraction(citation, mentions, predications, extraction.source))


class _Move:
    """Carries one passage to `places`, the offsets of its letters in `text`."""

    def __init__(self, passage: Sentence, text: str, places: list[int]) -> None:
        self.old, self.places = passage, places
        self.offsets = [passage.start + offset for offset in _letters(passage.text)[1]]
        if not places:
            self.sentence = passage._replace(start=len(text) + 1 + passage.start)
            return
        start, end = places[0], places[-1] + 1
        while start and text[start - 1] in "[(\"'“‘":
            start -= 1
        while end < len(text) and not (text[end].isspace() or text[end].isalnum()):
            end += 1
        self.sentence = Sentence(text[start:end], start, passage.role)

    def mention(self, mention: Mention) -> Mention:
        if not self.places:
            shift = self.sentence.start - self.old.start
            return Mention(mention.concept, mention.start + shift, mention.end + shift)
        first, last = (bisect_right(self.offsets, at - 1) for at in (mention.start, mention.end))
        if first == last:
            return Mention(mention.concept, self.sentence.start, self.sentence.start)
        return Mention(mention.concept, self.places[first], self.places[last - 1] + 1)
