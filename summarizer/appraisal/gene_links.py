"""Checks that a sentence which names a gene and a disorder does link them."""

import re

from summarizer.records import Predication
from summarizer.text.significance import clause_at, significance
from summarizer.vocabulary.type_groups import CONDITION, GENE

_FREQUENCIES = re.compile(r"(?:genotyp|allel)\w* (?:\w+ ){0,2}(?:frequenc|distribution)")


def checked_gene_link(p: Predication) -> Predication:
    """A null result links nothing, and equal frequencies in cases and controls deny the link."""
    is_link = p.subject.concept.type in GENE and p.object.concept.type in CONDITION
    if not (is_link and p.predicate == "ASSOCIATED_WITH" and p.sentence.text):
        return p
    if p.negated or p.certainty != "asserted":
        return p
    clause = clause_at(p.sentence.text.lower(), p.object.start - p.sentence.start)
    if significance(clause) != "no-difference":
        return p
    return (
        p._replace(negated=True)
        if _FREQUENCIES.search(clause)
        else p._replace(certainty="question")
    )
