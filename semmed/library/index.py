"""The full-text index: FTS5 on SQLite, a tsvector on PostgreSQL.

Words are folded here and not by the database, so that both find the same citations.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL

from summarizer.records import Citation

# In the order of PostgreSQL's weights, A to D.
FIELDS = ("title", "abstract", "headings", "types")
_WEIGHTS = dict(zip(FIELDS, "ABCD", strict=True))
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = {code: " " for code in range(128) if not chr(code).isalnum()}
_IES = re.compile(r"ies\b(?<=\w{5})")
_PLURAL = re.compile(r"s\b(?<=\w\w[a-hj-rtv-z]s)")
# Keeps a phrase from matching across two headings.
_BREAK = " 0x0 "


class Phrase(NamedTuple):
    """Words in a row, in any of the fields. With `truncated`, the last is only a beginning."""

    text: str
    fields: tuple[str, ...] = FIELDS[:3]
    truncated: bool = False

    @property
    def words(self) -> list[str]:
        words = fold(self.text).split()
        if self.truncated and words:
            # "studies*" must find the folded "study".
            typed = _plain(self.text).split()[-1]
            words[-1] = words[-1] if typed.startswith(words[-1]) else words[-1][:-1]
        return words


def fold(text: str) -> str:
    """Lower-case singular words without accents, joined by spaces."""
    return _PLURAL.sub("", _IES.sub("y", _plain(text)))


def _plain(text: str) -> str:
    # Most text is ASCII, and this is several times as fast.
    if text.isascii():
        return " ".join(text.lower().translate(_PUNCTUATION).split())
    return " ".join(_WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))))


def entry(citation: Citation) -> tuple[str, ...]:
    abstract = " ".join(part.text for part in citation.abstract)
    headings = _BREAK.join(heading.name for heading in citation.headings)
    types = _BREAK.join(citation.publication_types)
    return tuple(map(fold, (citation.title, abstract, headings, types)))


def add(entries: Mapping[int, tuple[str, ...]]) -> None:
    if connection.vendor == "sqlite":
        sql = (
            f"INSERT OR REPLACE INTO semmed_library (rowid, {', '.join(FIELDS)}) "
            "VALUES (%s, %s, %s, %s, %s)"
        )
    else:
        # A tsvector holds a megabyte at most, and positions up to 16,383.
        parts = (f"setweight(to_tsvector('simple', left(%s, 90000)), '{w}')" for w in "ABCD")
        sql = (
            f"INSERT INTO semmed_library (rowid, document) VALUES (%s, {' || '.join(parts)}) "
            "ON CONFLICT (rowid) DO UPDATE SET document = excluded.document"
        )
    with connection.cursor() as cursor:
        cursor.executemany(sql, [(pk, *texts) for pk, texts in entries.items()])


def containing(*alternatives: Sequence[Phrase]) -> Q:
    """The citations that have every phrase of any of the alternatives."""
    return Q(pk__in=RawSQL(*_selection(alternatives)))


def having_any(phrases: Sequence[Phrase]) -> set[int]:
    if not phrases:
        return set()
    with connection.cursor() as cursor:
        cursor.execute(*_selection([[phrase] for phrase in phrases]))
        return {pk for (pk,) in cursor.fetchall()}


def _selection(alternatives: Sequence[Sequence[Phrase]]) -> tuple[str, list[str]]:
    if connection.vendor == "sqlite":
        sql = "SELECT rowid FROM semmed_library WHERE semmed_library MATCH %s"
        either, both = " OR ", " AND "
    else:
        sql = "SELECT rowid FROM semmed_library WHERE document @@ %s::tsquery"
        either, both = " | ", " & "
    each = (both.join(f"({_expression(phrase)})" for phrase in one) for one in alternatives)
    return sql, [either.join(f"({one})" for one in each)]


def scores(phrases: Sequence[Phrase]) -> dict[int, float]:
    """How well each citation that has any of the phrases matches them, titles counting most."""
    if not phrases:
        return {}
    if connection.vendor == "sqlite":
        sql = (
            "SELECT rowid, -bm25(semmed_library, 5, 1, 2, 0) FROM semmed_library "
            "WHERE semmed_library MATCH %s"
        )
        either = " OR "
    else:
        sql = (
            "SELECT rowid, ts_rank('{0, 0.4, 0.2, 1}', document, query) "
            "FROM semmed_library, CAST(%s AS tsquery) query WHERE document @@ query"
        )
        either = " | "
    with connection.cursor() as cursor:
        cursor.execute(sql, [either.join(f"({_expression(phrase)})" for phrase in phrases)])
        return dict(cursor.fetchall())


def _expression(phrase: Phrase) -> str:
    """Safe to build by hand: folded words are letters and digits alone."""
    words, star = phrase.words, "*" * phrase.truncated
    if connection.vendor == "sqlite":
        return f'{{{" ".join(phrase.fields)}}} : "{" ".join(words)}"{star}'
    weights = "".join(_WEIGHTS[field] for field in phrase.fields)
    whole = (f"'{word}':{weights}" for word in words[:-1])
    return " <-> ".join([*whole, f"'{words[-1]}':{star}{weights}"])
