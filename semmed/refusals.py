"""Errors that any address can end in: JSON for a program, a page for a person."""

import sys
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.defaults import page_not_found

from semmed import outages

NOT_IN_API = (
    "Nothing of yours is at this address; check the id, and the route in /api/openapi.json."
)


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def wants_json(request: HttpRequest) -> bool:
    return is_api(request) or request.headers.get("Accept", "").startswith("application/json")


def refusal(
    request: HttpRequest, status: int, title: str, message: str, retry_after: int = 0
) -> HttpResponse:
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    if wants_json(request):
        return JsonResponse({"detail": message}, status=status, headers=headers)
    # Without the request, whose user would be looked up in a database that may be down.
    page = render_to_string("refusal.html", {"title": title, "message": message})
    return HttpResponse(page, status=status, headers=headers)


def not_found(request: HttpRequest, exception: Any) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"detail": NOT_IN_API}, status=404)
    return page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Anyone may see this, so the details are left to the log."""
    if not (advice := outages.advice(sys.exception())):
        message = "Your searches are kept. Try again; if it recurs, the server’s log has the cause."
        return refusal(request, 500, "Something went wrong in SemMed", message)
    if advice == outages.DISK_FULL:
        message = "The server’s disk is full, so nothing was saved; free some space and try again."
    else:
        message = "SemMed’s database is not answering; try again soon, or see the server’s log."
    return refusal(request, 503, "SemMed cannot work just now", message, retry_after=30)
