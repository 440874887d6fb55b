"""The entry points that `summarizer` exports, one for each stage. See docs/python.md."""

import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import platformdirs

from summarizer import summary
from summarizer.export.formats import write
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.pipeline import extract_records, read_records
from summarizer.records import Background, Citation, Extraction, Options, Paper, Summary
from summarizer.summary import to_graph
from summarizer.vocabulary import Vocabulary

__all__ = [
    "appraise",
    "export_summary",
    "extract",
    "open_vocabulary",
    "read_files",
    "summarize",
    "to_graph",
]


def open_vocabulary(home: Path | str | None = None) -> Vocabulary:
    """The one that `semmed setup` installed in `home`, or else where the command looks for it."""
    home = home or os.environ.get("SEMMED_HOME") or platformdirs.user_data_dir("semmed")
    return Vocabulary.open(Path(home).expanduser() / "vocabulary")


def read_files(*paths: Path | str) -> list[Citation | Extraction]:
    """Each paper in the files once. SemRep's output comes with its own predications."""
    return list(read_records(paths, warnings.warn))


def extract(records: Iterable[Citation | Extraction], vocabulary: Vocabulary) -> list[Extraction]:
    """The concepts of each citation, and what each of its sentences states."""
    return list(extract_records(records, BuiltinExtractor(vocabulary), vocabulary, warnings.warn))


def appraise(extractions: Iterable[Extraction], vocabulary: Vocabulary) -> list[Paper]:
    """What each paper found as a whole: its study, verdicts and results."""
    return [summary.to_paper(extraction, vocabulary) for extraction in extractions]


def summarize(
    papers: Iterable[Paper],
    vocabulary: Vocabulary,
    seed: str | Sequence[str] = (),
    background: Background | None = None,
    **options: Any,
) -> Summary:
    """`seed` is a name or an id, or several. `options` are the fields of `records.Options`."""
    seeds = (seed,) if isinstance(seed, str) else tuple(seed)
    for name, collect in ("designs", frozenset), ("populations", tuple), ("focus", tuple):
        given = options.get(name, ())
        options[name] = collect([given] if isinstance(given, str) else given)
    corpus = summary.Corpus(papers, vocabulary)
    return summary.summarize(corpus, Options(seeds, **options), background)


def export_summary(found: Summary, vocabulary: Vocabulary, format: str = "text") -> str:
    """As `semmed summarize --format` prints it; HTML alone needs the web application."""
    return write(found, vocabulary, format)
