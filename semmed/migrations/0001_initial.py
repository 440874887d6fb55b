import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reading", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Milestone",
            fields=[
                ("name", models.CharField(max_length=50, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="RequestSlot",
            fields=[
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                ("free_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="StoredCitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pmid", models.CharField(max_length=200)),
                ("scope", models.BigIntegerField(default=0)),
                (
                    "origin",
                    models.CharField(
                        choices=[("pubmed", "Pubmed"), ("import", "Import"), ("sample", "Sample")],
                        max_length=10,
                    ),
                ),
                ("year", models.IntegerField(null=True)),
                ("record", models.TextField()),
                ("checksum", models.CharField(max_length=32)),
                ("fetched", models.DateTimeField(null=True)),
                ("deleted", models.BooleanField(default=False)),
                ("claim", models.BigIntegerField(null=True)),
                ("revision", models.BigIntegerField(db_index=True, default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("seen", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Search",
            fields=[
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempts", models.IntegerField(default=0)),
                ("heartbeat", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("query", models.TextField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("pubmed", "Pubmed"),
                            ("library", "Library"),
                            ("collection", "Collection"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "sort",
                    models.CharField(
                        choices=[("relevance", "Best Match"), ("newest", "Newest")],
                        default="relevance",
                        max_length=10,
                    ),
                ),
                ("limit", models.IntegerField(default=500)),
                ("seed", models.TextField(blank=True)),
                ("view", models.CharField(default="treatment", max_length=30)),
                ("asked", models.JSONField(default=dict)),
                ("total", models.IntegerField(null=True)),
                ("translation", models.TextField(blank=True)),
                ("warnings", models.JSONField(default=list)),
                ("has_sample", models.BooleanField(default=False)),
                ("outage", models.TextField(blank=True)),
                ("is_background", models.BooleanField(default=False)),
                (
                    "background",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="semmed.search",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "previous",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reruns",
                        to="semmed.search",
                    ),
                ),
            ],
            options={
                "ordering": ["-created"],
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempts", models.IntegerField(default=0)),
                ("heartbeat", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                ("number", models.IntegerField()),
                ("size", models.IntegerField()),
                ("pmids", models.JSONField(default=list)),
                ("citation_ids", models.JSONField(default=list)),
                ("read", models.IntegerField(default=0)),
                ("missing", models.JSONField(default=list)),
                ("skipped", models.JSONField(default=list)),
                (
                    "search",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="batches",
                        to="semmed.search",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="StoredPaper",
            fields=[
                (
                    "citation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="paper",
                        serialize=False,
                        to="semmed.storedcitation",
                    ),
                ),
                ("version", models.CharField(max_length=300)),
                ("checksum", models.CharField(max_length=32)),
                ("source", models.CharField(max_length=10)),
                ("reading", models.TextField()),
                ("mentions", models.TextField()),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.AddConstraint(
            model_name="storedcitation",
            constraint=models.UniqueConstraint(fields=("pmid", "scope"), name="citation_once"),
        ),
        migrations.AddConstraint(
            model_name="batch",
            constraint=models.UniqueConstraint(fields=("search", "number"), name="batch_once"),
        ),
    ]
