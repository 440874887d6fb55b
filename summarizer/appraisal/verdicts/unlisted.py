"""Proposes names for a tested treatment that the vocabulary lacks; the judge picks among them.

They are coined words (a drug's stem, a code name), the title's phrases, and the arms that people
were assigned to.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path

from summarizer.linking.abbreviations import definitions
from summarizer.records import Citation, Concept, Mention
from summarizer.tables import read_table
from summarizer.vocabulary.type_groups import CONDITION, types

PREFIX = "TEXT:"
DRUG, OTHER = "phsu", "topp"

_WORDS = {
    kind: [word for row in rows for word in row["words"].split()]
    for kind, rows in groupby(
        read_table(Path(__file__).parent / "tables/name_words.tsv"), lambda row: row["kind"]
    )
}
_BREAKS = frozenset(_WORDS["breaks"])
_GENERIC = frozenset(_WORDS["generic"])
_STEMS = tuple(_WORDS["stems"])
_MEASURES = frozenset(_WORDS["measures"])
_WORD = re.compile(r"\w[\w'’/+‐-]*")
_CODE_NAME = re.compile(
    r"(?!NCT|ISRCTN|ACTRN|CRD|UMIN|NTR|DRKS|KCT)[A-Z][A-Za-z]{0,4}-?\d{3,7}[A-Z]?"
)
_LETTERS = re.compile(r"[^\W\d]{3}")
# No name ends in an adjective, a duration, a dose or a registry number.
_NOT_A_HEAD = re.compile(
    r"\w{3}(?:ly|[^e]ed|ical|ional|tive|tic)$|\d-(?:year|month|week|day)$|^mg/|\d{8}"
)
_ASSIGNED = re.compile(
    r"(?:randomi[sz]ed|assigned|allocated)(?: \([^()]{1,20}\))? to"
    r"(?: (?:receive|undergo|either|an?|the))* "
)
_NOT_TREATMENTS = CONDITION | types("people")
_LONGEST = 6
_SHORTEST_COINED = 7
_ARM_REACH = 90

Span = tuple[int, int]


def unlisted_treatments(
    citation: Citation, mentions: Sequence[Mention], known: Collection[Concept]
) -> list[list[Mention]]:
    """Each name as its mentions, which overlap no condition and no `known` treatment."""
    text = citation.text
    taken = bytearray(len(text))
    linked = {(m.start, m.end) for m in mentions}
    for m in mentions:
        if m.concept in known or m.concept.type in _NOT_TREATMENTS:
            taken[m.start : m.end] = b"\1" * (m.end - m.start)
    arms = (_phrases(text, m.end(), m.end() + _ARM_REACH, taken) for m in _ASSIGNED.finditer(text))
    spans = chain(_phrases(text, 0, len(citation.title), taken), *(list(arm)[:1] for arm in arms))
    phrases = [text[start:end] for start, end in spans if (start, end) not in linked]
    coined = list(_coined(text, len(citation.title), mentions))
    names = [(name, DRUG) for name in coined] + [(name, OTHER) for name in phrases]
    short_forms = {
        text[d.long_start : d.long_end].lower(): d.short
        for d in (definitions(text) if names else ())
    }
    spelt_out = {short: long for long, short in short_forms.items()}
    names = [(spelt_out.get(name, name) if kind == OTHER else name, kind) for name, kind in names]
    found = (_mentions(text, name, kind, short_forms, taken) for name, kind in names)
    return list(filter(None, found))


def is_phrase(concept: Concept) -> bool:
    """Whether it is an unlisted name that does not look like a drug's."""
    return concept.id.startswith(PREFIX) and concept.type == OTHER


def _coined(text: str, title_end: int, mentions: Sequence[Mention]) -> Iterator[str]:
    """Unlinked words that look like a drug's name, if they recur or are in the title."""
    linked = {word.lower() for m in mentions for word in _WORD.findall(text, m.start, m.end)}
    counts: Counter[str] = Counter()
    for word in _WORD.finditer(text):
        name = word[0].lower()
        stemmed = len(name) >= _SHORTEST_COINED and name.endswith(_STEMS) and name.isalpha()
        if (stemmed or _CODE_NAME.fullmatch(word[0])) and name not in linked:
            counts[name if stemmed else word[0]] += 1 + (word.start() < title_end)
    return (name for name, count in counts.most_common() if count > 1)


def _phrases(text: str, start: int, end: int, taken: bytearray) -> Iterator[Span]:
    """Runs of words between small words and punctuation, with no condition or treatment in them."""
    runs: list[list[re.Match[str]]] = [[]]
    for word in _WORD.finditer(text, start, end):
        ends_run = word[0].lower() in _BREAKS or word[0].isdecimal()
        if runs[-1] and (ends_run or text[runs[-1][-1].end() : word.start()] != " "):
            runs.append([])
        if not ends_run:
            runs[-1].append(word)
    for run in runs:
        # In "asthma education programme" the name follows the condition.
        last = max((n for n, word in enumerate(run) if any(taken[slice(*word.span())])), default=-1)
        words = [word[0].lower() for word in run[last + 1 :]]
        if _could_name(words):
            yield run[last + 1].start(), run[-1].end()


def _could_name(words: Sequence[str]) -> bool:
    telling = [word for word in words if word not in _GENERIC and _LETTERS.search(word)]
    ends_as_noun = telling and words[-1] not in _MEASURES and not _NOT_A_HEAD.search(words[-1])
    return bool(ends_as_noun) and len(words) <= _LONGEST


def _mentions(
    text: str, name: str, kind: str, short_forms: dict[str, str], taken: bytearray
) -> list[Mention]:
    forms = [f"(?i:{re.escape(name)})"]
    forms += [re.escape(short) for long, short in short_forms.items() if name.lower() in long]
    spans = [
        found.span()
        for found in re.finditer(rf"(?<!\w)(?:{'|'.join(forms)})(?!\w)", text)
        if not any(taken[slice(*found.span())])
    ]
    for start, end in spans:
        taken[start:end] = b"\1" * (end - start)
    # Titles capitalise every word, so the form with fewest capitals is the name.
    spelt = (text[start:end] for start, end in spans if text[start:end].lower() == name.lower())
    name = max(spelt, default=name)
    key = "-".join(re.findall(r"[^\W_]+", name.lower()))
    concept = Concept(PREFIX + key, name[0].upper() + name[1:], kind)
    return [Mention(concept, start, end) for start, end in spans]
