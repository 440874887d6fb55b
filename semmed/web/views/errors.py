"""How a refusal reaches a page's script."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse

from semmed.web.wording import suggestion
from summarizer.errors import SemMedError
from summarizer.summary import SeedError

View = Callable[..., HttpResponse]


def refusal(error: SemMedError) -> JsonResponse:
    concepts = error.suggestions if isinstance(error, SeedError) else ()
    body = {"detail": str(error), "suggestions": list(map(suggestion, concepts))}
    return JsonResponse(body, status=400)


def json_errors(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        try:
            return view(request, *arguments, **named)
        except SemMedError as error:
            return refusal(error)

    return guarded
