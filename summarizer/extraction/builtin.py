"""The built-in extractor: concepts, phrases, rules that propose and a scorer that decides."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from summarizer import versions
from summarizer.extraction.certainty import certainty, names_a_topic
from summarizer.extraction.explanation import Explanation, Explanations
from summarizer.extraction.features import Abstract
from summarizer.extraction.grammar.lexicon import DOUBT, NAMES
from summarizer.extraction.proposals import proposals
from summarizer.extraction.rules import Proposal
from summarizer.extraction.scorer import Scorer, chance
from summarizer.linking.linker import Linker
from summarizer.records import Citation, Extraction, Mention, Predication
from summarizer.vocabulary import Vocabulary

# A wrong claim of benefit costs a reader more than a missed one. A missed harm, interaction or
# gene costs more than a wrong one, whose sentence is a click away. Any other claim needs 0.5.
_MIN_CONFIDENCE = {"benefit": 0.6, "harm": 0.45, "interaction": 0.35, "gene": 0.35}
_EXPLAINED_WEIGHTS = 4


class _Reading(NamedTuple):
    predication: Predication
    proposal: Proposal
    features: list[str]


class BuiltinExtractor:
    def __init__(self, vocabulary: Vocabulary, wsd: str = "w2w") -> None:
        self._vocabulary = vocabulary
        self._wsd = wsd
        self._linker = Linker(vocabulary, wsd)
        self._scorer = Scorer()
        self.version = f"builtin-{versions.EXTRACTION}-{self._linker.version}"

    def __reduce__(self) -> tuple[type[Self], tuple[Vocabulary, str]]:
        return type(self), (self._vocabulary, self._wsd)

    def extract(self, citations: Iterable[Citation]) -> Iterator[Extraction]:
        for citation in citations:
            try:
                extraction = self._read(citation)
            except Exception as error:  # One bad citation must not lose its batch.
                extraction = Extraction(citation, error=f"{type(error).__name__}: {error}")
            yield extraction

    def explain(self, citation: Citation) -> Explanations:
        """The rule, negation and weights behind each predication that `extract` gives."""
        readings = self._readings(citation, self._linker.link(citation.text))
        return {reading.predication: self._explanation(reading) for reading in readings}

    def _read(self, citation: Citation) -> Extraction:
        mentions = self._linker.link(citation.text)
        readings = self._readings(citation, mentions)
        return Extraction(citation, mentions, [reading.predication for reading in readings])

    def _readings(self, citation: Citation, mentions: Sequence[Mention]) -> Iterable[_Reading]:
        proposed = proposals(citation, mentions, self._vocabulary)
        abstract = Abstract(citation, mentions, proposed, self._vocabulary)
        # A sentence that says one thing twice gives one predication, the likelier.
        found: dict[tuple[object, ...], _Reading] = {}
        for proposal in proposed:
            features = abstract.features(proposal)
            confidence = self._scorer.confidence(proposal, features)
            key = (
                proposal.parsed.sentence.start,
                proposal.ids,
                proposal.predicate,
                proposal.polarity.negated,
            )
            least = _MIN_CONFIDENCE.get(proposal.claim_kind, 0.5)
            if confidence >= (found[key].predication.confidence if key in found else least):
                found[key] = _Reading(
                    _predication(proposal, confidence, abstract), proposal, features
                )
        return _without_contradictions(found.values())

    def _explanation(self, reading: _Reading) -> Explanation:
        _, proposal, features = reading
        weights = [(name, round(self._scorer.weight(proposal, name), 2)) for name in features]
        weights.sort(key=lambda item: -abs(item[1]))
        return Explanation(
            proposal.rule.name,
            " ".join(NAMES[code] for code in proposal.path.between),
            proposal.polarity.row or "the rule itself" * proposal.polarity.negated,
            round(chance(proposal.rule.log_odds), 2),
            tuple(item for item in weights[:_EXPLAINED_WEIGHTS] if item[1]),
        )


def _without_contradictions(readings: Collection[_Reading]) -> list[_Reading]:
    """Of a sentence's claims that a drug helps and that it causes a disorder, the likelier."""
    claims: dict[tuple[int, tuple[str, str]], list[_Reading]] = defaultdict(list)
    for reading in readings:
        p, proposal, _ = reading
        if proposal.claim_kind in ("benefit", "harm") and not p.negated:
            claims[p.sentence.start, proposal.ids].append(reading)
    lost: set[Predication] = set()
    for rivals in claims.values():
        best = max(rivals, key=lambda reading: reading.predication.confidence).proposal
        lost.update(p for p, proposal, _ in rivals if proposal.claim_kind != best.claim_kind)
    return [reading for reading in readings if not (lost and reading.predication in lost)]


def _predication(proposal: Proposal, confidence: float, abstract: Abstract) -> Predication:
    p = Predication(
        proposal.subject.argument.mention,
        proposal.predicate,
        proposal.object.argument.mention,
        proposal.parsed.sentence,
        proposal.polarity.negated,
        "asserted",
        round(confidence, 2),
        proposal.polarity.qualifier or proposal.rule.qualifier,
    )
    mood = proposal.subject.node.mood | proposal.object.node.mood
    is_topic = (
        proposal.claim_kind == "interaction"
        and abstract.may_deny_interaction
        and not p.negated
        and names_a_topic(proposal.parsed)
    )
    sureness = certainty(p, DOUBT if is_topic else mood, proposal.rule.marks)
    return p if sureness == "asserted" else p._replace(certainty=sureness)
