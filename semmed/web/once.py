"""A form that arrives twice, as a double click sends it, acts once."""

import hashlib
import threading
import time
from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from semmed.web.csp import View

REPEAT_SECONDS = 10


@dataclass
class _Submission:
    lock: threading.Lock = field(default_factory=threading.Lock)
    reply: HttpResponseRedirect | None = None
    expires: float = float("inf")


def forms_act_once(get_response: View) -> View:
    """A repeat waits for the first submission, and is sent where that was.

    Django masks the CSRF token anew for each page, so only the same form on the same showing of a
    page is a repeat. One that was refused changed nothing, and is simply tried again.
    """
    recent: dict[bytes, _Submission] = {}
    lock = threading.Lock()

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or "csrfmiddlewaretoken" not in request.POST:
            return get_response(request)
        fingerprint = _fingerprint(request)
        with lock:
            for key in [key for key, one in recent.items() if one.expires < time.monotonic()]:
                del recent[key]
            submission = recent.setdefault(fingerprint, _Submission())
        with submission.lock:
            if submission.reply is not None:
                return _copy(submission.reply)
            try:
                response = get_response(request)
            finally:
                submission.expires = time.monotonic() + REPEAT_SECONDS
            if isinstance(response, HttpResponseRedirect):
                submission.reply = _copy(response)
            return response

    return middleware


def _fingerprint(request: HttpRequest) -> bytes:
    files = [(file.name, file.size) for key in request.FILES for file in request.FILES.getlist(key)]
    # The first reply may already have set its message's cookie.
    cookies = {name: value for name, value in request.COOKIES.items() if name != "messages"}
    sent = request.get_full_path(), list(request.POST.lists()), files, cookies
    return hashlib.sha256(ascii(sent).encode()).digest()


def _copy(reply: HttpResponseRedirect) -> HttpResponseRedirect:
    """With its cookies, which carry the message that says what was done."""
    copy = HttpResponseRedirect(reply.url)
    copy.cookies.update(reply.cookies)
    return copy
