"""Reads the part of PubMed's query language that the library can answer."""

import re
from collections import deque
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from itertools import pairwise
from operator import and_

from django.db.models import Q

from semmed.library.index import Phrase, containing, fold
from summarizer.errors import SemMedError

MAX_WORDS = 200
MAX_DEPTH = 12
# Each change between AND and OR is one more bracket in SQL, and SQLite parses few of those.
MAX_CHANGES = 12
# PostgreSQL refuses a word of over 2,046 bytes.
MAX_LETTERS = 500
_TEXT = ("title", "abstract", "headings")
_TAGS = {
    _TEXT: ("", "all", "all fields", "tw", "text word"),
    ("title",): ("ti", "title"),
    ("abstract",): ("ab", "abstract"),
    ("title", "abstract"): ("tiab", "title/abstract"),
    ("headings",): ("mh", "mesh", "mesh terms", "mh:noexp", "mesh:noexp", "mesh terms:noexp"),
    ("types",): ("pt", "publication type"),
}
_FIELDS = {tag: fields for fields, tags in _TAGS.items() for tag in tags}
_DATE_TAGS = ("dp", "pdat", "date - publication", "publication date")
_ID_TAGS = ("pmid", "uid")
_STOP_WORDS = frozenset(["and", "for", "in", "is", "of", "on", "or", "the", "to", "what", "with"])
_OPERATORS = ("AND", "OR", "NOT")
_QUOTES = str.maketrans("“”„", '"""')
_YEAR_RANGE = re.compile(r'"?\b(\d{4})[\d/]*"?(?:\[[^][]*\])?\s*:\s*"?(\d{4})[\d/]*"?(?=\s*\[)')
# A date tag belongs to the years alone, and not to the words before them.
_BARE_YEARS = re.compile(r"(?<=\s)(\d{4}(?::\d{4})?)(?=\s*\[(?:dp|pdat)\])", re.IGNORECASE)
_TOKEN = re.compile(
    r'(?P<mark>[()]|\b(?:AND|OR|NOT)\b)|(?:"(?P<quoted>[^"]*)"|'
    r'(?P<bare>(?:(?!\b(?:AND|OR|NOT)\b)[^()"[\]])+))(?:\s*\[(?P<tag>[^][]*)\])?|(?P<stray>\S)'
)


@dataclass
class Query:
    """`wanted` holds the phrases that rank the matches."""

    condition: Q = field(default_factory=Q)
    translation: str = ""
    wanted: list[Phrase] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    changes: int = 0


def parse(text: str) -> Query:
    """As in PubMed, operators are upper case and apply from left to right."""
    text = _YEAR_RANGE.sub(r"\1:\2", text.translate(_QUOTES))
    text = _BARE_YEARS.sub(r'"\1"', text)
    tokens = deque(token for token in _TOKEN.finditer(text) if token[0].strip())
    if sum(word not in _OPERATORS for word in re.findall(r'[^\s()"]+', text)) > MAX_WORDS:
        raise SemMedError(f"The library takes up to {MAX_WORDS} words; shorten the query.")
    if any(len(word) > MAX_LETTERS for word in fold(text).split()):
        raise SemMedError(f"The query has a word of over {MAX_LETTERS} letters; shorten it.")
    if tagged := re.search(r"\)\s*(\[[^][]*\])", text):
        raise SemMedError(f"{tagged[1]} cannot follow a bracket; put it after each term inside.")
    query = Query()
    query.condition, query.translation = _expression(tokens, query, depth=0, excluded=False)
    if query.changes > MAX_CHANGES:
        raise SemMedError(
            f"The query changes between AND and OR more than {MAX_CHANGES} times; "
            "group its terms in brackets."
        )
    query.warnings = list(dict.fromkeys(query.warnings))
    return query


def _expression(
    tokens: deque[re.Match[str]], query: Query, depth: int, excluded: bool
) -> tuple[Q, str]:
    condition, words, operator, closed = Q(), "", "", False
    either: list[bool] = []
    while tokens and not closed:
        token = tokens.popleft()
        if token["stray"] or (token["mark"] == ")" and not depth):
            raise SemMedError(f"The query has a {token[0]} with no partner; add or remove one.")
        if token["mark"] == ")":
            closed = True
        elif token["mark"] in _OPERATORS:
            if not words or (operator and (operator, token[0]) != ("AND", "NOT")):
                raise SemMedError(f"{token[0]} needs a term on each side; add one or remove it.")
            operator = token[0]
        else:
            negated = excluded != (operator == "NOT")
            if token["mark"] != "(":
                part, said = _term(token, query, negated)
            elif depth >= MAX_DEPTH:
                raise SemMedError(f"Brackets nest more than {MAX_DEPTH} deep; simplify the query.")
            else:
                part, said = _expression(tokens, query, depth + 1, negated)
                said = f"({said})"
            if not said:
                continue
            part = ~part if operator == "NOT" else part
            either += [operator == "OR"] if words else []
            condition = condition | part if operator == "OR" else condition & part
            words, operator = f"{words} {operator or 'AND'} {said}" if words else said, ""
    if depth and not closed:
        raise SemMedError("The query has a ( with no partner; add or remove one.")
    if operator:
        raise SemMedError(f"{operator} needs a term on each side; add one or remove it.")
    if not words:
        raise SemMedError("The query, or a bracket in it, has no word to search for; add one.")
    query.changes += sum(before != after for before, after in pairwise(either))
    return condition, words


def _term(token: re.Match[str], query: Query, excluded: bool) -> tuple[Q, str]:
    text, tag = (token["quoted"] or token["bare"] or "").strip(), (token["tag"] or "").strip()
    tag = tag.lower()
    if tag in _DATE_TAGS:
        first, last = _years(text)
        return Q(year__range=(first, last)), f"{first}:{last}[dp]"
    if tag in _ID_TAGS or (not tag and re.fullmatch(r"\d{6,}(?:[, ]+\d{6,})*", text)):
        pmids = re.findall(r"\d+", text)
        return Q(pmid__in=pmids), f"{' '.join(pmids)}[pmid]"
    if tag not in _FIELDS:
        raise SemMedError(
            f"The library does not support the PubMed tag [{tag}]; "
            "use [ti], [ab], [tiab], [mh], [pt], [dp] or [pmid], or search PubMed."
        )
    if _FIELDS[tag] == ("headings",):
        text, _, subheading = text.partition("/")
        query.warnings.append(
            "The library matches the words of MeSH headings, without narrower ones, "
            "and many stored citations have none."
        )
        if subheading:
            query.warnings.append(f"The library ignored the subheading /{subheading}.")
    whole = tag or token["quoted"] is not None
    if not whole and (small := {"or", "not"}.intersection(text.lower().split())):
        word = min(small)
        query.warnings.append(
            f"“{word}” was not taken as an operator; for that, write {word.upper()}."
        )
    parts = [text] if whole else [w for w in text.split() if w.lower() not in _STOP_WORDS]
    phrases = [Phrase(part, _FIELDS[tag], part.endswith("*")) for part in parts]
    phrases = [phrase for phrase in phrases if phrase.words]
    if not phrases:
        return Q(), ""
    if not excluded:
        query.wanted += phrases
    said = " AND ".join(f'"{p.text}"' if " " in p.text else p.text for p in phrases)
    said = f"({said})" if len(phrases) > 1 else said
    return reduce(and_, map(containing, phrases)), f"{said}[{tag}]" if tag else said


def _years(text: str) -> tuple[int, int]:
    if recent := re.fullmatch(r"last (\d{1,3}) years?", text, re.IGNORECASE):
        return date.today().year - int(recent[1]), 3000
    if given := re.fullmatch(r"(\d{4})(?:/[\d/]+)?(?:\s*[:-]\s*(\d{4}))?", text):
        first, last = sorted((int(given[1]), int(given[2] or given[1])))
        return first, last
    raise SemMedError(f"{text!r} is not a year; write 2020[dp] or 2015:2020[dp].")
