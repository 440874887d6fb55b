import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("semmed", "0003_keep_extraction"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="run",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="search",
            name="last_citation",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="search",
            name="plan",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="search",
            name="run",
            field=models.UUIDField(null=True),
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("last_used", models.DateField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "name"), name="token_once")
                ],
            },
        ),
    ]
