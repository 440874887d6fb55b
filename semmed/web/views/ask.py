"""The search box, with its suggestions, its chips and its guided query."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from semmed import access, questions, runtime
from semmed.library import search as library
from semmed.models import SHARED, StoredCitation
from semmed.web.forms import AskForm
from semmed.web.results import own_searches, title_of
from semmed.web.views.errors import json_errors
from semmed.web.wording import TABLES, suggestion
from summarizer.errors import SemMedError
from summarizer.questions import PROGNOSIS, pubmed_address
from summarizer.questions.chips import KINDS, chips_of
from summarizer.summary import VIEWS
from summarizer.tables import read_table

EXAMPLES = read_table(TABLES / "examples.tsv")
RECENT = 5


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest) -> HttpResponse:
    form = AskForm(request.POST if request.method == "POST" else request.GET)
    owner = access.owner_of(request)
    problem, elsewhere = "" if form.is_valid() else form.problem(), ""
    if request.method == "POST" and not problem:
        try:
            return redirect("web:results", form.start(owner).pk)
        except questions.PrognosisError as error:
            elsewhere = error.address
        except SemMedError as error:
            problem = str(error)
    context = {
        "form": form,
        "problem": problem,
        "elsewhere": elsewhere,
        "no_prognosis": questions.NO_PROGNOSIS,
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
    plan, query, vocabulary = form.plan, form.guided_query(), runtime.vocabulary()
    concepts = [] if plan.verbatim else vocabulary.complete(plan.question, 8)
    if not (concepts or plan.verbatim or plan.focus) and (plan.corrections or not plan.seed):
        concepts = vocabulary.similar(plan.question)
    return JsonResponse(
        {
            "query": query,
            "topic": plan.typed.get(plan.seed.id, plan.question) if plan.seed else plan.question,
            "view": plan.view,
            "concept": plan.seed and plan.seed.name,
            "chips": [c._asdict() | {"label": KINDS[c.kind]} for c in chips_of(plan, vocabulary)],
            "notes": [*plan.readings, *plan.corrections],
            "unused": plan.unused,
            "elsewhere": pubmed_address(query) if plan.view == PROGNOSIS and query else "",
            "suggestions": list(map(suggestion, concepts)),
        }
    )
