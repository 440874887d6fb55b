"""The Celery application and its tasks: one runs a job by id, and one shows a worker alive."""

import os
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from celery import Celery, Task, signals
from django.conf import settings

from semmed import reports

if TYPE_CHECKING:
    from semmed.models import Job

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "semmed.settings")

app = Celery("semmed")
app.conf.update(
    task_ignore_result=True,
    # A message that cannot be sent is not waited for: the sweep sends it again.
    task_publish_retry=False,
    broker_connection_timeout=2,
    # Celery's own reconnecting can leave a worker deaf. It ends instead, and is replaced.
    broker_connection_retry=False,
    broker_connection_retry_on_startup=False,
    # With no pool, a worker takes one message at a time anyway. Under a limit, SQLite's transport
    # pauses for two seconds between tasks, and one lost acknowledgement stops Redis's for good.
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options={
            "max_retries": 0,
            "socket_connect_timeout": 2,
            "socket_timeout": 5,
        },
    )
else:
    from kombu.transport.sqlalchemy import Transport

    # Not a transport option, since this transport hands all of those to SQLAlchemy.
    Transport.polling_interval = 0.15
    app.conf.update(
        broker_url=f"sqla+sqlite:///{quote(str(settings.QUEUE_FILE))}",
        broker_transport_options={"connect_args": {"timeout": 60}},
    )


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@app.task(bind=True, name="semmed.run_job")
def run_job(task: "Task[Any, None]", model: str, pk: str) -> None:
    """Urgent jobs go first, and their own tasks then find them done."""
    from semmed import jobs, logs

    def began(job: "Job") -> None:
        reports.report("began", job._meta.label, job.pk, job.run, job.time_limit)

    try:
        with logs.labelled(task=task.request.id):
            while urgent := jobs.most_urgent():
                jobs.run(urgent._meta.label, urgent.pk, began)
            jobs.run(model, pk, began)
    finally:
        reports.report("idle")


@app.task(name="semmed.ping")
def ping() -> None:
    reports.report("idle")
