"""Finds the body of an article in plain text: copied from a page, saved from a PDF, or Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from summarizer.errors import SemMedError
from summarizer.formats.articles.end_matter import before_end_matter
from summarizer.formats.articles.headings import NOT_BODY, heading_kind
from summarizer.formats.articles.plain_blocks import (
    BULLET,
    CAPTION,
    CAPTION_LABEL,
    ENDED,
    MARKED,
    blocks_of,
    printable,
    run_in_heading,
)
from summarizer.formats.citations.standing import is_retracted
from summarizer.records import Article, Paragraph

# Title, authors and abstract together come to less than this.
_FRONT_WORDS = 900
_ABSTRACT_WORDS = 350
_NOTE_WORDS = 30
_HEADING_WORDS = 14

_HEADING = re.compile(r"(?:[\d.]+ ?)?[a-z]{0,2}[A-Z][^=¼<>\[\]]*[\w)?]")
_TABLE_NOTE = re.compile(
    r"[†‡§¶©]|\*+ ?[Pp] ?[<=]|\*+[^\s*][^*]*$|[a-h][A-Z][a-z]{3}|Notes?:"
    r"|(?:[A-Z][\w-]{1,9}(?:,| ?=|:) ?[\w ’'-]{3,60}; ){2}"
    r"|(?:Values|Data) are (?:\w+ as )?(?:the )?(?:mean|median|n)"
)
_SUMMARY_FIRST = re.compile(r"summary\W*", re.IGNORECASE)


def read_plain_article(text: str, title: str = "") -> Article:
    """Without a `title`, a first line that is no sentence and no known heading is taken for it."""
    blocks = blocks_of(text)
    if blocks and not title and _is_title(blocks[0]):
        title = " ".join(blocks.pop(0).strip("#* ").split())
    paragraphs = list(_paragraphs(blocks))
    if not paragraphs:
        raise SemMedError("this text has no English sentences; give the article's full text")
    body = tuple(p for p in _after_front_matter(paragraphs) if _kind(p) not in NOT_BODY)
    body = before_end_matter(body)
    if not body:
        raise SemMedError("this is an abstract with no body; give the article's full text")
    if not {"methods", "results"} & set(map(_kind, body)):
        body = tuple(map(_out_of_introduction, body))
    return Article(printable(title), body, retracted=is_retracted(title))


def _out_of_introduction(paragraph: Paragraph) -> Paragraph:
    """In a review, the headings that follow the introduction are sections of their own."""
    if _kind(paragraph) == "introduction":
        return paragraph._replace(headings=paragraph.headings[-1:])
    return paragraph


def _is_title(block: str) -> bool:
    sentence = ENDED.search(block.removesuffix("?")) or run_in_heading(block)
    return len(block.split()) <= 50 and not sentence and not heading_kind(block.strip("#* "))


def _paragraphs(blocks: list[str]) -> Iterator[Paragraph]:
    headings: tuple[str, ...] = ()
    seen: set[str] = set()
    open_paragraph: Paragraph | None = None
    for is_heading, text in _headings_and_prose(blocks):
        if is_heading:
            headings = _enter(headings, text, seen)
        elif open_paragraph and text[0].islower() and not ENDED.search(open_paragraph.text[-40:]):
            # A page break, a figure or a table fell in mid-sentence.
            headings = open_paragraph.headings
            open_paragraph = Paragraph(f"{open_paragraph.text} {text}", headings)
        else:
            if open_paragraph:
                yield open_paragraph
            open_paragraph = Paragraph(text, headings)
            seen.add(_kind(open_paragraph))
    if open_paragraph:
        yield open_paragraph


def _headings_and_prose(blocks: list[str]) -> Iterator[tuple[bool, str]]:
    """Each heading and paragraph, flagged true for a heading. Captions and tables are left out."""
    for before, raw, after in zip(["", *blocks], blocks, [*blocks[1:], ""], strict=False):
        block = " ".join(raw.split())
        if marked := MARKED.fullmatch(block):
            if not _is_float(block):
                yield True, (marked[2] or marked[3]).rstrip(" #")
        elif heading_kind(block):
            yield True, block.rstrip(".:")
        elif _is_float(block) or _is_row(raw) or _belongs_to(before, block) or _is_aside(block):
            continue
        elif _is_prose(block):
            while run_in := run_in_heading(block):
                yield True, run_in[0]
                block = run_in[1]
            yield False, BULLET.sub("", block)
        elif _HEADING.fullmatch(block) and _is_prose(after) and not _is_row(after):
            yield True, block


def _belongs_to(before: str, block: str) -> bool:
    """A caption under its label, or a note under its table."""
    under_table = before.startswith("|") or before.count("\t") > 1 or _TABLE_NOTE.match(before)
    note = len(block.split()) <= _NOTE_WORDS and not block[0].islower()
    return bool(CAPTION_LABEL.fullmatch(before) or (under_table and note))


def _is_float(block: str) -> bool:
    return bool(CAPTION.match(block) or CAPTION_LABEL.fullmatch(block) or _TABLE_NOTE.match(block))


def _is_aside(block: str) -> bool:
    """One paragraph under a label of its own, such as `Keywords:` or `Funding:`."""
    run_in = run_in_heading(block)
    return run_in is not None and heading_kind(run_in[0]) == "aside"


def _is_row(block: str) -> bool:
    if block.startswith("|") or block.count("\t") > 1:
        return True
    cells = block.split()
    figures = sum(not re.search(r"[A-Za-z]{2}", cell) for cell in cells)
    return figures > len(cells) / 2 and not ENDED.search(block)


def _is_prose(block: str) -> bool:
    return bool(ENDED.search(block) or run_in_heading(block)) or len(block.split()) > _HEADING_WORDS


def _enter(headings: tuple[str, ...], heading: str, seen: set[str]) -> tuple[str, ...]:
    """Plain text shows no levels: a known heading opens a section, and any other a subsection."""
    kind, current = heading_kind(heading), heading_kind(headings[0]) if headings else ""
    if _SUMMARY_FIRST.fullmatch(heading) and seen <= {""}:
        return ("Abstract",)
    if current == "references" and current in seen and (not kind or kind in seen):
        return headings
    if current == "abstract" and current not in seen and kind not in NOT_BODY:
        return (headings[0], heading)
    # Funding and data statements may sit among the methods, but closing matter runs to the end.
    interlude = current == "abstract" or (current == "aside" and not _is_closing(seen))
    return (heading,) if kind or not current or interlude else (headings[0], heading)


def _is_closing(seen: set[str]) -> bool:
    """A short paper may end with no discussion. An abstract's conclusions are listed under it."""
    return "discussion" in seen or {"results", "conclusions"} <= seen


def _kind(paragraph: Paragraph) -> str:
    return heading_kind(paragraph.headings[0]) if paragraph.headings else ""


def _after_front_matter(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Leaves out the abstract and, where an introduction follows, all that comes before that."""
    first = next((n for n, paragraph in enumerate(paragraphs) if _kind(paragraph)), None)
    if first is not None and first < len(paragraphs) - 1 and _kind(paragraphs[first]) == "abstract":
        paragraphs = paragraphs[first:]
    starts = accumulate((len(p.text.split()) for p in paragraphs), initial=0)
    front = [p for p, start in zip(paragraphs, starts, strict=False) if start <= _FRONT_WORDS]
    kinds = [_kind(p) for p in front]
    end = _structured_end(front, paragraphs) or _plain_end(front)
    if "introduction" in kinds[end:]:
        start = kinds.index("introduction", end)
        if not {"methods", "results"} & set(kinds[end:start]):
            return paragraphs[start:]
    # A body may open with no heading, and so seem to carry on the abstract's last section.
    last = paragraphs[end - 1].headings if end else None
    opening = list(takewhile(lambda p: p.headings == last, paragraphs[end:]))
    return [Paragraph(p.text) for p in opening] + paragraphs[end + len(opening) :]


def _structured_end(front: Sequence[Paragraph], paragraphs: Sequence[Paragraph]) -> int:
    """Early conclusions end an abstract if it was announced, or if the sections then start over."""
    kinds = [_kind(p) for p in front]
    for closing in ("conclusions", "results"):
        if closing in kinds:
            end = kinds.index(closing) + 1
            announced = any(_kind(p) == "abstract" and len(p.headings) > 1 for p in front[:end])
            again = {"introduction", "methods"} & {_kind(p) for p in paragraphs[end:]}
            if (announced and closing == "conclusions") or again & set(kinds[:end]):
                return end
    return 0


def _plain_end(front: Sequence[Paragraph]) -> int:
    inside = [n for n, paragraph in enumerate(front) if _kind(paragraph) == "abstract"]
    if not inside:
        return 0
    words = sum(len(front[n].text.split()) for n in inside)
    return 1 + (inside[-1] if words <= _ABSTRACT_WORDS else inside[0])
