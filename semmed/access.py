"""Who may see what. On loopback there is one unnamed user; anywhere else, accounts."""

import base64
import logging
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponseBase, HttpResponseForbidden, JsonResponse
from django.utils.cache import patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme

from semmed.accounts import passwords, tokens
from semmed.environment import is_loopback
from semmed.refusals import is_api

M = TypeVar("M", bound=Model)
View = Callable[[HttpRequest], HttpResponseBase]
log = logging.getLogger(__name__)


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
        try:
            if is_api(request) and (user := _credited_user(request)):
                request.user = user
        except passwords.CrowdedError:
            return passwords.crowded(request)
        return super().process_view(request, view_func, *arguments, **named)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_api(request):
            message = "Sign in, or send an API token as `Authorization: Bearer TOKEN`."
            return JsonResponse({"detail": message}, status=401)
        if request.method in ("GET", "HEAD"):
            return super().handle_no_permission(request, view_func)
        # A form cannot be sent again after signing in, so the way back is to the page it was on.
        page = request.headers.get("Referer", "")
        if not url_has_allowed_host_and_scheme(page, request.get_host()):
            page = "/"
        return redirect_to_login(urlsplit(page)._replace(scheme="", netloc="").geturl())


def never_stored(get_response: View) -> View:
    """What someone searched for must not stay in a shared computer's cache, or a proxy's."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        patch_cache_control(response, no_store=True, private=True)
        return response

    return middleware


def _credited_user(request: HttpRequest) -> Any:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        if not (user := tokens.user_of(credentials.strip())):
            log.warning("An unknown API token came from %s.", passwords.client_address(request))
        return user
    if scheme.lower() != "basic":
        return None
    try:
        name, _, password = base64.b64decode(credentials).decode().partition(":")
    except ValueError:
        return None
    return passwords.user_of(request, name, password)
