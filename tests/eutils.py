"""A small E-utilities server of invented citations, which fails on request."""

import re
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl
from xml.sax.saxutils import escape

from summarizer.records import Citation, Section

DRUGS = ("Enalapril", "Atenolol", "Amlodipine", "Hydrochlorothiazide", "Losartan", "Captopril")
HARMS = ("cough", "bradycardia", "edema", "dizziness", "headache", "nausea")
CEILING = 9999


def trials(count, first=70000001, disease="hypertension"):
    """Invented trials of six drugs; every tenth finds nothing."""
    return [_trial(first + n, n, disease) for n in range(count)]


def _trial(pmid, n, disease):
    drug, harm = DRUGS[n % 6], HARMS[n % 6]
    finding = "was no better than placebo" if n % 10 == 9 else "is effective"
    return Citation(
        pmid=str(pmid),
        title=f"{drug} in {disease}: the Larkfield {n + 1} trial.",
        abstract=(
            Section(
                "METHODS", f"We randomly assigned {100 + n} adults to {drug.lower()} or placebo."
            ),
            Section("RESULTS", f"{drug} caused {harm} in a few."),
            Section("CONCLUSIONS", f"{drug} {finding} in the treatment of {disease}."),
        ),
        year=1995 + n % 20,
        journal="Larkfield Medical Letters",
        publication_types=("Randomized Controlled Trial",),
    )


def article_xml(citation):
    abstract = "".join(
        f'<AbstractText Label="{part.label}">{escape(part.text)}</AbstractText>'
        for part in citation.abstract
    )
    types = "".join(f"<PublicationType>{t}</PublicationType>" for t in citation.publication_types)
    if citation.retracted:
        types += '<PublicationType UI="D016441">Retracted Publication</PublicationType>'
    pmcid = citation.pmcid and f'<ArticleId IdType="pmc">{citation.pmcid}</ArticleId>'
    doi = citation.doi and f'<ArticleId IdType="doi">{escape(citation.doi)}</ArticleId>'
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="1">{citation.pmid}</PMID><Article>'
        f"<Journal><JournalIssue><PubDate><Year>{citation.year or ''}</Year></PubDate>"
        f"</JournalIssue><Title>{escape(citation.journal)}</Title></Journal>"
        f"<ArticleTitle>{escape(citation.title)}</ArticleTitle><Abstract>{abstract}</Abstract>"
        f"<PublicationTypeList>{types}</PublicationTypeList></Article></MedlineCitation>"
        f"<PubmedData><ArticleIdList>{pmcid}{doi}</ArticleIdList></PubmedData></PubmedArticle>"
    )


def set_xml(citations):
    return f"<PubmedArticleSet>{''.join(map(article_xml, citations))}</PubmedArticleSet>"


class Eutils(ThreadingHTTPServer):
    """A citation matches when its text has the query's first word; `zzz…` words are dropped.

    `faults` are used up one a request, and `down` is the fault for every request after `healthy`
    more: "429", "502", "empty", "cut", "hang", "slow", "bad-key", "short", "ok", or a status and a
    body. `withheld` PMIDs are listed but never sent. `articles` maps a PMCID to its JATS.
    """

    daemon_threads = True

    def __init__(self, citations=()):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.citations = {citation.pmid: citation for citation in citations}
        self.articles, self.withheld, self.requests = {}, set(), []
        self.faults, self.down, self.healthy = deque(), None, 0
        self.lock, self.closing = threading.Lock(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def add(self, citations):
        self.citations.update((citation.pmid, citation) for citation in citations)

    def fetched(self):
        """Every PMID that was asked for, as often as it was."""
        return [p for _, form in self.requests if "id" in form for p in form["id"].split(",")]

    def next_fault(self, form):
        with self.lock:
            self.requests.append((time.monotonic(), form))
            self.healthy -= 1
            return self.faults.popleft() if self.faults else self.healthy < 0 and self.down

    def esearch(self, form):
        term = form["term"]
        words = re.findall(r"[a-z]+", term.lower())
        dropped = [word for word in words if word.startswith("zzz")]
        word = next((word for word in words if word not in dropped), "\0")
        found = [c for c in self.citations.values() if word in c.text.lower()]
        if span := re.search(r"(\d+):(\d+)\[UID\]", term):
            found = [c for c in found if int(span[1]) <= int(c.pmid) <= int(span[2])]
        if span := re.search(r"(\d+):(\d+)\[dp\]", term):
            found = [c for c in found if int(span[1]) <= (c.year or 0) <= int(span[2])]
        ids = "".join(f"<Id>{c.pmid}</Id>" for c in found[: min(int(form["retmax"]), CEILING)])
        errors = "".join(f"<PhraseNotFound>{word}</PhraseNotFound>" for word in dropped)
        return (
            f"<eSearchResult><Count>{len(found)}</Count><IdList>{ids}</IdList>"
            f'<QueryTranslation>"{word.strip(chr(0))}"[All Fields]</QueryTranslation>'
            f"<ErrorList>{errors}</ErrorList></eSearchResult>"
        )

    def efetch(self, form):
        if form["db"] == "pmc":
            return f"<pmc-articleset>{self.articles.get('PMC' + form['id'], '')}</pmc-articleset>"
        sent = (pmid for pmid in form["id"].split(",") if pmid not in self.withheld)
        return set_xml(self.citations[pmid] for pmid in sent if pmid in self.citations)

    def handle_error(self, request, client_address):
        """A client that was killed in mid-request is part of the test."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        fault = self.server.next_fault(form)
        if fault == "hang":
            self.server.closing.wait(30)
            return
        utility = self.server.esearch if "esearch" in self.path else self.server.efetch
        body = utility(form)
        self.server.closing.wait(fault == "slow")
        status, body = {
            "429": (429, '{"error":"API rate limit exceeded"}'),
            "502": (502, "<html><body>Bad Gateway</body></html>"),
            "bad-key": (400, f'{{"error":"API key invalid","api-key":"{form.get("api_key")}"}}'),
            "empty": (200, ""),
            "cut": (200, body[: len(body) // 2]),
            "short": (200, re.sub(r"<Id>\d+</Id></IdList>", "</IdList>", body)),
        }.get(fault, fault if isinstance(fault, tuple) else (200, body))
        self.send_response(status)
        self.send_header("Content-Type", "text/plain")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
