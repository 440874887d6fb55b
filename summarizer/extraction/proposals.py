"""Everything that the rules propose in a citation, before the scorer decides."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from summarizer.extraction.grammar.lexicon import TABLES, WORDS, kind_of
from summarizer.extraction.grammar.parse import parse
from summarizer.extraction.grammar.paths import paths
from summarizer.extraction.grammar.phrases import phrases
from summarizer.extraction.rules import PAIRS, Proposal, propose
from summarizer.predicates import BENEFITS, COMPARATIVES
from summarizer.records import Citation, Mention, Sentence
from summarizer.tables import read_table
from summarizer.text.sentences import sentences
from summarizer.vocabulary import Vocabulary

# A longer sentence is a table or a list, and is not parsed: the work stays linear in the text.
MAX_CHARACTERS = 1500
MAX_MENTIONS = 40

_DISEASES = ("dsyn", "neop", "mobd")
_SHAM = ("sham ", "Sham ", "sham-")
_MEASURED = {
    measure: row["disorders"].split()
    for row in read_table(TABLES / "measures.tsv")
    for measure in row["measures"].split()
}
_NEVER_TREATMENTS = {
    id for row in read_table(TABLES / "never_treatments.tsv") for id in row["members"].split()
}


def proposals(
    citation: Citation, mentions: Sequence[Mention], vocabulary: Vocabulary
) -> list[Proposal]:
    text = citation.text
    # A word that is a cue ("treatment", "risk") is read as one, whatever it is linked to; and
    # "sham surgery" is a placebo, not surgery.
    usable = [
        m
        for m in mentions
        if kind_of(m.concept)
        and text[m.start : m.end].lower() not in WORDS
        and not text.endswith(_SHAM, 0, m.start)
    ]
    starts = [mention.start for mention in usable]
    found: list[Proposal] = []
    for sentence in sentences(citation):
        own = usable[bisect_left(starts, sentence.start) : bisect_left(starts, sentence.end)]
        if 2 <= len(own) <= MAX_MENTIONS and len(sentence.text) <= MAX_CHARACTERS:
            found += _in_sentence(sentence, own, vocabulary)
    return found


def _in_sentence(
    sentence: Sentence, mentions: Sequence[Mention], vocabulary: Vocabulary
) -> Iterator[Proposal]:
    for path in paths(parse(phrases(sentence, mentions)), PAIRS):
        for proposal in propose(path, sentence, vocabulary):
            if proposal.predicate in COMPARATIVES and _is_on_both_sides(proposal):
                continue
            if proposal.predicate in BENEFITS and proposal.ids[0] in _NEVER_TREATMENTS:
                continue
            marks = proposal.rule.marks
            if "comorbid" in marks and _helps_another_disease(proposal, mentions, vocabulary):
                continue
            is_inferred = "inferred" in marks or ("topic" in marks and _names_its_target(proposal))
            if not (is_inferred and _has_other_target(proposal, mentions, vocabulary)):
                yield proposal


def _is_on_both_sides(proposal: Proposal) -> bool:
    """True of "A and B was better than B alone", which does not compare A with B."""
    ours, theirs = (
        {argument.mention.concept.id for phrase in node.members for argument in phrase.arguments}
        for node in (proposal.subject.node, proposal.object.node)
    )
    return proposal.subject.node is not proposal.object.node and not ours.isdisjoint(theirs)


def _helps_another_disease(
    proposal: Proposal, mentions: Sequence[Mention], vocabulary: Vocabulary
) -> bool:
    """True of "improved impotence in men with hypertension"; a symptom may be the patients' own."""
    start, end = proposal.subject.argument.mention.end, proposal.object.argument.mention.start
    disorder = proposal.ids[1]
    return any(
        start <= m.start < end
        and m.concept.type in _DISEASES
        and m.concept.id not in (disorder, *vocabulary.ancestors(disorder))
        and disorder not in vocabulary.ancestors(m.concept.id)
        for m in mentions
    )


def _names_its_target(proposal: Proposal) -> bool:
    """True of "antihypertensives in diabetes", where the class says what it is given for."""
    return proposal.claim_kind == "benefit" and proposal.ids[0] in _MEASURED


def _has_other_target(
    proposal: Proposal, mentions: Sequence[Mention], vocabulary: Vocabulary
) -> bool:
    """True of diabetes in "enalapril lowered blood pressure in patients with diabetes"."""
    targets = {id for mention in mentions for id in _MEASURED.get(mention.concept.id, ())}
    disorder = proposal.ids[1]
    return bool(targets) and targets.isdisjoint((disorder, *vocabulary.ancestors(disorder)))
