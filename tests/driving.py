"""Runs jobs in the test's own process, in the order in which a worker would meet them."""

from django.apps import apps

from semmed import jobs
from semmed.models import Job


def queued():
    models = (model for model in apps.get_models() if issubclass(model, Job))
    rows = (row for model in models for row in model.objects.filter(state=Job.State.QUEUED))
    return sorted(rows, key=lambda row: row.heartbeat)


def step():
    """Runs the job that has been queued longest, and returns it."""
    if job := next(iter(queued()), None):
        jobs.run(job._meta.label, job.pk)
    return job


def finish(job):
    """Runs everything that is queued, and returns the job as it then stands."""
    while step():
        pass
    job.refresh_from_db()
    return job
