"""Everything that the rules propose in a citation, before the scorer decides."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from summarizer.extraction import pairs
from summarizer.extraction.grammar.lexicon import CODES, FAMILIES, TABLES, WORDS, kind_of
from summarizer.extraction.grammar.parse import parse
from summarizer.extraction.grammar.parsed import Parsed
from summarizer.extraction.grammar.paths import Path, Place, paths, places_in
from summarizer.extraction.rules import PAIRS, Proposal, Rule, first_rule, propose
from summarizer.predicates import BENEFITS, COMPARATIVES
from summarizer.records import Citation, Mention, Sentence
from summarizer.tables import read_table
from summarizer.text.sentences import sentences
from summarizer.vocabulary import Vocabulary

# A longer sentence is a table or a list, and is not parsed: the work stays linear in the text.
MAX_CHARACTERS = 1500
MAX_MENTIONS = 40

_DISEASES = ("dsyn", "neop", "mobd")
_ANIMAL = CODES["animal"]
_SHAM = ("sham ", "Sham ", "sham-")
_MEASURED = {
    measure: row["disorders"].split()
    for row in read_table(TABLES / "measures.tsv")
    for measure in row["measures"].split()
}
NEVER_TREATMENTS = {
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
    if animals := {m.concept.id for m in usable if kind_of(m.concept) == _ANIMAL}:
        # What gave the animals their disease does not treat it, however they were "treated".
        induced = {p.ids for p in found if "induces" in p.rule.marks}
        induced |= {(inducer, animal) for inducer, _ in induced for animal in animals}
        return [p for p in found if not (p.predicate == "TREATS" and p.ids in induced)]
    return found


def _in_sentence(
    sentence: Sentence, mentions: Sequence[Mention], vocabulary: Vocabulary
) -> Iterator[Proposal]:
    parsed = Parsed(sentence, mentions)
    places = places_in(parse(parsed.phrases))
    tried: dict[tuple[int, int], tuple[Path, Rule | None]] = {}
    for path in paths(places, PAIRS):
        rule = first_rule(path, sentence, vocabulary)
        tried[path.first.argument.mention.start, path.second.argument.mention.start] = path, rule
        if rule:
            yield from (p for p in propose(path, rule, parsed) if _stands(p, mentions, vocabulary))
    # "Proteins" and "drugs" are too general for a guess to be worth making.
    named = [
        p for p in places if p.argument.kind in pairs.KINDS and not _is_vague_agent(p, vocabulary)
    ]
    yield from pairs.propose(parsed, named, tried)


def _is_vague_agent(place: Place, vocabulary: Vocabulary) -> bool:
    argument = place.argument
    return FAMILIES[argument.kind] == "agent" and vocabulary.is_vague(argument.mention.concept.id)


def _stands(proposal: Proposal, mentions: Sequence[Mention], vocabulary: Vocabulary) -> bool:
    if proposal.predicate in COMPARATIVES and _is_on_both_sides(proposal):
        return False
    if proposal.predicate in BENEFITS and proposal.ids[0] in NEVER_TREATMENTS:
        return False
    marks = proposal.rule.marks
    if "comorbid" in marks and _helps_another_disease(proposal, mentions, vocabulary):
        return False
    is_inferred = "inferred" in marks or ("topic" in marks and _names_its_target(proposal))
    return not (is_inferred and _has_other_target(proposal, mentions, vocabulary))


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
