"""Reads the files that `summarize` and `evaluate` are given."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path

from semmed import runtime
from summarizer.pipeline import Warn, extract_files
from summarizer.records import Background, Paper
from summarizer.summary import count_background, to_paper


def add_files_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a database's or reference manager's export, or SemRep output; plain or gzipped",
    )


def read_papers(paths: Iterable[Path | str], warn: Warn) -> Iterator[Paper]:
    vocabulary = runtime.vocabulary()
    for extraction in extract_files(paths, runtime.extractor(), vocabulary, warn):
        yield to_paper(extraction, vocabulary)


def read_background(path: Path | None, warn: Warn) -> Background | None:
    """The background that `--background` names, if it was given."""
    if path is None:
        return None
    papers = read_papers([path], warn)
    return count_background(papers, runtime.vocabulary(), f"the file {path.name}")
