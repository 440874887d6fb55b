"""Head-to-head comparisons between answers, in the papers about the seed.

A paper's results decide who won and on what. Its statements decide only where it has no result.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from summarizer.appraisal.results.polarity import is_outcome, rank
from summarizer.predicates import BENEFITS, COMPARATIVES
from summarizer.records import (
    Answer,
    Comparison,
    Concept,
    Evidence,
    Mention,
    Paper,
    Predication,
    Result,
)
from summarizer.summary.findings.arms import Treatments
from summarizer.summary.findings.table import Findings, reports_findings
from summarizer.summary.inquiry import Inquiry
from summarizer.summary.voting import strongest_first
from summarizer.vocabulary.kinship import is_kind_of
from summarizer.vocabulary.type_groups import MEDICINE

_Winner = Literal["first", "second", "same", "compared"]
_IN_WHAT = re.compile(r"(?: \w+)? (?:in|for|at) \w+ing ([^,.;(]{3,50}?)(?= in | for |[,.;(])")
_CHANGE_IN = re.compile(
    r"\b(?:(?:reduction|decrease|increase|improvement|change)s? in|control of|in \w+ing"
    r"|effects?(?: than \S+)? on|reduced|lowered) (?:the |both |mean )?([^,.;(]{3,60}?)"
    r"(?= (?:than|with|in|for|was|were|during|compared|better|more|significantly)\b| ?[,.;(])"
)
_COMBINED = re.compile(r"[-/](?!based|treated)[a-z]{6}| plus | ?\+")
_NOT_A_WIN = re.compile(r"non-?inferior|tolerab|tolerated")
_PREDICATES = {"intervention": "HIGHER_THAN", "comparator": "LOWER_THAN", "neither": "SAME_AS"}


class Contest(NamedTuple):
    """One sentence that sets two treatments against each other, and its result if it has one."""

    evidence: Evidence
    result: Result | None = None

    @property
    def outcome(self) -> str:
        """A bare statement may go on to name one: `better than B in lowering blood pressure`."""
        if self.result:
            return self.result.outcome
        said = self.evidence.predication
        text = said.sentence.text
        after = _IN_WHAT.match(text, said.object.end - said.sentence.start)
        named = (found[1] for found in (after, *_CHANGE_IN.finditer(text)) if found)
        return next((name for name in named if is_outcome(name.lower())), "efficacy")

    @property
    def ids(self) -> tuple[str, str]:
        said = self.evidence.predication
        return said.subject.concept.id, said.object.concept.id


def head_to_head(
    answers: Sequence[Answer], pmids: Container[str], inquiry: Inquiry
) -> list[Comparison]:
    """The pair that was asked about, then the most verdicts first. The higher answer is `first`."""
    places = {answer.concept.id: place for place, answer in enumerate(answers)}
    contests = list(_contests(inquiry, None if inquiry.pair else pmids))
    by_pair: dict[tuple[int, ...], list[Contest]] = defaultdict(list)
    for contest in contests:
        if contest.evidence.paper.citation.pmid in pmids and places.keys() >= set(contest.ids):
            by_pair[tuple(sorted(places[end] for end in contest.ids))].append(contest)
    asked = list(_asked(contests, inquiry))
    taken = [{pair.first.id, pair.second.id} for pair in asked]
    comparisons = [
        _comparison(first.concept, second.concept, found, {first.concept.id})
        for (one, other), found in sorted(by_pair.items())
        for first, second in [(answers[one], answers[other])]
        if not _is_own_class(first, second, inquiry)
        and {first.concept.id, second.concept.id} not in taken
    ]
    return asked + sorted(comparisons, key=_least_telling)


def _least_telling(pair: Comparison) -> tuple[int, int]:
    decided = len(pair.first_better) + len(pair.second_better) + len(pair.no_difference)
    return -decided, -len(pair.compared)


def findings_between(comparison: Comparison) -> Findings:
    """The results of `first` against `second`."""
    papers = {
        item.paper.citation.pmid: item.paper
        for item in comparison.evidence
        if reports_findings(item.paper)
    }
    said = [item.predication for item in comparison.evidence]
    ids = {mention.concept.id for p in said for mention in (p.subject, p.object)}
    firsts = comparison.first_ids or {comparison.first.id}
    return Findings(list(papers.values()), firsts, ids - firsts)


def contests_in(paper: Paper) -> list[Contest]:
    """The paper's results that set one treatment against another."""
    active = [r for r in paper.results if r.comparator and "placebo" not in r.comparator.lower()]
    treatments = Treatments(paper) if active else None
    return [c for r in active if treatments for c in _of_result(paper, r, treatments)]


def _contests(inquiry: Inquiry, pmids: Container[str] | None) -> Iterator[Contest]:
    for paper in inquiry.papers:
        if not paper.citation.retracted and (pmids is None or paper.citation.pmid in pmids):
            found = contests_in(paper)
            yield from (c for c in found if c.evidence.key not in inquiry.options.hidden)
    for statement in inquiry.statements:
        if statement.predicate in COMPARATIVES:
            yield from (Contest(item) for item in statement.evidence if not _is_a_test(item))


def _is_a_test(item: Evidence) -> bool:
    """Whether a drug is set against something that the paper did not try, like an exercise test."""
    paper, said, _ = item
    ends = said.subject.concept, said.object.concept
    others = {end.id for end in ends if end.type not in MEDICINE}
    return paper.source == "builtin" and len(others) == 1 and not others <= _tried(paper)


def _tried(paper: Paper) -> set[str]:
    return {p.subject.concept.id for p in paper.predications if p.predicate in BENEFITS}


def _of_result(paper: Paper, result: Result, treatments: Treatments) -> Iterator[Contest]:
    """Only where the arms differ by one treatment each: else neither is to thank."""
    one, other = treatments.given(result.intervention), treatments.given(result.comparator)
    own, others = one - other, other - one
    if len(own) == len(others) == 1 and treatments.are_plain(result):
        sentence = result.sentence
        here = {m.concept: m for m in paper.mentions if sentence.start <= m.start < sentence.end}
        subject, target = (here.get(c, Mention(c, 0, 0)) for c in (*own, *others))
        predicate = _PREDICATES.get(result.favours or "", "COMPARED_WITH")
        said = Predication(subject, predicate, target, sentence, qualifier=f"on {result.outcome}")
        yield Contest(Evidence(paper, said, "for"), result)


def _asked(contests: Sequence[Contest], inquiry: Inquiry) -> Iterator[Comparison]:
    """The question's own pair, either of which may be a class and stand for its members."""
    if not inquiry.pair:
        return
    named = {end for contest in contests for end in contest.ids}
    vocabulary = inquiry.corpus.vocabulary
    firsts, seconds = (
        {end for end in named if is_kind_of(end, concept.id, vocabulary)}
        for concept in inquiry.pair
    )
    firsts, seconds = (
        (firsts, seconds - firsts) if firsts < seconds else (firsts - seconds, seconds)
    )
    found = [c for c in contests if not firsts.isdisjoint(c.ids) and not seconds.isdisjoint(c.ids)]
    if found:
        yield _comparison(*inquiry.pair, found, firsts)


def _is_own_class(first: Answer, second: Answer, inquiry: Inquiry) -> bool:
    """A drug is not compared with the class that it belongs to."""
    is_class = inquiry.corpus.vocabulary.is_class
    return first.group == second.group and is_class(first.concept.id) != is_class(second.concept.id)


def _comparison(
    first: Concept, second: Concept, contests: Iterable[Contest], firsts: set[str]
) -> Comparison:
    by_paper: dict[str, list[Contest]] = defaultdict(list)
    for contest in contests:
        by_paper[contest.evidence.paper.citation.pmid].append(contest)
    pmids: dict[_Winner, list[str]] = {"first": [], "second": [], "same": [], "compared": []}
    evidence: list[Evidence] = []
    outcomes = {}
    for lead in strongest_first(found[0].evidence for found in by_paper.values()):
        pmid = lead.paper.citation.pmid
        winner, deciding = _decided(by_paper[pmid], firsts)
        pmids[winner].append(pmid)
        if deciding:
            outcomes[pmid] = deciding.outcome
        # The deciding sentence comes first, and each sentence is read in one way.
        readings: dict[int, Evidence] = {}
        for contest in filter(None, [deciding, *by_paper[pmid]]):
            readings.setdefault(contest.evidence.predication.sentence.start, contest.evidence)
        evidence += readings.values()
    first_better, second_better, same, compared = map(tuple, pmids.values())
    verdicts = first_better, second_better, same, compared
    return Comparison(first, second, *verdicts, tuple(evidence), outcomes, frozenset(firsts))


def _decided(contests: list[Contest], firsts: Container[str]) -> tuple[_Winner, Contest | None]:
    """By the primary outcome; else by the other results; else by what the paper says.

    Harms and subgroups pick no winner, nor does a paper in which each wins on some outcome.
    """
    results = [c for c in contests if c.result and not (c.result.harm or c.result.subgroup)]
    results.sort(key=lambda c: rank(c.result.outcome) if c.result else 0)
    read = {c.evidence.predication.sentence.start for c in contests if c.result}
    primary = [c for c in results if c.result and c.result.primary]
    stated = [c for c in contests if c.evidence.predication.sentence.start not in read]
    for tier in (primary, results, stated):
        found = {_winner(contest, firsts): contest for contest in reversed(tier)}
        found.pop("compared", None)
        if "first" in found and "second" in found:
            return "compared", None
        for winner in ("first", "second", "same"):
            if winner in found:
                return winner, found[winner]
    return "compared", None


def _winner(contest: Contest, firsts: Container[str]) -> _Winner:
    paper, said, stance = contest.evidence
    # A qualifier names a scale other than efficacy; SemRep's scale is not known at all.
    on_efficacy = contest.result or (not said.qualifier and _were_both_tried(paper, said))
    if stance != "for" or said.predicate == "COMPARED_WITH" or not on_efficacy:
        return "compared"
    if said.predicate == "SAME_AS":
        return "same"
    if not contest.result and _NOT_A_WIN.search(said.sentence.text):
        return "compared"
    subject_won = said.predicate == "HIGHER_THAN"
    return "first" if subject_won == (said.subject.concept.id in firsts) else "second"


def _were_both_tried(paper: Paper, said: Predication) -> bool:
    """As treatments in this trial: `exercise` may be only a test, and a review may only quote."""
    if paper.source != "builtin" or paper.study.design not in ("rct", "trial", "meta-analysis"):
        return False
    ends = said.subject.concept, said.object.concept
    alike = (ends[0].type in MEDICINE) == (ends[1].type in MEDICINE)
    before = (
        m.concept for m in paper.mentions if said.sentence.start <= m.start < said.subject.start
    )
    # In "A, added to B, did better than C" it is not B that did better.
    is_subject = all(concept in ends or concept.type != "phsu" for concept in before)
    # Nor is it A alone in "A-B did better than C".
    is_subject &= not _COMBINED.match(said.sentence.text, said.subject.end - said.sentence.start)
    return alike and is_subject and {end.id for end in ends} <= _tried(paper)
