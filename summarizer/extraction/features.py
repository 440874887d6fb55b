"""What the scorer weighs: a proposal's path, its words, its arguments and the rest of the abstract.

No feature names a concept, so a drug's reputation never decides what a sentence said.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from summarizer.extraction import sentence_features
from summarizer.extraction.grammar import patterns
from summarizer.extraction.grammar.lexicon import kind_of
from summarizer.extraction.rules import Proposal
from summarizer.records import Citation, Mention
from summarizer.vocabulary import Vocabulary

# Claims with enough labels to have weights for single words, and to share none with others.
WORDED = ("harm", "gene", "interaction")
CLAIMS = ("benefit", *WORDED)
# What an abstract that makes such claims tends to speak of.
_TOPICS = {
    "harm": ("case", "adverse", "toxic", "induced", "efficacy", "random", "gene"),
    "gene": ("mutation", "polymorphism", "variant", "expression", "random"),
    "interaction": ("interact", "pharmacokinetic", "administ", "efficacy", " rats"),
}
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
        text = citation.text.lower()
        self._topics = {
            claim: [f"abstract says {word.strip()}" for word in words if word in text]
            for claim, words in _TOPICS.items()
        }
        # The likely claims, by (claim, subject, object), with "" for any subject or object.
        self._said: Counter[tuple[str, str, str]] = Counter()
        self._said_narrower: set[tuple[str, str, str]] = set()
        for proposal in filter(_is_likely_claim, proposals):
            claim, (subject, object) = proposal.claim_kind, proposal.ids
            self._said.update(product([claim], (subject, ""), (object, "")))
            self._said_narrower.update(product([claim], [subject], vocabulary.ancestors(object)))
        # Without an abstract, or with one that denies an interaction, a title may only name it.
        self.may_deny_interaction = not citation.abstract or any(
            p.claim_kind == "interaction" and p.polarity.negated for p in proposals
        )
        self._suffered = {
            p.ids[0] for p in proposals if p.rule.name in ("patients-with", "ill-patients")
        }

    def features(self, proposal: Proposal) -> list[str]:
        """Each is a name, and is weighed apart for each claim or other predicate."""
        found = sentence_features.of_arguments(proposal)
        # What a sentence says outright is not doubted for its wording, or for what others say.
        is_outright = proposal.rule.log_odds > _OUTRIGHT and len(proposal.path.between) <= _SHORT
        if not is_outright:
            found += sentence_features.of_path(proposal)
        if proposal.claim_kind in CLAIMS:
            found += self._concept_features(proposal)
            if not is_outright:
                found += self._context_features(proposal)
                if proposal.claim_kind in WORDED:
                    found += self._topics[proposal.claim_kind]
                    found += sentence_features.of_words(proposal)
        return found

    def _concept_features(self, proposal: Proposal) -> list[str]:
        found = []
        vocabulary, object = self._vocabulary, proposal.ids[1]
        for side, id in zip(("subject", "object"), proposal.ids, strict=True):
            if id in self._broader:
                found.append(f"{side} has narrower")
            if vocabulary.is_vague(id):
                found.append(f"{side} vague")
            if vocabulary.is_class(id):
                found.append(f"{side} is class")
            elif vocabulary.drug_class(id):
                found.append(f"{side} has class")
        if proposal.claim_kind != "interaction":
            if self._counts[object] < self._top_disorder_count:
                found.append("another disorder leads")
            if len(self._title_disorders) > (object in self._title_disorders):
                found.append("another disorder in title")
        return found

    def _context_features(self, proposal: Proposal) -> list[str]:
        subject, object = proposal.ids
        claim, own = proposal.claim_kind, _is_likely_claim(proposal)
        found = [
            f"indirect {proposal.subject.argument.mention.concept.type}",
            f"role {proposal.parsed.sentence.role}",
            f"in title {subject in self._in_title} {object in self._in_title}",
            f"subject count {min(self._counts[subject], 8).bit_length()}",
            f"object count {min(self._counts[object], 8).bit_length()}",
        ]
        if (claim, subject, object) in self._said_narrower:
            found.append("said of a narrower object")
        if claim == "harm":
            branches = sorted({tree[:3] for tree in self._vocabulary.tree_numbers(object)})
            found += [f"object under tree {branch}" for branch in branches]
        if object in self._suffered:
            found.append("patients have object")
        parts = {
            "pair": (subject, object),
            "subject": (subject, ""),
            "object": ("", object),
            "abstract": ("", ""),
        }
        for other, (part, ids) in product(dict.fromkeys((claim, "benefit", "harm")), parts.items()):
            if times := self._said[other, *ids] - (own and other == claim):
                found.append(f"{part} has {other} {min(times, 2)}")
        return found


def _is_likely_claim(proposal: Proposal) -> bool:
    return (
        proposal.rule.log_odds > _LIKELY
        and not proposal.polarity.negated
        and proposal.claim_kind in CLAIMS
    )
