"""Writes this version's database of invented data: `python -m tests.releases.make NUMBER`."""

import gzip
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.digest import article
from tests.eutils import Eutils, trials
from tests.formats import samples
from tests.invented import build_vocabulary
from tests.processes import Installation

CLAIMS = [samples.Claim(str(pmid), "Metformin lowers hypertension.") for pmid in range(1, 7)]
IMPORTS = {
    "exported": samples.ris(trials(6, first=71000001, disease="migraine")),
    "semrep": samples.semrep_full(CLAIMS[:3]),
    "semmeddb": samples.predication_table(CLAIMS[3:]),
}


def use_the_pages():
    """Runs inside the installation."""
    from django.test import Client

    from semmed import jobs
    from semmed.models import Search
    from tests.driving import finish

    client, search = Client(headers={"Host": "localhost"}), Search.objects.get(query="hypertension")
    api = f"/api/searches/{search.pk}"
    client.patch(api, {"name": "Clinic list"}, "application/json")
    client.put(f"{api}/share", content_type="application/json")
    papers = client.get(f"{api}/evidence", {"show": "node:MESH:D004656"}).json()["items"]
    key = papers[0]["sentences"][0]["key"]
    client.post("/api/corrections", {"search": search.pk, "key": key}, "application/json")
    with jobs.without_broker():
        client.post("/digests/", {"text": article.text()})
        finish(search)


def make(target):
    with tempfile.TemporaryDirectory() as folder, Eutils(trials(18)) as pubmed:
        app = Installation(folder, None, pubmed.url, DATABASE_URL="", REDIS_URL="")
        build_vocabulary(app.home / "vocabulary")
        app.output("search", "hypertension")
        app.output("adduser", "librarian", stdin="tall green ladder\n")
        for name, content in IMPORTS.items():
            (app.home / f"{name}.txt").write_text(content, encoding="utf-8")
            app.output("import", app.home / f"{name}.txt")
        app.output("shell", "--command", "from tests.releases import make; make.use_the_pages()")
        with closing(sqlite3.connect(app.home / "semmed.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(app.home / "copy")])
        with target.open("xb") as file:
            file.write(gzip.compress((app.home / "copy").read_bytes(), mtime=0))


if __name__ == "__main__":
    from django.conf import settings

    settings.configure()
    make(Path(__file__).with_name(f"format-{sys.argv[1]}.sqlite3.gz"))
