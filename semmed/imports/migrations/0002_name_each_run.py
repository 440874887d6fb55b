from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="collection",
            name="run",
            field=models.UUIDField(null=True),
        ),
    ]
