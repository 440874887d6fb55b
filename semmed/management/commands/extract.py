import json
from argparse import ArgumentParser
from typing import Any

from semmed import runtime
from semmed.management.base import SemMedCommand
from summarizer.formats.extraction_output import extraction_to_dict, extraction_to_text
from summarizer.pipeline import extract_files


class Command(SemMedCommand):
    help = "Print the concepts and predications in files of citations or SemRep output"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help="PubMed XML, PubMed format, RIS or SemRep output; plain or gzipped",
        )
        parser.add_argument(
            "--wsd",
            choices=["none", "ppr", "w2w"],
            help="how to choose among the senses of an ambiguous term",
        )
        parser.add_argument(
            "--format",
            choices=["text", "jsonl"],
            default="text",
            help="text for people (default), or one JSON object a citation",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        extractor = runtime.extractor(options["wsd"]) if options["wsd"] else runtime.extractor()
        for found in extract_files(options["files"], extractor, runtime.vocabulary(), self.note):
            if options["format"] == "jsonl":
                self.stdout.write(json.dumps(extraction_to_dict(found)))
            else:
                self.stdout.write(extraction_to_text(found) + "\n\n")
