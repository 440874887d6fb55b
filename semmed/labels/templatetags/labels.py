"""Places for labels in a page. They show what is stored; the page's script asks for the rest."""

from typing import Any

from django import template
from django.utils.http import urlencode

from semmed.labels import client
from semmed.labels.flags import about_pregnancy
from semmed.labels.lookup import CAVEAT, is_drug, known
from summarizer.records import Answer, Concept, Summary
from summarizer.vocabulary.type_groups import MEDICINE

register = template.Library()

# Each label takes three to five of the day's thousand requests.
MARKED_ANSWERS = 12


@register.inclusion_tag("labels/panel_place.html")
def label_panel(concept: Concept | None, summary: Summary) -> dict[str, Any]:
    if not concept or not is_drug(concept):
        return {}
    pregnancy = about_pregnancy(summary)
    return {
        "safety": known(concept),
        "pregnancy": pregnancy,
        "caveat": CAVEAT,
        "query": urlencode({"drug": concept.id} | ({"pregnancy": 1} if pregnancy else {})),
    }


@register.inclusion_tag("labels/mark_place.html")
def label_mark(answer: Answer, summary: Summary) -> dict[str, Any]:
    """A boxed warning that is not yet among its flags and, if asked, the word on pregnancy."""
    pregnancy, flagged = about_pregnancy(summary), "boxed-warning" in answer.flags
    leading = any(answer is other for other in summary.answers[:MARKED_ANSWERS])
    wanted = pregnancy or (leading and not client.is_off())
    if not wanted or not is_drug(answer.concept):
        return {"is_class": pregnancy and answer.concept.type in MEDICINE}
    switches = {"mark": True, "pregnancy": pregnancy, "boxed": not flagged}
    query = {"drug": answer.concept.id} | {name: "1" for name, on in switches.items() if on}
    return {"safety": known(answer.concept), "query": urlencode(query), **switches}
