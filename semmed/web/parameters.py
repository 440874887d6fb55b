"""Refuses a query parameter that the API's schema does not list, rather than passing over it."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, wraps
from typing import Any

from django.http import HttpRequest
from ninja import NinjaAPI

from semmed.web.views.admission import own_search
from summarizer.errors import SemMedError

_PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")


def refuse_unknown_parameters(api: NinjaAPI) -> None:
    @cache
    def paths() -> Any:
        return api.get_openapi_schema(path_prefix="/api/")["paths"]

    def checking(operation: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(operation)
        def checked(request: HttpRequest, **named: Any) -> Any:
            assert request.resolver_match
            assert request.method
            path = "/" + _PLACEHOLDER.sub(r"{\1}", request.resolver_match.route)
            listed = paths()[path][request.method.lower()]["parameters"] if request.GET else []
            known = [parameter["name"] for parameter in listed if parameter["in"] == "query"]
            if unknown := [name for name in request.GET if name not in known]:
                if path.startswith("/api/searches/{id}"):
                    own_search(request, named["id"])  # 404 comes first.
                raise SemMedError(_advice(unknown[0], known))
            return operation(request, **named)

        return checked

    api.add_decorator(checking)


def _advice(name: str, known: list[str]) -> str:
    if close := get_close_matches(name, known, 1):
        return f"{name}: no such parameter; did you mean {close[0]}?"
    return f"{name}: no such parameter; this route takes {', '.join(known) or 'none'}."
