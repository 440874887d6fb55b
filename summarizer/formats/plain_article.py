"""Finds the body of an article in plain text: copied from a page, saved from a PDF, or Markdown."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, takewhile
from statistics import quantiles

from summarizer.digest.headings import NOT_BODY, heading_kind
from summarizer.digest.records import Article, Paragraph
from summarizer.errors import SemMedError

# Title, authors and abstract together come to less than this.
_FRONT_WORDS = 900
_ABSTRACT_WORDS = 350
_HEADING_WORDS = 14
_WIDEST_WRAP = 200

_ENDED = re.compile(r"""[.?!]["'’”)\]]*(?:\[[\d,–\- ]+\]|(?<!\d\.)\d[\d,–-]*)?$""")
_MARKED = re.compile(r"(#{1,6}) +(.+?)[ #]*|\*\*(.+)\*\*")
_HEADING = re.compile(r"(?:[\d.]+ ?)?[a-z]{0,2}[A-Z][^=¼<>\[\]]*[\w)?]")
_RULE = re.compile(r"[-=_*]{3,}")
_BULLET = re.compile(r"[-*•] +")
_RUN_IN = re.compile(
    r"\**([A-Z][A-Za-z ,&'’/]{2,45}?)\**(?::\** *|\.\** +|—)(?=\S)"
    r"|([A-Z][A-Z ,&]{4,45}|Abstract) +(?=[A-Z][a-z ]|\d)"
)
_FIGURE = r"\**(?i:table|fig(?:ure|\.)?|box|additional file) ?S?\d+[A-Za-z]?"
_CAPTION_LABEL = re.compile(rf"{_FIGURE}[.:]?\**")
_CAPTION = re.compile(rf"{_FIGURE}(?:[.:]\**| ?[|–—-])? +[A-Z]")
_TABLE_NOTE = re.compile(
    r"[†‡§¶©]|\*+ ?[Pp] ?[<=]|\* |Notes?:|(?:Values|Data) are (?:\w+ as )?(?:the )?(?:mean|median|n)"
)
_SUMMARY_FIRST = re.compile(r"summary\W*", re.IGNORECASE)
_TYPOGRAPHY = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_TYPOGRAPHY |= {0x200B: "", 0xFEFF: "", 0: ""}


def read_plain_article(text: str, title: str = "") -> Article:
    """Without a `title`, a first line that is no sentence and no known heading is taken for it."""
    lines = _unnumbered([line.strip() for line in text.translate(_TYPOGRAPHY).splitlines()])
    blocks = [block for block in _unwrap(lines) if not _RULE.fullmatch(block)]
    if blocks and not title and _is_title(blocks[0]):
        title = " ".join(blocks.pop(0).strip("#* ").split())
    paragraphs = list(_paragraphs(blocks))
    if not paragraphs:
        raise SemMedError("there are no sentences in this text; give the article's full text")
    body = tuple(p for p in _after_front_matter(paragraphs) if _kind(p) not in NOT_BODY)
    if not body:
        raise SemMedError("this is an abstract with no body; give the article's full text")
    return Article(title, body)


def _is_title(block: str) -> bool:
    sentence = block.endswith(".") or _run_in(block)
    return len(block.split()) <= 50 and not sentence and not heading_kind(block.strip("#* "))


def _unnumbered(lines: list[str]) -> list[str]:
    """Manuscripts and preprints number their lines, before or after the text."""
    for pattern in (r"^(\d{1,4})(?:\s+|$)", r"(?:^|\s)(\d{1,4})$"):
        numbers = [int(match[1]) for line in lines if (match := re.search(pattern, line))]
        counting = sum(second == first + 1 for first, second in pairwise(numbers))
        if counting > max(20, sum(map(bool, lines)) / 2):
            return [re.sub(pattern, "", line).strip() for line in lines]
    return lines


def _unwrap(lines: list[str]) -> Iterator[str]:
    """Paragraphs, headings and table rows, whether or not the text was wrapped at a margin."""
    width = _margin(lines)
    words = set(re.findall(r"[a-z]+(?:-[a-z]+)*", "\n".join(lines).lower()))
    block: list[str] = []
    for line in [*lines, ""]:
        if block and not (width and _continues(block, line, width)):
            yield "".join(block).replace("\xad", "")
            block = []
        if block:
            block[-1] = _line_end(block[-1], line, words)
        if line:
            block.append(line)


def _margin(lines: list[str]) -> int:
    """The width at which lines were wrapped, or 0 where a line is a paragraph."""
    prose = [line for line in lines if len(line) > 25 and "\t" not in line]
    broken = [len(line) for line in prose if not _ENDED.search(line)]
    long = sum(len(line) for line in prose if len(line) > _WIDEST_WRAP)
    if len(broken) < 2 or sum(broken) < sum(map(len, prose)) / 2 or long > sum(broken) / 2:
        return 0
    return int(quantiles(broken)[1])


def _continues(block: list[str], line: str, width: int) -> bool:
    last = block[-1]
    if not line or _MARKED.fullmatch(last) or _MARKED.fullmatch(line) or _RULE.fullmatch(line):
        return False
    if line[0].islower():
        return len(block) > 1 or not heading_kind(last)
    if heading_kind(line) and not line.endswith("."):
        return False
    opens = _run_in(line) or _CAPTION.match(line) or _BULLET.match(line)
    if _ENDED.search(last):
        return not opens and len(last) + len(line.split()[0]) > 0.9 * width
    if len(block) == 1 and heading_kind(last):
        return False
    return len(last) + len(line.split()[0]) > 0.75 * width and not _run_in(line)


def _line_end(last: str, line: str, words: set[str]) -> str:
    """A hyphen at the margin stays only if the article's own spelling shows that it belongs."""
    if last.endswith("\xad") or (last.endswith(("–", "/")) and not last.endswith((" –", " /"))):
        return last
    if not last.endswith("-") or last.endswith(" -"):
        return f"{last} "
    head, tail = re.search(r"([A-Za-z]+)-$", last[-40:]), re.match(r"[a-z]+", line)
    if not head or not tail:
        return last
    first, second = head[1].lower(), tail[0]
    if second in ("and", "or") and first + second not in words:
        return f"{last} "
    return last if f"{first}-{second}" in words else last[:-1]


def _run_in(block: str) -> tuple[str, str] | None:
    """A known heading that opens a paragraph, as in `Results: Of 200…`, and the rest."""
    match = _RUN_IN.match(block)
    if match and heading_kind(label := match[1] or match[2]):
        return label, block[match.end() :]
    return None


def _paragraphs(blocks: list[str]) -> Iterator[Paragraph]:
    headings: tuple[str, ...] = ()
    seen: set[str] = set()
    open_paragraph: Paragraph | None = None
    for is_heading, text in _headings_and_prose(blocks):
        if is_heading:
            headings = _enter(headings, text, seen)
        elif open_paragraph and text[0].islower() and not _ENDED.search(open_paragraph.text):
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
        if marked := _MARKED.fullmatch(block):
            if not _is_float(block):
                yield True, marked[2] or marked[3]
        elif heading_kind(block):
            yield True, block.rstrip(".:")
        elif _is_float(block) or _is_row(raw) or _CAPTION_LABEL.fullmatch(before) or ((run_in := _run_in(block)) and heading_kind(run_in[0]) == "aside"):
            continue
        elif _is_prose(block):
            while run_in := _run_in(block):
                yield True, run_in[0]
                block = run_in[1]
            yield False, _BULLET.sub("", block, count=1) if _BULLET.match(block) else block
        elif _HEADING.fullmatch(block) and _is_prose(after) and not _is_row(after):
            yield True, block


def _is_float(block: str) -> bool:
    return bool(
        _CAPTION.match(block) or _CAPTION_LABEL.fullmatch(block) or _TABLE_NOTE.match(block)
    )


def _is_row(block: str) -> bool:
    if block.startswith("|") or block.count("\t") > 1:
        return True
    cells = block.split()
    figures = sum(not re.search(r"[A-Za-z]{2}", cell) for cell in cells)
    return figures > len(cells) / 2 and not _ENDED.search(block)


def _is_prose(block: str) -> bool:
    return bool(_ENDED.search(block) or _run_in(block)) or len(block.split()) > _HEADING_WORDS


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
    interlude = current == "abstract" or (current == "aside" and "discussion" not in seen)
    return (heading,) if kind or not current or interlude else (headings[0], heading)


def _kind(paragraph: Paragraph) -> str:
    return heading_kind(paragraph.headings[0]) if paragraph.headings else ""


def _after_front_matter(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Leaves out the abstract and, where an introduction follows, all that comes before that."""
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
