"""Asks the network about a paper, and turns its chances into verdicts."""

from collections.abc import Iterator, Sequence

from summarizer.appraisal.verdicts.candidates import Candidates
from summarizer.appraisal.verdicts.passage import passage
from summarizer.appraisal.verdicts.unlisted import PREFIX, is_phrase
from summarizer.records import UNCLEAR, Design, Mention, Predication, Result, Sentence

# The least chance at which each stance is given; set on held-out papers (docs/verdicts.md).
FOR, AGAINST = 0.65, 0.4
# Below those, a pair with this chance of having some verdict is shown as unclear.
_SOME_VERDICT = 0.4
_TRIALS = ("meta-analysis", "rct", "trial")


def judge(
    sentences: Sequence[Sentence], candidates: Candidates, design: Design, results: Sequence[Result]
) -> Iterator[Predication]:
    """A verdict on each pair that the paper is for, against or unclear about."""
    treatments, conditions, _ = candidates
    # Outside trials, a title's phrase is hardly ever a tested treatment.
    named = any(not is_phrase(own[0].concept) for own in treatments)
    if not (conditions and treatments and (named or design in _TRIALS)):
        return
    # Imported late, since opening stored papers and planning a question have no use for it.
    from summarizer.appraisal.verdicts.network import chances

    read = passage(sentences, candidates)
    seen = {piece.candidate for piece in read.pieces}
    found = chances(read, design, results)
    for row, treatment in enumerate(treatments):
        if _is_premise(treatment, sentences):
            continue
        for column, condition in enumerate(conditions):
            helped, failed, neither = map(float, found.stances[row, column])
            if not seen >= {row, len(treatments) + column} or 1 - neither < _SOME_VERDICT:
                continue
            sentence = read.sentences[found.sentences[row, column].argmax()]
            if column and _is_elsewhere(condition, sentence, sentences):
                continue
            is_against = failed >= AGAINST and failed > helped
            verdict = Predication(
                _named_in(sentence, treatment),
                "PREVENTS" if found.prevents[row, column] > 0.5 else "TREATS",
                _named_in(sentence, condition),
                sentence,
                negated=is_against,
                confidence=round(max(helped, failed), 2),
            )
            if helped >= FOR or is_against:
                yield verdict
            elif not treatment[0].concept.id.startswith(PREFIX):
                yield verdict._replace(certainty="hedged", qualifier=UNCLEAR)


def _is_premise(treatment: Sequence[Mention], sentences: Sequence[Sentence]) -> bool:
    """What only the background names was not tested, however well it is spoken of there."""
    background = [s for s in sentences if s.role == "background"]
    return all(any(s.start <= m.start < s.end for s in background) for m in treatment)


def _is_elsewhere(
    condition: Sequence[Mention], deciding: Sentence, sentences: Sequence[Sentence]
) -> bool:
    """A condition that is named just once is not what another sentence decides, unless titled."""
    near = (s for s in sentences if s.role == "title" or s == deciding)
    return len(condition) == 1 and not any(s.start <= condition[0].start < s.end for s in near)


def _named_in(sentence: Sentence, mentions: Sequence[Mention]) -> Mention:
    """An empty span where the deciding sentence does not name the concept."""
    within = (m for m in mentions if sentence.start <= m.start < sentence.end)
    return next(within, Mention(mentions[0].concept, sentence.end, sentence.end))
