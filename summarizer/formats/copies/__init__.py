"""One paper, once: tells which records are copies of one another, and keeps the fullest."""

from summarizer.formats.copies.marks import Marks, Sign, marks_of
from summarizer.formats.copies.merging import is_poorer, merged, reads_less
from summarizer.formats.copies.register import Register

__all__ = [
    "Marks",
    "Register",
    "Sign",
    "is_poorer",
    "marks_of",
    "merged",
    "reads_less",
]
