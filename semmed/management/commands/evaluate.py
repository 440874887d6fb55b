import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, get_args

from semmed import runtime
from semmed.management.base import SemMedCommand
from semmed.management.summary_files import add_files_argument, read_background, read_papers
from semmed.management.summary_options import add_scope_arguments, options_from
from summarizer.summary import METHODS, Corpus, summarize
from summarizer.summary.evaluation import Evaluation, Expected, Stage, evaluate, interpret
from summarizer.summary.expected_list import read_expected


class Command(SemMedCommand):
    help = "Score each method against your list of expected interventions, and explain each miss"

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_files_argument(parser)
        parser.add_argument(
            "--expected",
            type=Path,
            required=True,
            metavar="LIST",
            help="names, one a line, or a spreadsheet's CSV",
        )
        add_scope_arguments(parser)
        parser.add_argument(
            "--method", dest="methods", action="append", choices=list(METHODS), help="default: all"
        )
        parser.add_argument("--format", choices=["text", "json"], default="text")

    def handle(self, *args: Any, **options: Any) -> None:
        vocabulary = runtime.vocabulary()
        names = read_expected(options["expected"], lambda name: bool(vocabulary.lookup(name)))
        background = read_background(options["background"], self.note)
        corpus = Corpus(read_papers(options["files"], self.note), vocabulary)
        expected = interpret(names, corpus)
        self._note_readings(expected, corpus)
        evaluations = []
        for method in dict.fromkeys(options["methods"] or METHODS):
            chosen = replace(options_from(options), method=method)
            summary = summarize(corpus, chosen, background)
            for warning in summary.warnings:
                self.note(f"{method}: {warning}")
            evaluations.append(evaluate(summary, expected, corpus, chosen))
        if options["format"] == "json":
            seeds = [seed._asdict() for seed in summary.seeds]
            report = {"seeds": seeds, "view": summary.found_view, "expected": len(expected)}
            self.stdout.write(json.dumps({**report, "methods": list(map(asdict, evaluations))}))
        else:
            seed_names = " + ".join(seed.name for seed in summary.seeds) or "No seed"
            self.stdout.write(f"{seed_names} · {summary.found_view} · {len(expected)} expected")
            self.stdout.write("\n".join(_report(evaluations)))

    def _note_readings(self, expected: Sequence[Expected], corpus: Corpus) -> None:
        for name, concepts in expected:
            if not concepts:
                near = "; ".join(c.name for c in corpus.vocabulary.similar(name, 3))
                hint = f"did you mean: {near}" if near else "try its MeSH heading"
                self.note(f"No concept is called “{name}”, so it counts as missed; {hint}")
            elif concepts[0].name.casefold() != name.casefold():
                self.note(f"“{name}” is read as {' or '.join(c.name for c in concepts)}")


def _report(evaluations: Sequence[Evaluation]) -> Iterator[str]:
    yield f"\n{'method':12}{'recall':>8}{'precision':>11}{'F1':>7}{'found':>7}{'unlisted':>10}"
    for e in evaluations:
        figures = f"{e.recall:8.2f}{e.precision:11.2f}{e.f1:7.2f}"
        yield f"{e.method:12}{figures}{len(e.found):7}{len(e.extra):10}"
    for e in evaluations:
        if e.missed:
            yield f"\nMissed by {e.method}"
        for stage in get_args(Stage):
            if names := [name for name, lost_at in e.missed.items() if lost_at == stage]:
                yield f"  lost in {stage}: {'; '.join(names)}"
