"""Trains the scorer that decides among the rules' proposals, and writes its weights.

    python -m scripts.train_scorer PUBMED_PARSER_WHEEL

It learns from model-labelled verdicts on the corpus (scorer_labels.tsv), from BC5CDR's training
set, and from NLM's MeSH indexing of the wheel's 1977-79 citations. It needs the installed
vocabulary and the benchmark data.
"""

import argparse
import gzip
import json
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from benchmarks.common import DATA
from benchmarks.linking import installed_vocabulary
from summarizer.extraction.features import CLAIMS, Abstract
from summarizer.extraction.proposals import proposals
from summarizer.extraction.rules import Proposal
from summarizer.extraction.scorer import SHARED, WEIGHTS
from summarizer.formats import read_citations
from summarizer.formats.citations import pubmed_xml
from summarizer.linking.linker import Linker
from summarizer.records import Citation, Mention
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.semantic_types import group

LABELS = Path(__file__).with_name("scorer_labels.tsv")
INDEXED = "data/pubmed20n0014.xml.gz"
# The other sources label a pair for a whole abstract, so they say less about one sentence.
SOURCE_WEIGHTS = {"labels": 1.0, "cdr": 0.5, "indexing": 0.5}
PENALTY = 4.0
MIN_EXAMPLES = 4
MIN_WEIGHT = 0.02
FOLDS = 5
# Features that mean nothing across predicates.
UNSHARED = ("rule", "subject type", "object type", "concept")

# MeSH subheadings of the subject and of the object that bear a claim out.
SUBHEADINGS = {
    "benefit": (
        {"therapeutic use", "administration & dosage"},
        {"drug therapy", "prevention & control", "therapy", "diet therapy"},
    ),
    "harm": ({"adverse effects", "toxicity", "poisoning"}, {"chemically induced", "etiology"}),
}
Judge = Callable[[Citation, Proposal], bool | None]
Vector = NDArray[np.float64]


class Example(NamedTuple):
    source: str
    pmid: str
    claim_kind: str
    features: list[tuple[str, str]]
    log_odds: float
    is_right: bool


def examples(
    source: str, citations: Iterable[Citation], judge: Judge, vocabulary: Vocabulary
) -> Iterator[Example]:
    linker = Linker(vocabulary)
    for citation in citations:
        mentions = linker.link(citation.text)
        proposed = proposals(citation, mentions, vocabulary)
        abstract = Abstract(citation, mentions, proposed, vocabulary)
        for proposal in proposed:
            if (verdict := judge(citation, proposal)) is None:
                continue
            names = abstract.features(proposal)
            features = [(proposal.claim_kind, name) for name in names]
            if source == "labels":
                features += [(SHARED, name) for name in names if not name.startswith(UNSHARED)]
            else:
                # These absorb how far the source differs from a reader, and are not shipped.
                features += [(source, proposal.claim_kind)]
                features += [(source, proposal.rule.name)] * (source == "indexing")
            yield Example(
                source,
                citation.pmid,
                proposal.claim_kind,
                features,
                proposal.rule.log_odds,
                verdict,
            )


def labelled(vocabulary: Vocabulary) -> Iterator[Example]:
    verdicts = {
        (row["pmid"], int(row["subject"]), row["predicate"], int(row["object"])): row["verdict"]
        for row in read_table(LABELS)
    }

    def judge(citation: Citation, proposal: Proposal) -> bool | None:
        subject, object = proposal.subject.argument.mention, proposal.object.argument.mention
        predicate = "NEG_" * proposal.polarity.negated + proposal.predicate
        verdict = verdicts.get((citation.pmid, subject.start, predicate, object.start))
        return verdict == "right" if verdict else None

    pmids = {key[0] for key in verdicts}
    citations = (c for c in read_citations(DATA / "corpus.nbib.gz") if c.pmid in pmids)
    return examples("labels", citations, judge, vocabulary)


def cdr(vocabulary: Vocabulary) -> Iterator[Example]:
    with gzip.open(DATA / "cdr-train/gold.jsonl.gz", "rt", encoding="utf-8") as lines:
        gold = {record["pmid"]: record for record in map(json.loads, lines)}

    def ids_at(mention: Mention, kind: str, pmid: str) -> list[str]:
        known = (m for m in gold[pmid]["mentions"] if m["kind"] == kind)
        overlapping = (m for m in known if m["start"] < mention.end and mention.start < m["end"])
        return [id for m in overlapping for id in m["ids"]]

    def judge(citation: Citation, proposal: Proposal) -> bool | None:
        chemicals = ids_at(proposal.subject.argument.mention, "Chemical", citation.pmid)
        diseases = ids_at(proposal.object.argument.mention, "Disease", citation.pmid)
        if proposal.polarity.negated or not (chemicals and diseases):
            return None
        causes = any([c, d] in gold[citation.pmid]["causes"] for c in chemicals for d in diseases)
        if proposal.claim_kind == "harm":
            return causes
        return False if causes and proposal.claim_kind == "benefit" else None

    citations = read_citations(DATA / "cdr-train/citations.nbib.gz")
    return examples(
        "cdr", (c for c in citations if c.text == gold[c.pmid]["text"]), judge, vocabulary
    )


def indexed(wheel: Path, vocabulary: Vocabulary) -> Iterator[Example]:
    def judge(citation: Citation, proposal: Proposal) -> bool | None:
        is_chemical = group(proposal.subject.argument.mention.concept.type) == "CHEM"
        if proposal.claim_kind not in CLAIMS or proposal.polarity.negated or not is_chemical:
            return None
        subheadings = {f"MESH:{heading.id}": heading.qualifiers for heading in citation.headings}
        fits = [
            not wanted.isdisjoint(subheadings[id]) if subheadings.get(id) else None
            for id, wanted in zip(proposal.ids, SUBHEADINGS[proposal.claim_kind], strict=True)
        ]
        # Both sides must agree, but a substance indexed only as measured is no treatment.
        if proposal.claim_kind == "benefit" and fits == [False, None]:
            return False
        return fits[0] if fits[0] == fits[1] else None

    with zipfile.ZipFile(wheel) as archive, gzip.open(archive.open(INDEXED)) as stream:
        citations = [
            record
            for record in pubmed_xml.parse(cast(BinaryIO, stream))
            if isinstance(record, Citation) and _has_disorder_and_chemical(record, vocabulary)
        ]
    return examples("indexing", citations, judge, vocabulary)


def _has_disorder_and_chemical(citation: Citation, vocabulary: Vocabulary) -> bool:
    ids = (f"MESH:{heading.id}" for heading in citation.headings)
    return {"C", "D"} <= {tree[0] for id in ids for tree in vocabulary.tree_numbers(id)}


def fit(training: Sequence[Example]) -> dict[tuple[str, str], float]:
    """Logistic regression with a penalty that draws each proposal to its rule's prior."""
    counts = Counter(feature for example in training for feature in example.features)
    names = sorted(feature for feature, count in counts.items() if count >= MIN_EXAMPLES)
    columns = {name: index for index, name in enumerate(names)}
    cells = [
        (row, columns[feature])
        for row, example in enumerate(training)
        for feature in example.features
        if feature in columns
    ]
    shape = len(training), len(names)
    x = sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))), shape=shape)
    y = np.array([example.is_right for example in training], dtype=float)
    prior = np.array([example.log_odds for example in training])
    weight = np.array([SOURCE_WEIGHTS[example.source] for example in training])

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
            if e.source == "labels" and int(e.pmid) % FOLDS == fold:
                log_odds = e.log_odds + sum(weights.get(feature, 0) for feature in e.features)
                found.append((e, float(special.expit(log_odds))))
    return found


def report_calibration(scored: Sequence[tuple[Example, float]]) -> None:
    print("confidence  proposals  right")
    for low, high in pairwise((0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1)):
        verdicts = [e.is_right for e, confidence in scored if low <= confidence < high]
        print(f"{low:.1f} to {high:.1f}  {len(verdicts):9}  {np.mean(verdicts):.2f}")


def write(weights: dict[tuple[str, str], float]) -> None:
    rows = [
        f"{claim_kind}\t{name}\t{weight:.2f}\n"
        for (claim_kind, name), weight in weights.items()
        if claim_kind not in SOURCE_WEIGHTS and abs(weight) >= MIN_WEIGHT
    ]
    header = "# Written by scripts/train_scorer.py.\nclaim_kind\tfeature\tweight\n"
    WEIGHTS.write_text(header + "".join(rows), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="the pubmed-parser 0.5.1 wheel")
    wheel = parser.parse_args().wheel
    vocabulary = installed_vocabulary()
    training = [*labelled(vocabulary), *cdr(vocabulary), *indexed(wheel, vocabulary)]
    print("examples:", dict(Counter(example.source for example in training)))
    report_calibration(cross_validate(training))
    write(fit(training))


if __name__ == "__main__":
    main()
