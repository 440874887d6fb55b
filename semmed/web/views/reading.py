"""The results page and its parts. Each view only reads, so a shared link may reach it too."""

import re
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify

from semmed import exports, runtime, searches, summaries
from semmed.models import Search
from semmed.progress import progress
from semmed.web import evidence, explaining, listing, replying, standalone
from semmed.web.picture import picture
from semmed.web.results import Result, result_of, title_of
from semmed.web.shelves import shelves
from semmed.web.views.errors import json_errors
from semmed.web.wording import familiar, suggestion
from summarizer.errors import SemMedError
from summarizer.questions import is_plain
from summarizer.summary import DESIGNS, METHODS, VIEWS, suggest_seeds

FIRST_PAPERS = 3
PAPERS_A_PAGE = 10
SUGGESTIONS = 10
_PAGES = re.compile(r"([a-z-]{1,20}):([0-9]{1,4})")


def results(request: HttpRequest, search: Search, shared: bool) -> HttpResponse:
    context = {
        **_status(search, shared),
        "title": title_of(search),
        "views": VIEWS.values(),
        "designs": DESIGNS.items(),
        "methods": METHODS.items(),
        "orders": listing.ORDERS.items(),
        "accounts": settings.ACCOUNTS,
    }
    return render(request, "web/results.html", context)


@json_errors
def status(request: HttpRequest, search: Search, shared: bool) -> HttpResponse:
    context = _status(search, shared)
    state = context["progress"]
    parts = {
        name: render_to_string(f"web/parts/{name}.html", context, request)
        for name in ("searched", "status")
    }
    return JsonResponse({"running": state.running, "read": state.read, "parts": parts})


@json_errors
def summary(request: HttpRequest, search: Search, shared: bool) -> HttpResponse:
    result = result_of(search, request.GET)
    context = _summary_context(result, request.GET.get("order", ""))
    context |= {"shared": shared, "reply": replying.strip(result, request.GET)}
    names = "reply", "notes", "answers", "comparisons", "why", "overview"
    found = result.summary
    return JsonResponse(
        {
            "seeds": [suggestion(seed) | {"name": familiar(seed)} for seed in found.seeds],
            "view": found.view,
            "label": VIEWS[found.found_view].label,
            "years": found.years,
            "comparisons": len(found.comparisons),
            "warnings": sum(bool(row.warnings) for row in context["rows"]),
            "provenance": context["provenance"],
            "graph": picture(found),
            "parts": {name: render_to_string(f"web/parts/{name}.html", context) for name in names},
        }
    )


@json_errors
def selection(request: HttpRequest, search: Search, shared: bool) -> HttpResponse:
    """The evidence panel; or, given `stance` and `page`, the next papers of one group.

    `pages`, such as `for:2`, names the further pages that the reader had opened.
    """
    found = result_of(search, request.GET).summary
    chosen = evidence.select(found, request.GET.get("show", ""))
    first = FIRST_PAPERS if len(chosen.parts) > 1 else PAPERS_A_PAGE
    context = {
        "selection": chosen,
        "summary": found,
        "shared": shared,
        "new": searches.new_pmids(search),
        "first": first,
    }
    if stance := request.GET.get("stance"):
        cards = next((group.cards for group in chosen.parts if group.stance == stance), [])
        rest = Paginator(cards[first:], PAPERS_A_PAGE)
        context |= {"stance": stance, "page": rest.get_page(request.GET.get("page"))}
        return render(request, "web/parts/more_papers.html", context)
    further = {s: int(count) for s, count in _PAGES.findall(request.GET.get("pages", ""))}
    context["groups"] = [
        (group, group.cards[: first + pages * PAPERS_A_PAGE], pages)
        for group in chosen.parts
        for pages in [further.get(group.stance, 0)]
    ]
    context["years"] = explaining.by_year(chosen, found)
    return render(request, "web/parts/evidence.html", context)


@json_errors
def seeds(request: HttpRequest, search: Search, shared: bool) -> HttpResponse:
    """What these papers are about, or the concepts that match `q`, theirs first."""
    corpus, text = summaries.corpus_of(search), request.GET.get("q", "").strip().casefold()
    if not text:
        view = request.GET.get("view", search.view)
        concepts = suggest_seeds(corpus, search.topic, view if view in VIEWS else "auto")
    else:
        named = [c for c in corpus.concepts.values() if text in c.name.casefold()]
        known = runtime.vocabulary().complete(text) if is_plain(text) else []
        concepts = sorted({*known, *named}, key=lambda c: (-corpus.frequency[c.id], c.name))
    return JsonResponse({"suggestions": list(map(suggestion, concepts[:SUGGESTIONS]))})


def export(request: HttpRequest, search: Search, shared: bool, name: str) -> HttpResponse:
    if name not in exports.FORMATS:
        raise Http404
    try:
        return download(result_of(search, request.GET), name)
    except SemMedError as error:
        return render(request, "web/refused.html", {"problem": str(error)}, status=400)


def print_view(request: HttpRequest, search: Search, shared: bool) -> HttpResponse:
    try:
        result = result_of(search, request.GET)
    except SemMedError as error:
        return render(request, "web/refused.html", {"problem": str(error)}, status=400)
    return render(request, "web/print.html", standalone.report(result.summary, result.provenance))


def download(result: Result, name: str) -> HttpResponse:
    kind, found = exports.FORMATS[name], result.summary
    content = exports.render(found, name, result.provenance).encode(kind.encoding)
    stem = slugify(" ".join([*map(familiar, found.seeds), found.found_view]))[:80]
    disposition = content_disposition_header(True, f"semmed-{stem}{kind.suffix}") or ""
    return HttpResponse(
        content, f"{kind.media_type}; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def _asked(search: Search) -> dict[str, Any]:
    """The search form's fields. A search from the command line or the API has only its query."""
    return search.asked or {"q": search.query, "view": search.view, "source": search.source}


def _status(search: Search, shared: bool) -> dict[str, Any]:
    state = progress(search)
    settled = not state.running and state.read > 0
    again = [
        (name, one)
        for name, value in _asked(search).items()
        for one in (value if isinstance(value, list) else [value])
        if name != "source"
    ]
    return {
        "search": search,
        "shared": shared,
        "progress": state,
        "sample": summaries.SAMPLE_LABEL if search.has_sample else "",
        "outdated": settled and not shared and searches.is_outdated(search),
        "new": len(searches.new_pmids(search)) if settled else 0,
        "again": again,
        "edit": urlencode(_asked(search), doseq=True),
    }


def _other_question(result: Result) -> str:
    """The search form's fields, if the seed or view has left what a guided query was for."""
    search, found = result.search, result.summary
    guided = search.seed and search.asked and len(found.seeds) == 1
    if not guided or (found.seeds[0].id == search.seed and found.view in (search.view, "auto")):
        return ""
    return urlencode({"q": found.seeds[0].name, "view": found.view, "source": search.source})


def _summary_context(result: Result, order: str) -> dict[str, Any]:
    found, state = result.summary, progress(result.search)
    new = searches.new_pmids(result.search)
    answers = listing.rows(found.answers, found, new)
    unsupported = listing.rows(found.unsupported, found, new)
    order = order if order in listing.ORDERS else "class"
    shown_elsewhere = state.message, f"{summaries.SAMPLE_LABEL}.", *replying.said_in_strip(found)
    notes = [warning for warning in found.warnings if warning not in shown_elsewhere]
    return {
        "summary": found,
        "view": VIEWS[found.found_view],
        "running": state.running,
        "why_empty": "" if found.answers or not notes else notes.pop(),
        "notes": notes,
        "question": _other_question(result),
        "left_out": result.left_out,
        "hidden": result.options.hidden,
        "provenance": result.provenance,
        "rows": [*answers, *unsupported],
        "headings": listing.headings(answers, order),
        "shelves": shelves(unsupported, found.found_view, order),
        "glance": explaining.glance(answers, unsupported, found.found_view),
        **explaining.why(found),
    }
