from io import StringIO

import pytest
from django.core.management import call_command

from semmed import corpora, installation
from semmed.imports import collections
from tests.driving import finish
from tests.formats.conftest import save  # noqa: F401


@pytest.fixture
def load(inline, save, monkeypatch):  # noqa: F811
    """Runs `semmed import` on these contents; `load.said` is all that it last printed."""
    monkeypatch.setattr(installation, "migrate", lambda: None)

    def run(*contents, name="mine", **options):
        paths = [save(content, f"{n}.txt") for n, content in enumerate(contents)]
        output = StringIO()
        try:
            call_command("import", *paths, name=name, stdout=output, stderr=output, **options)
        finally:
            run.said = output.getvalue()
        return run.said

    return run


@pytest.fixture
def papers(inline):
    """Summarizes a collection, and gives what was read in it by PMID."""

    def read(name="mine", owner=None):
        search = finish(collections.start_search(collections.named(name, owner)))
        return corpora.corpus_of(search).papers

    return read
