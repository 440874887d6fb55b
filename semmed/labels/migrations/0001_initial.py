from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Lookup",
            fields=[
                ("drug", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("checked", models.DateTimeField()),
                ("label", models.JSONField(null=True)),
                ("other_routes", models.JSONField(default=list)),
                ("boxed", models.BooleanField(default=False)),
                ("warns_of_pregnancy", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sent", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
