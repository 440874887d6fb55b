"""From citations to predications, summaries and digests. Knows nothing of the web."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from summarizer import moved

if TYPE_CHECKING:
    from summarizer.api import (
        appraise,
        export_summary,
        extract,
        open_vocabulary,
        read_files,
        summarize,
        to_graph,
    )

__all__ = [
    "appraise",
    "export_summary",
    "extract",
    "open_vocabulary",
    "read_files",
    "summarize",
    "to_graph",
]

moved.install()


def __getattr__(name: str) -> Any:
    """The entry points load on first use, so that importing one stage does not import all."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("summarizer.api"), name)
