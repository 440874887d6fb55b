import json
from urllib.request import Request, urlopen

import pytest
from django.conf import settings

from tests.chromium import browser, page  # noqa: F401
from tests.eutils import Eutils
from tests.processes import Installation, wait_for
from tests.web.literature import PAPERS


@pytest.fixture(scope="package")
def eutils():
    with Eutils(PAPERS) as server:
        yield server


@pytest.fixture(scope="package")
def app(vocabulary, eutils, tmp_path_factory):
    """A real server and worker."""
    home = tmp_path_factory.mktemp("browser") / "home"
    variables = {"WORKERS": 1, "PUBMED_PATIENCE": 1, "PUBMED_TIMEOUT": 60}
    with Installation(home, settings.VOCABULARY_DIR, eutils.url, **variables) as app:
        app.serve()
        yield app


@pytest.fixture(scope="package")
def results_url(app):
    body = json.dumps({"query": "hypertension"}).encode()
    request = Request(app.url + "api/searches", body, {"Content-Type": "application/json"})
    with urlopen(request) as reply:
        search = json.load(reply)
    status = f"api/searches/{search['id']}"
    wait_for(lambda: not app.get(status)["progress"]["running"], "the search ends")
    return app.url + search["page"].lstrip("/")


@pytest.fixture
def results(page, results_url):  # noqa: F811
    page.goto(results_url)
    page.wait_for_selector("body[data-settled]")
    return page
