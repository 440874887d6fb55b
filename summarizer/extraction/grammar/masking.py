"""Reduces a sentence to the tokens that the parser reads, with each mention as one token."""

import re
from collections.abc import Sequence

from summarizer.extraction.grammar.lexicon import CODES, FAMILIES, FIRST_MARK, LAST_MARK, kind_of
from summarizer.records import Mention, Sentence

_MARKS = f"{chr(FIRST_MARK)}-{chr(LAST_MARK)}"
_MARK = re.compile(f"[{_MARKS}]")
_TOKEN = re.compile(
    rf"""[a-z]{{2,}}+(?!\w|'t)              # Most tokens, so first.
    | [{_MARKS},;:()%+&]
    | \d+(?:[.,·]\d+)*\w*
    | (?:[a-z]\.)+[a-z]\b                   # e.g, b.i.d
    | [a-z]{{2,6}}?(?=n't) | n't
    | \w+
    | -(?<=[\w{_MARKS}]-)\w+                # The "-induced" of "drug-induced".
    | /(?<=[{_MARKS}]/)(?=[{_MARKS}])""",
    re.VERBOSE,
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LIST_WORDS = r"and|or|e\.?g|i\.?e|such as|including|an?|composite|of|non|fatal|nonfatal|mg|n"
_LIST = re.compile(rf"(?:[{_MARKS}\W\d]|\b(?:{_LIST_WORDS})\b)+")
_FULL_STOP = re.compile(r"(?<!\bvs)(?<!\.\w)\. ")
_TRANSLATION = re.compile(r"^\[(.*)\]\.?$")
_PLAIN = {"‐": "-", "‑": "-", "’": "'", "—": ",", "?": ":", "--": ":"}
_LONGEST_SHORT_FORM = 5
_DRUG = CODES["drug"]


def tokens(sentence: Sentence, mentions: Sequence[Mention]) -> tuple[list[str], list[Mention]]:
    """The tokens in lower case, and the mentions that remain among them.

    `mentions` are the sentence's own, in order, and each has a kind.
    """
    text = _drop_asides(_mask(sentence, mentions), mentions)
    return _TOKEN.findall(text), [mentions[ord(mark) - FIRST_MARK] for mark in _MARK.findall(text)]


def _mask(sentence: Sentence, mentions: Sequence[Mention]) -> str:
    text = _MARK.sub(" ", sentence.text)
    pieces: list[str] = []
    done = 0
    for index, mention in enumerate(mentions):
        gap = text[done : mention.start - sentence.start]
        # Two drugs with a hyphen between are a list.
        if gap == "-" and kind_of(mention.concept) == _DRUG == kind_of(mentions[index - 1].concept):
            gap = "/"
        pieces += gap, chr(FIRST_MARK + index)
        done = mention.end - sentence.start
    text = ("".join(pieces) + text[done:]).lower()
    if sentence.role == "title":
        # A title in square brackets is a translation, not an aside.
        text = _FULL_STOP.sub(":", _TRANSLATION.sub(r"\1", text))
    # As an order, "avoid" does not mean "prevent".
    if text.startswith("avoid "):
        text = "do not use" + text.removeprefix("avoid")
    for mark, plain in _PLAIN.items():
        text = text.replace(mark, plain)
    return text


def _drop_asides(text: str, mentions: Sequence[Mention]) -> str:
    """Removes brackets of doses, statistics and abbreviations, and keeps those that list things."""

    def keep_list(brackets: re.Match[str]) -> str:
        return f"\0{brackets[1]}\1" if _is_list(brackets, mentions) else ""

    if "(" not in text and "[" not in text:
        return text
    # Twice, for brackets within brackets.
    text = _BRACKETS.sub(keep_list, _BRACKETS.sub(keep_list, text))
    return text.replace("\0", "(").replace("\1", ")")


def _is_list(brackets: re.Match[str], mentions: Sequence[Mention]) -> bool:
    inside = [mentions[ord(mark) - FIRST_MARK] for mark in _MARK.findall(brackets[1])]
    if not inside or not _LIST.fullmatch(brackets[1]):
        return False
    before = brackets.string[max(0, brackets.start() - 2) : brackets.start()].strip()[-1:]
    if not _MARK.match(before):
        return len(inside) > 1
    named, listed = mentions[ord(before) - FIRST_MARK], inside[0]
    alike = FAMILIES[kind_of(named.concept)] == FAMILIES[kind_of(listed.concept)]
    is_short = named.concept == listed.concept or listed.end - listed.start <= _LONGEST_SHORT_FORM
    return alike and (len(inside) > 1 or not is_short)
