"""A small openFDA on loopback, with invented labels."""

import gzip
import json
import re
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TERM = re.compile(r'([\w.]+):(?:"([^"]*)"|([\w.]+))')


def product(*substances, route="ORAL", otc=False, approved=True, original=True, **sections):
    about = {
        "generic_name": [sections.pop("generic", " AND ".join(substances))],
        "brand_name": [sections.pop("brand", "Inventa")],
        "substance_name": list(substances),
        "route": [route],
        "product_type": [f"HUMAN {'OTC' if otc else 'PRESCRIPTION'} DRUG"],
        **({"application_number": ["NDA000001"]} if approved else {}),
        **({"is_original_packager": [True]} if original else {}),
    }
    day = sections.pop("day", "20240501")
    texts = {name: [text] for name, text in sections.items()}
    return {"set_id": "set-1", "effective_time": day, "openfda": about, **texts}


def _values(label, field):
    for key in field.removesuffix(".exact").split("."):
        label = label.get(key, {})
    return label


def _holds(label, field, phrase, name):
    if field == "_exists_":
        return bool(_values(label, name))
    if field.endswith(".exact"):
        return phrase in _values(label, field)
    return any(f" {phrase} " in f" {value.lower()} " for value in _values(label, field))


class OpenFda(ThreadingHTTPServer):
    """Set `fault` to a status and a body to have every request answered so."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.labels, self.requests, self.fault = [], [], None
        self.url = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, form):
        parts = re.split(r" AND (?=[(_o])", form["search"])
        found = [
            label
            for label in self.labels
            if all(any(_holds(label, *term) for term in TERM.findall(part)) for part in parts)
        ]
        if not found:
            return 404, {"error": {"code": "NOT_FOUND", "message": "No matches found!"}}
        if "count" in form:
            counts = Counter(value for label in found for value in _values(label, form["count"]))
            return 200, {"results": [{"term": t, "count": n} for t, n in counts.most_common()]}
        found.sort(key=lambda label: label["effective_time"], reverse=True)
        return 200, {"results": found[: int(form["limit"])]}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        form = dict(parse_qsl(urlsplit(self.path).query))
        status, body = self.server.fault or self.server.answer(form)
        data = gzip.compress(body if isinstance(body, bytes) else json.dumps(body).encode())
        self.send_response(status)
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
