import pytest

from semmed import searches
from tests.driving import finish
from tests.web.literature import PAPERS


@pytest.fixture
def literature(inline, pubmed):
    pubmed.add(PAPERS)
    return pubmed


@pytest.fixture
def search(literature):
    return finish(searches.start("hypertension"))


@pytest.fixture
def page_url(search):
    return f"/searches/{search.pk}/"
