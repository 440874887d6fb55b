"""The one module that touches Bio.Entrez, which builds the requests.

It has no time-out, no back-off and no limit across processes, so those are supplied here.
"""

import logging
import math
import random
import re
import time
from collections.abc import Callable
from contextvars import ContextVar
from email.message import Message
from http.client import HTTPException
from io import BytesIO
from typing import TypeVar, cast
from urllib.error import HTTPError, URLError
from urllib.parse import unquote_plus
from urllib.request import Request
from urllib.response import addinfourl

from django.conf import settings

from semmed import network
from semmed.pubmed import limiter
from summarizer.errors import SemMedError

T = TypeVar("T")
NCBI = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
MAX_REPLY_BYTES = 256 * 2**20

log = logging.getLogger(__name__)
# Bio.Entrez passes nothing of the caller's on to `_send`.
_timeout: ContextVar[float] = ContextVar("timeout")


class PubMedUnavailableError(SemMedError):
    """PubMed gave no usable answer in the time allowed."""


class BadReplyError(Exception):
    """A reply that may well be better next time."""


class NoSuchRecordsError(SemMedError):
    """efetch's way of saying that it has none of the ids."""


# Outages are worded in many ways, and some begin as these do, so only these are not retried.
_PERMANENT = (
    (
        r"API key invalid",
        PubMedUnavailableError,
        "NCBI rejected the API key; correct or unset SEMMED_NCBI_API_KEY.",
    ),
    (r"id list is empty|empty id list", NoSuchRecordsError, "NCBI has no such record."),
    (
        r"invalid query|empty term|syntax|retstart|too many wildcards|query is too long",
        SemMedError,
        "PubMed could not run the query ({}); reword it.",
    ),
)
_MESSAGE = re.compile(r'(?:<ERROR>|"error"\s*:\s*")\s*([^<"]+)', re.IGNORECASE)


def call(
    utility: str,
    read: Callable[[bytes], T],
    patience: float,
    timeout: float | None = None,
    **parameters: object,
) -> T:
    """Calls an E-utility until `read` accepts its reply, or `patience` seconds after it fails."""
    from Bio import Entrez

    vars(Entrez).update(urlopen=_send, max_tries=1)
    _timeout.set(timeout or settings.PUBMED_TIMEOUT)
    identity = {"email": settings.NCBI_EMAIL, "api_key": settings.NCBI_API_KEY or None}
    deadline, pause = math.inf, 0.25
    while True:
        wait = pause * random.uniform(0.75, 1.25)
        try:
            return read(getattr(Entrez, utility)(tool="semmed", **identity, **parameters).read())
        except HTTPError as error:
            reason = _passing_refusal(error)
            if (asked := error.headers.get("Retry-After", "")).isdecimal():
                wait = max(wait, int(asked))
        except URLError as error:
            reason = network.cause(error)
            if utility == "esearch":
                # Someone is waiting to hear whether to use the library instead.
                patience = min(patience, 1.5)
        except TimeoutError:
            reason = "it did not answer in time"
        except (BadReplyError, HTTPException, OSError) as error:
            reason = without_key(str(error)) or "the connection broke"
        deadline = min(deadline, time.monotonic() + patience)
        if time.monotonic() + wait > deadline:
            raise PubMedUnavailableError(f"PubMed could not be reached ({reason}).")
        log.info("%s failed (%s); trying again in %.1f s.", utility, reason, wait)
        time.sleep(wait)
        pause = min(2 * pause, 8)


def passing_error(message: str) -> str:
    """NCBI's message, fit to show. Raises if it is one that asking again would not change."""
    message = " ".join(without_key(message).split())[:200]
    for words, kind, refusal in _PERMANENT:
        if re.search(words, message, re.IGNORECASE):
            raise kind(refusal.format(message))
    return message


def without_key(text: str) -> str:
    """NCBI echoes the API key in some of its errors."""
    return text.replace(settings.NCBI_API_KEY, "[hidden]") if settings.NCBI_API_KEY else text


def _passing_refusal(error: HTTPError) -> str:
    """efetch reports its back end's time-outs as HTTP 400."""
    with error:
        try:
            body = error.read(4000).decode(errors="replace")
        except (HTTPException, OSError):
            body = ""
    if error.code == 400 and (found := _MESSAGE.search(body)):
        return f"HTTP 400: {passing_error(unquote_plus(found[1]))}"
    if error.code in (400, 408, 429) or error.code >= 500:
        return f"HTTP {error.code}"
    raise PubMedUnavailableError(
        f"PubMed refused the request (HTTP {error.code}); check SEMMED_EUTILS_URL and any proxy."
    ) from None


def _send(request: Request) -> addinfourl:
    """Stands in for Bio.Entrez's `urlopen`. Always a POST, which keeps the key out of URLs."""
    address, _, query = request.full_url.partition("?")
    address = f"{(settings.EUTILS_URL or NCBI).rstrip('/')}/{address.rpartition('/')[2]}"
    form, timeout = cast(bytes, request.data) or query.encode(), _timeout.get()
    with limiter.slot():
        reply = network.urlopen(address, form, timeout=timeout)
    # The socket's time-out would never end a reply that trickles.
    deadline, body = time.monotonic() + 4 * timeout, bytearray()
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
