"""What a paper's place rests on: its own finding, an unsure reading, an aim or a presumption."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from semmed.web import wording
from semmed.web.cards import Card, Group, Quote
from summarizer.appraisal.kinds import KINDS
from summarizer.appraisal.verdicts import unlisted
from summarizer.records import PRESUMED, UNCLEAR, Concept, Paper

# The kinds of paper that take no side, in the order in which they are shown.
_UNDECIDED = {UNCLEAR: "Unclear", "studied": "Only studied", PRESUMED: "Taken for granted"}
NOTES = {
    UNCLEAR: "not counted, since SemMed is unsure of the finding; read the sentence",
    "studied": "an aim or a mention, not a result",
    PRESUMED: "stated as background, not found there",
    "retracted": "not counted",
}
_UNLISTED = wording.Badge(
    "unlisted",
    "Not in the vocabulary",
    "It is named in the papers' own words, so other papers on it may stand under another name.",
    "",
)


def basis_of(card: Card) -> str:
    """Of a paper that takes no side. A paper that tested what it presumes is one that studied."""
    qualifiers = {item.predication.qualifier for item in card.evidence}
    return UNCLEAR if UNCLEAR in qualifiers else PRESUMED if qualifiers == {PRESUMED} else "studied"


def divided(groups: Iterable[Group]) -> Iterator[Group]:
    """The same papers, with those that take no side told apart by their basis."""
    for group in groups:
        if group.stance != "studied":
            yield group
            continue
        cards: dict[str, list[Card]] = defaultdict(list)
        for card in group.cards:
            cards[basis_of(card)].append(card)
        yield from (Group(b, label, cards[b]) for b, label in _UNDECIDED.items() if cards[b])


def kind_badge(paper: Paper) -> wording.Badge | None:
    """For a preprint, and for a paper that counts for nothing, such as a protocol."""
    if not (kind := KINDS.get(paper.kind)):
        return None
    label = kind.label if kind.weight else f"{kind.label}: not counted"
    return wording.Badge(paper.kind, label, kind.description, "warning")


def unlisted_badges(concept: Concept) -> list[wording.Badge]:
    return [_UNLISTED] if concept.id.startswith(unlisted.PREFIX) else []


def unnamed(quote: Quote, card: Card) -> list[str]:
    """The concepts of a reading that its paper names elsewhere than in this sentence."""
    said = [item.predication for item in card.evidence if item.key in quote.keys]
    if not said[0].sentence.text:
        return []
    ends = [p.subject for p in said], [p.object for p in said]
    return [wording.familiar(end[0].concept) for end in ends if all(m.start == m.end for m in end)]
