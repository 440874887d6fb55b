"""The path between two concepts of a sentence: what rules match and the scorer weighs."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from summarizer.extraction.grammar.lexicon import CODES, FAMILIES
from summarizer.extraction.grammar.parse import Node
from summarizer.extraction.grammar.phrases import Argument

# How many codes a relation reaches across, and how many it sees on either side.
_MAX_CODES_BETWEEN = 18
_CONTEXT = 8

_UP, _JOINED, _AND = CODES["up"], CODES["joined"], CODES["and"]
_WITH, _PLACEBO = CODES["with"], CODES["placebo"]


class Place(NamedTuple):
    """Where an argument stands. `before` is the way down to it; `after` is what follows it."""

    argument: Argument
    node: Node
    member: int
    lead: str
    tail: str
    before: str
    after: str


class Path(NamedTuple):
    """`climb` is the codes passed on the way up from `first`, where `second` is not below it."""

    first: Place
    second: Place
    between: str
    climb: str = ""

    def line(self) -> str:
        """What a pattern is matched against. Most patterns fail on `between`, so it comes first."""
        return f"{self.between}\n{self.first.before}\n{self.second.after}"


def paths(places: list[Place], kinds: Container[str]) -> Iterator[Path]:
    """The paths between nearby arguments of one clause whose two kinds are among `kinds`."""
    for index, first in enumerate(places, 1):
        concept, kind = first.argument.mention.concept, first.argument.kind
        is_apposed = first.argument.is_modifier and not first.argument.tail
        reaches_out = not (first.node.is_class or is_apposed)
        for second in places[index:]:
            argument = second.argument
            if kind + argument.kind not in kinds or concept == argument.mention.concept:
                continue
            if first.node is second.node:
                path: Path | None = Path(first, second, _within_node(first, second))
            else:
                path = _path(first, second) if reaches_out and not argument.is_modifier else None
            if path and len(path.between) <= _MAX_CODES_BETWEEN:
                yield path


def places_in(nodes: list[Node]) -> list[Place]:
    places = []
    codes = [node.codes for node in nodes]
    for order, node in enumerate(nodes, 1):
        if not node.family:
            continue
        following = "".join(codes[order : order + _CONTEXT])
        # A verb that follows is part of this phrase's story only if it hangs from it.
        if order < len(nodes) and nodes[order].tag in "VG" and nodes[order].parent is not node:
            following = _UP + following
        is_list = len(node.members) > 1
        for member, phrase in enumerate(node.members):
            for argument in phrase.arguments:
                lead, tail = argument.lead, argument.tail
                if is_list:
                    lead = lead or _shared_lead(node, member)
                    tail = tail or _shared_tail(node, member, argument)
                    if _PLACEBO in node.codes and FAMILIES[argument.kind] == "agent":
                        tail += _WITH + _PLACEBO
                before = (node.above + lead)[-_CONTEXT:]
                places.append(
                    Place(
                        argument,
                        node,
                        member,
                        lead,
                        tail,
                        before,
                        (tail + following)[:_MAX_CODES_BETWEEN],
                    )
                )
    return places


def _shared_tail(node: Node, member: int, argument: Argument) -> str:
    """In "diabetic and hypertensive patients" both words modify the last noun."""
    last = node.members[-1]
    if member == len(node.members) - 1 or not last.arguments or node.links or last.article:
        return ""
    model = last.arguments[0]
    return model.tail if FAMILIES[model.kind] == FAMILIES[argument.kind] else ""


def _shared_lead(node: Node, member: int) -> str:
    """In "less nausea and vomiting" the first word modifies both nouns."""
    first = node.members[0].arguments
    return first[0].lead if member and first else ""


def _path(first: Place, second: Place) -> Path | None:
    """None if the first lies under another verb than the second."""
    above = []
    top: Node | None = second.node
    while top and top is not first.node:
        above.append(top)
        top = top.parent
    turn = ""
    if not top:
        top, turn = first.node, _UP
        while top and top not in above:
            top = None if top.tag == "V" else top.parent
        if not top:
            return None
    between = first.tail + turn + second.node.above[len(top.above) + len(top.codes) :] + second.lead
    return Path(first, second, between, first.node.above[len(top.above) :])


def _within_node(first: Place, second: Place) -> str:
    if first.member == second.member:
        return _JOINED + first.tail[: second.argument.position - first.argument.position - 1]
    link = first.node.links.get((first.member, second.member), _AND)
    if link == _AND and second.tail != first.tail and first.tail and not first.argument.tail:
        # The second argument is the noun that the first modifies from earlier in the list.
        position = first.tail.find(second.argument.kind)
        if position >= 0:
            return _JOINED + first.tail[:position]
    return first.argument.tail + link + second.argument.lead
