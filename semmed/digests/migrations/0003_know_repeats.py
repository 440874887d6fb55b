from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("digests", "0002_name_each_run"),
    ]

    operations = [
        migrations.AddField(
            model_name="digestjob",
            name="checksum",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
    ]
