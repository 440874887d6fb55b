"""Finds noun phrases that share a role: "A, B and C", "drugs such as A", "A, a diuretic"."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from summarizer.extraction.grammar.lexicon import CODES, FAMILIES
from summarizer.extraction.grammar.phrases import Phrase

# These search the string of the phrases' tags.
SEPARATOR = re.compile(r"\)?(?:,?[cz]|,|\(z?)(?=N)")
GOES_ON = re.compile(r"(?:,N)*,?cN")
NEW_CLAUSE = re.compile(r"[Ni](?:[pc]N|\([^)]*\))*(?:V|E[NT]|E$)")

_NOT, _OF, _AND, _SUCH, _AKA = (CODES[name] for name in ("not", "of", "and", "such", "aka"))
_THING, _NUMBER, _OR = CODES["thing"], CODES["number"], CODES["or"]

# How two members, by their places in the list, stand to each other if not merely listed.
Links = Mapping[tuple[int, int], str]


class NounList(NamedTuple):
    members: Sequence[Phrase]
    links: Links
    end: int

    @property
    def codes(self) -> str:
        """Each code once. A list that has a concept or a cue does not also count as a `thing`."""
        if len(self.members) == 1:
            return self.members[0].codes
        codes = "".join(dict.fromkeys("".join([member.codes for member in self.members])))
        return codes.replace(_THING, "").replace(_NUMBER, "") or codes


def read(
    phrases: Sequence[Phrase], tags: str, start: int, is_subject: bool, in_predicate: bool
) -> NounList:
    """The list that begins at `start`. After a verb, "and" may begin a new clause instead."""
    members = [phrases[start]]
    links: dict[tuple[int, int], str] = {}
    general, is_denied = None, False
    end = start + 1
    while separator := SEPARATOR.match(tags, end):
        at = separator.end()
        if in_predicate and tags[at - 1] in "c," and NEW_CLAUSE.match(tags, at):
            break
        member, link = phrases[at], _link(members, phrases, tags, at, is_subject)
        if not link:
            break
        if link == _SUCH:
            general = len(members) - 1
        elif tags[end] == ")":
            general = None
        if link == _AKA:
            links[len(members) - 1, len(members)] = _AKA
            # What is said of "A, a diuretic" is said of A alone.
            for argument in (member if member.article else members[-1]).arguments:
                argument.is_modifier = True
        elif general is not None:
            links[general, len(members)] = _SUCH
        # In "A but not B or C", or "not B such as C", the denial covers C too.
        word = phrases[at - 1].codes
        is_denied = word == _NOT or (is_denied and (word == _OR or link == _SUCH))
        if is_denied:
            for argument in member.arguments:
                argument.lead = _NOT + argument.lead
        members.append(member)
        end = at + 1
    return NounList(members, links, end)


def _link(
    members: Sequence[Phrase], phrases: Sequence[Phrase], tags: str, at: int, is_subject: bool
) -> str:
    """How the phrase at `at` joins the list, or nothing if it does not."""
    family = next((member.family for member in reversed(members) if member.family), "")
    member, separator = phrases[at], tags[at - 1]
    alike = family == member.family or any(FAMILIES[a.kind] == family for a in member.arguments)
    if separator in "z(":
        return _SUCH if alike and family else ""
    ends_subject = is_subject and tags[at + 1 : at + 2] in ("V", "E")
    heads_phrase = at + 1 < len(phrases) and phrases[at + 1].codes == _OF
    if not (alike or ends_subject) and (heads_phrase or (family and member.family)):
        return ""
    if separator == "c" or (GOES_ON.match(tags, at + 1) and not member.article):
        return _AND
    if alike and family:
        return _AKA if member.article or members[-1].article else _AND
    return "" if family or member.family or member.article else _AND
