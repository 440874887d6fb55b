"""The pages that upload files and show collections."""

from itertools import islice
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from semmed import access, jobs, progress
from semmed.imports import collections, prisma, removal, uploads
from semmed.imports.models import Collection
from summarizer.errors import SemMedError

_LISTED = 100


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    name = request.POST.get("name", request.GET.get("name", "")).strip()
    error = ""
    if request.method == "POST":
        try:
            return _upload(request, name)
        except SemMedError as refusal:
            error = str(refusal)
    own = access.owned(request, Collection.objects.all())
    context = {
        "collections": [
            (collection, collections.size(collection), collections.status(collection))
            for collection in own
        ],
        "name": name,
        "error": error,
        "max_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "max_bytes": settings.MAX_UPLOAD_BYTES,
        "max_megabytes": settings.MAX_UPLOAD_BYTES >> 20,
        "too_large": uploads.too_large(),
    }
    return render(request, "imports/index.html", context, status=400 if error else 200)


def _upload(request: HttpRequest, name: str) -> HttpResponse:
    files = request.FILES.getlist("files")
    if not files:
        raise SemMedError("No file was chosen; choose at least one.")
    collection, repeated = uploads.accept(files, name, access.owner_of(request))
    for file_name in repeated:
        messages.info(request, f"{file_name} is in this collection already; nothing changed.")
    return redirect("imports:collection", collection.pk)


@require_safe
def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    collection = _own(request, pk)
    context = {
        "collection": collection,
        "size": collections.size(collection),
        "status": (status := collections.status(collection)),
        "files": [
            (file, collections.outcome(file), removal.is_removable(file))
            for file in collection.files.all()
        ],
    }
    if status == "loading":
        context["hold_up"] = progress.hold_up()
    elif context["size"]:
        context["counts"] = prisma.counts(collection)
        context["duplicates"] = list(islice(prisma.duplicates(collection, _LISTED), _LISTED))
    return render(request, "imports/collection.html", context)


@require_POST
def summarize(request: HttpRequest, pk: UUID) -> HttpResponse:
    try:
        return redirect("web:results", collections.start_search(_own(request, pk)).pk)
    except SemMedError as error:
        messages.error(request, str(error))
        return redirect("imports:collection", pk)


@require_POST
def resume(request: HttpRequest, pk: UUID) -> HttpResponse:
    jobs.enqueue(_own(request, pk))
    return redirect("imports:collection", pk)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    if collection := _own_or_gone(request, pk):
        removal.delete(collection)
        messages.info(request, f"Deleted “{collection.name}”.")
    return redirect("imports:index")


@require_POST
def remove_file(request: HttpRequest, pk: UUID, file: int) -> HttpResponse:
    # After a second click, the file is gone already.
    for found in _own(request, pk).files.filter(pk=file):
        try:
            removal.remove_file(found)
            messages.info(request, f"Removed {found.name}.")
        except SemMedError as error:
            messages.error(request, str(error))
    return redirect("imports:collection", pk)


@require_safe
def counts(request: HttpRequest, pk: UUID) -> HttpResponse:
    collection = _own(request, pk)
    if not (found := prisma.counts(collection)):
        raise Http404
    return _download(prisma.counts_csv(found), f"prisma {collection.name}")


@require_safe
def duplicates(request: HttpRequest, pk: UUID) -> HttpResponse:
    collection = _own(request, pk)
    return _download(prisma.duplicates_csv(collection), f"duplicates {collection.name}")


def _download(text: str, name: str) -> HttpResponse:
    """With a byte-order mark, for Excel."""
    headers = {"Content-Disposition": content_disposition_header(True, f"{slugify(name)[:70]}.csv")}
    return HttpResponse(f"\ufeff{text}", content_type="text/csv; charset=utf-8", headers=headers)


def _own_or_gone(request: HttpRequest, pk: UUID) -> Collection | None:
    """A second click on Delete finds nothing, and that is no fault."""
    collection = access.owned(request, Collection.objects.filter(pk=pk)).first()
    if not collection and Collection.objects.filter(pk=pk).exists():
        raise Http404
    return collection


def _own(request: HttpRequest, pk: UUID) -> Collection:
    return get_object_or_404(access.owned(request, Collection.objects.all()), pk=pk)
