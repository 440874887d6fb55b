"""Nothing unsound is written as a backup, or takes the place of good data."""

import gzip
import json
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import pytest
from django.conf import settings

from semmed import integrity
from tests.eutils import set_xml, trials
from tests.processes import ROOT, Installation, new_database

pytestmark = pytest.mark.processes
DUMP = "database.pgdump" if settings.TEST_DATABASE_URL else "database.sqlite3"


def install(home, **variables):
    app = Installation(home, settings.VOCABULARY_DIR, **variables)
    (home / "trials.xml").write_text(set_xml(trials(40)))
    app.output("import", home / "trials.xml")
    return app


@pytest.fixture(scope="module")
def app(tmp_path_factory, vocabulary):
    app = install(tmp_path_factory.mktemp("backups"))
    app.output("backup", app.home / "good.zip")
    return app


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory, vocabulary):
    return install(tmp_path_factory.mktemp("sqlite"), DATABASE_URL="")


def damage_a_page(content):
    page = content.index(b"Larkfield 20 trial") // 4096 * 4096
    return content[:page] + b"\xaa" * 4096 + content[page + 4096 :]


def another_program_s_database(folder):
    if not settings.TEST_DATABASE_URL:
        with closing(sqlite3.connect(folder / "other")) as database:
            database.execute("CREATE TABLE django_migrations (app)")
        return (folder / "other").read_bytes()
    empty = new_database(settings.TEST_DATABASE_URL)
    return subprocess.check_output(["pg_dump", "--format=custom", empty])


FAULTS = {
    "no database": lambda files, _: files.pop(DUMP),
    "junk": lambda files, _: files.update({DUMP: b"junk " * 2000}),
    "cut off": lambda files, _: files.update({DUMP: files[DUMP][: len(files[DUMP]) // 2]}),
    "not ours": lambda files, folder: files.update({DUMP: another_program_s_database(folder)}),
    "newer": lambda files, _: files.update({"migrations.json": json.dumps([["semmed", "9999_z"]])}),
    "garbled list": lambda files, _: files.update({"migrations.json": "[7"}),
    "vocabulary": lambda files, _: files.update({n: b"junk" for n in files if "terms." in n}),
}


def test_an_unsound_backup_is_refused_in_a_line_and_changes_nothing(app, tmp_path):
    for name, spoil in FAULTS.items():
        with zipfile.ZipFile(app.home / "good.zip") as good:
            files = {member: good.read(member) for member in good.namelist()}
        spoil(files, tmp_path)
        with zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
            for member, content in files.items():
                bad.writestr(member, content)
        done = app.run("restore", tmp_path / "bad.zip", "--replace")
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), (name, done.stderr)
    assert "Enalapril" in app.output("search", "hypertension", "--source", "library")


@pytest.mark.parametrize(
    "spoil",
    [
        damage_a_page,
        lambda content: content.replace(b"Larkfield 20 trial", b"Larkfield 99 trial"),
        lambda content: content.replace(b"larkfield 20 trial", b"xarkfield 20 trial"),
        lambda content: b"",
    ],
    ids=["page", "citation", "index", "empty"],
)
def test_damage_to_a_sqlite_file_is_found(on_sqlite, tmp_path, spoil):
    copy = shutil.copy(on_sqlite.home / "semmed.sqlite3", tmp_path / "copy")
    assert not integrity.sqlite_fault(copy)
    copy.write_bytes(spoil(copy.read_bytes()))
    assert integrity.sqlite_fault(copy)


def test_what_each_release_stored_is_sound(tmp_path):
    for stored in (ROOT / "tests/releases").glob("*.sqlite3.gz"):
        (tmp_path / stored.stem).write_bytes(gzip.decompress(stored.read_bytes()))
    assert {integrity.sqlite_fault(copy) for copy in tmp_path.glob("*.sqlite3")} == {""}


def test_a_damaged_database_is_not_backed_up(on_sqlite, tmp_path):
    app = Installation(tmp_path, None, DATABASE_URL="")
    content = (on_sqlite.home / "semmed.sqlite3").read_bytes()
    (tmp_path / "semmed.sqlite3").write_bytes(damage_a_page(content))
    assert "No backup was written" in app.run("backup", tmp_path / "backup.zip").stderr
    assert not (tmp_path / "backup.zip").exists()
