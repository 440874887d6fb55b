"""The two ways to a search: as its owner, or with the token of a shared link."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from semmed.models import Search
from semmed.web.results import own_searches
from semmed.web.views.errors import View


def own_search(request: HttpRequest, pk: UUID) -> Search:
    return _admit(request, own_searches(request).filter(pk=pk))


def _admit(request: HttpRequest, rows: QuerySet[Search]) -> Search:
    search = get_object_or_404(rows)
    # For DeletedSearchMiddleware, should it be deleted before the call ends.
    request.search_id = search.pk  # type: ignore[attr-defined]
    return search


def for_owner(view: View) -> View:
    @require_safe
    @never_cache
    def admitted(request: HttpRequest, pk: UUID, **named: Any) -> HttpResponse:
        return view(request, own_search(request, pk), False, **named)

    return admitted


def for_guest(view: View) -> View:
    @login_not_required
    @require_safe
    @never_cache
    def admitted(request: HttpRequest, token: str, **named: Any) -> HttpResponse:
        search = _admit(request, Search.objects.filter(share__token=token))
        response = view(request, search, True, **named)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return admitted
