"""The summarizer's formats, and the HTML page that only the web application can write."""

from collections.abc import Sequence

from semmed import runtime
from summarizer.export import formats
from summarizer.export.formats import CREDIT, NOTICE, Format
from summarizer.records import Summary

__all__ = ["CREDIT", "FORMATS", "NOTICE", "Format", "render"]


def render(summary: Summary, format: str, provenance: Sequence[str] = ()) -> str:
    return formats.write(summary, runtime.vocabulary(), format, provenance, FORMATS)


def _html(summary: Summary, provenance: Sequence[str]) -> str:
    # Imported late, which spares the other formats a slow start.
    from semmed.web import standalone

    return standalone.render(summary, provenance)


FORMATS = formats.FORMATS | {"html": Format("HTML", "text/html", ".html", _html)}
