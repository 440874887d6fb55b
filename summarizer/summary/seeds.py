"""Finds the seeds that a reader means, and the narrower concepts that count under them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.queries.names import names, spoken
from summarizer.records import Concept
from summarizer.summary.corpus import Corpus
from summarizer.summary.filters import novelty
from summarizer.summary.views import VIEWS
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.kinship import is_kind_of
from summarizer.vocabulary.type_groups import CONDITION, MEDICINE, SUBSTANCE

MAX_SUGGESTIONS = 5
_LONGEST_NAME = 6
# Of concepts that share a name, one that the papers name this many times as often is the one meant.
_DOMINANCE = 10
ABOUT_SUBSTANCES = frozenset({"adverse-effects", "interactions", "pharmacogenomics"})
_DISTINCT = [
    (row["parent"], re.compile(row["names"], re.IGNORECASE))
    for row in read_table(Path(__file__).parent / "tables/distinct_conditions.tsv")
]
_EXCLUDED = re.compile(r'\bNOT\s+(?:\((?:[^()]|\([^()]*\))*\)|"[^"]*"|\S+)')
_TERM_BOUNDARY = re.compile(r'\[[^\]]*\]|\b(?:AND|OR)\b|["()*/?:]')


class SeedError(SemMedError):
    def __init__(self, message: str, suggestions: Iterable[Concept] = ()) -> None:
        super().__init__(message)
        self.suggestions = tuple(suggestions)


def resolve(seed: str, corpus: Corpus) -> Concept:
    """The concept with this id, name or synonym."""
    seed = " ".join(seed.split())
    for key in seed, seed.upper(), f"MESH:{seed.upper()}", f"UMLS:{seed.upper()}":
        if concept := corpus.vocabulary.by_xref(key) or corpus.concepts.get(key):
            return concept
    senses = _senses(seed, corpus)
    if not senses:
        raise _unknown(seed, corpus)
    named = [c for c in senses if c.name.casefold() == seed.casefold()]
    counts = [corpus.frequency[c.id] for c in senses]
    if len(senses) == 1 or counts[0] > _DOMINANCE * counts[1]:
        return senses[0]
    if named:
        return named[0]
    raise SeedError(
        f"the seed “{seed}” is ambiguous; choose one of: {_listed(senses[:MAX_SUGGESTIONS])}",
        senses[:MAX_SUGGESTIONS],
    )


def family(seeds: Sequence[Concept], corpus: Corpus, narrower: bool) -> dict[str, Concept]:
    """The seed that each concept counts under, by id. A seed counts under itself."""
    under = {seed.id: seed for seed in seeds}
    for seed in seeds:
        name = seed.name.casefold()
        for concept in corpus.concepts.values():
            # SemRep's concept for a name may have no link to the vocabulary's.
            twin = concept.name.casefold() == name and not corpus.vocabulary.concept(concept.id)
            if twin or (narrower and counts_under(concept, seed, corpus.vocabulary)):
                under.setdefault(concept.id, seed)
    return under


def counts_under(concept: Concept, seed: Concept, vocabulary: Vocabulary) -> bool:
    return concept.id == seed.id or (
        is_kind_of(concept.id, seed.id, vocabulary)
        and _same_for_treatment(concept, seed, vocabulary)
    )


def broader_diseases(seed: Concept, vocabulary: Vocabulary) -> list[Concept]:
    """What authors call a subtype for short: heart failure, in a paper on its systolic kind."""
    if seed.type not in CONDITION:
        return []
    own = list(map(_keys, names(seed)))
    return [
        broader
        for broader in filter(None, map(vocabulary.concept, vocabulary.ancestors(seed.id)))
        if vocabulary.depth(broader.id) > 1
        and not vocabulary.is_vague(broader.id)
        and any(_keys(spoken(broader)) < words for words in own)
        and _same_for_treatment(seed, broader, vocabulary)
    ]


def _keys(name: str) -> set[str]:
    return set(spelling.key(name).split())


def suggest_seeds(
    corpus: Corpus, query: str = "", view: str = "treatment", limit: int = 10
) -> list[Concept]:
    """The query's concepts, then those with most to say in the view; its kind of seed first."""
    wanted = MEDICINE if view in ABOUT_SUBSTANCES else CONDITION
    asked = [c for c in named_in(query, corpus) if c.type in CONDITION | SUBSTANCE]
    asked.sort(key=lambda c: (corpus.is_vague(c), c.type not in wanted))
    found = [c for c in corpus.concepts.values() if not corpus.is_vague(c)]
    answered: Counter[str] = Counter()
    for s in novelty(corpus.statements):
        if s.pattern in VIEWS[view].answers:
            answered.update(dict.fromkeys((s.subject.id, s.object.id), len(s.evidence)))
    kinds = CONDITION | MEDICINE if view == "auto" else wanted
    found.sort(key=lambda c: (c.type not in kinds, -answered[c.id]))
    specific = [c for c in asked if c.type in CONDITION or not corpus.is_vague(c)]
    return list({c.id: c for c in (*specific, *found[:limit])}.values())[:limit]


def _senses(name: str, corpus: Corpus) -> list[Concept]:
    """What a name may mean, commonest in these papers first."""
    senses = {c.id: c for c in corpus.vocabulary.lookup(name)}
    senses |= {c.id: c for c in corpus.concepts.values() if c.name.casefold() == name.casefold()}
    return sorted(senses.values(), key=lambda c: -corpus.frequency[c.id])


def _unknown(seed: str, corpus: Corpus) -> SeedError:
    known = {c.name.casefold(): c for c in corpus.concepts.values()}
    close = [known[name] for name in get_close_matches(seed.casefold(), known, cutoff=0.8)]
    within = [c for c in named_in(seed, corpus) if not corpus.is_vague(c)]
    alike = list({c.id: c for c in (*close, *corpus.vocabulary.similar(seed), *within)}.values())
    suggestions = (alike or suggest_seeds(corpus))[:MAX_SUGGESTIONS]
    if not suggestions:
        return SeedError(f"no concept is called “{seed}”; check the spelling, or give a MeSH id")
    remedy = "did you mean" if alike else "these papers are mostly about"
    return SeedError(
        f"no concept is called “{seed}”; {remedy}: {_listed(suggestions)}", suggestions
    )


def _listed(concepts: Iterable[Concept]) -> str:
    return "; ".join(f"{c.name} ({c.id})" for c in concepts)


def _same_for_treatment(concept: Concept, seed: Concept, vocabulary: Vocabulary) -> bool:
    if seed.type not in CONDITION:
        return True
    if any(parent in ("*", seed.name) and kind.search(concept.name) for parent, kind in _DISTINCT):
        return False
    agrees = vocabulary.mondo_agrees(concept.id, seed.id)
    if agrees is None:
        return set(_words(seed)) <= set(_words(concept))
    return agrees


def _words(concept: Concept) -> list[str]:
    return re.findall(r"\w+", concept.name.casefold())


def named_in(query: str, corpus: Corpus) -> Iterator[Concept]:
    """The longest names in each of the query's terms, left to right."""
    for term in _TERM_BOUNDARY.split(_EXCLUDED.sub(" AND ", query)):
        words = term.split()
        while words:
            length, senses = _longest_name(words, corpus)
            yield from senses[:1]
            words = words[length:]


def _longest_name(words: list[str], corpus: Corpus) -> tuple[int, list[Concept]]:
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        if senses := corpus.vocabulary.lookup(" ".join(words[:length]).strip(",.")):
            return length, sorted(senses, key=lambda c: -corpus.frequency[c.id])
    return 1, []
