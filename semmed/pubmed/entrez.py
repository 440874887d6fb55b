"""The one module that touches Bio.Entrez, which builds the requests.

It has no time-out, no back-off and no limit across processes, so those are supplied here.
"""

import logging
import random
import time
from collections.abc import Callable
from email.message import Message
from http.client import HTTPException
from io import BytesIO
from typing import TypeVar
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen
from urllib.response import addinfourl

from django.conf import settings

from semmed.pubmed import limiter
from summarizer.errors import SemMedError

T = TypeVar("T")
NCBI = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
MAX_REPLY_BYTES = 256 * 2**20

log = logging.getLogger(__name__)


class PubMedUnavailableError(SemMedError):
    """PubMed gave no usable answer in the time allowed."""


class BadReplyError(Exception):
    """A reply that may well be better next time."""


def call(utility: str, read: Callable[[bytes], T], patience: float, **parameters: object) -> T:
    """Calls an E-utility until `read` accepts its reply, or for `patience` seconds."""
    from Bio import Entrez

    vars(Entrez).update(urlopen=_send, max_tries=1)
    identity = {"email": settings.NCBI_EMAIL, "api_key": settings.NCBI_API_KEY or None}
    deadline, pause = time.monotonic() + patience, 0.25
    while True:
        wait = pause * random.uniform(0.75, 1.25)
        try:
            return read(getattr(Entrez, utility)(tool="semmed", **identity, **parameters).read())
        except HTTPError as error:
            _refuse_if_final(error)
            reason = f"HTTP {error.code}"
            if (asked := error.headers.get("Retry-After", "")).isdecimal():
                wait = max(wait, int(asked))
        except URLError as error:
            reason = f"no connection: {getattr(error.reason, 'strerror', None) or error.reason}"
            if utility == "esearch":
                # Someone is waiting to hear whether to use the library instead.
                deadline = min(deadline, time.monotonic() + 1.5)
        except TimeoutError:
            reason = "it did not answer in time"
        except (BadReplyError, HTTPException, OSError) as error:
            reason = without_key(str(error)) or "the connection broke"
        if time.monotonic() + wait > deadline:
            raise PubMedUnavailableError(f"PubMed could not be reached ({reason}).")
        log.info("%s failed (%s); trying again in %.1f s.", utility, reason, wait)
        time.sleep(wait)
        pause = min(2 * pause, 8)


def without_key(text: str) -> str:
    """NCBI echoes the API key in some of its errors."""
    return text.replace(settings.NCBI_API_KEY, "[hidden]") if settings.NCBI_API_KEY else text


def _refuse_if_final(error: HTTPError) -> None:
    with error:
        if error.code in (408, 429) or error.code >= 500:
            return
        if b"API key invalid" in error.read(2000):
            reason = "NCBI rejected the API key; correct or unset SEMMED_NCBI_API_KEY."
        else:
            reason = f"PubMed refused the request (HTTP {error.code}); check the query and address."
    raise PubMedUnavailableError(reason) from None


def _send(request: Request) -> addinfourl:
    """Stands in for Bio.Entrez's `urlopen`. Always a POST, which keeps the key out of URLs."""
    address, _, query = request.full_url.partition("?")
    address = f"{(settings.EUTILS_URL or NCBI).rstrip('/')}/{address.rpartition('/')[2]}"
    with limiter.slot():
        reply = urlopen(address, request.data or query.encode(), timeout=settings.PUBMED_TIMEOUT)
    # The socket's time-out would never end a reply that trickles.
    deadline, body = time.monotonic() + 12 * settings.PUBMED_TIMEOUT, bytearray()
    with reply:
        while part := reply.read1(2**16):
            body += part
            if time.monotonic() > deadline:
                raise TimeoutError
            if len(body) > MAX_REPLY_BYTES:
                raise BadReplyError("its reply had no end")
    # Bio.Entrez would turn a reply that is labelled text/plain into a text handle.
    headers = Message()
    headers["Content-Type"] = "text/xml"
    return addinfourl(BytesIO(body), headers, address)
