"""Starts the search that answers a question, and holds its summaries to what was asked."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django.contrib.auth.models import User

from semmed import runtime, searches
from semmed.models import Search
from summarizer.errors import SemMedError
from summarizer.questions import PROGNOSIS, Limits, Plan, pubmed_address, write_query
from summarizer.questions.reply import reply
from summarizer.records import Options, Summary
from summarizer.summary.cautions import population_note

NO_PROGNOSIS = "SemMed does not answer questions of prognosis"


class PrognosisError(SemMedError):
    def __init__(self, query: str) -> None:
        self.address = pubmed_address(query)
        super().__init__(f"{NO_PROGNOSIS}; read the papers on PubMed: {self.address}")


def query_for(plan: Plan, limits: Limits, source: str) -> str:
    library = source == Search.Source.LIBRARY and plan.view != PROGNOSIS
    return write_query(plan, runtime.vocabulary(), limits, library)


def start(
    plan: Plan,
    limits: Limits,
    *,
    query: str = "",
    source: str = Search.Source.PUBMED,
    limit: int = searches.DEFAULT_LIMIT,
    sort: str = Search.Sort.BEST_MATCH,
    owner: User | None = None,
    asked: Mapping[str, Any] | None = None,
) -> Search:
    """`query` is one that the reader wrote in place of the plan's."""
    query = query or query_for(plan, limits, source)
    if plan.view == PROGNOSIS and query:
        raise PrognosisError(query)
    return searches.start(
        query,
        source=source,
        limit=limit,
        sort=sort,
        seed=plan.seed.id if plan.seed else "",
        view=plan.view,
        owner=owner,
        asked=asked or {"q": plan.question, "view": plan.view, "source": source} | _given(limits),
        plan=plan.to_dict() | {"limits": asdict(limits)},
    )


def as_asked(search: Search, options: Options, anyone: bool = False) -> Options:
    """The reader's options, with the question's wherever they have chosen nothing else.

    Its subtype and focus belong to its seed. With `anyone`, no population applies.
    """
    if not search.plan:
        return options
    plan, limits = searches.plan_of(search), Limits(**search.plan["limits"])
    is_own = options.seeds == tuple(filter(None, [search.seed]))
    people = [*(plan.people if is_own else plan.populations), *limits.populations]
    has_focus = is_own and options.view == plan.view
    return replace(
        limits.held(options),
        populations=() if anyone else options.populations or tuple(dict.fromkeys(people)),
        focus=tuple(concept.id for concept in plan.focus) if has_focus else (),
    )


def findings(summary: Summary) -> list[str]:
    """The reply in words, and in whom it holds, for the head of an export."""
    people = [population_note(summary.populations, summary.standings)] if summary.standings else []
    return [*(line.text for line in reply(summary, runtime.vocabulary())), *people]


def _given(limits: Limits) -> dict[str, Any]:
    return {name: value for name, value in asdict(limits).items() if value}
