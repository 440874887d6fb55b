"""The trial reports on which digests are measured, and the scorer's ROUGE."""

import gzip
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from lxml import etree
from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenize import tokenize

from benchmarks.common import DATA
from summarizer.digest.records import Document

PATHS = sorted((DATA / "articles").glob("*.xml.gz"))

STEMMER = SimpleNamespace(stem=cache(PorterStemmer().stem))
_SCORER = RougeScorer(
    ["rouge1", "rouge2"], tokenizer=SimpleNamespace(tokenize=lambda text: tokenize(text, STEMMER))
)


def abstract_of(path: Path) -> str:
    abstracts = etree.fromstring(gzip.decompress(path.read_bytes())).iter("abstract")
    main = next(abstract for abstract in abstracts if not abstract.get("abstract-type"))
    return " ".join("".join(paragraph.itertext()) for paragraph in main.iter("p"))


def text_of(document: Document, chosen: Sequence[int]) -> str:
    return " ".join(document.sentences[n].text for n in chosen)


def rouge(abstract: str, digest: str) -> tuple[float, float]:
    """ROUGE-1 and ROUGE-2 F1, stemmed."""
    scores = _SCORER.score(abstract, digest)
    return scores["rouge1"].fmeasure, scores["rouge2"].fmeasure
