from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import Truncator, slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from semmed import access, jobs, progress, storage
from semmed.digests import display
from semmed.digests.forms import ArticleForm, as_sentence
from semmed.digests.models import DigestJob
from semmed.digests.work import load
from summarizer.digest import output
from summarizer.digest.length import DEFAULT_WORDS, within_words
from summarizer.digest.reading import MAX_WORDS
from summarizer.digest.records import Digest

SHORTEST, LONGEST, STEP = 50, 1500, 25
_A_PAGE = 20
# An article asked for again is fetched again after this long, in case it has been retracted.
_FRESH = timedelta(days=1)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    form = ArticleForm(initial={"id": request.GET.get("id", "")})
    if request.method == "POST":
        form = ArticleForm(request.POST, request.FILES)
        if form.is_valid():
            if job := _start(request, form.job()):
                return redirect(job)
            form.add_error(None, "Several digests are still being made; wait, or delete one.")
    made = _own(request).defer("result").order_by("-created", "pk")
    page = Paginator(made, _A_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "max_words": f"{MAX_WORDS:,}"}
    return render(request, "digests/new.html", context, status=400 if form.errors else 200)


def _start(request: HttpRequest, job: DigestJob) -> DigestJob | None:
    """The same article again, as from a second click, gives the same digest. None if too busy."""
    own = _own(request).defer("result")
    same = own.filter(article_id=job.article_id, checksum=job.checksum)
    # Under the lock, so that two clicks that arrive together cannot both find nothing.
    with storage.writing():
        earlier = same.filter(created__gt=timezone.now() - _FRESH).first()
        if earlier and earlier.state in (DigestJob.State.DONE, *DigestJob.ACTIVE):
            return earlier
        if own.filter(state__in=DigestJob.ACTIVE).count() >= settings.MAX_RUNNING_SEARCHES:
            return None
        if not earlier:
            job.owner = access.owner_of(request)
            job.save()
        jobs.enqueue(earlier or job)
    return earlier or job


@require_safe
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = get_object_or_404(_own(request), pk=pk)
    if job.result is None:
        error = job.error and as_sentence(job.error.removeprefix(f"{job.name}: "))
        waiting = {"job": job, "error": error, "hold_up": "" if error else progress.hold_up()}
        return render(request, "digests/waiting.html", waiting)
    digest = load(job.result)
    sentences = _cut(request, digest)
    context = display.chosen_context(digest, sentences, job.name) | {
        "job": job,
        "length": {"words": _words(request), "min": SHORTEST, "max": LONGEST, "step": STEP},
        "body": display.body(digest, sentences),
        "topics": display.shown_topics(digest),
        "graph": display.topic_graph(digest),
        "caveat": output.CAVEAT,
    }
    return render(request, "digests/show.html", context)


@require_safe
def chosen(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The part of the page that the length control changes."""
    job, digest = _finished(request, pk)
    context = display.chosen_context(digest, _cut(request, digest), job.name)
    return render(request, "digests/chosen.html", context)


@require_safe
def download(request: HttpRequest, pk: UUID) -> HttpResponse:
    job, digest = _finished(request, pk)
    name = digest.document.article.pmcid or job.name
    disposition = content_disposition_header(True, f"{slugify(f'digest {name}')[:70]}.txt")
    return HttpResponse(
        output.digest_to_text(digest, _cut(request, digest), job.name),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


@require_POST
def retry(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = get_object_or_404(_own(request), pk=pk)
    if job.result is None:
        jobs.enqueue(job)
    return redirect(job)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    """A second click finds nothing, and that is no fault; another's digest is not found."""
    if job := _own(request).defer("result").filter(pk=pk).first():
        job.delete()
        messages.info(request, f"Deleted the digest of “{Truncator(job.name).chars(80)}”.")
    elif DigestJob.objects.filter(pk=pk).exists():
        raise Http404
    page = request.POST.get("page", "1")
    return redirect(reverse("digests:new") + f"?{urlencode({'page': page})}" * (page != "1"))


def _own(request: HttpRequest) -> QuerySet[DigestJob]:
    return access.owned(request, DigestJob.objects.defer("content"))


def _finished(request: HttpRequest, pk: UUID) -> tuple[DigestJob, Digest]:
    job = get_object_or_404(_own(request), pk=pk, result__isnull=False)
    return job, load(job.result)


def _words(request: HttpRequest) -> int:
    try:
        return min(max(int(request.GET.get("words", "")), SHORTEST), LONGEST)
    except ValueError:
        return DEFAULT_WORDS


def _cut(request: HttpRequest, digest: Digest) -> Sequence[int]:
    return within_words(digest, _words(request))
