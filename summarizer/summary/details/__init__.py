"""What each point of view asks beyond a name: a harm's rate, a test's accuracy, a gene's variant.

They are read from the papers' sentences whenever a summary is shown, so nothing is stored.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from summarizer.records import Answer, Evidence, Paper, Sentence
from summarizer.summary.details import accuracy, genes, interactions, risks
from summarizer.summary.details.reading import Reading
from summarizer.summary.voting import strongest_first

_READERS: Mapping[str, Callable[[Evidence], Iterator[Reading]]] = {
    "adverse-effects": risks.rates,
    "risk-factors": risks.estimate,
    "diagnosis": accuracy.accuracy,
    "interactions": interactions.interaction,
    "genetics": genes.variants,
    "pharmacogenomics": genes.response,
}
HEADINGS = {
    "adverse-effects": "How often",
    "risk-factors": "Estimates of the risk",
    "diagnosis": "Accuracy",
    "interactions": "Direction",
    "genetics": "Variants and estimates",
    "pharmacogenomics": "What changes",
}


class Detail(NamedTuple):
    """`text` holds the paper's own numbers, and `sentence` is where it gave them."""

    text: str
    paper: Paper
    sentence: Sentence

    def __str__(self) -> str:
        return f"{self.text} (PMID {self.paper.citation.pmid})"


def details_of(answer: Answer, view: str) -> Iterator[Detail]:
    """The strongest paper's first. Each is read only when it is asked for."""
    if not (read := _READERS.get(view)):
        return
    seen = set()
    for item in strongest_first(item for edge in answer.edges for item in edge.evidence):
        if not item.paper.citation.retracted:
            for text, sentence in read(item):
                if (key := (item.paper.citation.pmid, text)) not in seen:
                    seen.add(key)
                    yield Detail(text, item.paper, sentence)
