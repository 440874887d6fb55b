"""The parts of the results page that wait for openFDA, each asked for after the summary."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from semmed import summaries
from semmed.labels.lookup import CAVEAT, is_drug, look_up
from semmed.models import Search
from semmed.web.views.errors import json_errors
from summarizer.errors import SemMedError


@json_errors
def label(request: HttpRequest, search: Search, shared: bool) -> HttpResponse:
    """A drug's panel or, with `mark`, its mark. A shared link reaches only its own drugs."""
    drug = summaries.corpus_of(search).concepts.get(request.GET.get("drug", ""))
    if not drug or not is_drug(drug):
        raise SemMedError("These papers name no such drug; choose one from the list.")
    mark = "mark" in request.GET
    context = {
        "safety": look_up(drug, unasked=mark),
        "pregnancy": "pregnancy" in request.GET,
        "boxed": "boxed" in request.GET,
        "caveat": CAVEAT,
    }
    return render(request, f"labels/{'mark' if mark else 'panel'}.html", context)
