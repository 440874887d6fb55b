import json
import textwrap
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from semmed import installation
from semmed.labels.lookup import CAVEAT, DrugSafety, drug_named, look_up
from semmed.management.base import SemMedCommand
from summarizer.errors import SemMedError
from summarizer.files.strings import printable

_WIDTH = 100


class Command(SemMedCommand):
    help = "Show a drug's US label from openFDA, and whether it was withdrawn"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("drug", nargs="+", metavar="DRUG", help="a name, a brand or an id")
        parser.add_argument("--format", choices=["text", "json"], default="text")

    def handle(self, *args: Any, **options: Any) -> None:
        drug = drug_named(" ".join(options["drug"]))
        installation.migrate()
        safety = look_up(drug)
        if options["format"] == "json":
            self.stdout.write(json.dumps(safety.as_json(), ensure_ascii=False, indent=2))
        else:
            blocks = ("\n".join(map(_wrapped, block)) for block in _blocks(safety) if any(block))
            self.stdout.write("\n\n".join(blocks))
        if safety.problem:
            raise SemMedError(safety.problem)


def _blocks(safety: DrugSafety) -> Iterator[list[str]]:
    yield [f"{safety.drug.name} ({safety.drug.id})"]
    if listed := safety.withdrawal:
        yield [listed.label.upper(), listed.description]
    if label := safety.label:
        dated = f"label of {label.date}" if label.date else "label undated"
        yield [f"{label.product} · {label.route.lower()} · {dated}", label.url]
    yield [safety.remark]
    if label:
        for _, heading, text in label.sections:
            yield [heading.upper(), text or "This label has no such section."]
        yield [f"{CAVEAT} Fetched on {safety.checked:%Y-%m-%d}."]


def _wrapped(text: str) -> str:
    return textwrap.fill(printable(text), _WIDTH, break_long_words=False, break_on_hyphens=False)
