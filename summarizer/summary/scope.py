"""What one summary is about: the papers that pass the filters, and the seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from summarizer.records import Concept, Options, Paper
from summarizer.summary.corpus import Corpus, Statement
from summarizer.summary.seeds import family, resolve, suggest_seeds


@dataclass(frozen=True)
class Scope:
    """`under` maps the id of each seed and narrower concept to its seed.

    Retracted papers count for nothing, so their statements are kept apart, only to be shown.
    """

    corpus: Corpus
    options: Options
    seeds: tuple[Concept, ...]
    under: Mapping[str, Concept]
    papers: Sequence[Paper]
    statements: Sequence[Statement]
    retracted: Sequence[Statement]
    years: tuple[int, int] | None


def select(corpus: Corpus, options: Options, query: str) -> Scope:
    seeds = tuple(dict.fromkeys(resolve(seed, corpus) for seed in options.seeds))
    seeds = seeds or tuple(suggest_seeds(corpus, query, options.view, 1))
    papers = {pmid: paper for pmid, paper in corpus.papers.items() if _passes(paper, options)}
    statements = corpus.statements
    if len(papers) < len(corpus):
        statements = [s for s in statements if s.pmid in papers]
    if marked := {key.split("|")[0] for key in options.hidden}:
        statements = [
            s for s in statements if s.pmid not in marked or s.evidence.key not in options.hidden
        ]
    retracted = {pmid for pmid, paper in papers.items() if paper.citation.retracted}
    years = [
        year
        for paper in papers.values()
        if (year := paper.citation.year) and not paper.citation.retracted
    ]
    return Scope(
        corpus=corpus,
        options=options,
        seeds=seeds,
        under=family(seeds, corpus, options.narrower),
        papers=list(papers.values()),
        statements=[s for s in statements if s.pmid not in retracted],
        retracted=[s for s in statements if s.pmid in retracted],
        years=(min(years), max(years)) if years else None,
    )


def _passes(paper: Paper, options: Options) -> bool:
    year, design = paper.citation.year, paper.study.design
    return (
        (options.year_from is None or (year is not None and year >= options.year_from))
        and (options.year_to is None or (year is not None and year <= options.year_to))
        and (not options.designs or design in options.designs)
        and not (options.humans_only and design == "preclinical")
    )
