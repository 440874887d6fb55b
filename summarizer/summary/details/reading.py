"""What the readers of details share."""

from summarizer.records import Mention, Paper, Sentence

# A detail in words, and the sentence that gives it.
Reading = tuple[str, Sentence]


def mentions_in(paper: Paper, sentence: Sentence) -> list[Mention]:
    return sorted(
        (m for m in paper.mentions if sentence.start <= m.start < sentence.end),
        key=lambda mention: mention.start,
    )
