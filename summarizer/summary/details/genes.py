"""A gene's variants, with the estimate or the change in response that goes with them."""

from collections.abc import Iterator

from summarizer.appraisal.changes.genotypes import genotype_change, variants_of
from summarizer.records import Evidence, Mention, Paper, Sentence
from summarizer.summary.details.reading import Reading, mentions_in
from summarizer.summary.details.risks import estimate_for
from summarizer.text.sentences import sentences
from summarizer.vocabulary.type_groups import GENE

_MOST_VARIANTS = 3
_NO_GENE = ("Alleles", "Genes")


def variants(item: Evidence) -> Iterator[Reading]:
    """A conclusion links the gene to the disease; the results give its variant and estimate."""
    paper, p, stance = item
    if stance != "for":
        return
    named = _variants(p.subject, paper, p.sentence)
    estimate = estimate_for(p.subject, paper, p.sentence)
    for sentence in () if estimate else sentences(paper.citation):
        own = [m for m in mentions_in(paper, sentence) if m.concept == p.subject.concept]
        rivals = {
            m.concept
            for m in mentions_in(paper, sentence)
            if m.concept.type == p.object.concept.type
        }
        if (
            own
            and rivals <= {p.object.concept}
            and (found := estimate_for(own[0], paper, sentence))
        ):
            yield ": ".join(filter(None, [_variants(own[0], paper, sentence), found])), sentence
            return
    if named or estimate:
        yield ": ".join(filter(None, [named, estimate])), p.sentence


def response(item: Evidence) -> Iterator[Reading]:
    """As "CYP2C19*2: less response". For a gene and a disease, what the genetics view gives."""
    paper, p, stance = item
    gene = p.subject if p.subject.concept.type in GENE else p.object
    end, change = genotype_change(p.sentence) if stance == "for" else (0, "")
    if not change:
        yield from variants(item) if gene is p.subject else ()
        return
    # Those named after "than" are the ones who did not have the change.
    ahead = p.sentence._replace(text=p.sentence.text[:end])
    named = _variants(gene, paper, ahead)
    # Of "poor and rapid metabolizers", or of a polymorphism as such, no one direction holds.
    if named.count("metaboli") > 1:
        return
    symbol = paper.citation.text[gene.start : gene.end] or gene.concept.name.split()[-1]
    who = f"{symbol}{'' if named.startswith('*') else ' '}{named or 'variants'}"
    yield f"{who}: {change}", p.sentence


def _variants(gene: Mention, paper: Paper, sentence: Sentence) -> str:
    genes = [
        m
        for m in mentions_in(paper, sentence)
        if m.concept.type in GENE and m.concept.name not in _NO_GENE
    ]
    return ", ".join(variants_of(gene, sentence, genes)[:_MOST_VARIANTS])
