"""The two ways to a search: as its owner, or with the token of a shared link."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from semmed.models import Search
from semmed.web.results import own_searches
from semmed.web.views.errors import View


def for_owner(view: View) -> View:
    @require_safe
    @never_cache
    def admitted(request: HttpRequest, pk: UUID, **named: Any) -> HttpResponse:
        return view(request, get_object_or_404(own_searches(request), pk=pk), False, **named)

    return admitted


def for_guest(view: View) -> View:
    @login_not_required
    @require_safe
    @never_cache
    def admitted(request: HttpRequest, token: str, **named: Any) -> HttpResponse:
        response = view(request, get_object_or_404(Search, share__token=token), True, **named)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return admitted
