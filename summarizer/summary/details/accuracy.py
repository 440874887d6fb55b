"""Finds the figures of accuracy that belong to one test."""

from collections.abc import Iterator

from summarizer.appraisal.accuracy import measures
from summarizer.records import Concept, Evidence, Paper
from summarizer.summary.details.reading import Reading, mentions_in
from summarizer.text.sentences import sentences
from summarizer.vocabulary.type_groups import types

_TESTS = types("diap lbpr mbrt")


def accuracy(item: Evidence) -> Iterator[Reading]:
    """From any sentence of the paper that is about this test and no other."""
    paper, p, _ = item
    test = p.subject.concept
    uses = {
        (o.subject.concept, o.object.concept)
        for o in paper.predications
        if o.predicate == "DIAGNOSES"
    }
    only_test = {subject for subject, _ in uses} == {test}
    other_targets = {target for _, target in uses} - {p.object.concept}
    for sentence in sentences(paper.citation):
        if not (found := measures(sentence.text)):
            continue
        named = {m.concept for m in mentions_in(paper, sentence)}
        if named & other_targets and p.object.concept not in named:
            continue
        rivals = {
            c for c in named if c != test and (c.type in _TESTS or any(c == s for s, _ in uses))
        }
        ours = test in named or (only_test and _is_titled(test, paper))
        if ours and not rivals:
            yield ", ".join(f"{name} {value}" for name, value in found.items()), sentence


def _is_titled(test: Concept, paper: Paper) -> bool:
    return any(m.concept == test and m.start < len(paper.citation.title) for m in paper.mentions)
