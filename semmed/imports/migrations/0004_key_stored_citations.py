from itertools import islice
from typing import Any

from django.db import migrations

from semmed.encoding import decode_citation
from summarizer.formats.copies import marks_of


def key_citations(apps: Any, editor: Any) -> None:
    """Lets later imports find their copies among the citations that are stored already."""
    key_model = apps.get_model("imports", "CitationKey")
    # Imported predications find their citation by its own id, so it must not join another.
    read = apps.get_model("imports", "ImportedRow").objects.filter(pmid__startswith="local-")
    citations = apps.get_model("semmed", "StoredCitation").objects.filter(deleted=False)
    rows = citations.exclude(pmid__in=read.values("pmid")).values_list("pk", "record").iterator()
    while chunk := list(islice(rows, 2000)):
        key_model.objects.bulk_create(
            key_model(key=key, citation_id=pk)
            for pk, record in chunk
            for key, _ in marks_of(decode_citation(record)).hashes()
        )


class Migration(migrations.Migration):
    dependencies = [("imports", "0003_join_copies")]
    operations = [migrations.RunPython(key_citations, migrations.RunPython.noop)]
