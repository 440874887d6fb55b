import json
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from semmed import questions, runtime, searches
from semmed.management.commands import search
from semmed.management.summary_options import add_summary_arguments, options_from
from semmed.models import Search
from summarizer.errors import SemMedError
from summarizer.queries.names import familiar
from summarizer.questions import Limits, Plan, plan_question
from summarizer.questions.chips import Chip, chips_of, revise
from summarizer.questions.limits import DESIGN_LIMITS
from summarizer.records import Options, Summary
from summarizer.summary import Corpus
from summarizer.summary.seeds import resolve


class Command(search.Command):
    help = "Answer a question in plain words, from PubMed or the library"

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("question", nargs="+", help='such as "does aspirin prevent stroke in the elderly"')
        add("--plan", action="store_true", help="print how it was understood, and search nothing")
        search.add_search_arguments(parser, [Search.Source.PUBMED, Search.Source.LIBRARY])
        add_summary_arguments(parser)
        parser.set_defaults(view=None)

    def handle(self, *args: Any, **options: Any) -> None:
        self.plan, self.limits = _planned(options), _limits(options)
        self.query = questions.query_for(self.plan, self.limits, options["source"])
        if not self.query:
            raise SemMedError("The question is empty; name a condition or a drug.")
        if not options["plan"]:
            super().handle(*args, **options | {"view": self.plan.view})
        elif options["format"] == "json":
            self.stdout.write(json.dumps(self.described()))
        elif options["format"] == "text":
            self.stdout.write(_as_text(self.plan, self.query))
        else:
            raise SemMedError("A plan is printed as text or json; choose one with --format.")

    def start(self, options: dict[str, Any], chosen: Options) -> tuple[Search, Options]:
        settings = {name: options[name] for name in ("source", "limit", "sort")}
        started = questions.start(self.plan, self.limits, **settings)
        seeds = tuple(filter(None, [started.seed]))
        asked = questions.as_asked(started, replace(chosen, seeds=seeds, populations=()))
        return started, replace(asked, seeds=(*seeds, *chosen.seeds[1:]))

    def rendered(self, found: Search, summary: Summary, format: str) -> str:
        content = super().rendered(found, summary, format)
        if format != "json":
            return content
        return json.dumps(json.loads(content) | {"plan": self.described()})

    def described(self) -> dict[str, Any]:
        return self.plan.to_dict() | {"query": self.query}


def _planned(options: dict[str, Any]) -> Plan:
    """What the options say outranks what the question does."""
    vocabulary, question = runtime.vocabulary(), " ".join(options["question"])
    searches.check_decoded(" ".join([question, *(options["population"] or ())]))
    view, chosen = options["view"], options_from(options)
    plan = plan_question(question, vocabulary, view or Options().view, insist=bool(view))
    if chosen.seeds and (seed := resolve(chosen.seeds[0], Corpus([], vocabulary))) != plan.seed:
        others = [chip for chip in chips_of(plan, vocabulary) if chip.kind != "seed"]
        plan = revise(plan, [Chip("seed", seed.id), *others], vocabulary)
    return replace(plan, populations=tuple(dict.fromkeys((*plan.populations, *chosen.populations))))


def _limits(options: dict[str, Any]) -> Limits:
    designs = options["design"] or []
    searchable = designs if DESIGN_LIMITS.keys() >= set(designs) else []
    return Limits(options["year_from"], options["year_to"], searchable, "", options["humans_only"])


def _as_text(plan: Plan, query: str) -> str:
    vocabulary = runtime.vocabulary()
    seeds, focus = (
        [f"{familiar(concept, vocabulary)} ({concept.id})" for concept in concepts if concept]
        for concepts in ([plan.seed], plan.focus)
    )
    rows = {
        "View": [plan.view],
        "Seed": seeds,
        "Subtype": [plan.subtype],
        "Focus": focus,
        "Population": plan.populations,
        "Words": plan.words,
        "Query": [query],
        "Note": plan.notes,
    }
    return "\n".join(f"{name:12}{one}" for name, values in rows.items() for one in values if one)
