from django.urls import path
from django.views.generic import RedirectView

from semmed.labels.views import label
from semmed.web.api import api
from semmed.web.views import ask, keeping, papers, reading
from semmed.web.views.admission import for_guest, for_owner
from semmed.web.views.errors import View

# The page's scripts ask for these by relative address, so they serve owner and guest alike.
_READING: list[tuple[str, View, str]] = [
    ("", reading.results, "results"),
    ("status", reading.status, "status"),
    ("summary", reading.summary, "summary"),
    ("evidence", reading.selection, "evidence"),
    ("label", label, "label"),
    ("seeds", reading.seeds, "seeds"),
    ("papers", papers.papers, "papers"),
    ("print", reading.print_view, "print"),
    ("export.<slug:name>", reading.export, "export"),
]
_CHANGING: dict[str, View] = {
    "cancel": keeping.cancel,
    "resume": keeping.resume,
    "read-again": keeping.read_again,
    "rerun": keeping.rerun,
    "rename": keeping.rename,
    "delete": keeping.delete,
    "share": keeping.share,
    "unshare": keeping.unshare,
    "correct": keeping.correct,
}

app_name = "web"
urlpatterns = [
    path("", ask.ask, name="ask"),
    path("guide", ask.guide, name="guide"),
    path("history/", keeping.history, name="history"),
    path("corrections/", keeping.correction_list, name="corrections"),
    path("corrections/export.csv", keeping.correction_export, name="corrections-export"),
    path("corrections/<int:pk>/undo", keeping.undo, name="undo"),
    *(path(f"searches/<uuid:pk>/{p}", for_owner(v), name=n) for p, v, n in _READING),
    *(path(f"shared/<slug:token>/{p}", for_guest(v), name=f"shared-{n}") for p, v, n in _READING),
    *(path(f"searches/<uuid:pk>/{name}", view, name=name) for name, view in _CHANGING.items()),
    path("api/", RedirectView.as_view(url="openapi.json")),
    path("api/", (api.urls[0], "ninja", "api")),
]
