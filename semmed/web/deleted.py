"""A call that fails because its search was deleted meanwhile gets 404, as a later call would."""

from uuid import UUID

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from semmed.models import Search


class DeletedSearchMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return _not_found(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return (response.status_code == 400 and _not_found(request)) or response


def _not_found(request: HttpRequest) -> HttpResponseBase | None:
    pk: UUID | None = getattr(request, "search_id", None)
    if pk is None or Search.objects.filter(pk=pk).exists():
        return None
    if request.path.startswith("/api/") or not request.accepts("text/html"):
        return JsonResponse({"detail": "This search has been deleted."}, status=404)
    return render(request, "404.html", status=404)
