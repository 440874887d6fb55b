from typing import Any

from django.db import migrations

STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE semmed_library USING fts5(title, abstract, headings, types, tokenize='ascii')",
    ],
    "postgresql": [
        "CREATE TABLE semmed_library (rowid bigint PRIMARY KEY, document tsvector NOT NULL)",
        "CREATE INDEX semmed_library_words ON semmed_library USING gin (document)",
    ],
}


def create(apps: Any, editor: Any) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Any, editor: Any) -> None:
    editor.execute("DROP TABLE semmed_library")


class Migration(migrations.Migration):
    dependencies = [("semmed", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
