"""Makes a file's text fit for one line of a record, a message or an export."""

import re
import unicodedata

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_NUMBER = re.compile(r" ?[-−–‐+]? ?\d")


def one_line(text: str) -> str:
    """With accents composed, as a Mac may not have left them."""
    text = text.strip()
    # Most text has nothing to mend, and finding that out is faster than splitting it.
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text)


def raised(before: str, text: str) -> str:
    """A superscript as plain text. Run on after a digit, it would make 10⁵ into 105."""
    follows_number = before[-1:].isdigit() or before[-3:].split() == ["10"]
    return f"^{text.lstrip()}" if follows_number and _NUMBER.match(text) else text


def lowered(before: str, text: str) -> str:
    return f"_{text}" if before[-1:].isdigit() and text[:1].isdigit() else text


def quoted(text: str) -> str:
    """A short, printable piece of a file, for a message."""
    text = one_line(text)
    return repr(text if len(text) <= 40 else text[:40] + "…")


def printable(text: str) -> str:
    """One line with no control characters, which exports and terminals cannot be given."""
    return "".join(filter(str.isprintable, one_line(text))).strip()


def spreadsheet_cell(text: str) -> str:
    """Text that a spreadsheet shows, and does not run as a formula."""
    text = printable(text)
    return "'" + text if text.startswith(_FORMULA_STARTS) else text
