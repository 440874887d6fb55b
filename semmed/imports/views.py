"""The pages that upload files and show collections."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from semmed import access, jobs
from semmed.imports import collections, uploads
from semmed.imports.models import Collection
from semmed.models import Job
from summarizer.errors import SemMedError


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
            (collection, collections.size(collection), _status(collection)) for collection in own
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
        "status": _status(collection),
        "files": [(file, collections.outcome(file)) for file in collection.files.all()],
    }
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
    collection = _own(request, pk)
    collections.delete(collection)
    messages.info(request, f"Deleted “{collection.name}”.")
    return redirect("imports:index")


def _own(request: HttpRequest, pk: UUID) -> Collection:
    return get_object_or_404(access.owned(request, Collection.objects.all()), pk=pk)


def _status(collection: Collection) -> str:
    if collection.state in Job.ACTIVE:
        return "loading"
    return "incomplete" if collection.files.filter(finished=False).exists() else "ready"
