import pytest

from tests.summary.papers import Papers


@pytest.fixture
def papers(vocabulary):
    return Papers(vocabulary)
