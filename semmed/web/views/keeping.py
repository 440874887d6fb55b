"""What an owner does with searches and corrections: list, name, stop, repeat, share and delete."""

import csv
from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from semmed import access, searches
from semmed.models import Batch, Job, Search
from semmed.web import corrections, evidence
from semmed.web.forms import NameForm
from semmed.web.models import Correction, Share
from semmed.web.results import own_searches, result_of, title_of
from semmed.web.views.admission import own_search
from semmed.web.views.errors import json_errors
from summarizer.errors import SemMedError
from summarizer.export.summary_csv import safe_cell
from summarizer.summary import VIEWS

ROWS_A_PAGE = 50


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").replace("\0", "").strip()
    batches = Batch.objects.filter(search=OuterRef("pk"))
    found = own_searches(request).annotate(
        read=Sum("batches__read"),
        reading=Exists(batches.filter(state__in=Job.ACTIVE)),
        unfinished=Exists(batches.exclude(state=Job.State.DONE)),
        is_shared=Exists(Share.objects.filter(search=OuterRef("pk"))),
    )
    if text:
        matching = Q(name__icontains=text) | Q(query__icontains=text)
        found = found.filter(matching | Q(asked__q__icontains=text))
    if named := bool(request.GET.get("named")):
        found = found.exclude(name="")
    page = Paginator(found.order_by("-created"), ROWS_A_PAGE).get_page(request.GET.get("page"))
    rows = [(title_of(search), VIEWS.get(search.view), search) for search in page]
    context = {"page": page, "rows": rows, "text": text, "named": named}
    return render(request, "web/history.html", context)


def _action(act: Callable[[HttpRequest, Search], Search | None]) -> Callable[..., HttpResponse]:
    """A form's view. It ends on the search that `act` returns, with the options it had."""

    @require_POST
    def view(request: HttpRequest, pk: UUID) -> HttpResponse:
        search = own_search(request, pk)
        page, _, options = request.headers.get("Referer", "").partition("?")
        kept = f"?{options}" if options and page.endswith(f"/{pk}/") else ""
        try:
            search = act(request, search) or search
        except SemMedError as error:
            own_search(request, pk)  # It may have been deleted meanwhile.
            messages.error(request, str(error))
        return redirect(reverse("web:results", args=[search.pk]) + kept)

    return view


def _rename(request: HttpRequest, search: Search) -> None:
    form = NameForm(request.POST)
    if not form.is_valid():
        raise SemMedError("That name is too long, or is not text; use up to 200 characters.")
    search.name = form.cleaned_data["name"]
    search.save(update_fields=["name"])


cancel = _action(lambda _, search: searches.cancel(search))
resume = _action(lambda _, search: searches.resume(search))
read_again = _action(lambda _, search: searches.read_again(search))
rerun = _action(lambda _, search: searches.rerun(search))
rename = _action(_rename)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    search = own_search(request, pk)
    searches.cancel(search)
    search.delete()
    messages.info(request, f"Deleted “{title_of(search)}”.")
    return redirect("web:history")


@require_POST
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    search = own_search(request, pk)
    link, _ = Share.objects.get_or_create(search=search)
    return JsonResponse({"path": link.get_absolute_url()})


@require_POST
def unshare(request: HttpRequest, pk: UUID) -> HttpResponse:
    Share.objects.filter(search=own_search(request, pk)).delete()
    return JsonResponse({"path": ""})


@require_POST
@json_errors
def correct(request: HttpRequest, pk: UUID) -> HttpResponse:
    search = own_search(request, pk)
    keys = request.POST.get("keys", "").split(" ")
    if show := request.POST.get("show"):
        keys = evidence.readings_with(keys, result_of(search, request.GET).summary, show)
    made = [corrections.hide(search, key, access.owner_of(request)) for key in keys]
    return JsonResponse({"undo": [correction.undo_url for correction in made]})


@require_safe
def correction_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(own_corrections(request), ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "web/corrections.html", {"page": page})


@require_safe
def correction_export(request: HttpRequest) -> HttpResponse:
    disposition = {"Content-Disposition": 'attachment; filename="semmed-corrections.csv"'}
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers=disposition)
    writer = csv.writer(response)
    writer.writerow(["pmid", "sentence", "misread as", "key", "marked"])
    for c in own_corrections(request):
        writer.writerow(map(safe_cell, [c.pmid, c.sentence, c.reading, c.key, c.created.date()]))
    return response


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    """Undoing what is undone already, from another tab say, is no fault."""
    if Correction.objects.filter(pk=pk).exists():
        get_object_or_404(own_corrections(request), pk=pk).delete()
    return redirect("web:corrections") if request.accepts("text/html") else JsonResponse({})


def own_corrections(request: HttpRequest) -> QuerySet[Correction]:
    return access.owned(request, Correction.objects.all())
