"""The one module that talks to openFDA."""

import gzip
import json
import time
import zlib
from base64 import b64encode
from http.client import HTTPException, HTTPResponse
from io import BytesIO
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import Request

from django.conf import settings

from semmed import network
from semmed.labels import limits
from summarizer.errors import SemMedError

Json = dict[str, Any]
OPENFDA = "https://api.fda.gov/"
TIMEOUT = 8.0
MAX_REPLY_BYTES = 32 * 2**20

_OVER_LIMIT = "its limit on requests is used up; try later, or set SEMMED_OPENFDA_API_KEY"
_REFUSALS = {
    403: "it refused the request; check SEMMED_OPENFDA_API_KEY",
    404: "it is not at that address; check SEMMED_OPENFDA_URL",
    429: _OVER_LIMIT,
}


class LabelsUnavailableError(SemMedError):
    """openFDA gave no usable answer, which says nothing about the drug."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"openFDA gave no answer ({reason}).")
        self.reason = reason


class NotAskedError(LabelsUnavailableError):
    """No request was sent."""


def is_off() -> bool:
    return bool(settings.OPENFDA_URL == "off")


def ask(*, unasked: bool = False, **parameters: object) -> list[Json]:
    """The results of one request, which are none where nothing matches."""
    if is_off():
        raise NotAskedError("labels are switched off; unset SEMMED_OPENFDA_URL to ask for them")
    if not limits.take(unasked):
        raise NotAskedError(_OVER_LIMIT)
    try:
        results = _send(_request(parameters))["results"]
    except HTTPError as error:
        reason = _REFUSALS.get(error.code, f"HTTP {error.code}; try again later")
    except URLError as error:
        reason = network.cause(error)
    except TimeoutError:
        reason = "it took too long; try again later"
    except (HTTPException, OSError, EOFError, zlib.error, ValueError, LookupError, TypeError):
        reason = "its reply could not be read; try again later"
    else:
        if isinstance(results, list) and all(isinstance(result, dict) for result in results):
            return results
        reason = "its reply could not be read; try again later"
    raise LabelsUnavailableError(reason)


def probe() -> str:
    """Asks the service afresh, and says what worked."""
    if is_off():
        return "switched off by SEMMED_OPENFDA_URL"
    if not ask(search='openfda.substance_name:"warfarin"', count="openfda.route.exact"):
        raise LabelsUnavailableError("it knows no label for warfarin; check SEMMED_OPENFDA_URL")
    return "it has labels for warfarin"


def _request(parameters: Json) -> Request:
    address = f"{(settings.OPENFDA_URL or OPENFDA).rstrip('/')}/drug/label.json"
    request = Request(f"{address}?{urlencode(parameters)}", headers={"Accept-Encoding": "gzip"})
    if settings.OPENFDA_API_KEY:
        # As a user name, the key stays out of addresses, and so out of proxies' logs.
        credentials = b64encode(f"{settings.OPENFDA_API_KEY}:".encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {credentials}")
    return request


def _send(request: Request) -> Any:
    try:
        with network.urlopen(request, timeout=TIMEOUT) as reply:
            return json.loads(_body(reply))
    except HTTPError as error:
        with error:
            # Any other 404, such as a proxy's, must not pass for "this drug has no label".
            if error.code == 404 and b"NOT_FOUND" in _body(error):
                return {"results": []}
        raise


def _body(reply: HTTPResponse | HTTPError) -> bytes:
    # The socket's time-out would never end a reply that trickles.
    deadline, body = time.monotonic() + 2 * TIMEOUT, bytearray()
    while len(body) < MAX_REPLY_BYTES and (part := reply.read1(2**16)):
        body += part
        if time.monotonic() > deadline:
            raise TimeoutError
    if reply.headers.get("Content-Encoding") == "gzip":
        return gzip.GzipFile(fileobj=BytesIO(body)).read(MAX_REPLY_BYTES)
    return bytes(body)
