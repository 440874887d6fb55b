from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from semmed import runtime
from semmed.exports import render
from semmed.management.base import SemMedCommand
from semmed.management.summary_files import add_files_argument, read_background, read_papers
from semmed.management.summary_options import add_summary_arguments, options_from
from summarizer.summary import Corpus, summarize


class Command(SemMedCommand):
    help = "Summarize files of citations or SemRep output around a seed topic"

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_files_argument(parser)
        add_summary_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        warnings: list[str] = []
        background = read_background(options["background"], warnings.append)
        corpus = Corpus(read_papers(options["files"], warnings.append), runtime.vocabulary())
        summary = summarize(corpus, options_from(options), background)
        summary = replace(summary, warnings=(*warnings, *summary.warnings))
        for warning in summary.warnings:
            self.note(warning)
        self.stdout.write(render(summary, options["format"]))
