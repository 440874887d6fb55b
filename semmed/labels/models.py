from django.db import models


class Lookup(models.Model):
    """What openFDA last had for a drug. `label` is null where it had none that fits."""

    drug = models.CharField(max_length=100, primary_key=True)
    checked = models.DateTimeField()
    label = models.JSONField(null=True)
    other_routes = models.JSONField(default=list)
    # These let a summary flag its answers without loading their labels.
    boxed = models.BooleanField(default=False)
    warns_of_pregnancy = models.BooleanField(default=False)


class Request(models.Model):
    """A request of the last day, so that all processes together keep within openFDA's limits."""

    sent = models.DateTimeField(db_index=True)
