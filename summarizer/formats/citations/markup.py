"""Undoes what databases and reference managers do to a title or an abstract."""

import html
import re

from summarizer.files.strings import lowered, one_line, raised
from summarizer.formats.citations.sections import mend_labels

# Only tags of known names, since "P<0.05 and age >65" is no markup.
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>"""
_INLINE = re.compile(
    r"</?(?:jats:|mml:)?(?:i|b|u|em|strong|italic|bold|underline|sc|scp|span|a|ext-link|uri|sup|sub"
    rf"|inf|styled-content|named-content|inline-formula|math|mrow|mi|mo|mn){_ATTRIBUTES}",
    re.IGNORECASE,
)
_BLOCK = re.compile(
    r"</?(?:jats:|ns\d:)?(?:p|br|div|sec|list|list-item|ul|ol|li|abstract|AbstractText|title|h\d"
    rf"|CopyrightInformation|ovid:br){_ATTRIBUTES}",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"<(?:jats:title|title|h\d)>\s*([^<>]{1,80}?)[.:]?\s*</(?:jats:title|title|h\d)>"
    r'|<AbstractText Label="([^"<>]{1,80})"[^<>]*>'
)
_SHIFTED = re.compile(r"<(?:jats:)?(sup|sub|inf)>([^<>]{0,40})", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,5}|#x[\dA-Fa-f]{2,4});")
_NO_ABSTRACT = re.compile(r"\[?(?:no abstract(?: is)?(?: available)?|n/a)\.?\]?", re.IGNORECASE)
# Left in, the publisher's notice would be taken for the abstract's conclusion.
_COPYRIGHT = re.compile(r"(?<=[.)\]]),? ?\(?(?:Copyright:? (?:©|\([cC]\)|\d{4})|©).{0,400}$")


def plain(text: str) -> str:
    # Some exports escape their tags, and some escape them twice.
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _HEADING.sub(lambda found: f" {found[1] or found[2]}: ", text)
        text = _BLOCK.sub(" ", _INLINE.sub("", _SHIFTED.sub(_shift, text)))
    return one_line(text)


def plain_abstract(text: str) -> str:
    text = plain(text).removeprefix("Abstract: ")
    if _NO_ABSTRACT.fullmatch(text):
        return ""
    tail = max(0, len(text) - 420)
    notice = _COPYRIGHT.search(text, tail)
    return mend_labels(text[: notice.start()] if notice else text)


def _shift(found: re.Match[str]) -> str:
    before = _INLINE.sub("", found.string[max(0, found.start() - 30) : found.start()])
    return (raised if found[1].lower() == "sup" else lowered)(before, found[2])
