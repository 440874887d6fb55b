"""Writes a plan as a query, for PubMed or for the library."""

from collections.abc import Iterator
from urllib.parse import urlencode

from summarizer.queries.guided import library_query, pubmed_query
from summarizer.queries.terms import (
    NOT_PREPRINTS,
    TRIALS,
    all_of,
    any_of,
    naming,
    phrases,
    wordings_of,
)
from summarizer.questions.limits import DESIGN_LIMITS, Limits
from summarizer.questions.plan import PROGNOSIS, Plan
from summarizer.summary.populations import population
from summarizer.summary.populations.kinds import Group
from summarizer.summary.views import VIEWS
from summarizer.vocabulary import Vocabulary

# Asking for humans[mh] would lose every citation that is not indexed yet.
_NOT_ANIMALS = "NOT (animals[mh] NOT humans[mh])"
_PROGNOSIS_WORDS = ("prognos*", "survival", "mortality", "natural history")
# Of more than two, a paper need not name every one.
_MOST_TOGETHER = 2


def write_query(
    plan: Plan, vocabulary: Vocabulary, limits: Limits | None = None, library: bool = False
) -> str:
    """The topic comes first. A query that was typed as one gains only the limits."""
    limits = limits or Limits()
    people = [population(words, vocabulary) for words in (*plan.populations, *limits.populations)]
    narrowing = [*dict.fromkeys(one.clause(library) for one in people), *_limits(limits)]
    exclusions = [_NOT_ANIMALS] if limits.humans and not library else []
    if plan.verbatim:
        topic = f"({plan.question})" if any(narrowing) or exclusions else plan.question
        return " ".join([all_of(topic, *narrowing), *exclusions])
    if not (topic := all_of(*_topic(plan, vocabulary, library))):
        return ""
    untried = any(isinstance(one, Group) and one.untried for one in people)
    wants_trials = plan.seed and plan.view in VIEWS and VIEWS[plan.view].trials
    if wants_trials and not (library or untried or limits.designs):
        narrowing.append(TRIALS)
    return " ".join([all_of(topic, *narrowing), *exclusions, *[NOT_PREPRINTS] * (not library)])


def pubmed_address(query: str) -> str:
    """Where a reader can run the query on PubMed's own site."""
    return f"https://pubmed.ncbi.nlm.nih.gov/?{urlencode({'term': query})}"


def _topic(plan: Plan, vocabulary: Vocabulary, library: bool) -> Iterator[str]:
    seed, view = plan.seed, VIEWS.get(plan.view)
    cues = _PROGNOSIS_WORDS if plan.view == PROGNOSIS else view.words if view else ()
    # Naming both ends of a claim is narrow enough, except that a drug also treats what it prevents.
    if plan.focus and plan.view != "prevention":
        cues = ()
    elif plan.focus:
        cues = (*cues, "risk", "incidence")
    words = [f"({words})" if " " in words else words for words in plan.words]
    if seed and not plan.subtype and cues:
        wordings = wordings_of(seed, vocabulary, plan.typed.get(seed.id, ""))
        subheading = view.subheading(seed) if view else ""
        if library:
            yield library_query(seed, cues, wordings)
        else:
            yield pubmed_query(seed, subheading, cues, False, wordings)
    elif seed:
        whole = naming(seed, vocabulary, library, plan.typed.get(seed.id, ""))
        yield population(plan.subtype, vocabulary).clause(library) if plan.subtype else whole
        yield any_of(phrases(cues, library))
    focus = [naming(c, vocabulary, library, plan.typed.get(c.id, "")) for c in plan.focus]
    yield from focus if len(focus) <= _MOST_TOGETHER else [any_of(focus)]
    yield from words
    if words and not seed and plan.view != "treatment":
        yield any_of(phrases(cues, library))


def _limits(limits: Limits) -> Iterator[str]:
    if limits.designs:
        yield f"({' OR '.join(DESIGN_LIMITS[name]['clause'] for name in limits.designs)})"
    if limits.year_from or limits.year_to:
        yield f"{limits.year_from or 1800}:{limits.year_to or 3000}[dp]"
