"""Turns labelled citations into the scorer's examples: a proposal's features, and its verdict."""

import gzip
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import DATA
from summarizer.extraction.features import Abstract
from summarizer.extraction.grammar import patterns
from summarizer.extraction.proposals import proposals
from summarizer.extraction.rules import Proposal
from summarizer.records import Citation, Mention
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

PROPOSAL_LABELS = read_table(Path(__file__).with_name("proposal_labels.tsv"))
SENTENCE_LABELS = read_table(Path(__file__).with_name("sentence_labels.tsv"))
# Sets labelled by people: the claim that their pairs make, and what they call its subject.
PUBLIC_SETS = {
    "cdr-train": ("harm", "Chemical"),
    "relations/harms-train": ("harm", "Chemical"),
    "relations/genetics-train": ("gene", "Gene"),
}
OWN = "labels"
_DRUGS = patterns.codes("drug protein")

Linked = tuple[Citation, Sequence[Mention]]
# The verdict on a proposal, or None if the labels do not give one.
Judge = Callable[[Linked, Proposal], bool | None]


class Example(NamedTuple):
    source: str
    pmid: str
    claim_kind: str
    ids: tuple[str, str]
    features: list[str]
    log_odds: float
    is_right: bool


def examples(source: str, linked: Iterable[Linked], vocabulary: Vocabulary) -> Iterator[Example]:
    judge = _own_judge() if source == OWN else _public_judge(source)
    for citation, mentions in linked:
        proposed = proposals(citation, mentions, vocabulary)
        abstract = Abstract(citation, mentions, proposed, vocabulary)
        for p in proposed:
            if (verdict := judge((citation, mentions), p)) is not None:
                features, prior = abstract.features(p), p.rule.log_odds
                yield Example(source, citation.pmid, p.claim_kind, p.ids, features, prior, verdict)


def _own_judge() -> Judge:
    verdicts = {
        (row["pmid"], int(row["subject"]), row["predicate"], int(row["object"])): row["verdict"]
        for row in PROPOSAL_LABELS
    }
    sentences = defaultdict(list)
    for row in SENTENCE_LABELS:
        sentences[row["pmid"], row["claim"]].append(row)

    def judge(linked: Linked, proposal: Proposal) -> bool | None:
        citation, mentions = linked
        subject, object = proposal.subject.argument.mention, proposal.object.argument.mention
        for row in sentences[citation.pmid, proposal.claim_kind]:
            if int(row["start"]) <= subject.start < int(row["end"]):
                if proposal.claim_kind == "harm" and proposal.subject.argument.kind not in _DRUGS:
                    continue
                ids = {str(mention.start): mention.concept.id for mention in mentions}
                pairs = row["denied" if proposal.polarity.negated else "stated"].split()
                return set(proposal.ids) in [set(map(ids.get, pair.split("-"))) for pair in pairs]
        predicate = "NEG_" * proposal.polarity.negated + proposal.predicate
        verdict = verdicts.get((citation.pmid, subject.start, predicate, object.start))
        return verdict == "right" if verdict else None

    return judge


def _public_judge(source: str) -> Judge:
    claim, subject_kind = PUBLIC_SETS[source]
    with gzip.open(DATA / source / "gold.jsonl.gz", "rt", encoding="utf-8") as lines:
        gold = {record["pmid"]: record for record in map(json.loads, lines)}

    def judge(linked: Linked, proposal: Proposal) -> bool | None:
        text, record = linked[0].text, gold[linked[0].pmid]
        if proposal.polarity.negated or proposal.claim_kind != claim:
            return None

        def ids_at(mention: Mention, kind: str) -> list[str]:
            # The labels' text may be spaced differently, so offsets leave spaces out.
            start, end = (at - text.count(" ", 0, at) for at in (mention.start, mention.end))
            return [
                id
                for m in record["mentions"]
                if m["kind"] == kind
                and m["start"] - record["text"].count(" ", 0, m["start"]) < end
                and start < m["end"] - record["text"].count(" ", 0, m["end"])
                for id in m["ids"]
            ]

        subjects = ids_at(proposal.subject.argument.mention, subject_kind)
        objects = ids_at(proposal.object.argument.mention, "Disease")
        if not (subjects and objects):
            return None
        pairs = list(map(set, record.get("pairs", record.get("causes"))))
        return any({one, other} in pairs for one in subjects for other in objects)

    return judge
