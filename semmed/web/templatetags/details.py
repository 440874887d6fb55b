"""What a point of view adds to an answer: its rates, accuracy, variants or direction."""

from itertools import islice
from typing import Any

from django import template
from django.utils.html import format_html

from summarizer.records import Answer, Summary
from summarizer.summary.details import HEADINGS, details_of

register = template.Library()

SHOWN = 4
MOST = 30


@register.simple_tag
def leading_detail(answer: Answer, summary: Summary) -> str:
    """The strongest paper's, for the answer's row. A null result must not speak for a harm."""
    supporting = answer.tally.supporting
    found = details_of(answer, summary.found_view)
    first = next((d for d in found if not supporting or d.paper.citation.pmid in supporting), None)
    return format_html('<span class="leading-detail">{}</span>', first.text) if first else ""


@register.inclusion_tag("web/parts/details.html")
def answer_details(answer: Answer | None, summary: Summary) -> dict[str, Any]:
    view = summary.found_view
    if not answer or view not in HEADINGS:
        return {}
    found = list(islice(details_of(answer, view), MOST))
    return {"heading": HEADINGS[view], "first": found[:SHOWN], "rest": found[SHOWN:]}
