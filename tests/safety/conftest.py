import pytest

from tests.safety.openfda import OpenFda
from tests.summary.papers import Papers


@pytest.fixture
def papers(vocabulary):
    return Papers(vocabulary)


@pytest.fixture
def openfda(db, settings, vocabulary, monkeypatch):
    monkeypatch.setattr("semmed.labels.lookup._failure", [])
    with OpenFda() as server:
        settings.OPENFDA_URL = server.url
        yield server
