"""A search as its owner sees it: summarized with their options, less the sentences they hid."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from semmed import access, questions, summaries
from semmed.models import Search
from semmed.web.corrections import hidden_in
from semmed.web.forms import options_from
from summarizer.records import Options, Summary
from summarizer.summary import DESIGNS


@dataclass(frozen=True)
class Result:
    search: Search
    options: Options
    summary: Summary

    @property
    def left_out(self) -> list[str]:
        """The reader's own filters and corrections, in words."""
        o = self.options
        designs = ", ".join(label.lower() for name, label in DESIGNS.items() if name in o.designs)
        limits = {
            f"from {o.year_from}": o.year_from,
            f"to {o.year_to}": o.year_to,
            designs: designs,
            "humans only": o.humans_only,
            f"answers with {o.min_papers} papers or more": o.min_papers > 1,
            "without narrower concepts": not o.narrower,
        }
        lines = []
        if chosen := "; ".join(words for words, applies in limits.items() if applies):
            # Of these, a population takes its own share.
            passing = sum(map(len, self.summary.standings.values())) or self.summary.included
            kept = f"{passing:,} of {self.summary.citations:,} citations"
            lines.append(f"Filters keep {kept}: {chosen}")
        if sentences := {tuple(key.split("|")[:2]) for key in o.hidden}:
            lines.append(f"Sentences hidden as misread: {len(sentences):,}")
        return lines

    @property
    def provenance(self) -> list[str]:
        found = questions.findings(self.summary)
        return [*summaries.provenance(self.search), *found, *self.left_out]


def result_of(search: Search, parameters: QueryDict) -> Result:
    options = replace(options_from(parameters, search), hidden=hidden_in(search))
    return Result(search, options, summaries.summarize_search(search, options))


def own_searches(request: HttpRequest) -> QuerySet[Search]:
    return access.owned(request, Search.objects.filter(is_background=False))


def title_of(search: Search) -> str:
    return search.name or search.asked.get("q") or search.query
