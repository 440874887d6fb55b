"""PubMed drops a word that it cannot find, and what is left may be only the limits."""

import re
from collections.abc import Sequence

from summarizer.queries.names import names
from summarizer.questions.lexicon import meaning_of
from summarizer.questions.plan import Plan
from summarizer.vocabulary import Vocabulary

_WORD = re.compile(r"[^\W_]+")
_TAG = re.compile(r"\[[^\]]*\]")
_LIMIT = re.compile(
    r'(?:"[^"]*"|(?:(?!\b(?:AND|OR|NOT)\b)[^()"\[\]])+)'
    r"\[(?:pt|publication type|la|language|sb|filter|sh|subheading)\]"
    r'|"last \d+ years?"|\bNOT\s+(?:\((?:[^()]|\([^()]*\))*\)|\S+)|\b(?:humans|hasabstract)\b',
    re.IGNORECASE,
)


def lost_topic(plan: Plan, dropped: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """The words of the topic, if PubMed searched without all of them."""
    gone = {word for phrase in dropped for word in _words(_TAG.sub(" ", phrase))}
    if plan.verbatim:
        words = _words(_TAG.sub(" ", _LIMIT.sub(" ", plan.question)))
        topics = [[word for word in words if _is_topical(word, vocabulary)]]
    else:
        topics = [_words(words) for words in plan.words]
        # A heading is always found.
        unindexed = [c for c in (plan.seed, *plan.focus) if c and not c.id.startswith("MESH:")]
        topics += [_words(" ".join(names(concept))) for concept in unindexed]
    return next((topic for topic in topics if topic and gone.issuperset(topic)), [])


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(_WORD.findall(text.lower())))


def _is_topical(word: str, vocabulary: Vocabulary) -> bool:
    """Not a year, nor a word such as "treatment" or "children"."""
    meaning = meaning_of([word], vocabulary)
    return not word.isdecimal() and (not meaning or bool(meaning.concept))
