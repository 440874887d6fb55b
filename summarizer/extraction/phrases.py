"""Cuts a sentence into noun phrases, verb groups and the small words between them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from summarizer.extraction import patterns
from summarizer.extraction.lexicon import (
    CODES,
    FAMILIES,
    PATH_CODES,
    PHRASES,
    WORDS,
    Word,
    kind_of,
    look_up,
)
from summarizer.records import Mention, Sentence

# While a sentence is cut up, each mention is one character of the private-use area.
_FIRST_MARK = 0xE000
_MARKS = "\ue000-\uf8ff"
_MARK = re.compile(f"[{_MARKS}]")
_TOKEN = re.compile(
    rf"[{_MARKS}]|\d[\d.,·]*\d\w*|(?:[a-z]\.)+[a-z]\b|n't|(?:(?<=[\w{_MARKS}])-)?\w+|[,;:()%+&]"
    rf"|(?<=[{_MARKS}])/(?=[{_MARKS}])"
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LIST = re.compile(rf"(?:[{_MARKS}\W\d]|\b(?:and|or|e\.?g|i\.?e|such as|including|mg|n)\b)+")
_FULL_STOP = re.compile(r"(?<!\bvs)\. ")
_PLAIN = str.maketrans({"‐": "-", "‑": "-", "’": "'", "—": ",", "?": ":"})
_THING, _VERB, _NUMBER, _BE, _HAVE = (CODES[n] for n in ("thing", "verb", "number", "be", "have"))
_THERAPY, _FLUID = CODES["THERAPY"], CODES["fluid"]
# In "the analgesic effect of" there is no drug.
_CLASS_AS_ADJECTIVE = re.compile(
    f"{CODES['drug']}(?=[{CODES['AFFECT']}{CODES['EFFECTIVE']}{CODES['RESPOND']}])"
)
# A modifier, then a head through which it is still meant: "insulin injection", "obese women".
_TRANSPARENT = {
    modifier + head
    for modifiers, heads in (
        ("Substance therapy", "drug protein therapy regimen device"),
        ("disorder", "disorder Being"),
        ("Being", "Being"),
        ("Body", "Body"),
    )
    for modifier in patterns.codes(modifiers)
    for head in patterns.codes(heads)
}
_THAT = {"w": CODES["which"], "n": _THING}

# Context settles a word's class. Each pattern matches one tag (see `lexicon._TAGS`; m is a
# mention), which becomes the tag beside it.
_RETAGGING = [
    (re.compile(pattern), tag)
    for pattern, tag in (
        (r"a(?:(?<=[xwi]a)|(?<=[xt]ra)|(?<=[tm,T)]a)(?=[dAmnj#])|(?<=[nck#u]a)(?=[dAmj]))", "v"),
        (r"a(?<=ma)(?=p)(?!.*[vbhxe])", "v"),
        (r"a", "n"),
        # "X prevented Y induced Z", with the hyphen left out.
        (r"I(?:(?<=[pve]mI)|(?<=[pve]mcmI))(?=[mnj])", "-"),
        (r"I", "e"),
        (r"T(?=r*[vbhx]|e[dAp])", "w"),
        (r"T(?=p)", "n"),
        (r"e(?:(?<=[dApjveg(tT]e)|(?<=^e))(?=[nmje-])", "j"),
        (r"g(?<=[dAj]g)", "n"),
        (r"g(?<!bg)(?![dAnmj#pteT])", "n"),
        (r"r(?<![xbh]r)(?!r*[vegbq])", "j"),
    )
]
_CHUNK = re.compile(
    r"(?P<N>[dA]*[nmj#u-]+|[dA]+)"
    r"|(?P<G>r*t(?:r*[bh])*r*[veq]|r*t[bh]|r*[gq])"
    r"|(?P<V>r*[xbh][xbhr]*[vegq]?|r*v)"
    r"|(?P<E>r*e)"
    r"|."
)


@dataclass(slots=True)
class Argument:
    """A mention in its noun phrase, with the cues that stand before and after it there."""

    mention: Mention
    kind: str
    lead: str
    tail: str
    position: int
    # True of "liver" in "liver enzymes": what is said of the phrase is not said of it.
    is_modifier: bool = False


@dataclass(slots=True)
class Phrase:
    """`tag` is N for a noun phrase, V for a finite verb group, E for a past form that may be a
    participle, G for any other verb group, and otherwise the tag of its one word.
    """

    tag: str
    codes: str
    mood: int = 0
    family: str = ""
    article: bool = False
    arguments: list[Argument] = field(default_factory=list)


def phrases(sentence: Sentence, mentions: Sequence[Mention]) -> list[Phrase]:
    """`mentions` are the sentence's own, in order, and each has a kind."""
    text = _drop_asides(_mask(sentence, mentions), mentions)
    words, slots = _words(_TOKEN.findall(text), mentions)
    tags = "".join([word.tag for word in words])
    for pattern, tag in _RETAGGING:
        tags = pattern.sub(tag, tags)
    if "that" in text:
        words = [
            Word(tag, _THAT[tag]) if word.tag == "T" != tag else word
            for word, tag in zip(words, tags, strict=True)
        ]
    found = []
    for chunk in _CHUNK.finditer(tags):
        start, end = chunk.span()
        if chunk.lastgroup == "N":
            found.append(_noun_phrase(words, tags, slots, start, end))
        elif chunk.lastgroup:
            found.append(_verb_group(chunk.lastgroup, words[start:end]))
        else:
            word = words[start]
            found.append(Phrase(tags[start].replace("t", "p"), word.codes, word.mood))
    return found


def _mask(sentence: Sentence, mentions: Sequence[Mention]) -> str:
    text = _MARK.sub(" ", sentence.text)
    pieces, done = [], 0
    for index, mention in enumerate(mentions):
        pieces += text[done : mention.start - sentence.start], chr(_FIRST_MARK + index)
        done = mention.end - sentence.start
    text = ("".join(pieces) + text[done:]).lower().replace("--", ":")
    if sentence.role == "title":
        text = _FULL_STOP.sub(":", text)
    return text.replace("?", ":") if text.isascii() else text.translate(_PLAIN)


def _drop_asides(text: str, mentions: Sequence[Mention]) -> str:
    """Removes brackets of doses, statistics and abbreviations, and keeps those that list things."""

    def keep_list(brackets: re.Match[str]) -> str:
        inside = _MARK.findall(brackets[1])
        if not inside or not _LIST.fullmatch(brackets[1]):
            return ""
        listed = mentions[ord(inside[0]) - _FIRST_MARK]
        before = brackets.string[max(0, brackets.start() - 2) : brackets.start()].strip()[-1:]
        if not _MARK.match(before):
            return f"\0{brackets[1]}\1" if len(inside) > 1 else ""
        named = mentions[ord(before) - _FIRST_MARK]
        alike = FAMILIES[kind_of(named.concept)] == FAMILIES[kind_of(listed.concept)]
        is_short_form = named.concept == listed.concept or listed.end - listed.start < 6
        return f"\0{brackets[1]}\1" if alike and (len(inside) > 1 or not is_short_form) else ""

    if "(" not in text and "[" not in text:
        return text
    for _depth in range(2):
        text = _BRACKETS.sub(keep_list, text)
    return text.replace("\0", "(").replace("\1", ")")


def _words(tokens: list[str], mentions: Sequence[Mention]) -> tuple[list[Word], dict[int, Mention]]:
    """The words that matter, and the mention that each `m` among them stands for."""
    words: list[Word] = []
    slots = {}
    bare = [token.lstrip("-") for token in tokens]
    resume = 0
    for index, pair in enumerate(zip(bare, [*bare[1:], ""], strict=False)):
        if index < resume:
            continue
        token = tokens[index]
        if "\ue000" <= token <= "\uf8ff":
            slots[len(words)] = mention = mentions[ord(token) - _FIRST_MARK]
            words.append(Word("m", kind_of(mention.concept)))
            continue
        word = look_up(token)
        if pair in PHRASES:
            for end in range(index + PHRASES[pair], index + 1, -1):
                if entry := WORDS.get(" ".join(bare[index:end])):
                    word, resume = entry, end
                    break
        if word.tag:
            words.append(word)
    return words, slots


def _noun_phrase(
    words: list[Word], tags: str, slots: dict[int, Mention], start: int, end: int
) -> Phrase:
    """Its codes are those of its cues and its last mention; a head that has none is a `thing`."""
    phrase = Phrase("N", "", 0, "", words[start].tag in "dA", [])
    lead = every = head = ""
    for index in range(start, end):
        _, codes, mood = words[index]
        tag = tags[index]
        phrase.mood |= mood
        if tag == "m":
            phrase.arguments.append(Argument(slots[index], codes, lead, "", len(every)))
            phrase.family, codes, head = FAMILIES[codes], PATH_CODES[codes], ""
            phrase.codes = (phrase.codes if codes == _THERAPY else lead) + codes
            lead += codes * (codes == _FLUID)
        elif codes:
            lead += codes * (tag != "-" or not phrase.arguments)
            phrase.codes += codes
            phrase.family = phrase.family or FAMILIES.get(codes, "")
            head = ""
        elif tag in "nge" or (tag in "j-" and not phrase.codes):
            head = _THING
        every += codes
    for argument in phrase.arguments:
        argument.tail = every[argument.position + 1 :] + head
    for argument, modified in pairwise(phrase.arguments):
        argument.is_modifier = argument.kind + modified.kind not in _TRANSPARENT
    phrase.codes = _CLASS_AS_ADJECTIVE.sub("", phrase.codes) + head or _NUMBER
    return phrase


def _verb_group(tag: str, words: list[Word]) -> Phrase:
    """`be` stays only in a passive or as the main verb, and `have` only as the main verb."""
    codes, mood = "", 0
    for word in words:
        codes += word.codes
        mood |= word.mood
    last = words[-1]
    if last.tag in "vegqaI":
        codes = codes.replace(_HAVE, "") + ("" if last.codes or last.mood else _VERB)
        if last.tag == "g":
            codes = codes.replace(_BE, "")
    return Phrase(tag, codes, mood)
