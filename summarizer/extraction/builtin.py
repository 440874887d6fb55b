"""The built-in extractor: concepts, phrases, rules that propose and a scorer that decides."""

from collections.abc import Iterable, Iterator

from summarizer import versions
from summarizer.extraction.certainty import certainty
from summarizer.extraction.features import Abstract
from summarizer.extraction.proposals import proposals
from summarizer.extraction.rules import CLAIM_OF, Proposal
from summarizer.extraction.scorer import Scorer
from summarizer.linking.linker import Linker
from summarizer.records import Citation, Extraction, Predication
from summarizer.vocabulary import Vocabulary

# A wrong claim of benefit or harm costs a reader more than a missed one.
_MIN_CONFIDENCE = {"benefit": 0.6, "harm": 0.7, "": 0.5}


class BuiltinExtractor:
    def __init__(self, vocabulary: Vocabulary, wsd: str = "w2w") -> None:
        self._vocabulary = vocabulary
        self._linker = Linker(vocabulary, wsd)
        self._scorer = Scorer()
        self.version = f"builtin-{versions.EXTRACTION}-{self._linker.version}"

    def extract(self, citations: Iterable[Citation]) -> Iterator[Extraction]:
        for citation in citations:
            try:
                extraction = self._read(citation)
            except Exception as error:  # One bad citation must not lose its batch.
                extraction = Extraction(citation, error=f"{type(error).__name__}: {error}")
            yield extraction

    def _read(self, citation: Citation) -> Extraction:
        mentions = self._linker.link(citation.text)
        proposed = proposals(citation, mentions, self._vocabulary)
        abstract = Abstract(citation, mentions, proposed, self._vocabulary)
        # A sentence that says one thing twice gives one predication, the likelier.
        found: dict[tuple[object, ...], Predication] = {}
        for proposal in proposed:
            confidence = self._scorer.confidence(proposal, abstract.features(proposal))
            key = (
                proposal.sentence.start,
                proposal.ids,
                proposal.predicate,
                proposal.polarity.negated,
            )
            least = _MIN_CONFIDENCE[CLAIM_OF.get(proposal.predicate, "")]
            if confidence >= (found[key].confidence if key in found else least):
                found[key] = _predication(proposal, confidence)
        return Extraction(citation, mentions, list(found.values()))


def _predication(proposal: Proposal, confidence: float) -> Predication:
    return Predication(
        proposal.subject.argument.mention,
        proposal.predicate,
        proposal.object.argument.mention,
        proposal.sentence,
        proposal.polarity.negated,
        certainty(proposal),
        round(confidence, 2),
        proposal.polarity.qualifier or proposal.rule.qualifier,
    )
