"""The way out to other servers: through the user's proxy, trusting what their system trusts."""

import ssl
from http.client import HTTPResponse
from urllib.error import URLError
from urllib.request import HTTPSHandler, Request, build_opener

import truststore


def urlopen(request: str | Request, data: bytes | None = None, *, timeout: float) -> HTTPResponse:
    """As urllib's. Python's own roots are empty on macOS, and never include a hospital's."""
    secure = HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    reply: HTTPResponse = build_opener(secure).open(request, data, timeout)
    return reply


def cause(error: URLError) -> str:
    """Why no connection was made, with the remedy where the fault is on this side."""
    reason = error.reason
    if isinstance(reason, ssl.SSLCertVerificationError):
        return "its certificate is not trusted; add your network's root certificate to this system"
    if "Tunnel connection failed" in str(reason):
        return f"the proxy answered {str(reason).partition(': ')[2]}; check HTTPS_PROXY"
    return f"no connection: {getattr(reason, 'strerror', None) or reason}"
