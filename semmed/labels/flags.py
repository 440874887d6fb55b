"""Puts what stored labels warn of among a summary's flags, and so into every screen and export."""

from collections import defaultdict
from dataclasses import replace

from semmed.labels import client
from semmed.labels.models import Lookup
from summarizer.records import Answer, Summary


def with_label_flags(summary: Summary) -> Summary:
    """Asks openFDA nothing, so a summary never waits for it."""
    if client.is_off():
        return summary
    warned = {"boxed-warning": Lookup.objects.filter(boxed=True)}
    if about_pregnancy(summary):
        warned["pregnancy-warning"] = Lookup.objects.filter(warns_of_pregnancy=True)
    flags: dict[str, list[str]] = defaultdict(list)
    for flag, rows in warned.items():
        for drug in rows.values_list("drug", flat=True):
            flags[drug].append(flag)

    def flagged(answers: tuple[Answer, ...]) -> tuple[Answer, ...]:
        return tuple(
            replace(a, flags=(*a.flags, *flags[a.concept.id])) if a.concept.id in flags else a
            for a in answers
        )

    return replace(
        summary, answers=flagged(summary.answers), unsupported=flagged(summary.unsupported)
    )


def about_pregnancy(summary: Summary) -> bool:
    return "pregnancy" in summary.populations
