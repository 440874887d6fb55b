import time
from datetime import timedelta
from types import SimpleNamespace

import hypothesis
import pytest
from django.conf import settings

# Seeded, and never failed by the clock of a busy machine.
hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def vocabulary():
    """The small invented vocabulary, installed in the tests' home."""
    from summarizer.vocabulary import Vocabulary
    from tests.invented import build_vocabulary

    build_vocabulary(settings.VOCABULARY_DIR)
    return Vocabulary.open(settings.VOCABULARY_DIR)


@pytest.fixture(scope="session")
def real_vocabulary():
    from summarizer.errors import SemMedError
    from summarizer.vocabulary import Vocabulary

    try:
        return Vocabulary.open(settings.INSTALLED_HOME / "vocabulary")
    except SemMedError as error:
        pytest.skip(str(error))


@pytest.fixture
def inline(db, vocabulary):
    """Jobs are queued in the database alone, for `tests.driving` to run."""
    from semmed import jobs

    with jobs.without_broker():
        yield


@pytest.fixture
def pubmed(settings, monkeypatch):
    """An E-utilities server with 30 invented trials, which this process uses with no pacing."""
    from Bio import Entrez

    from semmed.pubmed import limiter
    from tests.eutils import Eutils, trials

    monkeypatch.setattr(limiter, "_REST", timedelta())
    monkeypatch.setattr(Entrez, "time", SimpleNamespace(time=time.time, sleep=lambda _: None))
    monkeypatch.setattr(Entrez._open, "previous", 0)
    with Eutils(trials(30)) as server:
        settings.EUTILS_URL = server.url
        yield server


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """pytest-django blocks the database for every other test, so none is missed."""
    for item in items:
        names = {*item.fixturenames, *(marker.name for marker in item.iter_markers())}
        if names & {"db", "transactional_db", "django_db", "processes"}:
            item.add_marker("storage")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"may not be skipped: {report.longrepr[-1]}"
    return report
