"""What one summary is about: the papers that pass the filters, and the seeds."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from summarizer.records import Concept, Options, Paper
from summarizer.summary.corpus import Corpus, Statement
from summarizer.summary.findings.arms import without_hidden
from summarizer.summary.hiding import is_hidden
from summarizer.summary.methods import METHODS, Method
from summarizer.summary.populations import population, sort_papers
from summarizer.summary.populations.animals import is_of_animals
from summarizer.summary.populations.kinds import Patients
from summarizer.summary.seeds import broader_diseases, family, resolve, suggest_seeds
from summarizer.summary.views import VIEWS
from summarizer.vocabulary.type_groups import CONDITION

Pair = tuple[Concept, Concept]

_COMPARING = ("treatment", "prevention", "diagnosis", "auto")


@dataclass(frozen=True)
class Inquiry:
    """The reader's options, applied to a corpus.

    `under` maps the id of each seed, and of each concept narrower than one, to that seed.
    `statements` come from the papers that pass the filters; `retracted` holds those of retracted
    papers, which are shown but never counted. `under` also holds the `broader` diseases that stand
    for a seed, whose statements are then kept to the papers whose patients have that seed.
    """

    corpus: Corpus
    options: Options
    seeds: tuple[Concept, ...]
    under: Mapping[str, Concept]
    papers: Sequence[Paper]
    statements: Sequence[Statement]
    retracted: Sequence[Statement]
    years: tuple[int, int] | None
    focus: tuple[Concept, ...] = ()
    standings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    broader: frozenset[str] = frozenset()

    @property
    def pair(self) -> Pair | None:
        return pair_of(self.seeds, self.focus, self.options.view)

    @property
    def method(self) -> Method:
        return METHODS[self.options.method]


def select(corpus: Corpus, options: Options, query: str) -> Inquiry:
    seeds = tuple(dict.fromkeys(resolve(seed, corpus) for seed in options.seeds))
    seeds = seeds or tuple(suggest_seeds(corpus, query, options.view, 1))
    papers = {pmid: paper for pmid, paper in corpus.papers.items() if _passes(paper, options)}
    standings = {}
    if people := [population(words, corpus.vocabulary) for words in options.populations]:
        standings = sort_papers(papers.values(), people)
        papers = {pmid: papers[pmid] for pmid in standings["studied"]}
    statements, retracted = corpus.statements, corpus.retracted
    for pmid in papers.keys() & {key.partition("|")[0] for key in options.hidden}:
        papers[pmid] = without_hidden(papers[pmid], options.hidden)
    if len(papers) < len(corpus) or options.hidden:
        statements, retracted = (
            list(_within(own, papers, options.hidden)) for own in (statements, retracted)
        )
    under = family(seeds, corpus, options.narrower)
    broader: dict[str, Concept] = {}
    for seed in seeds if options.narrower else ():
        ids = {c.id for c in broader_diseases(seed, corpus.vocabulary)} - under.keys()
        if pmids := _having(seed, ids, statements, corpus):
            statements, retracted = (_only_in(own, ids, pmids) for own in (statements, retracted))
            broader |= dict.fromkeys(ids & corpus.concepts.keys(), seed)
    under |= broader
    if options.view == "risk-factors":
        statements = [s for s in statements if not _is_consequence(s, under)]
    years = [
        year
        for paper in papers.values()
        if (year := paper.citation.year) and not paper.citation.retracted
    ]
    return Inquiry(
        corpus=corpus,
        options=options,
        seeds=seeds,
        under=under,
        papers=list(papers.values()),
        statements=statements,
        retracted=retracted,
        years=(min(years), max(years)) if years else None,
        focus=tuple(dict.fromkeys(resolve(name, corpus) for name in options.focus)),
        standings=standings,
        broader=frozenset(broader),
    )


def pair_of(seeds: Sequence[Concept], focus: Sequence[Concept], view: str) -> Pair | None:
    """The two treatments or tests that a question sets against each other."""
    named = [*(seed for seed in seeds[:1] if seed.type not in CONDITION), *focus]
    named = [concept for concept in named if concept.type not in CONDITION]
    is_compared = view in _COMPARING and len(named) > 1 and named[0].id != named[1].id
    return (named[0], named[1]) if is_compared else None


def _having(
    subtype: Concept, broader: Container[str], statements: Iterable[Statement], corpus: Corpus
) -> set[str]:
    """Of the papers that speak of a broader disease, those whose patients have the subtype."""
    speaking = {
        item.paper.citation.pmid: item.paper
        for s in statements
        if s.subject.id in broader or s.object.id in broader
        for item in s.evidence
    }
    patients = Patients(subtype.name, subtype, corpus.vocabulary)
    return set(sort_papers(speaking.values(), [patients])["studied"])


def _only_in(statements: Iterable[Statement], ids: Set[str], pmids: Set[str]) -> list[Statement]:
    """Keeps what is said of some concepts to some papers."""
    return [
        kept
        for s in statements
        for kept in (
            _within([s], pmids, frozenset()) if s.subject.id in ids or s.object.id in ids else [s]
        )
    ]


def _is_consequence(statement: Statement, seeds: Container[str]) -> bool:
    """What a stroke leads to is no risk factor for stroke."""
    return (
        statement.subject.id in seeds
        and statement.subject.type in CONDITION
        and statement.predicate in VIEWS["risk-factors"].predicates
    )


def _within(
    statements: Iterable[Statement], pmids: Container[str], hidden: Set[str]
) -> Iterator[Statement]:
    marked = {key.split("|")[0] for key in hidden}
    for s in statements:
        evidence = [
            item._replace(paper=without_hidden(item.paper, hidden)) if pmid in marked else item
            for item in s.evidence
            if (pmid := item.paper.citation.pmid) in pmids
            and (pmid not in marked or not is_hidden(item, hidden))
        ]
        if evidence:
            yield s._replace(evidence=tuple(evidence))


def _passes(paper: Paper, options: Options) -> bool:
    year, design = paper.citation.year, paper.study.design
    return (
        (options.year_from is None or (year is not None and year >= options.year_from))
        and (options.year_to is None or (year is not None and year <= options.year_to))
        and (not options.designs or design in options.designs)
        and not (options.humans_only and is_of_animals(paper))
    )
