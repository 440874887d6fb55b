"""Hides the sentences that a reader says were misread, from that reader's summaries alone."""

from django.contrib.auth.models import User

from semmed.models import Search
from semmed.summaries import corpus_of
from semmed.web import wording
from semmed.web.models import Correction
from summarizer.errors import SemMedError
from summarizer.records import Evidence


def hide(search: Search, key: str, owner: User | None) -> Correction:
    paper = corpus_of(search).papers.get(key.partition("|")[0])
    for predication in paper.predications if paper else ():
        if paper and Evidence(paper, predication, "studied").key == key:
            described = {
                "pmid": paper.citation.pmid,
                "sentence": predication.sentence.text,
                "reading": wording.reading(predication),
            }
            return Correction.objects.get_or_create(described, owner=owner, key=key)[0]
    raise SemMedError("That sentence is not in this search; load its evidence again.")


def hidden_in(search: Search) -> frozenset[str]:
    """The keys that the search's owner has hidden among its papers."""
    rows = list(Correction.objects.filter(owner=search.owner_id).values_list("pmid", "key"))
    papers = corpus_of(search).papers if rows else {}
    return frozenset(key for pmid, key in rows if pmid in papers)
