"""A PDF's text, line by line and with its type. The one module that touches PDFium."""

import ctypes
import math
import threading
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from summarizer.errors import SemMedError

MAX_PAGES = 150
# Far more than 100,000 words with their tables and references; each costs calls into PDFium.
_MAX_CHARACTERS = 2_000_000
# In ems. Justified text squeezes a space to about .15, and kerning widens by less than .1.
_NARROWEST_SPACE = 0.11
_SOFT_HYPHENS = (0x02, 0xFFFE)
# PDFium is not safe to enter from two threads.
_LOCK = threading.Lock()


class Run(NamedTuple):
    """Text in one type, on one baseline."""

    text: str
    size: float
    font: str
    height: float = 0.0


def pages_of(data: bytes) -> list[list[list[Run]]]:
    """Each page's lines, and each line's runs. Text that is not upright is left out."""
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise _too_long(f"has {len(document)} pages and the limit is {MAX_PAGES}")
            pages, characters = [], 0
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    if characters > _MAX_CHARACTERS:
                        raise _too_long(f"has over {_MAX_CHARACTERS:,} characters")
                    pages.append(_lines(text.raw, text.count_chars()))
            return pages
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise SemMedError(
                "this PDF is locked; print it to a new PDF, or paste its text"
            ) from None
        raise SemMedError("this PDF is damaged; download it again, or paste its text") from None


def _too_long(extent: str) -> SemMedError:
    return SemMedError(f"this PDF {extent}; give one article or chapter at a time")


def _lines(page: Any, count: int) -> list[list[Run]]:
    lines: list[list[Run]] = []
    box = raw.FS_RECTF()
    shown, run, baseline = None, None, None
    right, usual_gap, spaced = 0.0, 0.0, False
    for index in range(count):
        code = raw.FPDFText_GetUnicode(page, index)
        letter = "-" if code in _SOFT_HYPHENS else chr(min(code, 0x10FFFF))
        if letter.isspace():
            # PDFium also breaks the line at a superscript, so lines are told by their baselines.
            spaced |= letter not in "\r\n"
            continue
        owner = bytes(raw.FPDFText_GetTextObject(page, index))
        if owner != shown:
            shown, run = owner, _type_at(page, index)
        if run is None:
            continue
        raw.FPDFText_GetLooseCharBox(page, index, box)
        gap, right = (box.left - right) / run.size, box.right
        if not baseline or abs(run.height - baseline.height) > 0.7 * max(run.size, baseline.size):
            lines.append([run])
            baseline, gap = run, 0.0
        # Letters that are all set wide apart, as in a heading, are still one word.
        elif spaced or gap > _NARROWEST_SPACE + usual_gap:
            letter, gap = f" {letter}", usual_gap
        line, usual_gap, spaced = lines[-1], max(gap, 0.0), False
        if line[-1][1:] != run[1:]:
            line[-1] = line[-1]._replace(text=line[-1].text + letter[:-1])
            line.append(run._replace(text=letter[-1]))
            baseline = run if run.size > baseline.size else baseline
        else:
            line[-1] = Run(line[-1].text + letter, *run[1:])
    return lines


def _type_at(page: Any, index: int) -> Run | None:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(page, index, matrix)
    size = round(abs(raw.FPDFText_GetFontSize(page, index)) * abs(matrix.d), 1)
    if not size or not math.isfinite(size) or abs(matrix.b) > 0.2 * matrix.a:
        return None
    raw.FPDFText_GetFontInfo(page, index, name, len(name), None)
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    # Each embedded subset of a font has a prefix of its own.
    return Run("", size, name.value.decode("latin-1").split("+", 1)[-1], round(y.value, 1))
