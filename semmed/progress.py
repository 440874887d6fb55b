"""How far a search has come, and what it lacks."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.db.models.functions import Now

from semmed import broker, checks, jobs
from semmed.models import Job, Search, Worker
from summarizer.errors import SemMedError

State = Job.State
Phase = Literal["searching", "reading", "background", "done", "incomplete", "failed", "cancelled"]


@dataclass(frozen=True)
class Progress:
    """`total` citations match; `wanted` of them were asked for, and `read` are ready.

    `missing` did not arrive and `skipped` made the extractor fail. `unreachable` means that PubMed
    is to blame, so the library is worth offering. `message` says it all in a sentence or two.
    """

    phase: Phase
    total: int
    wanted: int
    read: int
    missing: tuple[str, ...]
    skipped: tuple[str, ...]
    unreachable: bool
    message: str

    @property
    def running(self) -> bool:
        return self.phase in ("searching", "reading", "background")

    @property
    def resumable(self) -> bool:
        return self.phase in ("incomplete", "failed", "cancelled")


def progress(search: Search) -> Progress:
    refresh(search)
    rows = list(search.batches.values("state", "size", "read", "missing", "skipped", "error"))
    phase = _phase(search, {row["state"] for row in rows})
    wanted, read = (sum(row[key] for row in rows) for key in ("size", "read"))
    error = search.error or next((r["error"] for r in rows if r["state"] == State.FAILED), "")
    return Progress(
        phase=phase,
        total=search.total or 0,
        wanted=wanted,
        read=read,
        missing=tuple(pmid for row in rows for pmid in row["missing"]),
        skipped=tuple(pmid for row in rows for pmid in row["skipped"]),
        unreachable=bool(search.outage),
        message=_message(search, phase, wanted, read, error),
    )


def refresh(search: Search, fields: list[str] | None = None) -> None:
    try:
        search.refresh_from_db(fields=fields)
    except Search.DoesNotExist:
        raise SemMedError("This search has been deleted; start it again.") from None


def is_running(search: Search) -> bool:
    return search.state in Job.ACTIVE or search.batches.filter(state__in=Job.ACTIVE).exists()


def workers_alive() -> int:
    recently = Now() - timedelta(seconds=max(settings.STALE_SECONDS, 10))
    return Worker.objects.filter(seen__gt=recently).count()


def hold_up() -> str:
    """Why queued jobs are not being done, if they are not. Guests see it, so it names no host."""
    if jobs.runs_here():
        return ""
    if checks.disk_problem():
        return "The server’s disk is full, or nearly; work will stop until space is freed."
    if workers_alive():
        return ""
    if broker.problem():
        return "The server’s queue is out of reach; the work will go on when it is back."
    return "Waiting for a worker; if this lasts, see the server’s log, or start `semmed worker`."


def _phase(search: Search, states: set[str]) -> Phase:
    if not states and search.state in Job.ACTIVE:
        return "searching"
    if states.intersection(Job.ACTIVE):
        return "reading"
    if State.CANCELLED in states or (not states and search.state == State.CANCELLED):
        return "cancelled"
    if State.FAILED in states:
        return "incomplete"
    if not states:
        return "failed" if search.state == State.FAILED else "done"
    # The first batch may have named the background since the search's row was read.
    refresh(search, ["background"])
    return "background" if search.background and is_running(search.background) else "done"


def _message(search: Search, phase: Phase, wanted: int, read: int, error: str) -> str:
    place = "PubMed" if search.source == Search.Source.PUBMED else f"the {search.source}"
    count = f"{read:,} of {wanted:,} citations"
    if phase in ("searching", "reading", "background") and (why := hold_up()):
        return why
    if phase == "failed":
        return f"{error} Try again later, or search the library." if search.outage else error
    if phase == "done" and not wanted:
        return f"Nothing in {place} matches; check the spelling, or use fewer words or limits."
    if phase == "incomplete" and read == wanted:
        return f"{error} Older stored copies stand in; resume to check them for retractions."
    return {
        "searching": f"Searching {place}…",
        "reading": f"Read {count}…",
        "background": f"Read {count}; sampling the seed's wider literature…",
        "done": f"{read:,} of {search.total or 0:,} citations",
        "incomplete": f"{error} Only {count} were read; resume to try the rest again.",
        "cancelled": f"Cancelled after {count}; resume to read the rest."
        if wanted
        else "Cancelled before anything was found; resume to search again.",
    }[phase]
