"""BibTeX and BibLaTeX, given to bibtexparser an entry at a time so that memory stays flat."""

import logging
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from summarizer.files.opening import CutOffError, Line
from summarizer.formats.citations.reference import layout_of, to_citation
from summarizer.formats.citations.tagged import Record
from summarizer.formats.entries import BadRecord
from summarizer.records import Citation

SIGN = r"^[ \t]*@[A-Za-z]+\s*\{[^\n,=]*,\s*[\w-]+\s*="
_OPENING = re.compile(r"\s*@[A-Za-z]+\s*\{")
_WRAPPED = re.compile(r'^["{](.*)["}]$', re.DOTALL)
_LAYOUT = layout_of("bibtex")
_PROSE = {name for part in ("title", "abstract", "journal", "authors") for name in _LAYOUT[part]}
# Databases leave these bare, and to LaTeX "5% of" would start a comment and "$5" a formula.
_BARE = re.compile(
    r"(?P<formula>(?<!\\)\$(?:[^$\d][^$]{0,80}\$|\d(?:[^$\s]{0,40}|[^$a-z]*\\[^$]{1,40})\$(?!\d)))"
    r"|(?<!\\)(?:[%&#$]|~(?= ?\d))"
)
_LATEX = re.compile(r"[\\{$~]|--")
_RAISED = re.compile(r"(?:\\textsuperscript|(?<!\\)\^|\\\^\{\})(?:\{([^{}]*)\}|([-+]?\d+))")
_LOWERED = re.compile(r"(?:\\textsubscript|(?<!\\)_)(?:\{([^{}]*)\}|(\d)(?=[^$]{0,20}\$))")
_SYMBOLS = {"textless": "<", "textgreater": ">", "textasciitilde": "~", "textbackslash": "\\"}

# Both log each flaw that they read past; the faults that matter are reported as bad records.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


def parse(lines: Iterable[Line]) -> Iterator[Citation | BadRecord]:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    strings: dict[str, str] = {}
    for start, text, is_last in _entries(lines):
        for block in parse_string(text).blocks:
            # Scopus and Ovid repeat a field to list several values.
            entry = (
                block.ignore_error_block if isinstance(block, model.ParsingFailedBlock) else block
            )
            if isinstance(entry, model.String):
                strings[entry.key] = entry.value
            elif isinstance(entry, model.Entry):
                values = [(f.key.lower(), strings.get(f.value, f.value)) for f in entry.fields]
                if entry is not block:
                    # The library unwraps the values of only those entries that have no fault.
                    values = [(name, _WRAPPED.sub(r"\1", value)) for name, value in values]
                yield to_citation(_record(start, values), _LAYOUT)
            elif entry is None and is_last and text.count("{") > text.count("}"):
                raise CutOffError(f"the entry at line {start} has no closing brace")
            elif entry is None:
                yield BadRecord(start, "the entry's braces or quotes do not pair up")


def _entries(lines: Iterable[Line]) -> Iterator[tuple[int, str, bool]]:
    """Each entry's first line number and its text, and whether it is the file's last."""
    entry: Record | None = None
    for number, line in lines:
        if _OPENING.match(line):
            if entry:
                yield entry.line, "".join(entry.fields[""][0]), False
            entry = Record(number)
            entry.add("", line)
        elif entry:
            entry.extend(line)
    if entry:
        yield entry.line, "".join(entry.fields[""][0]), True


def _record(line: int, fields: Iterable[tuple[str, str]]) -> Record:
    record = Record(line)
    for name, value in fields:
        if name in _LAYOUT["authors"]:
            for author in re.split(r" and (?![^{]{0,200}\})", " ".join(value.split())):
                record.add(name, _unicode(author))
        else:
            record.add(name, _unicode(value) if name in _PROSE else re.sub(r"[\\{}]", "", value))
    return record


def _unicode(latex: str) -> str:
    if not _LATEX.search(latex):
        return latex
    latex = _RAISED.sub(lambda found: f"<sup>{found[1] or found[2] or ''}</sup>", latex)
    latex = _LOWERED.sub(lambda found: f"<sub>{found[1] or found[2] or ''}</sub>", latex)
    latex = _BARE.sub(_escaped, latex)
    try:
        return str(_converter().latex_to_text(latex))
    except Exception:  # A macro without its arguments can fail anywhere in pylatexenc.
        return re.sub(r"[{}]", "", latex)


def _escaped(sign: re.Match[str]) -> str:
    return sign["formula"] or (r"{\textasciitilde}" if sign[0] == "~" else f"\\{sign[0]}")


@cache
def _converter() -> Any:
    from pylatexenc import latex2text

    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, sign) for name, sign in _SYMBOLS.items()]
    context.add_context_category("exports", macros=macros, prepend=True)
    return latex2text.LatexNodes2Text(context, strict_latex_spaces=True)
