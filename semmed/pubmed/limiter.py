"""Holds NCBI's limit on requests a second across every worker that shares the database."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models.functions import Now

from semmed.models import RequestSlot

_REST = timedelta(seconds=1.02)
# By then a request has arrived, even if its reply is slow or its worker has been killed.
_LEASE = timedelta(seconds=6)


@contextmanager
def slot() -> Iterator[None]:
    """One of the allowed requests. It is free again a second after the reply begins.

    Evenly spaced sending is not enough: a delayed request arrives together with the next ones.
    A reply proves that its request has arrived, whatever the delay was.
    """
    slots = RequestSlot.objects.filter(number__lt=10 if settings.NCBI_API_KEY else 3)
    free = slots.filter(free_at__lte=Now())
    while True:
        number = free.values_list("number", flat=True).first()
        if number is None:
            _add_missing_slots()
            time.sleep(0.04)
        elif free.filter(number=number).update(free_at=Now() + _LEASE):
            break
    try:
        yield
    finally:
        slots.filter(number=number).update(free_at=Now() + _REST)


def _add_missing_slots() -> None:
    if not RequestSlot.objects.exists():
        rows = [RequestSlot(number=number, free_at=Now()) for number in range(10)]
        RequestSlot.objects.bulk_create(rows, ignore_conflicts=True)
