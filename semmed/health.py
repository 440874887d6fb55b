"""The health endpoint: 200 when a search could run now, 503 with the parts that are down."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from semmed import checks
from semmed.progress import workers_alive


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    # Only names, since anyone may ask; `semmed check --deploy` gives the causes.
    parts = {name: not problem() for name, problem in checks.PARTS.items()}
    parts["workers"] = parts["database"] and workers_alive() > 0
    well = all(parts.values())
    body = {name: "ok" if up else "down" for name, up in {"status": well, **parts}.items()}
    return JsonResponse(body, status=200 if well else 503)
