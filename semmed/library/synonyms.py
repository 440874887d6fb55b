"""Other names for what a query's plain words mean, as PubMed would add them."""

from collections.abc import Iterator, Sequence

from summarizer.queries.terms import wordings_of
from summarizer.questions.lexicon import meaning_of
from summarizer.vocabulary import Vocabulary

_LONGEST_NAME = 6


def with_synonyms(
    words: Sequence[str], vocabulary: Vocabulary | None
) -> Iterator[tuple[Sequence[str], list[str]]]:
    """The words in runs, the longest name first, each with its other names."""
    while words:
        length, others = _longest_name(words, vocabulary) if vocabulary else (1, [])
        yield words[:length], others
        words = words[length:]


def _longest_name(words: Sequence[str], vocabulary: Vocabulary) -> tuple[int, list[str]]:
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        typed = " ".join(words[:length])
        meaning = None if "*" in typed else meaning_of(words[:length], vocabulary)
        # Only the vocabulary's own: in a question "cholesterol" is an illness, but not in a query.
        if meaning and meaning.concept in vocabulary.lookup(typed) and meaning.concept:
            names = wordings_of(meaning.concept, vocabulary)
            return length, [name for name in names if name.lower() != typed.lower()]
    return 1, []
