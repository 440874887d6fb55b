"""The JSON API. Its OpenAPI schema is at /api/openapi.json, and docs/api.md walks through it."""

from typing import Annotated, Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from ninja import NinjaAPI, Query, Status
from ninja.errors import HttpError, ValidationError

from semmed import access, exports, searches
from semmed.labels.api import router as labels_router
from semmed.models import Search
from semmed.refusals import not_found
from semmed.web import corrections, evidence, questions_api, schemas
from semmed.web.cards import Card
from semmed.web.descriptions import described
from semmed.web.models import Share
from semmed.web.parameters import refuse_unknown_parameters
from semmed.web.results import own_searches, result_of
from semmed.web.views.admission import own_search
from semmed.web.views.errors import refusal
from semmed.web.views.keeping import own_corrections
from semmed.web.views.reading import download
from summarizer.errors import SemMedError
from summarizer.records import Evidence, Mention

Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=200)]
_FORMS = "application/x-www-form-urlencoded", "multipart/form-data", "text/plain"


def same_site(request: HttpRequest) -> bool:
    """Stands in for a CSRF token: refuses what another site's page could make a browser send."""
    if request.method in ("GET", "HEAD"):
        return True
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2] != request.get_host():
        raise HttpError(403, "Another site's page may not change anything here.")
    if request.content_type in _FORMS:
        raise HttpError(403, "Send JSON, with the header Content-Type: application/json.")
    return True


api = NinjaAPI(
    title="SemMed",
    version="1",
    description=f"{exports.NOTICE} {exports.CREDIT}",
    # The interactive page would load its scripts from another host.
    docs_url=None,
    urls_namespace="web:api",
    auth=same_site,
)
refuse_unknown_parameters(api)
api.add_exception_handler(Http404, not_found)
api.add_router("", questions_api.router)
api.add_router("", labels_router)


@api.exception_handler(SemMedError)
def _refused(request: HttpRequest, error: Any) -> HttpResponse:
    return refusal(error)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    problems = (f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors)
    return JsonResponse({"detail": "; ".join(problems)}, status=400)


@api.post("/searches", response={201: schemas.Search, 400: schemas.Refusal})
def start_search(request: HttpRequest, body: schemas.NewSearch) -> Status[Any]:
    """Returns at once. Ask for the search again until `progress.running` is false."""
    search = searches.start(**body.model_dump(exclude={"name"}), owner=access.owner_of(request))
    Search.objects.filter(pk=search.pk).update(name=body.name)
    return Status(201, described(search))


@api.get("/searches", response=schemas.Searches)
def list_searches(request: HttpRequest, offset: Offset = 0, limit: Limit = 50) -> Any:
    """Your searches, newest first."""
    found = own_searches(request)
    return {"count": found.count(), "items": list(map(described, found[offset : offset + limit]))}


@api.get("/searches/{uuid:id}", response=schemas.Search)
def get_search(request: HttpRequest, id: UUID) -> Any:
    return described(own_search(request, id))


@api.patch("/searches/{uuid:id}", response=schemas.Search)
def rename_search(request: HttpRequest, id: UUID, body: schemas.Renaming) -> Any:
    own_searches(request).filter(pk=id).update(name=body.name)
    return described(own_search(request, id))


@api.delete("/searches/{uuid:id}", response={204: None})
def delete_search(request: HttpRequest, id: UUID) -> Status[None]:
    searches.cancel(search := own_search(request, id))
    search.delete()
    return Status(204, None)


@api.post("/searches/{uuid:id}/cancel", response=schemas.Search)
def cancel_search(request: HttpRequest, id: UUID) -> Any:
    """What has been read stays."""
    searches.cancel(search := own_search(request, id))
    return described(search)


@api.post("/searches/{uuid:id}/resume", response={200: schemas.Search, 400: schemas.Refusal})
def resume_search(request: HttpRequest, id: UUID) -> Any:
    """Tries again whatever was cancelled, failed or did not arrive."""
    searches.resume(search := own_search(request, id))
    return described(search)


@api.post("/searches/{uuid:id}/rerun", response={201: schemas.Search, 400: schemas.Refusal})
def rerun_search(request: HttpRequest, id: UUID) -> Status[Any]:
    """Starts a new search with the same query."""
    return Status(201, described(searches.rerun(own_search(request, id))))


@api.get(
    "/searches/{uuid:id}/summary",
    response={200: schemas.Summary, 400: schemas.Refusal},
    by_alias=True,
)
def get_summary(request: HttpRequest, id: UUID, options: Query[schemas.Options]) -> HttpResponse:
    """The summary of what has been read so far. It fetches and extracts nothing."""
    result = result_of(own_search(request, id), request.GET)
    content = exports.render(result.summary, "json", result.provenance)
    return HttpResponse(content, "application/json")


@api.get("/searches/{uuid:id}/export/{format}", response={200: None, 400: schemas.Refusal})
def export_summary(
    request: HttpRequest, id: UUID, format: str, options: Query[schemas.Options]
) -> HttpResponse:
    """The summary as a file: `csv`, `results`, `ris`, `graphml`, `json`, `html` or `text`."""
    if format not in exports.FORMATS:
        raise HttpError(404, f"There is no such format; use one of {', '.join(exports.FORMATS)}.")
    return download(result_of(own_search(request, id), request.GET), format)


@api.get("/searches/{uuid:id}/evidence", response={200: schemas.Evidence, 400: schemas.Refusal})
def get_evidence(
    request: HttpRequest,
    id: UUID,
    options: Query[schemas.Options],
    show: str,
    stance: schemas.Side | None = None,
    offset: Offset = 0,
    limit: Limit = 20,
) -> Any:
    """The papers behind `show`, strongest first within each stance.

    `show` is `node:ID`, `edge:ID|PREDICATE|ID`, `harm:ID|ID`, `pair:ID|ID` or `class:NAME`.
    """
    chosen = evidence.select(result_of(own_search(request, id), request.GET).summary, show)
    groups = [group for group in chosen.groups if stance in (None, group.stance)]
    cards = [(group.stance, card) for group in groups for card in group.cards]
    return {
        "title": chosen.title,
        "counts": {group.stance: len(group.cards) for group in chosen.groups},
        "count": len(cards),
        "items": [_paper(*pair) for pair in cards[offset : offset + limit]],
    }


@api.put("/searches/{uuid:id}/share", response=schemas.Link)
def share_search(request: HttpRequest, id: UUID) -> Any:
    """A link that lets anyone who holds it read the search."""
    link, _ = Share.objects.get_or_create(search=own_search(request, id))
    return {"url": request.build_absolute_uri(link.get_absolute_url())}


@api.delete("/searches/{uuid:id}/share", response={204: None})
def revoke_share(request: HttpRequest, id: UUID) -> Status[None]:
    Share.objects.filter(search=own_search(request, id)).delete()
    return Status(204, None)


@api.get("/corrections", response=list[schemas.Correction])
def list_corrections(request: HttpRequest) -> Any:
    return own_corrections(request)


@api.post("/corrections", response={201: schemas.Correction, 400: schemas.Refusal})
def add_correction(request: HttpRequest, body: schemas.NewCorrection) -> Status[Any]:
    """Hides a misread sentence from your own summaries."""
    search = own_search(request, body.search)
    return Status(201, corrections.hide(search, body.key, access.owner_of(request)))


@api.delete("/corrections/{int:id}", response={204: None})
def undo_correction(request: HttpRequest, id: int) -> Status[None]:
    get_object_or_404(own_corrections(request), pk=id).delete()
    return Status(204, None)


def _paper(stance: str, card: Card) -> dict[str, Any]:
    citation = card.paper.citation
    bibliography = "pmid", "title", "text", "year", "journal", "doi", "retracted"
    return {
        **{name: getattr(citation, name) for name in bibliography},
        **card.paper.study._asdict(),
        "stance": stance,
        "kind": card.paper.kind,
        "source": card.paper.source,
        "sentences": list(map(_sentence, card.evidence)),
    }


def _sentence(item: Evidence) -> dict[str, Any]:
    said = item.predication
    return {
        **said._asdict(),
        **said.sentence._asdict(),
        "key": item.key,
        "stance": item.stance,
        "subject": _mention(said.subject),
        "object": _mention(said.object),
    }


def _mention(mention: Mention) -> dict[str, Any]:
    return {**mention.concept._asdict(), "start": mention.start, "end": mention.end}
