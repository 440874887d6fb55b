"""Who may see what. On loopback there is one unnamed user; anywhere else, accounts."""

import base64
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponseBase, HttpResponseForbidden, JsonResponse

from semmed.environment import is_loopback

M = TypeVar("M", bound=Model)


def owner_of(request: HttpRequest) -> User | None:
    """The `owner` of whatever this request creates."""
    return request.user if settings.ACCOUNTS and isinstance(request.user, User) else None


def owned(request: HttpRequest, rows: QuerySet[M]) -> QuerySet[M]:
    """Those of the rows, which have an `owner`, that belong to whoever is asking."""
    owner = owner_of(request)
    return rows.none() if settings.ACCOUNTS and owner is None else rows.filter(owner=owner)


class AccessMiddleware(LoginRequiredMiddleware):
    """Requires a login on every view not marked `login_not_required`, when there are accounts."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., Any], *arguments: Any, **named: Any
    ) -> HttpResponseBase | None:
        if not settings.ACCOUNTS:
            # Holds even when another server, such as runserver, was told to listen elsewhere.
            if is_loopback(request.META.get("REMOTE_ADDR", "")):
                return None
            return HttpResponseForbidden(
                "This SemMed has no accounts, so it answers only its own machine. "
                "Set SEMMED_ALLOWED_HOSTS to serve other people.",
                content_type="text/plain",
            )
        if _is_api(request) and (user := _basic_user(request)):
            request.user = user
        return super().process_view(request, view_func, *arguments, **named)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if _is_api(request):
            message = "Sign in, or send your user name and password by HTTP Basic authentication."
            return JsonResponse({"detail": message}, status=401)
        return super().handle_no_permission(request, view_func)


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _basic_user(request: HttpRequest) -> Any:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return None
    try:
        name, _, password = base64.b64decode(credentials).decode().partition(":")
        # PostgreSQL cannot even compare a NUL.
        return None if "\0" in name else authenticate(request, username=name, password=password)
    except ValueError:
        return None
