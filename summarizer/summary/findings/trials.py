"""Joins the reports of one trial, so that it counts once."""

from collections.abc import Iterable
from typing import NamedTuple

from summarizer.records import Paper

TRIALS = frozenset({"rct", "trial"})
# A trial's later report often reads as a cohort study. A review only cites the trials it names.
_REPORTS = TRIALS | {"observational", "unknown"}
_TELLING_SIZE = 800


class Reports(NamedTuple):
    """The papers on one study, its main report first."""

    papers: tuple[Paper, ...]

    @property
    def main(self) -> Paper:
        return self.papers[0]

    @property
    def is_trial(self) -> bool:
        return any(paper.study.design in TRIALS for paper in self.papers)

    @property
    def size(self) -> int | None:
        return next((paper.study.size for paper in self.papers if paper.study.size), None)

    @property
    def acronym(self) -> str:
        return next((paper.trial.acronym for paper in self.papers if paper.trial.acronym), "")

    @property
    def registrations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(n for paper in self.papers for n in paper.trial.registrations))

    @property
    def name(self) -> str:
        """Its acronym or first author, and the year of its main report."""
        citation = self.main.citation
        author = citation.authors[0].partition(",")[0] if citation.authors else ""
        surname = " ".join(word for word in author.split() if not word.isupper()) or author
        label = "PMID " * citation.pmid.isdigit() + citation.pmid
        named = self.acronym or surname
        return f"{named} {citation.year or ''}".strip() if named else label


class TrialCount(NamedTuple):
    """`people` is of the `sized` trials, those whose size could be read."""

    trials: int
    people: int
    sized: int

    def __str__(self) -> str:
        trials = f"{self.trials:,} trial{'s' * (self.trials != 1)}"
        at_least = "at least " * (self.sized < self.trials)
        return f"{trials}, {at_least}{self.people:,} people" if self.people else trials


def studies_of(papers: Iterable[Paper]) -> list[Reports]:
    """Papers that share a registry number, an acronym or a telling size are one study."""
    distinct = {paper.citation.pmid: paper for paper in papers}.values()
    studies: list[list[Paper]] = []
    known: dict[str, list[Paper]] = {}
    # A report on several trials comes last, and joins one of them without making them one.
    for paper in sorted(distinct, key=lambda p: (_is_pooled(p), -len(_names(p)))):
        names = _names(paper)
        shared = (known[name] for name in names if name in known)
        study = next((found for found in shared if not _is_other(paper, found[0])), None)
        if study is None:
            studies.append(study := [])
        study.append(paper)
        for name in names:
            known.setdefault(name, study)
    return [Reports(tuple(sorted(study, key=_main_first))) for study in studies]


def trials_of(papers: Iterable[Paper]) -> list[Reports]:
    """The trials among these papers, largest first. A retracted paper reports none."""
    standing = (paper for paper in papers if not paper.citation.retracted)
    trials = [study for study in studies_of(standing) if study.is_trial]
    return sorted(trials, key=lambda trial: (-(trial.size or 0), trial.main.citation.pmid))


def count(trials: Iterable[Reports]) -> TrialCount:
    sizes = [trial.size or 0 for trial in trials]
    return TrialCount(len(sizes), sum(sizes), sum(map(bool, sizes)))


def further_reports(papers: Iterable[Paper]) -> set[str]:
    """The PMIDs of the papers whose trial has a better report among them."""
    named = [paper for paper in papers if _names(paper) and not paper.citation.retracted]
    studies = studies_of(named) if len(named) > 1 else ()
    return {paper.citation.pmid for study in studies for paper in study.papers[1:]}


def _names(paper: Paper) -> tuple[str, ...]:
    if paper.study.design not in _REPORTS:
        return ()
    registrations, acronym, _ = paper.trial
    size = paper.study.size or 0
    # Older reports name no trial, but two large trials next to never have one odd size.
    by_size = f"n={size}" if size >= _TELLING_SIZE and size % 50 else ""
    return tuple(filter(None, (*registrations, _spelled(acronym), by_size)))


def _spelled(acronym: str) -> str:
    return acronym.upper().replace(" ", "-")


def _numbers(paper: Paper) -> set[str]:
    return {number for number in paper.trial.registrations if number.startswith("NCT")}


def _is_pooled(paper: Paper) -> bool:
    return len(_numbers(paper)) > 1


def _is_other(paper: Paper, report: Paper) -> bool:
    """A registry number outranks an acronym, which may be used twice, and that outranks a size."""
    ours, theirs = _numbers(paper), _numbers(report)
    if ours and theirs:
        return ours.isdisjoint(theirs)
    acronyms = {_spelled(one.trial.acronym) for one in (paper, report)} - {""}
    return len(acronyms) > 1 and set(paper.trial.registrations).isdisjoint(
        report.trial.registrations
    )


def _main_first(paper: Paper) -> tuple[bool, bool, bool, bool, int, int, str]:
    return (
        _is_pooled(paper),
        paper.trial.secondary,
        not any(result.primary for result in paper.results),
        paper.study.design != "rct",
        paper.citation.year or 9999,
        -(paper.study.size or 0),
        paper.citation.pmid,
    )
