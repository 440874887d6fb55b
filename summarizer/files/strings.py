"""Makes a file's text fit for one line of a record, a message or an export."""


def one_line(text: str) -> str:
    return " ".join(text.split())


def quoted(text: str) -> str:
    """A short, printable piece of a file, for a message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:40] + "…")


def printable(text: str) -> str:
    """One line with no control characters, which exports and terminals cannot be given."""
    return "".join(filter(str.isprintable, one_line(text))).strip()
