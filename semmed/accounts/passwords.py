"""Checks passwords one at a time, and words the refusals of django-axes, which counts failures.

A check takes half a second of a core on purpose. In single file, a burst of guesses leaves the
other cores to readers, and those behind the fifth are refused without a check.
"""

import ipaddress
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.contrib.auth import authenticate, views
from django.contrib.auth.models import AbstractBaseUser
from django.http import HttpRequest, HttpResponse

from semmed.refusals import refusal

# Each holds one of the web server's threads while it waits.
PLACES = 16
_places = threading.BoundedSemaphore(PLACES)
_checking = threading.Lock()


class CrowdedError(Exception):
    """Every place in the line is taken."""


@contextmanager
def _turn() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise CrowdedError
    try:
        with _checking:
            yield
    finally:
        _places.release()


def user_of(request: HttpRequest, name: str, password: str) -> AbstractBaseUser | None:
    # PostgreSQL cannot even compare a NUL.
    if "\0" in name:
        return None
    with _turn():
        return authenticate(request, username=name, password=password)


class LoginView(views.LoginView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            with _turn():
                return super().post(request, *args, **kwargs)
        except CrowdedError:
            return crowded(request)


def crowded(request: HttpRequest) -> HttpResponse:
    message = "Too many passwords are being checked; try again in a moment, or use an API token."
    return refusal(request, 429, "Too many sign-ins", message, retry_after=5)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    minutes = settings.LOCKOUT_MINUTES
    message = f"Too many wrong passwords were given for this name; wait {minutes} minutes."
    return refusal(request, 429, "Too many sign-ins", message, retry_after=60 * minutes)


def client_address(request: HttpRequest) -> str | None:
    """Behind the proxy, the address that it added; any before that are the client's own words."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.HTTPS else ""
    for address in forwarded.rpartition(",")[2], request.META.get("REMOTE_ADDR", ""):
        with suppress(ValueError):
            return str(ipaddress.ip_address(address.strip().partition("%")[0]))
    return None


def client_in_log(name: str | None, address: str | None, *_: object) -> str:
    return f"{name!r} at {address}"
