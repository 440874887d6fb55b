"""The product's settings, with workers that go wrong on certain words.

"quokka" in a citation makes the extractor raise. The query "treacle" never comes back from the
database, and after "earplugs" the worker takes no more messages.
"""

from celery import signals
from django.db import connection

from semmed.settings import *  # noqa: F403
from summarizer.linking.linker import Linker

_link = Linker.link


def _fussy(linker, text, *more):
    if "quokka" in text:
        raise IndexError("an invented fault")
    return _link(linker, text, *more)


Linker.link = _fussy
_ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT 1 FROM n WHERE i = 2"


@signals.worker_ready.connect
def _spoil_searches(sender, **_):
    from semmed import retrieval

    find = retrieval.find

    def spoilt(search):
        if search.query == "treacle":
            print("Stuck in treacle.", flush=True)
            connection.cursor().execute(_ENDLESS)
        elif search.query == "earplugs":
            sender.task_consumer.cancel()
        else:
            find(search)

    retrieval.find = spoilt
