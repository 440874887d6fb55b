"""Cuts plain text into paragraphs, headings and table rows, undoing what printing did to it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import quantiles

from summarizer.formats.articles.headings import heading_kind

_WIDEST_WRAP = 200
_FEWEST_LINES_A_PAGE = 20

ENDED = re.compile(r"""[.?!]["'’”)\]]*(?:\[[\d,–\- ]+\]|(?<!\d\.)\d[\d,–-]*)?$""")
MARKED = re.compile(r"(#{1,6}) +([^\s#].*)|\*\*(.+)\*\*")
_RULE = re.compile(r"[-=_*]{3,}")
BULLET = re.compile(r"^[-*•] +")
_RUN_IN = re.compile(
    r"\**([A-Z][A-Za-z ,&'’/]{2,45}?)\**(?::\** *|\.\** +|—)(?=\S)"
    r"|([A-Z][A-Z ,&]{4,45}|Abstract) +(?=[A-Z][a-z ]|\d)"
)
_FIGURE = r"\**(?i:table|fig(?:ure|\.)?|box|additional file) ?S?\d+[A-Za-z]?"
CAPTION_LABEL = re.compile(rf"{_FIGURE}[.:]?\**")
CAPTION = re.compile(rf"{_FIGURE}(?:[.:]\**| ?[|–—-])? +[A-Z]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# Unseen marks, the control codes that a terminal would obey, and what a database would refuse.
_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


def blocks_of(text: str) -> list[str]:
    lines = _unnumbered([line.strip() for line in printable(text).splitlines()])
    return [block for block in _unwrap(_without_page_heads(lines)) if not _RULE.fullmatch(block)]


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTED.sub("", text).translate(_LIGATURES))


def _without_page_heads(lines: list[str]) -> list[str]:
    """A page's head or foot recurs a page apart, alike but for a number that counts up."""
    places = defaultdict(list)
    for n, line in enumerate(lines):
        if len(line) < _WIDEST_WRAP and not CAPTION_LABEL.match(line):
            places[re.sub(r"\d+", "0", line)].append(n)

    def turns_page(first: int, second: int) -> bool:
        before, after = (re.findall(r"\d+", lines[n]) for n in (first, second))
        steps = [int(b) - int(a) for a, b in zip(before, after, strict=True) if a != b]
        return second - first >= _FEWEST_LINES_A_PAGE and steps in ([1], [2])

    heads = {
        n
        for found in places.values()
        if sum(turns_page(*pair) for pair in pairwise(found)) >= max(2, len(found) / 2)
        for n in found
    }
    return [line for n, line in enumerate(lines) if n not in heads]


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
    unbroken = re.sub(r"\b[a-z]+-\n[a-z]+", "", "\n".join(lines).lower())
    words = set(re.findall(r"[a-z]+(?:-[a-z]+)*", unbroken))
    block: list[str] = []
    for line, following in pairwise([*lines, "", ""]):
        if block and not (width and _continues(block, line, following, width)):
            yield "".join(block).replace("\xad", "")
            block = []
        if block:
            block[-1] = _line_end(block[-1], line, words)
        if line:
            block.append(line)


def _margin(lines: list[str]) -> int:
    """The width at which lines were wrapped, or 0 where a line is a paragraph."""
    prose = [line for line in lines if len(line) > 25 and "\t" not in line]
    broken = [len(line) for line in prose if not ENDED.search(line)]
    long = sum(len(line) for line in prose if len(line) > _WIDEST_WRAP)
    if len(broken) < 2 or sum(broken) < sum(map(len, prose)) / 2 or long > sum(broken) / 2:
        return 0
    return int(quantiles(broken)[1])


def _continues(block: list[str], line: str, following: str, width: int) -> bool:
    last = block[-1]
    if not line or MARKED.fullmatch(last) or MARKED.fullmatch(line) or _RULE.fullmatch(line):
        return False
    if line[0].islower():
        return len(block) > 1 or not heading_kind(last)
    if (heading_kind(line) or CAPTION_LABEL.fullmatch(line)) and not line.endswith("."):
        return False
    opens = run_in_heading(line) or CAPTION.match(line) or BULLET.match(line)
    if ENDED.search(last):
        subheading = len(line) < 0.7 * width and line[-1].isalpha() and following[:1].isupper()
        return not opens and not subheading and len(last) + len(line.split()[0]) > 0.9 * width
    if len(block) == 1 and heading_kind(last):
        return False
    return len(last) + len(line.split()[0]) > 0.75 * width and not run_in_heading(line)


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
    compound = first + second not in words and {first, second} <= words
    return last if compound or f"{first}-{second}" in words else last[:-1]


def run_in_heading(block: str) -> tuple[str, str] | None:
    """A known heading that opens a paragraph, as in `Results: Of 200…`, and the rest."""
    match = _RUN_IN.match(block)
    if match and heading_kind(label := match[1] or match[2]):
        return label, block[match.end() :]
    return None
