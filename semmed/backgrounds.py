"""Combo's background: a sample of the seed's recent literature, with no point of view."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from semmed import jobs, runtime, storage
from semmed.models import Job, Search
from summarizer.queries.terms import NOT_PREPRINTS, naming
from summarizer.records import Concept, Paper
from summarizer.summary import Corpus, suggest_seeds

SAMPLE = 250
POOL = 9_999
YEARS = 10


def request(search: Search, first_papers: Iterable[Paper]) -> None:
    """Gives a search its seed's background, starting a second search unless one is cached."""
    if search.is_background or search.background_id or search.source == Search.Source.COLLECTION:
        return
    if not (seed := _seed(search, first_papers)):
        return
    with storage.writing():
        background = cached(search.source, seed.id).first()
        if background is None:
            background = Search.objects.create(
                name=seed.name[:200],
                query=_query(seed, search.source),
                source=search.source,
                seed=seed.id,
                limit=POOL,
                is_background=True,
            )
            jobs.enqueue(background)
        Search.objects.filter(pk=search.pk).update(background=background)


def cached(source: str, seed_id: str) -> QuerySet[Search]:
    """The seed's backgrounds that are whole or on their way, newest first."""
    expiry = timezone.now() - timedelta(days=settings.CITATION_DAYS)
    rows = Search.objects.filter(is_background=True, source=source, seed=seed_id, outage="")
    return rows.filter(created__gt=expiry).exclude(state=Job.State.FAILED)


def _seed(search: Search, papers: Iterable[Paper]) -> Concept | None:
    vocabulary = runtime.vocabulary()
    if search.seed:
        return vocabulary.concept(search.seed) or next(iter(vocabulary.lookup(search.seed)), None)
    return next(iter(suggest_seeds(Corpus(papers, vocabulary), search.topic, search.view, 1)), None)


def _query(seed: Concept, source: str) -> str:
    topic = naming(seed, runtime.vocabulary(), library=source == Search.Source.LIBRARY)
    recent = f"{topic} AND {date.today().year - YEARS}:3000[dp]"
    return recent if source == Search.Source.LIBRARY else f"{recent} {NOT_PREPRINTS}"
