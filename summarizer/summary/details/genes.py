"""A gene's variants, with the estimate or the change in response that goes with them."""

from collections.abc import Iterator

from summarizer.appraisal.changes.genotypes import genotype_change, variants_of
from summarizer.records import Evidence, Mention, Paper, Predication, Sentence
from summarizer.summary.details.ratios import beside, estimate_of, ratios_in, written
from summarizer.summary.details.reading import Reading, mentions_in
from summarizer.text.sentences import sentences
from summarizer.text.statistics import Estimate
from summarizer.vocabulary.type_groups import CONDITION, GENE

_MOST_VARIANTS = 3
_NO_GENE = ("Alleles", "Genes", "Haplotypes")


def variants(item: Evidence) -> Iterator[Reading]:
    paper, p, stance = item
    if stance != "for":
        return
    own = [(p.subject, p.sentence, found) for found in [estimate_of(p, paper)] if found]
    for gene, sentence, estimate in own or _estimates_elsewhere(p, paper):
        named = _variants(gene, paper, sentence, estimate.start)
        yield ": ".join(filter(None, [named, written(estimate)])), sentence
        return
    if named := _variants(p.subject, paper, p.sentence, len(p.sentence.text)):
        yield named, p.sentence


def response(item: Evidence) -> Iterator[Reading]:
    """As "CYP2C19*2: less response". For a gene and a disease, what the genetics view gives."""
    paper, p, stance = item
    gene = p.subject if p.subject.concept.type in GENE else p.object
    end, change = genotype_change(p.sentence) if stance == "for" else (0, "")
    if change and (named := _variants(gene, paper, p.sentence, end)):
        symbol = (
            gene.concept.name.split()[-1]
            if gene.start == gene.end
            else paper.citation.text[gene.start : gene.end]
        )
        if not named.startswith(symbol):
            named = f"{symbol}{'' if named.startswith('*') else ' '}{named}"
        yield f"{named}: {change}", p.sentence
    elif p.object.concept.type in CONDITION:
        yield from variants(item)


def _estimates_elsewhere(
    p: Predication, paper: Paper
) -> Iterator[tuple[Mention, Sentence, Estimate]]:
    """A conclusion links the gene to the disease; the results give its variant and estimate."""
    for sentence in sentences(paper.citation):
        named = mentions_in(paper, sentence)
        own = [m for m in named if m.concept == p.subject.concept]
        if own and all(m.concept == p.object.concept for m in named if m.concept.type in CONDITION):
            found = ratios_in(sentence)
            alone = len(found) == 1 and all(m in own for m in _genes(paper, sentence))
            if estimate := found[0] if alone else beside(own[0], found, sentence):
                yield own[0], sentence, estimate


def _variants(gene: Mention, paper: Paper, sentence: Sentence, end: int) -> str:
    """Those named before `end`; later ones have another estimate, or are the comparison."""
    ahead = sentence._replace(text=sentence.text[:end])
    return ", ".join(variants_of(gene, ahead, _genes(paper, ahead))[:_MOST_VARIANTS])


def _genes(paper: Paper, sentence: Sentence) -> list[Mention]:
    named = mentions_in(paper, sentence)
    return [m for m in named if m.concept.type in GENE and m.concept.name not in _NO_GENE]
