import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from semmed import runtime
from semmed.management.base import SemMedCommand
from summarizer.appraisal.paper import to_paper
from summarizer.errors import SemMedError
from summarizer.export.appraisal_output import appraisal_to_dict, appraisal_to_text
from summarizer.export.extraction_output import extraction_to_dict, extraction_to_text
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.extraction.explanation import Explanations
from summarizer.extraction.parallel import ParallelExtractor
from summarizer.pipeline import extract_files
from summarizer.records import Extraction, Extractor


class Command(SemMedCommand):
    help = "Print the concepts and predications in files of citations or SemRep output"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="*",
            metavar="FILE",
            help="PubMed XML, PubMed format, RIS or SemRep output; plain or gzipped",
        )
        parser.add_argument(
            "--collection", metavar="NAME", help="in place of files, what `semmed import` stored"
        )
        parser.add_argument(
            "--wsd",
            choices=["none", "ppr", "w2w"],
            help="how to choose among the senses of an ambiguous term",
        )
        parser.add_argument(
            "--appraise",
            action="store_true",
            help="add what the page counts and shows: the study, its verdicts and its results",
        )
        parser.add_argument(
            "--explain",
            action="store_true",
            help="name the rule, the negation and the confidence behind each predication",
        )
        parser.add_argument(
            "--format",
            choices=["text", "jsonl"],
            default="text",
            help="text for people (default), or one JSON object a citation",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["files"]) == bool(options["collection"]):
            raise SemMedError("give files to read, or --collection NAME")
        extractor = runtime.extractor(options["wsd"]) if options["wsd"] else runtime.extractor()
        spread = ParallelExtractor(extractor) if isinstance(extractor, BuiltinExtractor) else None
        extractions = (
            extract_files(options["files"], spread or extractor, runtime.vocabulary(), self.note)
            if options["files"]
            else self.extract_collection(options["collection"], extractor)
        )
        for found in extractions:
            why = _explanations(found, extractor) if options["explain"] else None
            paper = to_paper(found, runtime.vocabulary()) if options["appraise"] else None
            if options["format"] == "jsonl":
                appraisal = appraisal_to_dict(paper) if paper else {}
                self.stdout.write(json.dumps(extraction_to_dict(found, why) | appraisal))
            else:
                parts = [extraction_to_text(found, why), appraisal_to_text(paper) if paper else ""]
                self.stdout.write("\n".join(filter(None, parts)) + "\n\n")

    def extract_collection(self, name: str, extractor: Extractor) -> Iterator[Extraction]:
        # Imported late, to spare a run on files the time.
        from semmed import installation
        from semmed.imports import collections

        installation.migrate()
        collection = collections.named(name)
        for warning in collections.gaps(collection):
            self.note(warning)
        for found in collections.extractions(collection, extractor):
            if found.error:
                self.note(f"citation {found.citation.pmid} was not read: {found.error}")
            yield found


def _explanations(found: Extraction, extractor: Extractor) -> Explanations:
    if found.source != "builtin" or not isinstance(extractor, BuiltinExtractor):
        raise SemMedError("SemRep does not say how it read a sentence; leave out --explain")
    return extractor.explain(found.citation) if found.predications else {}
