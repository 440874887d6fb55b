"""Cuts a digest to length. Each function gives the sentences' numbers, in reading order."""

from summarizer.digest.records import Digest

DEFAULT_WORDS = 250
# Further down the ranking, a sentence would get in only because it is short.
_MOST_SKIPS = 10


def within_words(digest: Digest, budget: int = DEFAULT_WORDS) -> list[int]:
    """The best sentences that fit; none only if every sentence is longer than the budget."""
    chosen: list[int] = []
    skips = 0
    for n in digest.ranking:
        words = digest.document.sentences[n].words
        if words <= budget:
            chosen.append(n)
            budget -= words
        elif chosen and (skips := skips + 1) > _MOST_SKIPS:
            break
    return sorted(chosen)


def within_ratio(digest: Digest, ratio: float) -> list[int]:
    """That share of the sentences, rounded down, but at least one."""
    count = int(round(ratio * len(digest.ranking), 9))
    return sorted(digest.ranking[: max(1, count)])
