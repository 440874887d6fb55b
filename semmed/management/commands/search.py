import logging
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from semmed import batches, installation, jobs, questions, searches, summaries
from semmed.exports import render
from semmed.imports import collections
from semmed.management.base import SemMedCommand
from semmed.management.summary_files import read_background
from semmed.management.summary_options import add_summary_arguments, options_from
from semmed.models import Batch, Job, Search
from semmed.progress import Progress, progress
from summarizer.errors import SemMedError
from summarizer.records import Options, Summary

LIBRARY_OFFER = "Try again later, or search the stored citations with --source library."


class Command(SemMedCommand):
    help = "Search PubMed or the library, and summarize what is found"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("query", help="sent as it is; for a collection, its name")
        add_search_arguments(parser, Search.Source.values)
        add_summary_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["verbosity"] < 2:
            # The jobs' failures are reported below, once.
            logging.getLogger("semmed").setLevel(logging.ERROR)
        chosen = options_from(options)
        background = read_background(options["background"], self.note)
        installation.migrate()
        with jobs.without_broker():
            search, chosen = self.start(options, chosen)
            try:
                state = self.run_to_end(search)
            except KeyboardInterrupt:
                searches.cancel(search)
                raise
        if not state.read:
            offer = f"{search.outage} {LIBRARY_OFFER}" if state.unreachable else ""
            raise SemMedError(" ".join([offer or state.message, *search.warnings]))
        summary = summaries.summarize_search(search, chosen, background)
        for warning in summary.warnings:
            self.note(warning)
        self.stdout.write(self.rendered(search, summary, options["format"]))
        if state.resumable:
            raise SemMedError("The summary is incomplete; run the search again to finish it.")

    def start(self, options: dict[str, Any], chosen: Options) -> tuple[Search, Options]:
        """The search, and the options that it is to be summarized with."""
        if options["source"] == Search.Source.COLLECTION:
            return collections.start_search(collections.named(options["query"])), chosen
        settings = {name: options[name] for name in ("source", "limit", "sort")}
        seed = next(iter(chosen.seeds), "")
        return searches.start(options["query"], seed=seed, view=chosen.view, **settings), chosen

    def rendered(self, found: Search, summary: Summary, format: str) -> str:
        return render(summary, format, [*summaries.provenance(found), *questions.findings(summary)])

    def run_to_end(self, search: Search) -> Progress:
        """Runs the search's jobs here, beside any worker that takes some of them."""
        said = ""
        while (state := progress(search)).running:
            if state.message != said:
                self.note(said := state.message)
            ids = [search.pk, search.background_id or search.pk]
            queued = [
                *Search.objects.filter(pk__in=ids, state=Job.State.QUEUED),
                *Batch.objects.filter(search__in=ids, state=Job.State.QUEUED).order_by(
                    "search__is_background", "number"
                )[:1],
            ]
            for job in queued:
                jobs.run(job._meta.label, job.pk)
            if not queued:
                time.sleep(0.1)
                jobs.requeue_stale()
                batches.release_stalled()
        return state


def add_search_arguments(parser: ArgumentParser, sources: Sequence[str]) -> None:
    add = parser.add_argument
    add("--source", choices=list(map(str, sources)), default="pubmed", help="default: pubmed")
    add("--limit", type=int, default=searches.DEFAULT_LIMIT, metavar="N", help="default: 500")
    add("--sort", choices=Search.Sort.values, default="relevance", help="default: relevance")
