"""The options of a summary, shared by the commands that make one."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from summarizer.records import Options
from summarizer.summary import DESIGNS, METHODS, VIEWS

FORMATS = ("text", "json", "csv", "results", "ris", "graphml", "html")


def add_summary_arguments(parser: ArgumentParser) -> None:
    add_scope_arguments(parser)
    parser.add_argument(
        "--method", choices=list(METHODS), default=Options().method, help="default: %(default)s"
    )
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: %(default)s")


def add_scope_arguments(parser: ArgumentParser) -> None:
    """What is summarized, whatever the method."""
    add = parser.add_argument
    add(
        "--seed",
        action="append",
        help="an id, name or synonym; repeat to join several (default: the best suggestion)",
    )
    add("--view", choices=list(VIEWS), default=Options().view, help="default: treatment")
    add("--background", type=Path, metavar="FILE", help="citations or SemRep output, for Combo")
    add("--no-narrower", action="store_true", help="count only the seeds, not narrower concepts")
    add("--more-relations", action="store_true", help="schema: keep infrequent predications too")
    add("--year-from", type=int, metavar="YEAR", help="leave out earlier papers")
    add("--year-to", type=int, metavar="YEAR", help="leave out later papers")
    add("--design", action="append", choices=list(DESIGNS), help="keep this design; may repeat")
    add("--humans-only", action="store_true", help="leave out animal and laboratory studies")
    add(
        "--population",
        action="append",
        metavar="WHO",
        help="count only papers that studied them: pregnancy, children, a condition; may repeat",
    )
    add("--min-papers", type=_positive, default=1, metavar="N", help="papers an answer needs")


def options_from(parsed: Mapping[str, Any]) -> Options:
    return Options(
        seeds=tuple(parsed["seed"] or ()),
        view=parsed["view"],
        method=parsed.get("method", Options().method),
        narrower=not parsed["no_narrower"],
        more_relations=parsed["more_relations"],
        year_from=parsed["year_from"],
        year_to=parsed["year_to"],
        designs=frozenset(parsed["design"] or ()),
        humans_only=parsed["humans_only"],
        min_papers=parsed["min_papers"],
        populations=tuple(filter(str.strip, parsed.get("population") or ())),
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text} is not a whole number of 1 or more")
    return int(text)
