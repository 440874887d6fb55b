"""What a user can do with a search: start it, stop it, resume it, and bring it up to date."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now

from semmed import batches, jobs, runtime, storage
from semmed.library import query as library_query
from semmed.models import Batch, Job, Search, StoredCitation, StoredPaper
from semmed.progress import is_running, refresh
from summarizer.errors import SemMedError
from summarizer.questions import Plan

DEFAULT_LIMIT = 500
_STOPPED = (Job.State.FAILED, Job.State.CANCELLED)
# What Python makes of bytes that are not UTF-8 on a command line. No database stores it.
_UNDECODED = re.compile("[\ud800-\udfff]")


def start(
    query: str,
    *,
    source: str = Search.Source.PUBMED,
    limit: int = DEFAULT_LIMIT,
    sort: str = Search.Sort.BEST_MATCH,
    seed: str = "",
    view: str = "treatment",
    owner: User | None = None,
    asked: Mapping[str, Any] | None = None,
    previous: Search | None = None,
    plan: Mapping[str, Any] | None = None,
    name: str = "",
) -> Search:
    query, seed = query.replace("\0", " ").strip(), seed.replace("\0", " ")
    check_decoded(query + seed)
    if not query:
        raise SemMedError("The query is empty; type a condition, a drug or a PubMed query.")
    if len(query) > settings.MAX_QUERY_LENGTH:
        raise SemMedError(
            f"The query is over {settings.MAX_QUERY_LENGTH:,} characters; shorten it, "
            "or import a long list of PMIDs as a file."
        )
    if not 1 <= limit <= settings.MAX_CITATIONS:
        raise SemMedError(f"Ask for between 1 and {settings.MAX_CITATIONS:,} citations.")
    if source == Search.Source.LIBRARY:
        library_query.parse(query, runtime.vocabulary())
    elif source != Search.Source.PUBMED:
        raise SemMedError(f"There is no source {source!r}; use pubmed or library.")
    runtime.vocabulary()
    search = Search(query=query, source=source, limit=limit, sort=sort, seed=seed, view=view)
    search.owner, search.asked, search.previous = owner, dict(asked or {}), previous
    search.plan, search.name = dict(plan or {}), name
    with storage.writing():
        _check_running(owner)
        search.save()
        jobs.enqueue(search)
    return search


def check_decoded(text: str) -> None:
    if _UNDECODED.search(text):
        raise SemMedError("The query or seed is not UTF-8; type it again, or leave out accents.")


def start_collection(name: str, citation_ids: Sequence[int], owner: User | None = None) -> Search:
    """Reads stored citations as if a search had found them."""
    search = Search(name=name[:200], query=name, source=Search.Source.COLLECTION, owner=owner)
    search.state, search.total, search.limit = Job.State.DONE, len(citation_ids), len(citation_ids)
    with storage.writing():
        _check_running(owner)
        search.save()
        batches.plan(search, citation_ids, pmids=())
    return search


def _check_running(owner: User | None) -> None:
    """A search that a killed command left behind, with no server to sweep it up, is not running."""
    lately = Now() - timedelta(seconds=3 * settings.STALE_SECONDS)
    alive = Q(state__in=Job.ACTIVE, heartbeat__gt=lately)
    reading = Exists(Batch.objects.filter(alive, search=OuterRef("pk")))
    own = Search.objects.filter(owner=owner, is_background=False)
    if own.filter(alive | reading).count() >= settings.MAX_RUNNING_SEARCHES:
        raise SemMedError(
            f"You have {settings.MAX_RUNNING_SEARCHES} searches running, which is the limit; "
            "wait for one, or cancel one."
        )


def cancel(search: Search) -> None:
    """Stops the work that is left. What has been read stays, and `resume` does the rest."""
    with storage.writing():
        row = Search.objects.filter(pk=search.pk)
        if not jobs.cancel(row) + jobs.cancel(search.batches.all()):
            # Only the background is left. Other searches may need it, so it is just not waited for.
            background = Search.objects.filter(pk__in=row.values("background")).first()
            if background and is_running(background):
                row.update(background=None)


def resume(search: Search) -> None:
    """Tries again whatever was cancelled, failed or did not arrive."""
    _repeat(search, Q(state__in=_STOPPED))


def read_again(search: Search) -> None:
    """Brings the same citations up to date with the installed extractor and vocabulary."""
    _retry_skipped(search)
    _repeat(search, ~Q(state__in=Job.ACTIVE))


def _retry_skipped(search: Search) -> None:
    """SemRep fails when its servers are down, which is no fault of the citation."""
    for ids in search.batches.exclude(skipped=[]).values_list("citation_ids", flat=True):
        with storage.writing():
            StoredPaper.objects.filter(pk__in=ids).exclude(error="").update(version="")


def _repeat(search: Search, which: Q) -> None:
    with storage.writing():
        refresh(search)
        if not is_running(search):
            _check_running(search.owner)
        _restart(search, which)
        # An outage takes the background too, and a new extractor must read both alike.
        if search.background:
            _restart(search.background, which)


def _restart(search: Search, which: Q) -> None:
    Search.objects.filter(pk=search.pk).update(outage="")
    if search.state in _STOPPED:
        jobs.enqueue(search)
    if search.batches.filter(which).update(state=Job.State.WAITING):
        batches.release(search.pk, settings.BATCHES_IN_FLIGHT)


def is_outdated(search: Search) -> bool:
    """Whether `read_again` would change anything."""
    stale = ~batches.is_current()
    return any(
        StoredPaper.objects.filter(stale, pk__in=chunk).exists()
        for chunk in storage.chunks(citation_ids(search), 5000)
    )


def rerun(search: Search) -> Search:
    """Checks for papers added since. The earlier search stays as it was.

    A search that failed or was stopped before it found anything is no measure of what is new, so
    the one before it is.
    """
    if search.source == Search.Source.COLLECTION:
        raise SemMedError("A collection has no query to run again; import a newer file.")
    _retry_skipped(search)
    earlier: Search | None = search
    while earlier and earlier.total is None:
        earlier = earlier.previous
    return start(
        search.query,
        source=search.source,
        limit=search.limit,
        sort=search.sort,
        seed=search.seed,
        view=search.view,
        owner=search.owner,
        asked=search.asked,
        previous=earlier,
        plan=search.plan,
        name=search.name,
    )


def plan_of(search: Search) -> Plan:
    """The question as it was understood, or the query as it was given."""
    if search.plan:
        return Plan.from_dict(search.plan)
    return Plan(search.query, search.view, verbatim=True)


def new_pmids(search: Search) -> frozenset[str]:
    """The citations of a rerun that the search before it had not found."""
    earlier = search.previous
    if not earlier or earlier.total is None:
        return frozenset()
    return pmids_of(search) - pmids_of(earlier)


def citation_ids(search: Search) -> list[int]:
    return [pk for ids in search.batches.values_list("citation_ids", flat=True) for pk in ids]


def fetched_pmids(search: Search) -> list[str]:
    """Those that PubMed listed, best first."""
    return [pmid for pmids in search.batches.values_list("pmids", flat=True) for pmid in pmids]


def pmids_of(search: Search) -> frozenset[str]:
    found = set(fetched_pmids(search))
    if search.source != Search.Source.PUBMED:
        for chunk in storage.chunks(citation_ids(search)):
            found.update(StoredCitation.objects.filter(pk__in=chunk).values_list("pmid", flat=True))
    return frozenset(found)
