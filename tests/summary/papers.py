"""Invented papers, written as predications: `Enalapril NEG_TREATS Hypertension @results ?`."""

import re

from summarizer.records import (
    Background,
    Citation,
    Concept,
    Mention,
    Options,
    Paper,
    Predication,
    Section,
    Sentence,
    Study,
)
from summarizer.summary import Corpus, summarize

CLAIM = re.compile(
    r"(?P<subject>.+?) (?P<negated>NEG_)?(?P<predicate>[A-Z_]{3,}) (?P<object>.+?)"
    r"(?: @(?P<role>\w+))?(?: #(?P<qualifier>[\w-]+))?(?: (?P<certainty>[?~]))?"
)
CERTAINTY = {None: "asserted", "~": "hedged", "?": "question"}
BACKGROUND = Background(
    dict.fromkeys(["TREATS", "NEG_TREATS", "PREVENTS", "CAUSES", "DIAGNOSES", "ISA"], 10)
    | {"PROCESS_OF": 100, "INTERACTS_WITH": 10, "ASSOCIATED_WITH": 10},
    "invented",
)


class Papers:
    def __init__(self, vocabulary):
        self.vocabulary = vocabulary
        self.all = []

    def add(self, *claims, times=1, design="rct", source="builtin", **citation):
        """Adds so many papers that make these claims, and returns their PMIDs."""
        pmids = tuple(str(1000 + len(self.all) + n) for n in range(times))
        self.all += [self._paper(pmid, claims, design, source, citation) for pmid in pmids]
        return pmids

    def corpus(self):
        return Corpus(self.all, self.vocabulary)

    def summary(self, *seeds, background=BACKGROUND, **options):
        return summarize(self.corpus(), Options(seeds=seeds, **options), background)

    def concept(self, name):
        """From the vocabulary; `Zorvitis/dsyn` is one that only SemRep knows."""
        name, _, kind = name.partition("/")
        return Concept(f"UMLS:{name}", name, kind) if kind else self.vocabulary.lookup(name)[0]

    def _paper(self, pmid, claims, design, source, citation):
        predications, start = [], 0
        for claim in claims:
            predications.append(self._predication(claim, start))
            start += len(claim) + 1
        mentions = [mention for p in predications for mention in (p.subject, p.object)]
        record = Citation(pmid, abstract=(Section("", " ".join(claims)),), **citation)
        return Paper(record, Study(design), mentions, predications, source)

    def _predication(self, claim, start):
        parts = CLAIM.fullmatch(claim)
        subject, target = (
            Mention(self.concept(parts[side]), start + parts.start(side), start + parts.end(side))
            for side in ("subject", "object")
        )
        return Predication(
            subject,
            parts["predicate"],
            target,
            Sentence(claim, start, parts["role"] or ""),
            negated=bool(parts["negated"]),
            certainty=CERTAINTY[parts["certainty"]],
            qualifier=parts["qualifier"] or "",
        )


def names(answers):
    return [answer.concept.name for answer in answers]


def triples(edges):
    return [f"{edge.subject.name} {edge.predicate} {edge.object.name}" for edge in edges]
