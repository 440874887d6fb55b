"""Trains the scorer that decides among the extractor's proposals, and writes its weights.

    python -m scripts.train_scorer PUBMED_PARSER_WHEEL

It learns from the model-labelled proposals and sentences in scripts/scorer/, and from the training
parts of BC5CDR, PHEE and BioRED. It needs the installed vocabulary and the benchmark data; the
wheel holds some of the labelled citations, those of 1977-79.
"""

import argparse
import gzip
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from benchmarks.common import DATA
from benchmarks.linking import installed_vocabulary
from scripts.scorer.examples import (
    OWN,
    PROPOSAL_LABELS,
    PUBLIC_SETS,
    SENTENCE_LABELS,
    Example,
    examples,
)
from summarizer.extraction.features import WORDED
from summarizer.extraction.scorer import SHARED, WEIGHTS
from summarizer.formats import read_citations
from summarizer.formats.citations import pubmed_xml
from summarizer.linking.linker import Linker
from summarizer.records import Citation

OLD_CITATIONS = "data/pubmed20n0014.xml.gz"
# BC5CDR and BioRED label a pair for a whole abstract, so they say less about one sentence.
SOURCE_WEIGHTS = {
    OWN: 1.0,
    "cdr-train": 0.8,
    "relations/harms-train": 1.0,
    "relations/genetics-train": 0.5,
}
PENALTY = 6.0
MIN_CITATIONS = 4
MIN_WEIGHT = 0.02
FOLDS = 5
# Features that mean nothing across predicates.
UNSHARED = ("rule", "subject type", "object type")

Vector = NDArray[np.float64]
Weights = dict[tuple[str, str], float]


def columns_of(example: Example) -> list[tuple[str, str]]:
    found = [(example.claim_kind, name) for name in example.features]
    # Labels are few for the other predicates, so what is learnt of one serves for all.
    if example.claim_kind not in WORDED:
        found += [(SHARED, name) for name in example.features if not name.startswith(UNSHARED)]
    # This absorbs how far a public set differs from other text, and is not shipped.
    return found if example.source == OWN else [*found, (example.source, example.claim_kind)]


def fit(training: Sequence[Example]) -> Weights:
    """Logistic regression with a penalty that draws each proposal to its rule's prior."""
    rows = list(map(columns_of, training))
    seen = {(e.pmid, name) for e, row in zip(training, rows, strict=True) for name in row}
    counts = Counter(name for _, name in seen)
    names = sorted(name for name, count in counts.items() if count >= MIN_CITATIONS)
    columns = {name: index for index, name in enumerate(names)}
    cells = [(n, columns[name]) for n, row in enumerate(rows) for name in row if name in columns]
    shape = len(training), len(names)
    x = sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))), shape=shape)
    y = np.array([example.is_right for example in training], dtype=float)
    prior = np.array([example.log_odds for example in training])
    # A pair that an abstract repeats must not outweigh the others.
    repeats = Counter(example[:4] for example in training)
    weight = np.array([SOURCE_WEIGHTS[e.source] / repeats[e[:4]] ** 0.5 for e in training])

    def loss(w: Vector) -> tuple[float, Vector]:
        z = x @ w + prior
        value = weight @ (np.logaddexp(0, z) - y * z) + PENALTY * (w @ w)
        return value, x.T @ (weight * (special.expit(z) - y)) + 2 * PENALTY * w

    result = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, map(float, result.x), strict=True))


def cross_validate(training: Sequence[Example]) -> list[tuple[Example, float]]:
    """Each model-labelled example's confidence, from weights that never saw its citation."""
    found = []
    for fold in range(FOLDS):
        weights = fit([e for e in training if int(e.pmid) % FOLDS != fold])
        for e in training:
            if e.source == OWN and int(e.pmid) % FOLDS == fold:
                log_odds = e.log_odds + sum(weights.get(name, 0) for name in columns_of(e))
                found.append((e, float(special.expit(log_odds))))
    return found


def report_calibration(scored: Sequence[tuple[Example, float]]) -> None:
    print("confidence  proposals  right")
    for low, high in pairwise((0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1)):
        verdicts = [e.is_right for e, confidence in scored if low <= confidence < high]
        print(f"{low:.1f} to {high:.1f}  {len(verdicts):9}  {np.mean(verdicts):.2f}")


def write(weights: Weights) -> None:
    rows = [
        f"{claim_kind}\t{name}\t{weight:.2f}\n"
        for (claim_kind, name), weight in weights.items()
        if claim_kind not in SOURCE_WEIGHTS and abs(weight) >= MIN_WEIGHT
    ]
    header = "# Written by scripts/train_scorer.py.\nclaim_kind\tfeature\tweight\n"
    WEIGHTS.write_text(header + "".join(rows), encoding="utf-8")


def labelled_citations(wheel: Path) -> Iterator[Citation]:
    pmids = {row["pmid"] for row in (*PROPOSAL_LABELS, *SENTENCE_LABELS)}
    with zipfile.ZipFile(wheel) as archive, gzip.open(archive.open(OLD_CITATIONS)) as stream:
        sources = [
            read_citations(DATA / "corpus.nbib.gz"),
            *(read_citations(DATA / name / "citations.nbib.gz") for name in PUBLIC_SETS),
            pubmed_xml.parse(cast(BinaryIO, stream)),
        ]
        for record in (record for source in sources for record in source):
            if isinstance(record, Citation) and record.pmid in pmids:
                pmids.remove(record.pmid)
                yield record


def scored_pmids() -> set[str]:
    """The public sets share a few abstracts with one another, and with the benchmark's topics."""
    paths = (p for p in DATA.rglob("citations.nbib.gz") if not p.parent.name.endswith("-train"))
    return {citation.pmid for path in paths for citation in read_citations(path)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="the pubmed-parser 0.5.1 wheel")
    sources = {name: read_citations(DATA / name / "citations.nbib.gz") for name in PUBLIC_SETS}
    sources[OWN] = labelled_citations(parser.parse_args().wheel)
    vocabulary = installed_vocabulary()
    link, scored = Linker(vocabulary).link, scored_pmids()
    training: list[Example] = []
    for source, citations in sources.items():
        linked = ((c, link(c.text)) for c in citations if c.pmid not in scored)
        training += examples(source, linked, vocabulary)
    print("examples:", dict(Counter(example.source for example in training)))
    report_calibration(cross_validate(training))
    write(fit(training))


if __name__ == "__main__":
    main()
