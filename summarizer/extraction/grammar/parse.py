"""Joins a sentence's phrases into a shallow tree.

Each node hangs from the one before it, unless grammar says otherwise: a verb hangs from its
subject, past whatever modifies that; the members of a list share one node; and an opening
phrase ("In asthma, ...") hangs from the verb's object. The way down the tree from one concept
to another is then the sentence with everything irrelevant to that pair left out.
"""

import re
from collections.abc import Callable, Sequence

from summarizer.extraction.grammar import lists
from summarizer.extraction.grammar.lexicon import CODES, DOUBT, HEDGED, QUESTION
from summarizer.extraction.grammar.phrases import Phrase

_NOT, _OF, _SUCH, _AKA = (CODES[name] for name in ("not", "of", "such", "aka"))
_CLAUSE, _COLON, _NUMBER, _SHOW = (CODES[name] for name in ("clause", "colon", "number", "SHOW"))
_PEOPLE, _BE, _AFTER, _VERSUS = (CODES[name] for name in ("people", "be", "after", "versus"))
_THERAPY, _THING, _OR, _GIVE = (CODES[name] for name in ("THERAPY", "thing", "or", "GIVE"))
_TREAT = CODES["TREAT"]
# "... without causing cough" and "... by inhibiting renin" tell of the subject.
_MANNER = (CODES["without"], CODES["by"], CODES["during"])
_UNPROVEN = (_NOT + _BE + _SHOW, _BE + _NOT + _SHOW)
_NO_LINKS: lists.Links = {}

# These search the string of the phrases' tags.
_OPENING = re.compile(
    r"""(?:s(?=[EGp]))? [pGE] [^,V;:]*                  # In patients with asthma
    (?:,w[VE]p?N)?                                      # , which causes cough
    (?:,N(?=,N|,?cN(?:pN)*,))* (?:,?cN(?:pN)*(?=,))?    # , gout or eczema
    ,(?=[NipG].*(?:V|E[NTp]))                           # , and then a clause""",
    re.VERBOSE,
)
_REPORT = re.compile(r"[Nip]+[VE]T,?")  # Our data show that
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
        self.links = _NO_LINKS


def parse(phrases: list[Phrase]) -> list[Node]:
    """The nodes, each after its parent."""
    parser = _Parser()
    # "Two hours after ..." opens as "After ..." does.
    start = int(len(phrases) > 1 and phrases[0].codes == _NUMBER and phrases[1].codes == _AFTER)
    tags = "".join([phrase.tag for phrase in phrases])
    opening = _OPENING.match(tags, start)
    if not opening and (report := _REPORT.match(tags)):
        opening = _OPENING.match(tags, report.end())
        if opening:
            parser.read(phrases[: tags.index("T") + 1])
    if not opening:
        parser.read(phrases)
        return parser.nodes
    first = len(parser.nodes)
    parser.read(phrases[opening.end() :])
    parser.return_to_object(first, phrases[opening.start()].codes == _VERSUS)
    parser.read(phrases[opening.start() : opening.end() - 1])
    return parser.nodes


class _Parser:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.phrases: list[Phrase] = []
        self.tags = ""
        self.last: Node | None = None
        self.subject: Node | None = None
        self.earlier_subject: Node | None = None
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

    def return_to_object(self, first: int, for_a_rival: bool) -> None:
        """Moves to the main verb's object, and down from "the risk" to "of stroke".

        In "Compared with A, B raised the level of C", the rival of A is B and not C.
        """
        for index, verb in enumerate(self.nodes[first:-1], first):
            if verb.tag == "V" and verb.codes != _SHOW:
                self.last = verb
                if self.nodes[index + 1].tag == "N":
                    for node in self.nodes[index + 1 :]:
                        if for_a_rival and node.family == "agent":
                            break
                        if node.parent is self.last and node.tag in "NpG" and not self.last.family:
                            self.last = node
                return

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
        # "X is avoided because it causes...": a pronoun may bring the subject back.
        self.earlier_subject = None if mood else self.subject
        self.subject = self.verb = None

    def _previous(self, index: int) -> str:
        return self.tags[index - 1] if index else ""

    def _link(self, index: int) -> None:
        phrase, tag = self.phrases[index], self.tags[index]
        following = self.tags[index + 1 : index + 2]
        if tag == "p":
            self._preposition(phrase, index, following)
        elif tag == "i":
            if self.earlier_subject and not self.subject and self._previous(index) == "s":
                self.subject = self.last = self.earlier_subject
            elif not self.subject:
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
            # In "may prevent X and reduce Y" the hedge covers both verbs.
            if self.verb and previous == "c" and phrase.tag == "V" and _BE not in codes:
                mood |= self.verb.mood & HEDGED
            if not self.verb:
                # "Has not been shown" leaves a question; "not been shown to ..." denies.
                is_unproven = codes.endswith(_UNPROVEN) and not self.tags.startswith("G", index + 1)
                self._spread(QUESTION if is_unproven else mood & QUESTION)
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
        # In "rash in a child treated with X" it is the child who was treated.
        if not self.subject or (self.phrases[index].codes == _TREAT and following == "p"):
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
        end = index + 1
        if lists.SEPARATOR.match(self.tags, end):
            in_predicate = self.verb is not None and not (self.last and self.last.tag == "w")
            found = lists.read(self.phrases, self.tags, index, not self.subject, in_predicate)
            last, end = found.members[-1], found.end
            node = self._add(found.codes, "N", phrase.mood | last.mood, parent)
            node.members, node.links = found.members, found.links
            node.family = last.family or phrase.family
        else:
            node = self._add(phrase.codes, "N", phrase.mood, parent)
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
        if self.verb and lists.NEW_CLAUSE.match(self.tags, index):
            self._begin_clause(_CLAUSE, 0, None)
            return self.last
        if previous == "," and not lists.GOES_ON.match(self.tags, index + 1):
            return self._add(_AKA, "p", 0, self.last)
        twin = self._climb(lambda node: node.tag == "N" and node.family == phrase.family)
        parent = twin.parent if twin else self.last.parent
        if self.phrases[index - 1].codes == _NOT:
            return self._add(_NOT, "p", 0, parent)
        return parent


def _names_a_class(node: Node) -> bool:
    """True of "a diuretic" in "X is a diuretic that...": what follows is said of X."""
    link = node.parent
    named = link.parent if link and link.codes in (_BE, _AKA) else None
    if named and named.tag == "w":
        named = named.parent
    return named is not None and named.family == node.family and len(node.members) == 1
