"""Joins a sentence's phrases into a shallow tree.

Each node hangs from the one before it, unless grammar says otherwise: a verb hangs from its
subject, past whatever modifies that; the members of a list share one node; and an opening
phrase ("In asthma, ...") hangs from the verb's object. The way down the tree from one concept
to another is then the sentence with everything irrelevant to that pair left out.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from summarizer.extraction.lexicon import CODES, DOUBT, FAMILIES, QUESTION
from summarizer.extraction.phrases import Phrase

_NOT, _OF, _AND, _SUCH, _AKA = (CODES[name] for name in ("not", "of", "and", "such", "aka"))
_CLAUSE, _COLON, _NUMBER, _SHOW = (CODES[name] for name in ("clause", "colon", "number", "SHOW"))
_PEOPLE, _BE, _AFTER = CODES["people"], CODES["be"], CODES["after"]
_THERAPY, _THING, _OR, _GIVE = (CODES[name] for name in ("THERAPY", "thing", "or", "GIVE"))
# "... without causing cough" and "... by inhibiting renin" tell of the subject.
_MANNER = (CODES["without"], CODES["by"], CODES["during"])
_UNPROVEN = (_NOT + _BE + _SHOW, _BE + _NOT + _SHOW)
Links = Mapping[tuple[int, int], str]
_NO_LINKS: Links = {}

# These search the string of the phrases' tags.
_OPENING = re.compile(
    r"(?:s(?=[EGp]))?[pGE][^,V;:]*(?:,N(?=,N|,?cN(?:pN)*,))*(?:,?cN(?:pN)*(?=,))?,(?=[NipG].*(?:V|E[NTp]))"
)
_NEW_CLAUSE = re.compile(r"[Ni](?:[pc]N|\([^)]*\))*(?:V|E[NT]|E$)")
_LIST_GOES_ON = re.compile(r"(?:,N)*,?cN")
_SEPARATOR = re.compile(r"\)?(?:,?[cz]|,|\(z?)(?=N)")
_LATER_VERB = re.compile(r"[^ckwsT;:]*(?:V|EN)|(?:[^ckwsT;:]|cN)*V")


class Node:
    """A phrase or a list of them. `above` is the codes from the root down to its parent."""

    __slots__ = (
        "above",
        "codes",
        "family",
        "is_class",
        "links",
        "members",
        "mood",
        "parent",
        "tag",
    )

    def __init__(self, codes: str, tag: str, mood: int, parent: "Node | None") -> None:
        self.codes = codes
        self.tag = tag
        self.parent = parent
        self.mood: int = mood | parent.mood if parent else mood
        self.above: str = parent.above + parent.codes if parent else ""
        self.family = ""
        self.is_class = False
        self.members: Sequence[Phrase] = ()
        # How members stand to each other, where they are not just listed.
        self.links: Links = _NO_LINKS


def parse(phrases: list[Phrase]) -> list[Node]:
    """The nodes, each after its parent."""
    parser = _Parser()
    # "Two hours after ..." opens as "After ..." does.
    start = int(len(phrases) > 1 and phrases[0].codes == _NUMBER and phrases[1].codes == _AFTER)
    opening = _OPENING.match("".join([phrase.tag for phrase in phrases]), start)
    cut = opening.end() if opening else 0
    parser.read(phrases[cut:])
    if cut:
        parser.return_to_object()
        parser.read(phrases[start : cut - 1])
    return parser.nodes


class _Parser:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.phrases: list[Phrase] = []
        self.tags = ""
        self.last: Node | None = None
        self.subject: Node | None = None
        self.verb: Node | None = None
        self.clause_start = 0

    def read(self, phrases: list[Phrase]) -> None:
        self.phrases, self.tags = phrases, "".join([phrase.tag for phrase in phrases])
        index = 0
        while index < len(phrases):
            tag = self.tags[index]
            if tag == "N":
                index = self._noun(index)
                continue
            if tag in "VEG":
                self._verb(index)
            elif tag not in ",ck)":
                self._link(index)
            index += 1

    def return_to_object(self) -> None:
        for verb, following in zip(self.nodes, self.nodes[1:], strict=False):
            if verb.tag == "V" and verb.codes != _SHOW:
                self.last = following if following.tag == "N" else verb
                while self.last.tag != "V" and not self.last.family and self._only_child():
                    pass
                return

    def _only_child(self) -> bool:
        """Steps down from "the risk" to "of stroke"."""
        child = next((node for node in self.nodes if node.parent is self.last), None)
        if child and child.tag in "NpG":
            self.last = child
            return True
        return False

    def _add(self, codes: str, tag: str, mood: int, parent: Node | None) -> Node:
        node = Node(codes, tag, mood, parent)
        if mood & DOUBT:
            self._spread(QUESTION)
        self.nodes.append(node)
        self.last = node
        return node

    def _spread(self, mood: int) -> None:
        for node in self.nodes[self.clause_start :]:
            node.mood |= mood

    def _begin_clause(self, codes: str, mood: int, parent: Node | None) -> None:
        self.clause_start = len(self.nodes)
        self._add(codes, "s", mood, parent)
        self.subject = self.verb = None

    def _previous(self, index: int) -> str:
        return self.tags[index - 1] if index else ""

    def _link(self, index: int) -> None:
        phrase, tag = self.phrases[index], self.tags[index]
        following = self.tags[index + 1 : index + 2]
        if tag == "p":
            self._preposition(phrase, index, following)
        elif tag == "i":
            if not self.subject:
                self.subject = self._add("", "N", 0, self.last)
            elif following in ("V", "E"):
                self.verb = None
        elif tag == ";":
            self._begin_clause(_CLAUSE, 0, None)
        elif tag == ":":
            self._begin_clause(_COLON, 0, self.last)
        elif tag == "T":
            self._begin_clause(phrase.codes, 0, self.last)
        elif tag == "s" and (following not in "GEp" or phrase.mood):
            self._begin_clause(_CLAUSE, phrase.mood, None)
        elif tag == "w":
            self._add(phrase.codes, "w", 0, self._antecedent())
        else:
            self._preposition(phrase, index, following)

    def _preposition(self, phrase: Phrase, index: int, following: str) -> None:
        codes, mood, parent = phrase.codes or _SUCH, phrase.mood, self.last
        if index and self.tags[index - 1] in "ck":
            twin = self._climb(lambda node: node.codes == phrase.codes)
            codes = _NOT * (self.phrases[index - 1].codes == _NOT) + codes
            parent = twin.parent if twin else parent
        elif (
            following == "G"
            and self.verb
            and codes in _MANNER
            and self.phrases[index + 1].codes != _GIVE
        ):
            mood, parent = self.verb.mood, self.subject
        self._add(codes, "p", mood, parent)

    def _antecedent(self) -> Node | None:
        if self.last and self.last.family == "state":
            return self._climb(lambda node: node.codes.endswith(_PEOPLE)) or self.last
        return self.last

    def _climb(self, wanted: Callable[[Node], bool]) -> Node | None:
        """The nearest node above that is wanted, short of the verb."""
        node = self.last
        while node and node.tag not in "Vs":
            if wanted(node):
                return node
            node = node.parent
        return None

    def _verb(self, index: int) -> None:
        phrase, previous = self.phrases[index], self._previous(index)
        codes, mood = phrase.codes, phrase.mood
        if not (codes or self.nodes):
            return  # The "does" that opens a question.
        if previous == "c" and self._shares_negation(self.phrases[index - 1].codes, codes):
            codes = _NOT + codes
        if previous == "w" or (previous in ("c", "k") and not self.verb):
            twin = previous != "w" and self._climb(lambda node: node.tag == "G")
            self._add(codes, "G", mood, twin.parent if twin else self.last)
        elif not self._is_finite(index):
            self._add(codes, "G", mood, self._governor(index))
        else:
            if self.verb and previous == "c" and phrase.tag == "V" and _BE not in codes:
                mood |= self.verb.mood if self.verb.codes[-1:] != _SHOW else 0
                mood &= phrase.mood | ~QUESTION
            if not self.verb:
                self._spread(QUESTION if codes.endswith(_UNPROVEN) else mood & QUESTION)
            self.verb = self._add(codes, "V", mood, self.subject or self.last)

    def _shares_negation(self, conjunction: str, codes: str) -> bool:
        """True after "nor", and of the second verb in "did not prevent X or reduce Y"."""
        if conjunction == _OR and self.verb:
            return _NOT in self.verb.codes and _NOT not in codes
        return conjunction == _NOT

    def _is_finite(self, index: int) -> bool:
        """Tells "pain decreased with" from "pain treated with"."""
        if self.tags[index] != "E":
            return self.tags[index] == "V"
        previous, following = self._previous(index), self.tags[index + 1 : index + 2]
        if self.verb:
            return previous in ("c", "k") or (previous == "," and following == "N")
        if not self.subject:
            return False
        return following in ("N", "T") or not _LATER_VERB.match(self.tags, index + 1)

    def _governor(self, index: int) -> Node | None:
        previous = self._previous(index)
        if previous in ("c", "k"):
            twin = self._climb(lambda node: node.tag == "G")
            return twin.parent if twin else self.subject or self.last
        if previous == "," and self.verb and self.tags[index] == "G":
            return self.subject or self.last
        return self.last

    def _noun(self, index: int) -> int:
        phrase = self.phrases[index]
        if phrase.codes == _NUMBER and self._skip_number(index):
            return index + (2 if self._is_followed_by_of(index) else 1)
        parent = self._noun_parent(index)
        if _SEPARATOR.match(self.tags, index + 1):
            members, links, end = self._list(index)
            node = self._add(_list_codes(members), "N", phrase.mood | members[-1].mood, parent)
            node.members, node.links = members, links
            node.family = members[-1].family or phrase.family
        else:
            node, end = self._add(phrase.codes, "N", phrase.mood, parent), index + 1
            node.members, node.family = (phrase,), phrase.family
        if not self.subject and not self.verb:
            self.subject = node
        elif node.family and _names_a_class(node):
            node.is_class = True
            node.codes = _THERAPY if node.family == "agent" else _THING
        return end

    def _is_followed_by_of(self, index: int) -> bool:
        return index + 1 < len(self.phrases) and self.phrases[index + 1].codes == _OF

    def _skip_number(self, index: int) -> bool:
        """Passes over "by 20%" and the "12 of" of "12 of the patients"."""
        if self._is_followed_by_of(index):
            return True
        if self._previous(index) == "p" and self.last and self.last.tag == "p":
            self.last = self.last.parent
            return True
        return self.subject is not None

    def _noun_parent(self, index: int) -> Node | None:
        phrase, previous = self.phrases[index], self._previous(index)
        if previous not in (",", "c", "k") or not self.last:
            return self.last
        if self.verb and _NEW_CLAUSE.match(self.tags, index):
            self._begin_clause(_CLAUSE, 0, None)
            return self.last
        if previous == "," and not _LIST_GOES_ON.match(self.tags, index + 1):
            return self._add(_AKA, "p", 0, self.last)
        twin = self._climb(lambda node: node.tag == "N" and node.family == phrase.family)
        parent = twin.parent if twin else self.last.parent
        if self.phrases[index - 1].codes == _NOT:
            return self._add(_NOT, "p", 0, parent)
        return parent

    def _list(self, index: int) -> tuple[list[Phrase], Links, int]:
        """The noun phrases listed from here, their links, and where the list ends."""
        members = [self.phrases[index]]
        links: dict[tuple[int, int], str] = {}
        general = None
        end = index + 1
        while separator := _SEPARATOR.match(self.tags, end):
            at = separator.end()
            link = self._list_link(members, separator.group(), at)
            if not link:
                break
            member = self.phrases[at]
            if separator.group().startswith(")"):
                general = None
            if link == _SUCH:
                general = len(members) - 1
            if link == _AKA:
                links[len(members) - 1, len(members)] = _AKA
                for argument in (member if member.article else members[-1]).arguments:
                    argument.is_modifier = True
            elif general is not None:
                links[general, len(members)] = _SUCH
            if self.phrases[at - 1].codes == _NOT:
                for argument in member.arguments:
                    argument.lead = _NOT + argument.lead
            members.append(member)
            end = at + 1
        return members, links, end

    def _list_link(self, members: list[Phrase], separator: str, at: int) -> str:
        family = next((member.family for member in reversed(members) if member.family), "")
        member = self.phrases[at]
        alike = family == member.family or any(FAMILIES[a.kind] == family for a in member.arguments)
        if separator[-1] in "z(":
            return _SUCH if alike and family else ""
        if self.verb and self.last and self.last.tag != "w" and _NEW_CLAUSE.match(self.tags, at):
            return ""
        is_subject = not self.subject and self.tags[at + 1 : at + 2] in ("V", "E")
        if not (alike or is_subject) and (
            self._is_followed_by_of(at) or (family and member.family)
        ):
            return ""
        if separator[-1] == "c" or _LIST_GOES_ON.match(self.tags, at + 1) and not member.article:
            return _AND
        if alike and family:
            return _AKA if member.article or members[-1].article else _AND
        return "" if family or member.family or member.article else _AND


def _names_a_class(node: Node) -> bool:
    """True of "a diuretic" in "X is a diuretic that...": what follows is said of X."""
    link = node.parent
    named = link.parent if link and link.codes in (_BE, _AKA) else None
    if named and named.tag == "w":
        named = named.parent
    return named is not None and named.family == node.family and len(node.members) == 1


def _list_codes(members: list[Phrase]) -> str:
    """Each code once. A list that has a concept or a cue does not also count as a `thing`."""
    if len(members) == 1:
        return members[0].codes
    codes = "".join(dict.fromkeys("".join([member.codes for member in members])))
    return codes.replace(_THING, "").replace(_NUMBER, "") or codes
