from django import template

from semmed.web import history

register = template.Library()
register.filter(history.limits_of)
