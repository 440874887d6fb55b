"""What a few words of a question can be: a cue, a group of people, a qualifier or a concept."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from summarizer.records import Concept
from summarizer.summary.populations.kinds import GROUPS_BY_KEY, QUALIFIERS, is_own_concept
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.store import Sense
from summarizer.vocabulary.type_groups import CONDITION, GENE, INTERVENTION, MEDICINE, types

TABLES = Path(__file__).parent / "tables"
CONCEPT_KINDS = ("condition", "event", "medicine", "treatment", "test", "gene", "exposure")

_CUE_ROWS = read_table(TABLES / "cues.tsv")
_EVERYDAY_ROWS = read_table(TABLES / "everyday.tsv")
# The first row wins a word that two of them have.
_CUES = {spelling.key(w): row["kind"] for row in _CUE_ROWS[::-1] for w in row["words"].split("|")}
_EVERYDAY = {spelling.key(w): row for row in _EVERYDAY_ROWS for w in row["words"].split("|")}
VIEWS_USING = {row["kind"]: row["views"].split() for row in _CUE_ROWS}
_KINDS = (
    ("condition", CONDITION),
    ("gene", types("gngm")),
    ("test", types("diap lbpr lbtr mbrt")),
    ("exposure", types("inbe hops")),
    ("medicine", MEDICINE),
    ("treatment", INTERVENTION - types("hlca acty socb bhvr")),
)
_BODY = types("body")
_ADJECTIVES = ("ic", "al", "ar", "ary", "ous", "ile", "tive", "sive")
_GERMS = types("bact fngs virs")
# Anything shorter that a source lists, but no abstract uses, is some other word.
_SHORTEST_RARE_NAME = 5
_SELDOM = 5
# Too vague to be an answer, but often what a question weighs against a drug.
_SURGERY = "MESH:D013514"
_ARTICLES = ("a", "an", "the")


class Meaning(NamedTuple):
    """`kind` is a cue's, one of CONCEPT_KINDS, `group` or `qualifier`. `name` is a group's."""

    kind: str
    concept: Concept | None = None
    name: str = ""


def meaning_of(words: Sequence[str], vocabulary: Vocabulary, cased: bool = False) -> Meaning | None:
    """With `cased`, capitals tell ALL, the leukemia, from all."""
    text = " ".join(words)
    key = spelling.key(text)
    cue = _CUES.get(key)
    is_symbol = cased and cue == "filler" and len(text) > 1 and text.isupper()
    if group := GROUPS_BY_KEY.get(key):
        return Meaning("group", name=group.name)
    if cue and not is_symbol:
        return Meaning(cue)
    if key in QUALIFIERS:
        return Meaning("qualifier")
    if (row := _EVERYDAY.get(key)) and (found := vocabulary.lookup(row["concept"])):
        return Meaning(row["kind"] or kind_of(found[0]), found[0])
    if words[0].lower() in _ARTICLES:
        # "A gene" is not the A gene.
        return Meaning(cue) if cue else None
    concept = _concept(text, key, vocabulary)
    if not concept and len(text) <= _SHORTEST_RARE_NAME and text.endswith("s"):
        # UTIs, which ends like arthritis.
        concept = _concept(text[:-1], spelling.key(text[:-1]), vocabulary)
    if concept and not _is_composed(words, concept, vocabulary):
        # MeSH has CYP2C19 as an enzyme.
        is_gene = concept.type in GENE and any(c.type == "gngm" for c in vocabulary.lookup(text))
        return Meaning(
            "gene" if is_gene and spelling.is_symbol(text) else kind_of(concept), concept
        )
    return Meaning(cue) if cue else None


def is_name(key: str, vocabulary: Vocabulary) -> bool:
    """A quick test of whether some words, given by their key, can mean anything."""
    listed = key in _CUES or key in _EVERYDAY or key in GROUPS_BY_KEY or key in QUALIFIERS
    return listed or bool(vocabulary.senses(key))


def kind_of(concept: Concept) -> str:
    return next((kind for kind, own in _KINDS if concept.type in own), "")


def _concept(text: str, key: str, vocabulary: Vocabulary) -> Concept | None:
    usable = {sense.id for sense in vocabulary.senses(key) if _is_usable(sense, text, vocabulary)}
    senses = [c for c in vocabulary.lookup(text) if c.id in usable] if usable else []
    for germ in (c for c in senses[:1] if c.type in _GERMS):
        # What is treated is the infection.
        genus = germ.name.partition(" ")[0]
        senses += [c for name in (text, germ.name) for c in vocabulary.lookup(f"{name} infection")]
        senses += vocabulary.lookup(f"{genus} infections")
    clinical = [
        c for c in senses if kind_of(c) and (c.id == _SURGERY or not vocabulary.is_vague(c.id))
    ]
    if spelling.is_symbol(text.upper()):
        clinical.sort(key=lambda concept: not vocabulary.citations(concept.id))
    return next(iter(clinical), None)


def _is_usable(sense: Sense, text: str, vocabulary: Vocabulary) -> bool:
    """People type "copd" for COPD, but mean no kind of microscopy by "stem"."""
    if not sense.symbol:
        return sense.use in ("text", "context") or len(text) >= _SHORTEST_RARE_NAME
    if sense.symbol == spelling.symbol(text):
        return True
    is_common = vocabulary.citations(sense.id) > _SELDOM
    return (sense.use == "text" and (is_common or not text.isalpha() or len(text) > 4)) or (
        sense.use == "context" and is_common
    )


def is_modifier(word: str, vocabulary: Vocabulary) -> bool:
    """Whether an unknown word before a condition narrows it: knee pain, cervicogenic headache."""
    is_part = any(concept.type in _BODY for concept in vocabulary.lookup(word))
    return is_part or word.lower().endswith(_ADJECTIVES)


def _is_composed(words: Sequence[str], concept: Concept, vocabulary: Vocabulary) -> bool:
    """Whether a name says more than its concept does, as "childhood asthma" does than Asthma."""
    kinds = [_CUES.get(spelling.key(word), "") for word in words]
    if {"cause", "in"}.intersection(kinds) and spelling.key(concept.name) != spelling.key(
        " ".join(words)
    ):
        return "cause" in kinds or spelling.key(words[-1]) in GROUPS_BY_KEY
    for count in range(1, len(words)):
        first, rest = spelling.key(" ".join(words[:count])), " ".join(words[count:])
        if first in QUALIFIERS or first in GROUPS_BY_KEY:
            broader = _concept(rest, spelling.key(rest), vocabulary)
            wordings = QUALIFIERS.get(first) or GROUPS_BY_KEY[first].typed
            if broader and broader.type in CONDITION:
                return not is_own_concept(concept, broader, wordings)
    return False
