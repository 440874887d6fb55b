"""Proxies and certificates, with servers of the tests' own on loopback."""

import ssl
import sys

import pytest
from django.conf import settings

from semmed import pubmed as client
from tests.eutils import Eutils, trials
from tests.processes import Installation, certificate


def test_a_network_s_own_certificate_is_trusted_once_the_system_has_it(
    db, settings, tmp_path, monkeypatch
):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*(files := certificate(tmp_path)))
    server = Eutils(trials(3))
    server.socket = context.wrap_socket(server.socket, server_side=True)
    settings.EUTILS_URL, settings.PUBMED_PATIENCE = server.url.replace("http:", "https:"), 0.1
    with server:
        with pytest.raises(client.PubMedUnavailableError, match="root certificate"):
            client.search("hypertension", 3)
        if sys.platform != "linux":
            pytest.skip("only Linux lets a variable stand for the system's certificates")
        monkeypatch.setenv("SSL_CERT_FILE", str(files[0]))
        assert client.search("hypertension", 3).total == 3


@pytest.mark.processes
def test_workers_go_through_the_proxy(tmp_path, vocabulary):
    # Nothing listens at PubMed's address here, so only the proxy can have answered.
    with (
        Eutils(trials(3)) as proxy,
        Installation(tmp_path, settings.VOCABULARY_DIR, "http://127.0.0.1:9/", WORKERS=1) as app,
    ):
        app.environment |= {"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}
        app.serve()
        assert app.finished(app.search("hypertension"))["read"] == 3
