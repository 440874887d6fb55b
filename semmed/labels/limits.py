"""Keeps within openFDA's limits on requests a minute and a day."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from semmed.labels.models import Request

A_MINUTE = 240
A_DAY = 1_000
A_DAY_WITH_KEY = 120_000
# Marks that nobody asked for stop here, which leaves the rest for drugs that are opened.
UNASKED_SHARE = 0.7


def take(unasked: bool) -> bool:
    """Counts one request, if there is room for it."""
    now, share = timezone.now(), UNASKED_SHARE if unasked else 1
    Request.objects.filter(sent__lt=now - timedelta(days=1)).delete()
    # Counted before it is checked, so two processes cannot both take the last one.
    request = Request.objects.create(sent=now)
    a_day = A_DAY_WITH_KEY if settings.OPENFDA_API_KEY else A_DAY
    recent = Request.objects.filter(sent__gte=now - timedelta(minutes=1))
    if recent.count() <= share * A_MINUTE and Request.objects.count() <= share * a_day:
        return True
    request.delete()
    return False
