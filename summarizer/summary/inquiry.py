"""What one summary is about: the papers that pass the filters, and the seeds."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from summarizer.records import Concept, Options, Paper
from summarizer.summary.corpus import Corpus, Statement
from summarizer.summary.methods import METHODS, Method
from summarizer.summary.seeds import family, resolve, suggest_seeds


@dataclass(frozen=True)
class Inquiry:
    """The reader's options, applied to a corpus.

    `under` maps the id of each seed, and of each concept narrower than one, to that seed.
    `statements` come from the papers that pass the filters; `retracted` holds those of retracted
    papers, which are shown but never counted.
    """

    corpus: Corpus
    options: Options
    seeds: tuple[Concept, ...]
    under: Mapping[str, Concept]
    papers: Sequence[Paper]
    statements: Sequence[Statement]
    retracted: Sequence[Statement]
    years: tuple[int, int] | None

    @property
    def method(self) -> Method:
        return METHODS[self.options.method]


def select(corpus: Corpus, options: Options, query: str) -> Inquiry:
    seeds = tuple(dict.fromkeys(resolve(seed, corpus) for seed in options.seeds))
    seeds = seeds or tuple(suggest_seeds(corpus, query, options.view, 1))
    papers = {pmid: paper for pmid, paper in corpus.papers.items() if _passes(paper, options)}
    statements, retracted = corpus.statements, corpus.retracted
    if len(papers) < len(corpus) or options.hidden:
        statements, retracted = (
            list(_within(own, papers, options.hidden)) for own in (statements, retracted)
        )
    years = [
        year
        for paper in papers.values()
        if (year := paper.citation.year) and not paper.citation.retracted
    ]
    return Inquiry(
        corpus=corpus,
        options=options,
        seeds=seeds,
        under=family(seeds, corpus, options.narrower),
        papers=list(papers.values()),
        statements=statements,
        retracted=retracted,
        years=(min(years), max(years)) if years else None,
    )


def _within(
    statements: Iterable[Statement], pmids: Container[str], hidden: Set[str]
) -> Iterator[Statement]:
    marked = {key.split("|")[0] for key in hidden}
    for s in statements:
        evidence = [
            item
            for item in s.evidence
            if (pmid := item.paper.citation.pmid) in pmids
            and (pmid not in marked or item.key not in hidden)
        ]
        if evidence:
            yield s if len(evidence) == len(s.evidence) else s._replace(evidence=tuple(evidence))


def _passes(paper: Paper, options: Options) -> bool:
    year, design = paper.citation.year, paper.study.design
    return (
        (options.year_from is None or (year is not None and year >= options.year_from))
        and (options.year_to is None or (year is not None and year <= options.year_to))
        and (not options.designs or design in options.designs)
        and not (options.humans_only and design == "preclinical")
    )
