"""Cuts a sentence into noun phrases, verb groups and the small words between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from summarizer.extraction import patterns
from summarizer.extraction.lexicon import (
    CODES,
    FAMILIES,
    FIRST_MARK,
    LAST_MARK,
    PATH_CODES,
    Word,
    kind_of,
    look_up,
)
from summarizer.records import Mention, Sentence

_MARKS = f"{chr(FIRST_MARK)}-{chr(LAST_MARK)}"
_MARK = re.compile(f"[{_MARKS}]")
_TOKEN = re.compile(
    rf"[a-z]{{2,}}+(?!\w|'t)|[{_MARKS},;:()%+&]|\d+(?:[.,·]\d+)*\w*|(?:[a-z]\.)+[a-z]\b|[a-z]{{2,6}}?(?=n't)|n't"
    rf"|\w+|-(?<=[\w{_MARKS}]-)\w+|/(?<=[{_MARKS}]/)(?=[{_MARKS}])"
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LIST = re.compile(rf"(?:[{_MARKS}\W\d]|\b(?:and|or|e\.?g|i\.?e|such as|including|mg|n)\b)+")
_FULL_STOP = re.compile(r"(?<!\bvs)\. ")
_PLAIN = {"‐": "-", "‑": "-", "’": "'", "—": ",", "?": ":", "--": ":"}
_THING, _VERB, _NUMBER, _BE, _HAVE = (CODES[n] for n in ("thing", "verb", "number", "be", "have"))
_THERAPY, _FLUID, _DRUG = CODES["THERAPY"], CODES["fluid"], CODES["drug"]
_WHICH, _NON = CODES["which"], CODES["non"]
# In "the analgesic effect of" there is no drug.
# "X-induced", "X-mediated" and "X-resistant" name something other than X.
_AGENCY = set(patterns.codes("CAUSE AFFECT ASSOCIATE RESIST"))
_AS_ADJECTIVE = {CODES["AFFECT"], CODES["EFFECTIVE"], CODES["RESPOND"]}
# A modifier, then a head through which it is still meant: "insulin injection", "obese women".
_TRANSPARENT = {
    modifier + head
    for modifiers, heads in (
        ("Substance therapy", "therapy regimen route device"),
        ("Disorder", "Disorder Being"),
    )
    for modifier in patterns.codes(modifiers)
    for head in patterns.codes(heads)
}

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
        (r"T(?:(?=r*[vbhx]|[ea][dAp])|(?<=[mn]T)(?=[ea]))", "w"),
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
    words = look_up(_TOKEN.findall(text))
    tags = "".join([word.tag for word in words])
    for pattern, tag in _RETAGGING:
        tags = pattern.sub(tag, tags)
    remaining = (mentions[ord(mark) - FIRST_MARK] for mark in _MARK.findall(text))
    found = []
    for chunk in _CHUNK.finditer(tags):
        start, end = chunk.span()
        kind = chunk.lastgroup
        if kind == "N":
            found.append(_noun_phrase(words[start:end], chunk[0], remaining))
        elif kind:
            found.append(_verb_group(kind, words[start:end]))
        else:
            found.append(_small_word(chunk[0], words[start]))
    return found


def _mask(sentence: Sentence, mentions: Sequence[Mention]) -> str:
    text = _MARK.sub(" ", sentence.text)
    pieces, done = [], 0
    for index, mention in enumerate(mentions):
        gap = text[done : mention.start - sentence.start]
        # Two drugs with a hyphen between are a list.
        if gap == "-" and kind_of(mention.concept) == _DRUG == kind_of(mentions[index - 1].concept):
            gap = "/"
        pieces += gap, chr(FIRST_MARK + index)
        done = mention.end - sentence.start
    text = ("".join(pieces) + text[done:]).lower()
    if sentence.role == "title":
        text = _FULL_STOP.sub(":", text)
    for mark, plain in _PLAIN.items():
        text = text.replace(mark, plain)
    return text


def _drop_asides(text: str, mentions: Sequence[Mention]) -> str:
    """Removes brackets of doses, statistics and abbreviations, and keeps those that list things."""

    def keep_list(brackets: re.Match[str]) -> str:
        inside = _MARK.findall(brackets[1])
        if not inside or not _LIST.fullmatch(brackets[1]):
            return ""
        listed = mentions[ord(inside[0]) - FIRST_MARK]
        before = brackets.string[max(0, brackets.start() - 2) : brackets.start()].strip()[-1:]
        if not _MARK.match(before):
            return f"\0{brackets[1]}\1" if len(inside) > 1 else ""
        named = mentions[ord(before) - FIRST_MARK]
        alike = FAMILIES[kind_of(named.concept)] == FAMILIES[kind_of(listed.concept)]
        is_short_form = named.concept == listed.concept or listed.end - listed.start < 6
        return f"\0{brackets[1]}\1" if alike and (len(inside) > 1 or not is_short_form) else ""

    if "(" not in text and "[" not in text:
        return text
    for _depth in range(2):
        text = _BRACKETS.sub(keep_list, text)
    return text.replace("\0", "(").replace("\1", ")")


def _noun_phrase(words: list[Word], tags: str, mentions: Iterator[Mention]) -> Phrase:
    """Its codes are those of its cues and its last mention; a head that has none is a `thing`."""
    arguments: list[Argument] = []
    own = lead = every = head = family = ""
    moods = 0
    for (_, codes, mood), tag in zip(words, tags, strict=True):
        moods |= mood
        if tag == "m":
            mention = next(mentions)
            kind = kind_of(mention.concept)
            if arguments:
                arguments[-1].is_modifier |= arguments[-1].kind + kind not in _TRANSPARENT
            arguments.append(Argument(mention, kind, lead, "", len(every)))
            family, codes, head = FAMILIES[kind], PATH_CODES[kind], ""
            own = (own if codes == _THERAPY else lead) + codes
            lead = lead.removesuffix(_NON) + codes * (codes == _FLUID)
        elif codes:
            if codes in _AS_ADJECTIVE:
                own = own.removesuffix(_DRUG)
            if tag != "-" or not arguments:
                lead += codes
            elif codes in _AGENCY:
                arguments[-1].is_modifier = True
            own, head, family = own + codes, "", family or FAMILIES.get(codes, "")
        elif tag == "n" or (tag in "j-" and not own):
            head = _THING
        # "Non-" and "post-" bear on the next word alone.
        if codes != _NON:
            own, lead = own.removesuffix(_NON), lead.removesuffix(_NON)
        every += codes
    for argument in arguments:
        argument.tail = every[argument.position + 1 :] + head
    return Phrase("N", own + head or _NUMBER, moods, family, tags[0] in "dA", arguments)


@cache
def _small_word(tag: str, word: Word) -> Phrase:
    return Phrase(
        "p" if tag == "t" else tag,
        _WHICH if tag == "w" and word.tag == "T" else word.codes,
        word.mood,
    )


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
