"""Hides the sentences that a reader says were misread, from that reader's summaries alone."""

from collections.abc import Iterator

from django.contrib.auth.models import User

from semmed.models import Search
from semmed.summaries import corpus_of
from semmed.web import wording
from semmed.web.models import Correction
from summarizer.errors import SemMedError
from summarizer.records import Evidence, Paper, Sentence
from summarizer.summary.answers.comparisons import contests_in
from summarizer.summary.findings.finding import Finding
from summarizer.summary.findings.trials import Reports


def hide(search: Search, key: str, owner: User | None) -> Correction:
    paper = corpus_of(search).papers.get(key.partition("|")[0])
    for its_key, sentence, reading in _readings(paper) if paper else ():
        if its_key == key:
            described = {
                "pmid": key.partition("|")[0],
                "sentence": sentence.text,
                "reading": reading,
            }
            return Correction.objects.get_or_create(described, owner=owner, key=key)[0]
    raise SemMedError("That sentence is not in this search; load its evidence again.")


def _readings(paper: Paper) -> Iterator[tuple[str, Sentence, str]]:
    """Everything that was read in a paper and can be hidden: its key, its sentence and in words."""
    contests = (item.predication for item, _ in contests_in(paper))
    for said in (*paper.predications, *contests):
        yield Evidence(paper, said, "studied").key, said.sentence, wording.reading(said)
    for result in paper.results:
        finding = Finding(Reports((paper,)), paper, result, 1)
        yield finding.key, result.sentence, str(finding)


def hidden_in(search: Search) -> frozenset[str]:
    """The keys that the search's owner has hidden among its papers."""
    rows = list(Correction.objects.filter(owner=search.owner_id).values_list("pmid", "key"))
    papers = corpus_of(search).papers if rows else {}
    return frozenset(key for pmid, key in rows if pmid in papers)
