from django import template

from semmed.web import wording

register = template.Library()
register.filter(wording.familiar)
