"""The path between two concepts of a sentence: what rules match and the scorer weighs."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from summarizer.extraction.lexicon import CODES, FAMILIES
from summarizer.extraction.parse import Node
from summarizer.extraction.phrases import Argument

# Bounds on how far a relation reaches, which keep the work linear in the length of the text.
_MAX_NODES_APART = 24
_MAX_CODES_BETWEEN = 18
_MAX_LIST = 12
_CONTEXT = 8

_UP, _APART, _JOINED, _AND, _AKA = (CODES[n] for n in ("up", "apart", "joined", "and", "aka"))
_PLACEBO = CODES["placebo"]
_AGENTS = {code for code, family in FAMILIES.items() if family == "agent"}


class Place(NamedTuple):
    """Where an argument stands. `before` is the way down to it; `after` is what follows it."""

    argument: Argument
    node: Node
    order: int
    member: int
    tail: str
    before: str
    after: str


class Path(NamedTuple):
    """`climb` is the codes passed on the way up from `first`, where `second` is not below it."""

    first: Place
    second: Place
    between: str
    climb: str = ""


def paths(nodes: list[Node], kinds: Container[str]) -> Iterator[Path]:
    """The paths between nearby arguments whose two kinds, joined, are among `kinds`."""
    places = list(_places(nodes))
    for index, first in enumerate(places):
        concept, kind = first.argument.mention.concept, first.argument.kind
        for second in places[index + 1 : index + 1 + 2 * _MAX_LIST]:
            if second.order - first.order > _MAX_NODES_APART:
                break
            if second.argument.is_modifier and first.node is not second.node:
                continue
            if kind + second.argument.kind in kinds and concept != second.argument.mention.concept:
                path = _path(first, second)
                if len(path.between) <= _MAX_CODES_BETWEEN:
                    yield path


def _places(nodes: list[Node]) -> Iterator[Place]:
    for order, node in enumerate(nodes):
        if not node.family:
            continue
        following = "".join([later.codes for later in nodes[order + 1 : order + _CONTEXT]])
        for member, phrase in enumerate(node.members[:_MAX_LIST]):
            for argument in phrase.arguments:
                tail = argument.tail or _shared_tail(node, member, argument)
                if argument.kind in _AGENTS and _PLACEBO in node.codes:
                    tail += CODES["with"] + _PLACEBO
                before = (node.above + (argument.lead or _shared_lead(node, member)))[-_CONTEXT:]
                yield Place(argument, node, order, member, tail, before, tail + following)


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


def _path(first: Place, second: Place) -> Path:
    if first.node is second.node:
        return Path(first, second, _within_node(first, second))
    lead = second.argument.lead or _shared_lead(second.node, second.member)
    above = set()
    node: Node | None = second.node
    while node:
        above.add(node)
        node = node.parent
    top: Node | None = first.node
    turn = ""
    while top and top not in above:
        turn = _APART if top.is_main_verb or turn == _APART else _UP
        top = top.parent
    if not top:
        return Path(first, second, first.tail + _APART + second.node.above + lead)
    down = second.node.above[len(top.route) :]
    climb = first.node.above[len(top.above) :]
    return Path(first, second, first.tail + turn + down + lead, climb)


def _within_node(first: Place, second: Place) -> str:
    if first.member == second.member:
        return _JOINED + first.tail[: second.argument.position - first.argument.position - 1]
    link = first.node.links.get((first.member, second.member), _AND)
    if link == _AND and second.tail != first.tail and first.tail and not first.argument.tail:
        # The second argument is the noun that the first modifies from earlier in the list.
        position = first.tail.find(second.argument.kind)
        if position >= 0:
            return _JOINED + first.tail[:position]
    return first.tail + link + second.argument.lead
