"""Runs a search through PostgreSQL and Redis from the built wheel, alone in its environment.

    python -m tests.installed_wheel install FOLDER
    python -m tests.installed_wheel check FOLDER      # after `semmed setup`

Development tools would hide a library that the wheel needs and does not declare. This is no part
of `make test`, because installing needs a package index.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import urlopen

from django.conf import settings

from tests.eutils import DRUGS, Eutils, trials
from tests.processes import ROOT, Installation, Redis, new_database, postgres

IMPORT_EVERYTHING = """
import importlib, pkgutil, semmed, summarizer
for package in semmed, summarizer:
    assert "site-packages" in package.__file__, package.__file__
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
"""


def install(folder):
    """The pins only choose versions; what is installed is what the wheel asks for."""
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--quiet"]
    options = "--no-compile", "--constraint", ROOT / "requirements.txt"
    subprocess.run([*pip, *options, ROOT], check=True)


def check(folder):
    os.environ["DJANGO_SETTINGS_MODULE"] = "semmed.settings"
    with (
        tempfile.TemporaryDirectory() as home,
        postgres() as server,
        Redis() as redis,
        Eutils(trials(60)) as pubmed,
        Installation(
            home,
            settings.VOCABULARY_DIR,
            pubmed.url,
            DATABASE_URL=new_database(server),
            REDIS_URL=redis.url,
            WORKERS=1,
        ) as app,
    ):
        app.program, app.folder = [folder / "bin/semmed"], home
        app.environment.pop("PYTHONPATH", None)
        app.output("shell", "--no-imports", "--command", IMPORT_EVERYTHING)
        app.serve()
        search = app.search("hypertension")
        assert app.finished(search)["read"] == 60
        answers = app.get(f"{search}/summary")
        assert {answer["name"] for answer in answers["answers"]} == set(DRUGS), answers["warnings"]
        for name in "csv", "ris", "graphml", "html":
            assert b"Enalapril" in urlopen(f"{app.url}{search}/export/{name}").read()
        for path in "", f"{search.removeprefix('api/')}/":
            files = re.findall(r'"/(static/[^"]+)"', urlopen(app.url + path).read().decode())
            assert files
            assert all(urlopen(app.url + file).read() for file in files)
        assert app.health()["status"] == "ok"
    print("The installed wheel searches through PostgreSQL and Redis, and serves its pages.")


if __name__ == "__main__":
    {"install": install, "check": check}[sys.argv[1]](Path(sys.argv[2]).absolute())
