"""What was found on the treatment, pair or harm that a question names, in a plain line each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from summarizer.predicates import BENEFITS
from summarizer.queries.names import familiar
from summarizer.records import PRESUMED, Answer, Comparison, Concept, Paper, Predication, Summary
from summarizer.summary.findings.trials import count, trials_of
from summarizer.summary.inquiry import pair_of
from summarizer.summary.seeds import counts_under
from summarizer.summary.voting import votes
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.type_groups import CONDITION

# By view: how the claim is named, and what a paper did that is for it, and against it.
_BENEFIT = "found a benefit", "found no benefit"
_LINK = "found a link", "found no link"
_WORDING = {
    "treatment": ("{focus} for {seed}", *_BENEFIT),
    "prevention": ("{focus} to prevent {seed}", *_BENEFIT),
    "adverse-effects": ("{focus} with {seed}", "reported it", "found no link"),
    "interactions": ("{seed} with {focus}", "reported an interaction", "found no interaction"),
    "diagnosis": ("{focus} to detect {seed}", "found it of use", "found it of no use"),
    "risk-factors": ("{focus} as a risk factor for {seed}", *_LINK),
}
_OTHER_WORDING = ("{focus} and {seed}", *_LINK)
_NO_CLAIM = "No claim on this was read in the papers found."
_UNCLEAR = "gave no verdict that could be read"


class Line(NamedTuple):
    """`answers` or `comparison` hold what was found; with neither, nothing was, on `concepts`."""

    claim: str
    found: str
    concepts: tuple[Concept, ...]
    answers: tuple[Answer, ...] = ()
    comparison: Comparison | None = None

    @property
    def text(self) -> str:
        return f"{self.claim}. {self.found}"


def reply(summary: Summary, vocabulary: Vocabulary) -> list[Line]:
    """The comparison first, if the question names a pair."""
    if not summary.seeds:
        return []
    seed, focus = summary.seeds[0], summary.focus
    pair = pair_of(summary.seeds, focus, summary.view)
    lines = [_compared(*pair, summary, vocabulary)] if pair else []
    if pair and seed.type not in CONDITION:
        # With no condition, neither treatment is an answer for the other.
        return lines
    return [*lines, *(_answered(concept, summary, vocabulary) for concept in focus)]


def _answered(focus: Concept, summary: Summary, vocabulary: Vocabulary) -> Line:
    pattern, supported, denied = _WORDING.get(summary.found_view, _OTHER_WORDING)
    seed = familiar(summary.seeds[0], vocabulary)
    claim = pattern.format(focus=familiar(focus, vocabulary), seed=seed) + _in_whom(summary)
    ranked = (*summary.answers, *summary.unsupported)
    answers = tuple(a for a in ranked if counts_under(a.concept, focus, vocabulary))
    evidence = [item for answer in answers for edge in answer.edges for item in edge.evidence]
    own = {item.paper.citation.pmid for item in evidence if not _is_in_passing(item.predication)}
    outcomes = [(v.paper, v.stance) for v in votes(evidence) if v.paper.citation.pmid in own]
    words = {"for": supported, "against": denied, "studied": _UNCLEAR}
    nothing = "The papers found only mention this in passing." if answers else _NO_CLAIM
    return Line(claim, _counted(outcomes, words) or nothing, (focus,), answers)


def _is_in_passing(said: Predication) -> bool:
    """A paper that takes a benefit for granted is no trial of it."""
    is_granted = said.qualifier == PRESUMED or said.sentence.role == "background"
    return is_granted and said.predicate in BENEFITS


def _compared(first: Concept, second: Concept, summary: Summary, vocabulary: Vocabulary) -> Line:
    names = familiar(first, vocabulary), familiar(second, vocabulary)
    condition = [seed for seed in summary.seeds[:1] if seed.type in CONDITION]
    claim = " for ".join([" or ".join(names), *(familiar(c, vocabulary) for c in condition)])
    claim += _in_whom(summary)
    ids = {first.id, second.id}
    match = next((c for c in summary.comparisons if {c.first.id, c.second.id} == ids), None)
    if not match:
        return Line(
            claim, "No comparison of the two was read in the papers found.", (first, second)
        )
    papers = {item.paper.citation.pmid: item.paper for item in match.evidence}
    sides = {
        f"favoured {familiar(match.first, vocabulary)}": match.first_better,
        f"favoured {familiar(match.second, vocabulary)}": match.second_better,
        "found no difference": match.no_difference,
        _UNCLEAR: match.compared,
    }
    outcomes = [(papers[p], side) for side, pmids in sides.items() for p in pmids if p in papers]
    found = _counted(outcomes, {side: side for side in sides})
    return Line(claim, found, (first, second), comparison=match)


def _in_whom(summary: Summary) -> str:
    return f", in {' and '.join(summary.populations)}" if summary.populations else ""


def _counted(outcomes: Sequence[tuple[Paper, str]], words: Mapping[str, str]) -> str:
    """Trials apart from other papers, since a review may count the same trials again.

    A trial counts once, by its main report.
    """
    outcome = {
        paper.citation.pmid: said for paper, said in outcomes if not paper.citation.retracted
    }
    trials = trials_of(paper for paper, _ in outcomes)
    reports = {paper.citation.pmid for trial in trials for paper in trial.papers}
    of_trials = _split([outcome[trial.main.citation.pmid] for trial in trials], words)
    others = [said for pmid, said in outcome.items() if pmid not in reports]
    papers = f"{len(others):,} {'other ' * bool(trials)}paper{'s' * (len(others) != 1)}"
    lead = f"{count(trials)}: {of_trials}." if trials else "No trial." * bool(others)
    return f"{lead} {papers}: {_split(others, words)}." if others else lead


def _split(outcomes: Sequence[str], words: Mapping[str, str]) -> str:
    counts = Counter(outcomes)
    return ", ".join(f"{counts[name]:,} {said}" for name, said in words.items() if counts[name])
