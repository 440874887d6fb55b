"""Cuts a sentence into noun phrases, verb groups and the small words between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from summarizer.extraction.grammar import patterns
from summarizer.extraction.grammar.lexicon import (
    CODES,
    FAMILIES,
    PATH_CODES,
    Word,
    kind_of,
    look_up,
)
from summarizer.records import Mention

_THING, _VERB, _NUMBER, _BE, _HAVE = (CODES[n] for n in ("thing", "verb", "number", "be", "have"))
_THERAPY, _FLUID, _DRUG = CODES["THERAPY"], CODES["fluid"], CODES["drug"]
_WHICH, _NON, _CAUSE = CODES["which"], CODES["non"], CODES["CAUSE"]
# "X-induced", "X-mediated" and "X-resistant" name something other than X.
_AGENCY = set(patterns.codes("CAUSE AFFECT ASSOCIATE RESIST"))
# In "the analgesic effect of" there is no drug.
_AS_ADJECTIVE = set(patterns.codes("AFFECT EFFECTIVE RESPOND"))
# A modifier, then a head through which it is still meant: "insulin injection", "obese women".
_TRANSPARENT = {
    modifier + head
    for modifiers, heads in (
        ("Substance therapy", "therapy regimen route device"),
        ("Agent", "Being"),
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
        # "Causes", "increase": a verb after a subject or an auxiliary, otherwise a noun.
        (r"a(?:(?<=[xwi]a)|(?<=[xt]ra)|(?<=[tm,T)]a)(?=[dAmnj#])|(?<=[nck#u]a)(?=[dAmj]))", "v"),
        (r"a(?<=ma)(?=p)(?!.*[vbhxe])", "v"),
        # An unknown word in -s between two concepts: "X corrects Y".
        (r"S(?<=mS)(?=[dAm])(?!.*[vbhxe])", "v"),
        (r"[aS]", "n"),
        # "X prevented Y induced Z", with the hyphen left out.
        (r"I(?:(?<=[pve]mI)|(?<=[pve]mcmI))(?=[mnj])", "-"),
        (r"I", "e"),
        # "That" before a verb is "which".
        (r"T(?:(?=r*[vbhx]|[ea][dAp])|(?<=[mn]T)(?=[ea]))", "w"),
        # "A reduced risk", "the dosing", "significantly less": no verbs here.
        (r"y(?<=py)(?=m)", "j"),
        (r"y", "g"),
        (r"e(?:(?<=[dApjveg(tT]e)|(?<=^e)|(?<=pjce))(?=[nmje-])", "j"),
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
    # The index of its phrase in the sentence.
    phrase: int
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


def phrases(tokens: list[str], mentions: Sequence[Mention]) -> list[Phrase]:
    """The tokens and mentions are those that `masking.tokens` gives."""
    words, remaining = look_up(tokens), iter(mentions)
    tags = "".join([word.tag for word in words])
    for pattern, tag in _RETAGGING:
        tags = pattern.sub(tag, tags)
    found: list[Phrase] = []
    for chunk in _CHUNK.finditer(tags):
        own, own_tags = words[chunk.start() : chunk.end()], chunk[0]
        if "m" in own_tags:
            found.append(_noun_phrase(own, own_tags, remaining, len(found)))
        else:
            found.append(_plain_phrase(chunk.lastgroup, own_tags, *own))
    return found


@lru_cache(maxsize=1 << 14)
def _plain_phrase(kind: str | None, tags: str, *words: Word) -> Phrase:
    """Phrases without a mention repeat, and are shared: nothing may change them."""
    if kind == "N":
        return _noun_phrase(words, tags, iter(()), 0)
    if kind:
        return _verb_group(kind, words)
    (word,) = words
    return Phrase(
        tags.replace("t", "p"), _WHICH if word.tag == "T" != tags else word.codes, word.mood
    )


def _noun_phrase(
    words: Sequence[Word], tags: str, mentions: Iterator[Mention], index: int
) -> Phrase:
    """Its codes are those of its cues and its last mention; a head that has none is a `thing`.

    `lead` gathers the cues that bear on the next mention, and `every` all codes in order.
    """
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
            arguments.append(Argument(mention, kind, lead, "", len(every), index))
            family, codes, head = FAMILIES[kind], PATH_CODES[kind], ""
            own = (own if codes == _THERAPY else lead) + codes
            # "Serum insulin" is a measurement, so the fluid bears on what follows.
            lead = lead.removesuffix(_NON) + codes * (codes == _FLUID)
        elif tag == "-" and codes == _CAUSE and not arguments:
            # "Drug-induced" names its own cause, which is none of the sentence's concepts.
            continue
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


def _verb_group(tag: str, words: Sequence[Word]) -> Phrase:
    """`be` stays only in a passive or as the main verb, and `have` only as the main verb."""
    codes, mood = "", 0
    for word in words:
        codes += word.codes
        mood |= word.mood
    last = words[-1]
    if last.tag in "vegqaISy":
        codes = codes.replace(_HAVE, "") + ("" if last.codes or last.mood else _VERB)
        if last.tag in "gy":
            codes = codes.replace(_BE, "")
    return Phrase(tag, codes, mood)
