"""Reads the part of PubMed's query language that the library can answer."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from itertools import pairwise
from operator import and_

from django.db.models import Q

from semmed.library.index import Phrase, containing, fold
from semmed.library.synonyms import with_synonyms
from summarizer.errors import SemMedError
from summarizer.vocabulary import Vocabulary

MAX_WORDS = 200
MAX_DEPTH = 12
# A truncated word is looked up as every word that begins so, which is slow for a short beginning.
MIN_STEM = 3
MAX_TRUNCATED = 30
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
# The library stores no list of substances, and no action of a drug.
_AS_NEAREST = {"nm": "tw", "pa": "mh"}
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
    vocabulary: Vocabulary | None = None


def parse(text: str, vocabulary: Vocabulary | None = None) -> Query:
    """As in PubMed, operators are upper case and apply from left to right.

    With a vocabulary, words that have neither quotes nor a tag also find their synonyms.
    """
    text = _YEAR_RANGE.sub(r"\1:\2", text.translate(_QUOTES))
    text = _BARE_YEARS.sub(r'"\1"', text)
    tokens = deque(token for token in _TOKEN.finditer(text) if token[0].strip())
    if sum(word not in _OPERATORS for word in re.findall(r'[^\s()"]+', text)) > MAX_WORDS:
        raise SemMedError(f"The library takes up to {MAX_WORDS} words; shorten the query.")
    if any(len(word) > MAX_LETTERS for word in fold(text).split()):
        raise SemMedError(f"The query has a word of over {MAX_LETTERS} letters; shorten it.")
    if text.count("*") > MAX_TRUNCATED:
        raise SemMedError(f"The library takes up to {MAX_TRUNCATED} words with a *; use fewer.")
    if tagged := re.search(r"\)\s*(\[[^][]*\])", text):
        raise SemMedError(f"{tagged[1]} cannot follow a bracket; put it after each term inside.")
    query = Query(vocabulary=vocabulary)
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
    tag, _, gap = _AS_NEAREST.get(tag, tag).partition(":~")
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
    if whole:
        # Words that may stand apart are looked for anywhere in the field.
        said = _phrases(text.split() if gap.strip("0") else [text], _FIELDS[tag], query, excluded)
        return (containing(said), _said(said) + (tag and f"[{tag}]")) if said else (Q(), "")
    parts = []
    for words, synonyms in with_synonyms(text.split(), query.vocabulary):
        typed = _phrases([w for w in words if w.lower() not in _STOP_WORDS], _TEXT, query, excluded)
        others = synonyms if len(query.wanted) < MAX_WORDS else []
        alternatives = [typed, *([one] for one in _phrases(others, _TEXT, query, excluded))]
        if typed:
            parts.append((containing(*alternatives), _joined("OR", map(_said, alternatives))))
    if not parts:
        return Q(), ""
    conditions, sayings = zip(*dict.fromkeys(parts), strict=True)
    return reduce(and_, conditions), _joined("AND", sayings)


def _phrases(
    texts: Iterable[str], fields: tuple[str, ...], query: Query, excluded: bool
) -> list[Phrase]:
    phrases = [p for text in texts if (p := Phrase(text, fields, text.endswith("*"))).words]
    for phrase in phrases:
        if phrase.truncated and len(phrase.words[-1]) < MIN_STEM:
            raise SemMedError(
                f"“{phrase.text}” would match too many words; put {MIN_STEM} letters before the *."
            )
    if not excluded:
        query.wanted += [phrase for phrase in phrases if phrase not in query.wanted]
    return phrases


def _said(phrases: Iterable[Phrase]) -> str:
    return _joined("AND", (f'"{p.text}"' if " " in p.text else p.text for p in phrases))


def _joined(operator: str, terms: Iterable[str]) -> str:
    found = list(terms)
    return f"({f' {operator} '.join(found)})" if len(found) > 1 else found[0]


def _years(text: str) -> tuple[int, int]:
    if recent := re.fullmatch(r"last (\d{1,3}) years?", text, re.IGNORECASE):
        return date.today().year - int(recent[1]), 3000
    if given := re.fullmatch(r"(\d{4})(?:/[\d/]+)?(?:\s*[:-]\s*(\d{4}))?", text):
        first, last = sorted((int(given[1]), int(given[2] or given[1])))
        return first, last
    raise SemMedError(f"{text!r} is not a year; write 2020[dp] or 2015:2020[dp].")
