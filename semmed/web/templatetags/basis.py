from django import template

from semmed.web import basis

register = template.Library()
register.filter(basis.kind_badge)
register.filter(basis.unnamed)


@register.filter
def note(stance: str) -> str:
    return basis.NOTES.get(stance, "")
