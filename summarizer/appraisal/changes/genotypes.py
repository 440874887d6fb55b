"""Reads a gene's variants, and what they change in the response to a drug.

A paper names its gene and its drug once, and then speaks of "poor metabolisers" and "carriers",
so the two seldom meet in the sentence that gives the finding.
"""

import re
from collections.abc import Iterator, Sequence

from summarizer.appraisal.changes.quantities import WORDS, changes
from summarizer.appraisal.harms.report import Line, Report
from summarizer.records import Concept, Extraction, Mention, Predication, Sentence
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.type_groups import MEDICINE, types

_GENE = types("gngm enzy")
_CONFIDENCE = 0.8
# How many characters may stand between a gene and a variant of it.
_REACH = 40
_GLUED = re.compile(r"[A-Z\d]{3}$")


def genotype_effects(extraction: Extraction, vocabulary: Vocabulary) -> list[Predication]:
    """GENE AFFECTS DRUG, for each finding that sets one genotype apart."""
    genes = [
        m
        for m in extraction.mentions
        if m.concept.type in _GENE
        and not vocabulary.is_vague(m.concept.id)
        and _is_symbol(m, extraction)
    ]
    if not genes or not WORDS["genotype"].search(extraction.citation.text.lower()):
        return []
    report = Report(extraction, vocabulary)
    read = {
        (p.sentence.start, p.subject.concept, p.object.concept)
        for p in extraction.predications
        if p.predicate == "AFFECTS"
    }
    return [
        p
        for line in report.lines
        if line.sentence.role not in ("objective", "methods")
        for p in _effects(line, genes, report)
        if (p.sentence.start, p.subject.concept, p.object.concept) not in read
    ]


def variants_of(gene: Mention, sentence: Sentence, genes: Sequence[Mention]) -> list[str]:
    """As printed. `genes` are all in the sentence: a variant is that of the nearest."""
    text, offset, found = sentence.text.lower(), sentence.start, []
    for match in WORDS["variant"].finditer(text):
        start, end = match.start() + offset, match.end() + offset
        # "APOEε4" is of the gene that it is written with, even one that was not recognised.
        glued = _GLUED.search(sentence.text, 0, match.start())
        if glued and not any(m.start <= start - 1 < m.end for m in genes):
            continue
        # "A rs1 and B rs2" is the usual order, so the gene before is preferred.
        gaps = {m: max(0, start - m.end) if m.start <= start else 8 + m.start - end for m in genes}
        owner = (m for m in genes if WORDS["owner"].fullmatch(text, match.end(), m.start - offset))
        nearest = next(owner, None) or min(gaps, key=gaps.__getitem__, default=gene)
        alone = all(m.concept == gene.concept for m in genes)
        # In "a mutation L12P and two in B", L12P is of a gene that was not recognised.
        parted = WORDS["parted"].search(text, match.end(), max(0, nearest.start - offset))
        if alone or (nearest.concept == gene.concept and gaps[nearest] <= _REACH and not parted):
            found.append(sentence.text[match.start() : match.end()])
    return list(dict.fromkeys(found))


def genotype_change(sentence: Sentence) -> tuple[int, str]:
    """What differed, and the offset from which the sentence names those compared with."""
    text = sentence.text.lower()
    compared = WORDS["compared"].search(text)
    end = compared.start() if compared else len(text)
    # Of a polymorphism as such, or of two opposite genotypes, no one direction holds.
    named = {match[0] for match in WORDS["variant"].finditer(text, 0, end)}
    phenotypes = [name for name in named if "metaboli" in name or name in ("pms", "ems")]
    if not named or len(phenotypes) > 1 or WORDS["baseline"].search(text, 0, end):
        return end, ""
    # "Higher with X than with Y in carriers" compares drugs.
    if compared and not (WORDS["genotype"].search(text, end) or WORDS["others"].search(text, end)):
        return end, ""
    said = {c.words: c.quantity for c in changes(text) if c.start < end and c.quantity != "effect"}
    opposed = len(set(said.values()) - {"risk"}) < sum(q != "risk" for q in said.values())
    return end, "" if opposed else ", ".join(said)


def _effects(line: Line, genes: list[Mention], report: Report) -> Iterator[Predication]:
    if not genotype_change(line.sentence)[1]:
        return
    sentence = line.sentence
    here = [m for m in genes if sentence.start <= m.start < sentence.end]
    named = {m.concept for m in here} or _genotyped(line, genes, report)
    drugs = [
        c
        for c in report.narrowest(m for m in line.treatments if m not in here) or report.tested
        if _is_drug(c)
    ]
    # In "on X, alone or with Y, its level was higher" the second drug is only company.
    if line.treatments and WORDS["its"].search(line.text):
        drugs = drugs[:1]
    if len(drugs) == 1 and (len(named) == 1 or here):
        for gene in sorted(named):
            mention = next(
                (m for m in here if m.concept == gene), Mention(gene, sentence.end, sentence.end)
            )
            if variants_of(mention, sentence, here):
                yield Predication(
                    mention, "AFFECTS", line.named(drugs[0]), sentence, confidence=_CONFIDENCE
                )


def _genotyped(finding: Line, genes: list[Mention], report: Report) -> set[Concept]:
    """The gene that the paper names with the finding's variant, or else genotypes, or is about."""
    text, (end, _) = finding.text, genotype_change(finding.sentence)
    variants = {match[0] for match in WORDS["variant"].finditer(text, 0, end)}
    placed = [
        (m, line)
        for line in report.lines
        for m in genes
        if line.sentence.start <= m.start < line.sentence.end
    ]
    choices = (
        {m.concept for m, line in placed if any(_names(line, variant) for variant in variants)},
        {m.concept for m, line in placed if _is_typed(m, line)},
        {m.concept for m, line in placed if line.sentence.role == "title"},
        {m.concept for m in genes},
    )
    return next((found for found in choices if len(found) == 1), set())


def _names(line: Line, variant: str) -> bool:
    return any(match[0] == variant for match in WORDS["variant"].finditer(line.text))


def _is_typed(gene: Mention, line: Line) -> bool:
    return bool(WORDS["typed"].match(line.text, gene.end - line.sentence.start))


def _is_drug(concept: Concept) -> bool:
    return concept.type in MEDICINE - types("gene endogenous")


def _is_symbol(mention: Mention, extraction: Extraction) -> bool:
    """An enzyme that is spelt out is more often measured than genotyped."""
    return (
        mention.concept.type == "gngm"
        or extraction.citation.text[mention.start : mention.end].isupper()
    )
