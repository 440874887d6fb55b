import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from semmed import runtime
from semmed.management.base import SemMedCommand
from summarizer.digest.length import DEFAULT_WORDS, within_ratio, within_words
from summarizer.digest.methods import DEFAULT_METHOD, METHODS, make_digest
from summarizer.digest.output import digest_to_dict, digest_to_text
from summarizer.digest.reading import read_article
from summarizer.errors import SemMedError
from summarizer.linking.linker import Linker
from summarizer.records import Article


class Command(SemMedCommand):
    help = "Print the key sentences of full articles"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help="a JATS, PDF or text file, plain or gzipped; or a PMCID or PMID to fetch",
        )
        length = parser.add_mutually_exclusive_group()
        length.add_argument(
            "--words", type=int, metavar="N", help=f"at most N words (default {DEFAULT_WORDS})"
        )
        length.add_argument(
            "--ratio", type=float, metavar="R", help="a share of the sentences, such as 0.3"
        )
        parser.add_argument(
            "--method",
            choices=METHODS,
            default=DEFAULT_METHOD,
            help="coverage (default); the concept graph as published, alone or with position and "
            "title; or a baseline",
        )
        parser.add_argument(
            "--wsd",
            choices=["none", "ppr", "w2w"],
            default="w2w",
            help="how to choose among the senses of an ambiguous term (default w2w)",
        )
        parser.add_argument(
            "--format",
            choices=["text", "jsonl"],
            default="text",
            help="text for people (default), or one JSON object a file",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["words"] is not None and options["words"] < 1:
            raise SemMedError("--words must be at least 1; try 250")
        if options["ratio"] is not None and not 0 < options["ratio"] <= 1:
            raise SemMedError("--ratio must be above 0 and at most 1; try 0.3 for 30%")
        linker = Linker(runtime.vocabulary(), options["wsd"])
        failed = False
        for source in options["files"]:
            try:
                self.print_digest(source, linker, options)
            except SemMedError as error:
                self.note(f"semmed: {error}")
                failed = True
        if failed:
            sys.exit(1)

    def print_digest(self, source: str, linker: Linker, options: dict[str, Any]) -> None:
        digest = make_digest(_article(source), runtime.vocabulary(), linker, options["method"])
        if options["ratio"]:
            chosen = within_ratio(digest, options["ratio"])
        else:
            chosen = within_words(digest, options["words"] or DEFAULT_WORDS)
        if not chosen:
            self.note(f"{source}: no sentence is that short; raise --words")
        if options["format"] == "jsonl":
            self.stdout.write(json.dumps(digest_to_dict(digest, chosen, source)))
        else:
            self.stdout.write(digest_to_text(digest, chosen, source) + "\n")


def _article(source: str) -> Article:
    if not Path(source).exists():
        # Imported here: a digest of files needs neither Biopython nor the database.
        from semmed import installation
        from semmed.digests.sources import article_id, fetch_article

        if wanted := article_id(source):
            installation.migrate()
            return fetch_article(wanted)
    return read_article(Path(source))
