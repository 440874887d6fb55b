"""The search box, with its suggestions and guided query."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from semmed import access, runtime, searches
from semmed.library import search as library
from semmed.models import SHARED, StoredCitation
from semmed.web import asking
from semmed.web.forms import AskForm
from semmed.web.results import own_searches, title_of
from semmed.web.views.errors import json_errors
from semmed.web.wording import TABLES, suggestion
from summarizer.errors import SemMedError
from summarizer.summary import VIEWS
from summarizer.tables import read_table

EXAMPLES = read_table(TABLES / "examples.tsv")
RECENT = 5


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest) -> HttpResponse:
    form = AskForm(request.POST if request.method == "POST" else request.GET)
    owner = access.owner_of(request)
    problem = "" if form.is_valid() else form.problem()
    if request.method == "POST" and not problem:
        try:
            search = searches.start(**form.search_arguments(), owner=owner)
            return redirect("web:results", search.pk)
        except SemMedError as error:
            problem = str(error)
    context = {
        "form": form,
        "problem": problem,
        "views": VIEWS.values(),
        "examples": EXAMPLES,
        "has_sample": StoredCitation.objects.filter(origin=StoredCitation.Origin.SAMPLE).exists(),
        "library_size": library.size(owner.pk if owner else SHARED),
        "recent": [(title_of(search), search) for search in own_searches(request)[:RECENT]],
    }
    return render(request, "web/ask.html", context, status=400 if problem else 200)


@require_safe
@json_errors
def guide(request: HttpRequest) -> HttpResponse:
    """What the form would search for as it stands, and concepts that the text may mean."""
    form = AskForm(request.GET)
    if not form.is_valid():
        raise SemMedError(form.problem())
    question, vocabulary, text = form.question(), runtime.vocabulary(), form.cleaned_data["q"]
    concepts = []
    if asking.is_plain(text):
        concepts = vocabulary.complete(text, 8)
        concepts = concepts or ([] if question.concept else vocabulary.similar(text))
    return JsonResponse(
        {
            "query": form.guided_query(),
            "topic": question.topic,
            "view": question.view,
            "concept": question.concept and question.concept.name,
            "suggestions": list(map(suggestion, concepts)),
        }
    )
