"""Reads an article from a PDF's text, telling prose from captions and page heads by their type."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from summarizer.errors import SemMedError
from summarizer.formats.articles.headings import heading_kind
from summarizer.formats.articles.pdf_text import Run, pages_of
from summarizer.formats.articles.plain_article import read_plain_article
from summarizer.records import Article

# A scan may still carry a library's stamp or a page number as text.
_WORDS_A_PAGE = 20
_COVER_PAGES = 2
_CITATION_NUMBERS = re.compile(r"\d[\d,–\- ]*")


def read_pdf(data: bytes) -> Article:
    pages = [list(map(_join, lines)) for lines in pages_of(data)]
    _check_not_scanned(pages)
    title = _title(pages[0])
    lines = [line for line in _without_page_heads(pages) if line not in title]
    text = "\n".join(_body_lines(lines))
    return read_plain_article(text, " ".join(line.text for line in title))


def _check_not_scanned(pages: list[list[Run]]) -> None:
    """An archive may put a typed cover or abstract before the scanned pages."""
    typed = sum(sum(len(line.text.split()) for line in page) > _WORDS_A_PAGE for page in pages)
    if not typed or (typed <= _COVER_PAGES and len(pages) > 2 * typed):
        extent = f"text on only {typed} of its {len(pages)} pages" if typed else "no text to read"
        raise SemMedError(
            f"this PDF has {extent}, so it is probably a scan; "
            "run text recognition (OCR) on it, or paste the article's text"
        )


def _join(runs: list[Run]) -> Run:
    """A line, as one run in the type of most of its letters."""
    size, font = _commonest_type(runs)
    baseline = next(run.height for run in runs if run.size == size)
    text = ""
    for raised, group in groupby(runs, lambda r: r.size < 0.85 * size and r.height > baseline + 1):
        piece = "".join(run.text for run in group)
        text = _with_raised(text.rstrip(), piece) if raised and text else text + piece
    return Run(" ".join(text.split()), size, font)


def _with_raised(text: str, raised: str) -> str:
    """Raised digits are a power after a number or a unit, and otherwise a citation."""
    mark, space = raised.strip(), " " * raised.endswith(" ")
    if re.search(r"\b10$", text[-3:]) and re.fullmatch(r"[-−–]?\d+", mark):
        return f"{text}^{mark}{space}"
    unit = re.search(r"(?<![A-Za-z])(?:[ckmµμ]?m|[IRrχ])$", text[-4:])
    if _CITATION_NUMBERS.fullmatch(mark) and not unit:
        return f"{text}[{mark}]{space}"
    return text + mark + space


def _commonest_type(runs: Sequence[Run]) -> tuple[float, str]:
    letters: Counter[tuple[float, str]] = Counter()
    for run in runs:
        letters[run.size, run.font] += len(run.text.strip())
    return letters.most_common(1)[0][0]


def _title(page: list[Run]) -> list[Run]:
    """The first page's largest type, leaving aside a journal's name or a dropped capital."""
    blocks = [list(group) for _, group in groupby(page, lambda line: line.size)]
    worded = [b for b in blocks if 4 <= sum(len(line.text.split()) for line in b) <= 60]
    title = max(worded, key=lambda block: block[0].size, default=[])
    return title if title and title[0].size > 1.1 * _commonest_type(page)[0] else []


def _without_page_heads(pages: list[list[Run]]) -> Iterator[Run]:
    """A page's head or foot comes first or last, and recurs with other numbers in it."""

    def shape(line: Run) -> str:
        return re.sub(r"[\d\s]+", "", line.text)

    edges = [{shape(line) for line in page[:3] + page[-3:]} for page in pages]
    counts = Counter(edge for page_edges in edges for edge in page_edges)
    for page in pages:
        for number, line in enumerate(page):
            at_edge = number < 3 or number >= len(page) - 3
            if not at_edge or counts[shape(line)] < max(2, len(pages) / 3):
                yield line


def _body_lines(lines: list[Run]) -> Iterator[str]:
    """Prose is in the commonest type. Captions, tables and notes are smaller."""
    before_references = list(takewhile(lambda x: heading_kind(x.text) != "references", lines))
    size, font = _commonest_type(before_references or lines)
    blocks = [list(group) for _, group in groupby(lines, lambda line: (line.size, line.font))]
    for block, following in zip(blocks, [*blocks[1:], []], strict=True):
        first, text = block[0], " ".join(line.text for line in block)
        if (first.size, first.font) == (size, font):
            yield from (line.text for line in block)
        elif heading_kind(text) == "abstract" and following and following[0].size < 0.96 * size:
            continue  # Its text goes with the small type; the heading must not claim the body's.
        elif _is_heading(text, following, size) and first.size >= 0.9 * size:
            known = heading_kind(first.text) and len(block) > 1
            parts = [first.text, text[len(first.text) :].strip()] if known else [text]
            yield from (f"# {part}" for part in parts)
        elif first.size >= 0.96 * size:
            yield from (line.text for line in block)
        elif heading_kind(first.text) == "references":
            yield f"# {first.text}"


def _is_heading(text: str, following: list[Run], size: float) -> bool:
    if heading_kind(text):
        return True
    opens_prose = following and following[0].size >= 0.9 * size and following[0].text[0].isupper()
    shaped = re.fullmatch(r"[\d. ]*[A-Z][^=¼<>\[\]]*[\w)?]", text) and len(text.split()) <= 20
    return bool(opens_prose and shaped)
