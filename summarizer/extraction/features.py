"""What the scorer weighs: a proposal's path, its arguments, and the rest of the abstract."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from summarizer.extraction.grammar import patterns
from summarizer.extraction.grammar.lexicon import NAMES, kind_of
from summarizer.extraction.rules import Proposal
from summarizer.records import Citation, Mention
from summarizer.vocabulary import Vocabulary

CLAIMS = ("benefit", "harm")
# Log odds of a rule's prior: .6 or more, and .8 or more.
_LIKELY, _OUTRIGHT = 0.3, 1.3
_SHORT = 6
_DISORDERS = frozenset(patterns.codes("Disorder"))


class Abstract:
    """What a citation says as a whole, against which each of its proposals is weighed."""

    def __init__(
        self,
        citation: Citation,
        mentions: Sequence[Mention],
        proposals: Sequence[Proposal],
        vocabulary: Vocabulary,
    ) -> None:
        self._vocabulary = vocabulary
        self._counts = Counter([mention.concept.id for mention in mentions])
        self._in_title = {m.concept.id for m in mentions if m.start < len(citation.title)}
        self._broader = {parent for id in self._counts for parent in vocabulary.ancestors(id)}
        disorders = {m.concept.id for m in mentions if kind_of(m.concept) in _DISORDERS}
        self._top_disorder_count = max((self._counts[id] for id in disorders), default=0)
        self._title_disorders = disorders & self._in_title
        # The likely claims, by (claim, subject, object), with "" for any subject or object.
        self._said: Counter[tuple[str, str, str]] = Counter()
        for proposal in filter(_is_likely_claim, proposals):
            claim, (subject, object) = proposal.claim_kind, proposal.ids
            self._said.update(product([claim], (subject, ""), (object, "")))

    def features(self, proposal: Proposal) -> list[str]:
        """Each is a name, and is weighed apart for each claim or other predicate."""
        found = list(_argument_features(proposal))
        # What a sentence says outright is not doubted for its wording, or for what others say.
        is_outright = proposal.rule.log_odds > _OUTRIGHT and len(proposal.path.between) <= _SHORT
        if not is_outright:
            found += _wording_features(proposal)
        if proposal.claim_kind == "TREATS":
            found += [f"concept {id}" for id in proposal.ids]
        elif proposal.claim_kind in CLAIMS:
            found += self._concept_features(proposal)
            if not is_outright:
                found += self._context_features(proposal)
        return found

    def _concept_features(self, proposal: Proposal) -> Iterator[str]:
        subject, object = proposal.ids
        for side, id in (("subject", subject), ("object", object)):
            if id in self._broader:
                yield f"{side} has narrower"
            if self._vocabulary.is_vague(id):
                yield f"{side} vague"
        if self._vocabulary.is_class(subject):
            yield "subject is class"
        elif self._vocabulary.drug_class(subject):
            yield "subject has class"
        if self._counts[object] < self._top_disorder_count:
            yield "another disorder leads"
        if len(self._title_disorders) > (object in self._title_disorders):
            yield "another disorder in title"
        if proposal.claim_kind == "benefit":
            yield f"concept {subject}"

    def _context_features(self, proposal: Proposal) -> Iterator[str]:
        subject, object = proposal.ids
        claim, own = proposal.claim_kind, _is_likely_claim(proposal)
        yield f"indirect {proposal.subject.argument.mention.concept.type}"
        yield f"role {proposal.sentence.role}"
        yield f"in title {subject in self._in_title} {object in self._in_title}"
        for side, id in (("subject", subject), ("object", object)):
            yield f"{side} count {min(self._counts[id], 8).bit_length()}"
        parts = {
            "pair": (subject, object),
            "subject": (subject, ""),
            "object": ("", object),
            "abstract": ("", ""),
        }
        for other, (part, ids) in product(CLAIMS, parts.items()):
            if times := self._said[other, *ids] - (own and other == claim):
                yield f"{part} has {other} {min(times, 2)}"


def _is_likely_claim(proposal: Proposal) -> bool:
    return (
        proposal.rule.log_odds > _LIKELY
        and not proposal.polarity.negated
        and proposal.claim_kind in CLAIMS
    )


def _argument_features(proposal: Proposal) -> Iterator[str]:
    path, order = proposal.path, _order(proposal)
    yield f"rule {proposal.rule.name}"
    yield f"length {min(len(path.between), 9)}"
    yield from [f"climb {NAMES[code]}" for code in dict.fromkeys(path.climb)]
    yield from [f"{order} before {NAMES[code]}" for code in dict.fromkeys(path.first.before[-2:])]
    yield f"{order} after {NAMES.get(path.second.after[:1], 'nothing')}"
    for side, place in (("subject", proposal.subject), ("object", proposal.object)):
        yield f"{side} type {place.argument.mention.concept.type}"
        if place.argument.tail:
            yield f"{side} modifies {NAMES[place.argument.tail[-1]]}"
        if len(place.node.members) > 1:
            yield f"{side} listed {'later' if place.member else 'first'}"
    if proposal.polarity.negated:
        yield "negated"


def _wording_features(proposal: Proposal) -> Iterator[str]:
    between = [NAMES[code] for code in proposal.path.between]
    yield from [f"between {name}" for name in dict.fromkeys(between)]
    if between:
        yield f"{_order(proposal)} opens {between[0]}"
        yield f"{_order(proposal)} closes {' '.join(between[-2:])}"


def _order(proposal: Proposal) -> str:
    return "forward" if proposal.rule.subject_first else "backward"
