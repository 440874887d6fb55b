"""A search as the API describes it."""

from typing import Any

from django.urls import reverse

from semmed.models import Search
from semmed.progress import progress
from semmed.web import schemas


def described(search: Search) -> dict[str, Any]:
    state = progress(search)
    return {
        **{name: getattr(search, name, None) for name in schemas.Search.model_fields},
        "previous": search.previous_id,
        "page": reverse("web:results", args=[search.pk]),
        "progress": {name: getattr(state, name) for name in schemas.Progress.model_fields},
    }
